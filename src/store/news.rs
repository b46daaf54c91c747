//! Messages about the player's files, on their way to the screen.

#[derive(Debug)]
pub enum News {
    Tell(String),
    /// What was told with these opening words is no longer true.
    Withdraw(&'static str),
}

impl News {
    /// The messages that still hold at the end.
    pub fn still_true(all: impl IntoIterator<Item = News>) -> Vec<String> {
        let mut told: Vec<String> = Vec::new();
        for news in all {
            match news {
                News::Tell(text) => told.push(text),
                News::Withdraw(opening) => told.retain(|text| !text.starts_with(opening)),
            }
        }
        told
    }
}

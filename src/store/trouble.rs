//! What the player needs to hear about their save.

use std::{
    collections::HashSet,
    io,
    mem::{Discriminant, discriminant},
    sync::mpsc::Sender,
};

use super::News;

const CANNOT_SAVE: &str = "The game cannot save your progress";
const SAVED_AGAIN: &str = "Saving works again, and all your progress is saved.";

#[derive(Debug, strum::Display)]
pub enum Trouble {
    #[strum(to_string = "A file of your save was damaged, and is set aside as {0}.{1}")]
    SetAside(String, &'static str),
    #[strum(to_string = "Your save was missing, and is recovered from its backup.")]
    Missing,
    #[strum(
        to_string = "Your progress is kept in one copy only, since {0} cannot be written: {1}."
    )]
    OneCopy(String, String),
    #[strum(to_string = "progress.json {0}, so your progress is recovered from its backup.")]
    OldSaveRecovered(&'static str),
    #[strum(to_string = "progress.json {0}, and has no good backup. Both are left as they are.")]
    OldSaveLost(&'static str),
    #[strum(
        to_string = "Your save is from a newer cakewalk and stays untouched, so this one cannot save."
    )]
    Newer,
    #[strum(to_string = "{CANNOT_SAVE} in {0}: {1}.")]
    Io(String, io::Error),
}

/// Tells of each kind of trouble once, and of a failure to save once each time that it begins.
pub struct Herald {
    news: Sender<News>,
    told: HashSet<Discriminant<Trouble>>,
    failure: Option<String>,
}

impl Herald {
    pub fn new(news: Sender<News>) -> Herald {
        Herald { news, told: HashSet::new(), failure: None }
    }

    pub fn tell(&mut self, trouble: Trouble) {
        if let Trouble::OneCopy(..) = trouble {
            // From now on a copy is missing because it could not be written, which is no news.
            self.told.insert(discriminant(&Trouble::Missing));
        }
        if self.told.insert(discriminant(&trouble)) {
            let _ = self.news.send(News::Tell(trouble.to_string()));
        }
    }

    pub fn tell_of_write(&mut self, outcome: Result<(), Trouble>) {
        let failure = outcome.err().map(|trouble| trouble.to_string());
        let news = match (&self.failure, &failure) {
            (None, Some(failure)) => {
                vec![News::Withdraw(SAVED_AGAIN), News::Tell(format!("{failure} You can play on."))]
            }
            (Some(_), None) => vec![News::Withdraw(CANNOT_SAVE), News::Tell(SAVED_AGAIN.into())],
            _ => Vec::new(),
        };
        self.failure = failure;
        news.into_iter().for_each(|news| _ = self.news.send(news));
    }

    /// Why the last write failed, if it did.
    pub fn failure(&self) -> Option<String> {
        self.failure.clone()
    }
}

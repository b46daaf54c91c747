//! LURD, in which Sokoban programs write routes: a letter for each move, with capitals for pushes.

use super::{Action, Level, Mode, NotationError, State, action::is_gap, expand_runs};

/// Run lengths could otherwise make a short text into a route that takes minutes to play.
const MOST_MOVES: usize = 100_000;

impl Mode {
    /// Reads move notation, which for a Sokoban level may have run lengths.
    pub(crate) fn read_route(self, text: &str) -> Result<Vec<Action>, NotationError> {
        match (self.has_boxes() && has_runs(text)).then(|| expand_route(text)) {
            Some(Some(whole)) => Action::parse_all(&whole),
            Some(None) => Err(NotationError::run_lengths(MOST_MOVES)),
            None => Action::parse_all(text),
        }
    }
}

/// Whether a route is written with run lengths.
pub fn has_runs(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit() || c == '(')
}

/// A route with its run lengths written out. Nothing, if they are faulty or come to too much.
pub fn expand_route(text: &str) -> Option<String> {
    // Files wrap a long route anywhere, even between a count and its letter.
    let text = text.replace(is_gap, "");
    expand_runs(&text, MOST_MOVES.max(text.len()))
}

/// The route from `state`, up to its first refused action.
pub fn lurd(level: &Level, state: &State, route: &[Action]) -> String {
    let letters = state.trace(level, route).map(|(action, event, _)| match event.push {
        Some(_) => action.to_string(),
        None => action.to_string().to_lowercase(),
    });
    letters.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_may_be_wrapped_anywhere() {
        let whole = "u12r2(dL)";
        for gap in ["\n", "\r\n", " ", ", "] {
            for at in 0..=whole.len() {
                let wrapped = [&whole[..at], gap, &whole[at..]].concat();
                assert_eq!(expand_route(&wrapped).unwrap(), "urrrrrrrrrrrrdLdL", "{wrapped:?}");
            }
        }
    }
}

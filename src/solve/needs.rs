//! The tricks that a level needs: those without which it cannot be won at all.

use super::{
    Cancel, Cancelled,
    machinery::{self, Handicap},
};
use crate::rules::{Colour, Level, Solution, State, Trick};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub tricks: Vec<Trick>,
    /// Those for which the search ran out.
    pub undecided: Vec<Trick>,
}

/// What it takes to win from `state`. That is nothing where no route is known.
pub fn needs(level: &Level, state: &State, cancel: &Cancel) -> Result<Needs, Cancelled> {
    let mut needs = Needs::default();
    if !level.has_machinery() {
        return Ok(needs);
    }
    let route = super::route(level, state, Colour::default(), cancel)?.found().unwrap_or_default();
    for &trick in Trick::ALL {
        // The route itself shows that the tricks which it does without are not needed.
        if state.trace(level, &route).any(|(_, event, _)| trick.is_used_in(&event, level)) {
            match machinery::moves_left(level, state, Handicap::No(trick), cancel)? {
                Solution::Found(_) => {}
                Solution::Impossible => needs.tricks.push(trick),
                Solution::Undecided => needs.undecided.push(trick),
            }
        }
    }
    Ok(needs)
}

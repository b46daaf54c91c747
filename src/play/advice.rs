//! What the hint has to say about a position.

use super::Attempt;
use crate::{
    rules::Action,
    solve::{self, Cancel, Cancelled},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Route(Vec<Action>),
    /// Nothing wins from here, but something does this many undos back.
    Undo(usize),
    /// Nothing wins this level.
    Hopeless,
}

pub fn advise(attempt: &Attempt, cancel: &Cancel) -> Result<Advice, Cancelled> {
    let level = attempt.level();
    if let Some(route) = solve::route(level, attempt.state(), attempt.loaded(), cancel)? {
        return Ok(Advice::Route(route));
    }
    if attempt.run_length() == 0 || solve::par(level, cancel)?.is_none() {
        return Ok(Advice::Hopeless);
    }
    // Every position before one that can be won can be won too, so there is one boundary to find.
    let (mut too_few, mut enough) = (0, attempt.run_length());
    while enough - too_few > 1 {
        let undos = too_few.midpoint(enough);
        match solve::moves_left(level, attempt.state_before(undos), cancel)? {
            Some(_) => enough = undos,
            None => too_few = undos,
        }
    }
    Ok(Advice::Undo(enough))
}

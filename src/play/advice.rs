//! What the hint has to say about a position.

use super::Attempt;
use crate::{
    rules::{Action, Solution, State},
    solve::{self, Cancel, Cancelled, Cause},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Route(Vec<Action>),
    /// Nothing wins from here, but something does this many undos back.
    Undo(usize, Cause),
    /// Nothing wins this level.
    Hopeless(Cause),
    /// Nothing wins from here, and whether anything did before is undecided.
    Lost(Cause),
    Undecided,
}

pub fn advise(attempt: &Attempt, cancel: &Cancel) -> Result<Advice, Cancelled> {
    let level = attempt.level();
    let why = |state: &State| solve::why(level, state, cancel);
    let hopeless = || why(&State::start(level)).map(Advice::Hopeless);
    match solve::route(level, attempt.state(), attempt.loaded(), cancel)? {
        Solution::Found(route) => return Ok(Advice::Route(route)),
        Solution::Undecided => return Ok(Advice::Undecided),
        Solution::Impossible if attempt.run_length() == 0 => return hopeless(),
        Solution::Impossible => {}
    }
    match solve::par(level, cancel)? {
        Solution::Found(_) => {}
        Solution::Impossible => return hopeless(),
        Solution::Undecided => return Ok(Advice::Lost(why(attempt.state())?)),
    }
    // Every position before one that can be won can be won too, so there is one boundary to find.
    let (mut too_few, mut enough) = (0, attempt.run_length());
    while enough - too_few > 1 {
        let undos = too_few.midpoint(enough);
        match solve::moves_left(level, attempt.state_before(undos), cancel)? {
            Solution::Found(_) => enough = undos,
            // The count is then perhaps not the least, but it is sure to be enough.
            Solution::Impossible | Solution::Undecided => too_few = undos,
        }
    }
    Ok(Advice::Undo(enough, why(attempt.state())?))
}

//! What the hint has to say about a position.

use super::states;
use crate::{
    rules::{Action, Colour, Level},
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

/// `run` is the actions since the last restart.
pub fn advise(
    level: &Level,
    run: &[Action],
    loaded: Colour,
    cancel: &Cancel,
) -> Result<Advice, Cancelled> {
    let states = states(level, run);
    let now = states.len() - 1;
    if let Some(route) = solve::route(level, &states[now], loaded, cancel)? {
        return Ok(Advice::Route(route));
    }
    if now == 0 || solve::par(level, cancel)?.is_none() {
        return Ok(Advice::Hopeless);
    }
    // Every position before one that can be won can be won too, so there is one boundary to find.
    let (mut winnable, mut lost) = (0, now);
    while lost - winnable > 1 {
        let middle = winnable.midpoint(lost);
        match solve::moves_left(level, &states[middle], cancel)? {
            Some(_) => winnable = middle,
            None => lost = middle,
        }
    }
    Ok(Advice::Undo(now - winnable))
}

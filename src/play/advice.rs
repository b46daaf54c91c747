//! What the hint has to say about a position.

use super::Attempt;
use crate::{
    rules::{Action, Solution, State},
    solve::{self, ANY_ROUTE, Answer, Cancel, Cancelled, Cause, Solver, TO_THE_END},
};

/// So much of the budget, in percent, goes to finding some route before par has its turn.
const BEFORE_PAR: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Route(Vec<Action>),
    /// It wins, and a shorter one may too.
    Unproven {
        route: Vec<Action>,
        at_least: u32,
    },
    /// Nothing wins from here, but something does this many undos back.
    Undo(usize, Cause),
    /// Nothing wins this level.
    Hopeless(Cause),
    /// Nothing wins from here, and whether anything did before is undecided.
    Lost(Cause),
    /// With how many undos lead to a known route, if any do.
    Undecided(Option<usize>),
}

/// How much is to be found out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    WhetherItWins,
    ShortestRoute,
}

pub fn advise(
    attempt: &Attempt,
    solver: &Solver,
    depth: Depth,
    cancel: &Cancel,
) -> Result<Advice, Cancelled> {
    let level = attempt.level();
    let why = |state: &State| solve::why(level, state, cancel);
    let hopeless = || why(&State::start(level)).map(Advice::Hopeless);
    match route(attempt, solver, depth, cancel)? {
        Solution::Found(route) => return Ok(Advice::Route(route)),
        Solution::Undecided { at_least, best: Some(route) } => {
            return Ok(Advice::Unproven { route, at_least });
        }
        Solution::Undecided { best: None, .. } => {
            return Ok(Advice::Undecided(undos_to_a_known_route(attempt, solver, cancel)?));
        }
        Solution::Impossible if attempt.run_length() == 0 => return hopeless(),
        Solution::Impossible => {}
    }
    let can_win = |state: &State| solver.moves_left(state, ANY_ROUTE, cancel);
    match level.known_par().map_or_else(|| can_win(&State::start(level)), Ok)? {
        Solution::Impossible => return hopeless(),
        Solution::Undecided { best: None, .. } => return Ok(Advice::Lost(why(attempt.state())?)),
        Solution::Found(_) | Solution::Undecided { .. } => {}
    }
    // Every position before one that can be won can be won too, so there is one boundary to find.
    let (mut too_few, mut enough) = (0, attempt.run_length());
    while enough - too_few > 1 {
        let undos = too_few.midpoint(enough);
        match can_win(attempt.state_before(undos))?.best() {
            Some(_) => enough = undos,
            // If that is undecided, the count is perhaps not the least, but it is sure to be enough.
            None => too_few = undos,
        }
    }
    Ok(Advice::Undo(enough, why(attempt.state())?))
}

fn undos_to_a_known_route(attempt: &Attempt, solver: &Solver, cancel: &Cancel) -> Answer<usize> {
    if !solver.knows_route(attempt.start()) {
        return Ok(None);
    }
    for undos in 1..=attempt.run_length() {
        cancel.check()?;
        if solver.knows_route(attempt.state_before(undos)) {
            return Ok(Some(undos));
        }
    }
    Ok(None)
}

/// Some route comes first, then par, and only then the proof. So par comes however much the player
/// moves about, and two long searches never hold their memory at once.
fn route(
    attempt: &Attempt,
    solver: &Solver,
    depth: Depth,
    cancel: &Cancel,
) -> Result<Solution<Vec<Action>>, Cancelled> {
    let (state, loaded) = (attempt.state(), attempt.loaded());
    let is_enough = |known| ANY_ROUTE(known) || cancel.percent() >= BEFORE_PAR;
    let first = solver.route_until(state, loaded, &is_enough, cancel)?;
    let until = if depth == Depth::ShortestRoute { TO_THE_END } else { ANY_ROUTE };
    if !first.is_undecided() || until(first.moves()) {
        return Ok(first);
    }
    solver.par(cancel)?;
    solver.route_until(state, loaded, until, cancel)
}

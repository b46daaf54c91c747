//! Takes out of a route the shots and pushes that it does as well without. A player who is shown
//! one looks for its purpose.

use crate::{
    grid::Pos,
    rules::{Action, Board, Event, Level, State, Status, count_moves},
    solve::walk::{MOST_POSITIONS, walk},
};

/// The route wins from `start`. So does the result, in as many moves.
pub fn without_idle_actions(level: &Level, start: &State, mut route: Vec<Action>) -> Vec<Action> {
    drop_idle_shots(level, start, &mut route);
    let mut positions_left = MOST_POSITIONS;
    for piece in Board::new(level, start).cubes() {
        if let Some(other) = going_round(level, start, &route, piece, &mut positions_left) {
            route = other;
            drop_idle_shots(level, start, &mut route);
        }
    }
    route
}

/// A portal that stands may serve as well as the one that the search chose.
fn drop_idle_shots(level: &Level, start: &State, route: &mut Vec<Action>) {
    let (mut index, mut state) = (0, start.clone());
    while let Some(&action) = route.get(index) {
        let wins_without = || state.is_won_by(level, &route[index + 1..]);
        if action.cost() == 0 && wins_without() {
            // Without it, an earlier shot may be idle too.
            route.remove(index);
            (index, state) = (0, start.clone());
        } else if let Ok((next, _)) = state.step(level, action) {
            (index, state) = (index + 1, next);
        } else {
            return;
        }
    }
}

/// A win as long as `route` that leaves `piece` alone. It has the same shots and other pushes, from
/// the same cells, and only the walks between them change. Nothing, if `route` leaves it alone too.
fn going_round(
    level: &Level,
    start: &State,
    route: &[Action],
    piece: Pos,
    positions_left: &mut usize,
) -> Option<Vec<Action>> {
    let steps: Vec<_> = start.trace(level, route).collect();
    let mut place = Some(piece);
    let mut is_kept = |action: Action, event: &Event| match event.push {
        Some(push) if Some(push.from) == place => {
            place = Some(push.to).filter(|_| !push.is_lost());
            false
        }
        push => push.is_some() || action.cost() == 0,
    };
    let steps: Vec<_> = steps.iter().map(|it| (is_kept(it.0, &it.1), it.0, &it.2)).collect();
    if place == Some(piece) {
        return None;
    }
    let (mut state, mut other) = (start.clone(), Vec::new());
    for part in steps.chunk_by(|one, next| one.0 == next.0) {
        let (is_kept, _, end) = part[part.len() - 1];
        let arrives = |at: &State| match end.status {
            Status::Won => at.status == Status::Won,
            _ => (at.pieces, at.status) == (end.pieces, end.status),
        };
        let own: Vec<Action> = part.iter().map(|it| it.1).collect();
        let is_plain = || state.trace(level, &own).all(|(_, event, _)| event.push.is_none());
        let still_fits = || is_plain() && state.replay(level, &own).is_ok_and(|at| arrives(&at));
        let actions = match is_kept || still_fits() {
            true => own,
            false => walk(level, &state, arrives, own.len(), positions_left)?,
        };
        state = state.replay(level, &actions).ok()?;
        other.extend(actions);
    }
    let is_as_good = state.status == Status::Won && count_moves(&other) == count_moves(route);
    is_as_good.then_some(other)
}

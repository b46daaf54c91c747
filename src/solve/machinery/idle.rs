//! Takes out of a route the shots, pushes and last jumps that it does as well without. A player
//! who is shown one looks for its purpose.

use crate::{
    grid::Pos,
    rules::{Action, Board, Event, Level, Movement, State, Status, count_moves},
    solve::walk::{MOST_POSITIONS, walk},
};

type Step = (Action, Event, State);

/// The route wins from `start`. So does the result, in as many moves.
pub fn without_idle_actions(level: &Level, start: &State, mut route: Vec<Action>) -> Vec<Action> {
    let mut positions_left = MOST_POSITIONS;
    // Each change can make way for another. It takes out a push or a jump, so they come to an end.
    loop {
        drop_idle_shots(level, start, &mut route);
        let steps: Vec<Step> = start.trace(level, &route).collect();
        let sparing = Board::new(level, start).cubes().find_map(|piece| {
            going_round(level, start, &steps, piece, &mut positions_left)
                .filter(|other| count_moves(other) == count_moves(&route))
        });
        match sparing.or_else(|| ending_on_foot(level, start, &steps, &mut positions_left)) {
            Some(plainer) => route = plainer,
            None => return route,
        }
    }
}

/// A win in as many moves that only walks after the last push. Nothing, if `steps` do so too.
fn ending_on_foot(
    level: &Level,
    start: &State,
    steps: &[Step],
    positions_left: &mut usize,
) -> Option<Vec<Action>> {
    let pushed = steps.iter().rposition(|(_, event, _)| event.push.is_some());
    let (kept, end) = steps.split_at(pushed.map_or(0, |last| last + 1));
    end.iter().find(|(_, event, _)| matches!(event.movement, Movement::Jump { .. }))?;
    let from = kept.last().map_or(start, |(.., state)| state);
    let moves = (end.last()?.2.moves - from.moves) as usize;
    let wins = |at: &State| at.status == Status::Won;
    let walk = walk(level, &from.without_portals(), wins, moves, positions_left)?;
    (walk.len() == moves).then(|| kept.iter().map(|&(action, ..)| action).chain(walk).collect())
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

/// A win that leaves `piece` alone. It has the same shots and other pushes as `steps`, from the same
/// cells, and only the walks between them change. Nothing, if `steps` leave it alone too.
fn going_round(
    level: &Level,
    start: &State,
    steps: &[Step],
    piece: Pos,
    positions_left: &mut usize,
) -> Option<Vec<Action>> {
    let mut place = Some(piece);
    let mut is_kept = |(action, event, _): &Step| match event.push {
        Some(push) if Some(push.from) == place => {
            place = Some(push.to).filter(|_| !push.is_lost());
            false
        }
        push => push.is_some() || action.cost() == 0,
    };
    let steps: Vec<(bool, &Step)> = steps.iter().map(|step| (is_kept(step), step)).collect();
    if place == Some(piece) {
        return None;
    }
    let (mut state, mut other) = (start.clone(), Vec::new());
    for part in steps.chunk_by(|one, next| one.0 == next.0) {
        let (is_kept, (.., end)) = part[part.len() - 1];
        let arrives = |at: &State| match end.status {
            Status::Won => at.status == Status::Won,
            _ => (at.pieces, at.status) == (end.pieces, end.status),
        };
        let mut actions: Vec<Action> = part.iter().map(|(_, (action, ..))| *action).collect();
        state = if is_kept {
            state.replay(level, &actions).ok()?
        } else if let Some(after) = walked(level, &state, &actions).filter(arrives) {
            after
        } else {
            actions = walk(level, &state, arrives, actions.len(), positions_left)?;
            state.replay(level, &actions).ok()?
        };
        other.extend(actions);
    }
    (state.status == Status::Won).then_some(other)
}

/// Where the actions lead, unless one is refused or pushes something.
fn walked(level: &Level, from: &State, actions: &[Action]) -> Option<State> {
    actions.iter().try_fold(from.clone(), |state, &action| {
        let (next, event) = state.step(level, action).ok()?;
        event.push.is_none().then_some(next)
    })
}

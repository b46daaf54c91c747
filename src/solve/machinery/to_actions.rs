//! Works out the shots for a route that the search has found.

use super::{map::Map, moves::Move};
use crate::rules::{Action, Board, Colour, Level, Side, State, Status};

/// Each side that a move needs, and that holds no portal by then, is fired at from the last cell
/// that had it in sight.
pub fn to_actions(
    level: &Level,
    map: &Map,
    start: &State,
    mut loaded: Colour,
    moves: &[Move],
) -> Vec<Action> {
    let (mut route, mut state) = (Vec::new(), start.clone());
    let play =
        |state: &State, action| state.step(level, action).expect("the search keeps to the rules").0;
    for leg in moves.split_inclusive(|mv| mv.through.is_some()) {
        // The board does not depend on the portals until the last move of a leg.
        let mut states = vec![state.clone()];
        for mv in &leg[..leg.len() - 1] {
            states.push(play(&states[states.len() - 1], Action::Move(mv.dir)));
        }
        let pair = leg[leg.len() - 1]
            .through
            .map(|(entry, exit)| [exit, entry].map(|side| map.side(side)));
        let standing = states[states.len() - 1].portals();
        let missing = pair.into_iter().flatten().filter(|&side| standing.colour_on(side).is_none());
        let shots: Vec<(Option<usize>, Side)> =
            missing.map(|side| (last_sight(level, &states, side), side)).collect();
        for (index, mv) in leg.iter().enumerate() {
            for &(_, side) in shots.iter().filter(|(when, _)| *when == Some(index)) {
                let kept =
                    pair.into_iter().flatten().find_map(|side| state.portals().colour_on(side));
                let shot = Action::Shoot(kept.map_or(loaded, Colour::other), side.dir);
                (state, loaded) = (play(&state, shot), shot.leaves_loaded(loaded));
                route.push(shot);
            }
            state = play(&state, Action::Move(mv.dir));
            route.push(Action::Move(mv.dir));
        }
    }
    drop_idle_shots(level, start, &mut route);
    route
}

fn last_sight(level: &Level, states: &[State], side: Side) -> Option<usize> {
    states.iter().rposition(|state| {
        state
            .player()
            .is_some_and(|player| Board::new(level, state).aim(player, side.dir) == Ok(side))
    })
}

/// A portal that stands may serve as well as the one that the search chose.
fn drop_idle_shots(level: &Level, start: &State, route: &mut Vec<Action>) {
    let (mut index, mut state) = (0, start.clone());
    while let Some(&action) = route.get(index) {
        let wins_without =
            || state.replay(level, &route[index + 1..]).is_ok_and(|end| end.status == Status::Won);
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

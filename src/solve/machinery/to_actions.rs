//! Works out the shots for a route that the search has found.

use super::{map::Map, moves::Move};
use crate::rules::{Action, Board, Colour, Level, Side, State, Status};

/// Each side that a move needs, and that holds no portal by then, is fired at from the last cell
/// that had it in sight.
pub fn to_actions(map: &Map, start: &State, mut loaded: Colour, moves: &[Move]) -> Vec<Action> {
    let (level, mut route, mut state) = (&map.level, Vec::new(), start.clone());
    let play =
        |state: &State, action| state.step(level, action).expect("the search keeps to the rules").0;
    for leg in moves.split_inclusive(|mv| matches!(mv, Move::Through(..))) {
        // The board does not depend on the portals until the last move of a leg.
        let mut states = vec![state.clone()];
        for mv in &leg[..leg.len() - 1] {
            states.push(play(&states[states.len() - 1], Action::Move(mv.dir())));
        }
        let pair = pair(map, &states[states.len() - 1], leg[leg.len() - 1]);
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
            state = play(&state, Action::Move(mv.dir()));
            route.push(Action::Move(mv.dir()));
        }
    }
    drop_idle_shots(level, start, &mut route);
    route
}

/// The exit and the entry, if the move goes through them.
fn pair(map: &Map, state: &State, mv: Move) -> Option<[Side; 2]> {
    let (Move::Through(dir, exit), mut entry) = (mv, None) else { return None };
    let _ = map.terrain().walk(&Board::new(&map.level, state).world, dir, |side| {
        entry = Some(side);
        Ok(None)
    });
    let pair = [map.sides[usize::from(exit)], entry?];
    Some(pair.map(|side| side.map(|front| map.terrain().pos(front))))
}

fn last_sight(level: &Level, states: &[State], side: Side) -> Option<usize> {
    states.iter().rposition(|state| Board::new(level, state).aim(side.dir) == Ok(side))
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

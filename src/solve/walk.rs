//! The shortest walk that pushes nothing, for a click or to mend a route.

use std::collections::{HashSet, VecDeque};

use crate::{
    grid::Dir,
    rules::{Action, Level, State, Status},
};

/// The walks for one route are looked for among so many positions in all, since a key waits for them.
pub const MOST_POSITIONS: usize = 50_000;

/// It has at most so many moves.
pub fn walk(
    level: &Level,
    from: &State,
    arrives: impl Fn(&State) -> bool,
    most: usize,
    positions_left: &mut usize,
) -> Option<Vec<Action>> {
    let mut queue = VecDeque::from([(from.clone(), Vec::new())]);
    let mut seen = HashSet::from([from.pieces]);
    while let Some((state, walk)) = queue.pop_front().filter(|(_, walk)| walk.len() < most) {
        *positions_left = positions_left.checked_sub(1)?;
        for action in Dir::ALL.map(Action::Move) {
            let Ok((next, event)) = state.step(level, action) else { continue };
            if event.push.is_some() || !seen.insert(next.pieces) {
                continue;
            }
            let walk = [&walk[..], &[action]].concat();
            if arrives(&next) {
                return Some(walk);
            } else if next.status == Status::Playing {
                queue.push_back((next, walk));
            }
        }
    }
    None
}

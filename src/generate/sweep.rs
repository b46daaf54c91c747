//! Finds floor that no marble ever rolls over.

use crate::{
    grid::{Dir, Pos},
    rules::{Action, Event, Level, Movement, State, Status},
};

/// Counts the cells that no series of tilts within the limit brings a marble to.
pub fn untouched_floor(level: &Level) -> u32 {
    let grid = level.grid();
    let cells = grid.tiles().len();
    let mut untouched: Vec<bool> = grid.tiles().iter().map(|tile| tile.is_walkable()).collect();
    let mut seen = vec![false; cells * cells];
    let mut states = vec![State::start(level)];
    let mut head = 0;
    while let Some(state) = states.get(head).cloned() {
        head += 1;
        for dir in Dir::ALL {
            let Ok((
                next,
                Event { movement: Movement::Tilt { red: Some(red), blue: Some(blue) }, .. },
            )) = state.step(level, Action::Move(dir))
            else {
                continue;
            };
            for roll in [red, blue] {
                let path = std::iter::successors(Some(roll.from), |&pos: &Pos| {
                    (pos != roll.to).then(|| pos.step(dir))
                });
                path.for_each(|pos| untouched[grid.index(pos)] = false);
            }
            let pair = grid.index(red.to) * cells + grid.index(blue.to);
            if next.status == Status::Playing && !std::mem::replace(&mut seen[pair], true) {
                states.push(next);
            }
        }
    }
    untouched.into_iter().map(u32::from).sum()
}

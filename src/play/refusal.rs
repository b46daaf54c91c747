//! Why an action is refused, in the words of the level at hand.

use super::wired;
use crate::{
    grid::Pos,
    rules::{Board, Level, Refusal, State},
};

/// `to` is the cell that a move would lead to.
pub fn why_refused(level: &Level, state: &State, refusal: Refusal, to: Option<Pos>) -> String {
    let door = to.filter(|_| refusal == Refusal::Door);
    door.and_then(|door| why_shut(level, state, door))
        .unwrap_or_else(|| level.mode().worded(refusal))
}

/// A button may be out of view, so it helps to know how many are still to be found.
fn why_shut(level: &Level, state: &State, door: Pos) -> Option<String> {
    let (tile, terrain) = (level.grid().get(door), level.terrain());
    let circuit = tile.circuit()?;
    let free = terrain.free_buttons(Board::new(level, state).world, circuit).count();
    let buttons = match (free, terrain.buttons(circuit).len()) {
        (_, 1) => "its button is".into(),
        (1, all) => format!("1 of its {all} buttons is"),
        (free, all) if free == all => format!("its {all} buttons are"),
        (free, all) => format!("{free} of its {all} buttons are"),
    };
    Some(format!("{} is shut, as {buttons} not held down", wired(level, "door", tile)))
}

//! What an action did, so that hints and animation need not know the rules.

use super::{Colour, Portals, Push, Side, Tricks};
use crate::grid::{Circuits, Pos};

/// One marble's part in a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub from: Pos,
    pub to: Pos,
    pub dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub movement: Movement,
    pub push: Option<Push>,
    pub tricks: Tricks,
    /// The circuits whose buttons have opened their doors, and those that have ceased to hold them.
    pub opened: Circuits,
    pub released: Circuits,
    /// The portals that a grille has closed.
    pub closed: Portals,
}

impl Event {
    /// Whether the player has walked one cell, and pushed nothing.
    pub fn is_plain_step(&self) -> bool {
        matches!(self.movement, Movement::Step { .. }) && self.push.is_none()
    }
}

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Step { from: Pos, to: Pos },
    Jump { entry: Side, exit: Side },
    Shot { from: Pos, colour: Colour, side: Side },
    Tilt { red: Option<Roll>, blue: Option<Roll> },
}

impl Movement {
    /// The colour in the gun afterwards, given the `portals` that stood before. A shot loads the other
    /// colour. A jump loads the one that was entered, so the next shot spares the portal beside the player.
    pub fn leaves_loaded(self, portals: Portals, before: Colour) -> Colour {
        match self {
            Movement::Shot { colour, .. } => colour.other(),
            Movement::Jump { entry, .. } => portals.colour_on(entry).unwrap_or(before),
            Movement::Step { .. } | Movement::Tilt { .. } => before,
        }
    }
}

impl From<Movement> for Event {
    fn from(movement: Movement) -> Event {
        let (tricks, opened, released, closed) = Default::default();
        Event { movement, push: None, tricks, opened, released, closed }
    }
}

//! What an action did, so that hints and animation need not know the rules.

use super::{Colour, Portals, Push, Side, Tricks};
use crate::grid::Pos;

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
    /// Set if the buttons have opened the doors, or ceased to hold them.
    pub opens_doors: Option<bool>,
    /// The portals that a grille has closed.
    pub closed: Portals,
}

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Step { from: Pos, to: Pos },
    Jump { entry: Side, exit: Side },
    Shot { from: Pos, colour: Colour, side: Side },
    Tilt { red: Option<Roll>, blue: Option<Roll> },
}

impl From<Movement> for Event {
    fn from(movement: Movement) -> Event {
        let (tricks, closed) = Default::default();
        Event { movement, push: None, tricks, opens_doors: None, closed }
    }
}

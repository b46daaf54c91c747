//! What an action did, so that hints and animation need not know the rules.

use super::{Colour, Portals, Roll, Side};
use crate::grid::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub deed: Deed,
    pub push: Option<Push>,
    /// Set if the buttons have opened the doors, or ceased to hold them.
    pub opens_doors: Option<bool>,
    /// The portals that a grille has closed.
    pub closed: Portals,
}

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// To the next cell, and never farther.
    Step {
        from: Pos,
        to: Pos,
    },
    Jump {
        entry: Side,
        exit: Side,
    },
    Shot {
        from: Pos,
        colour: Colour,
        side: Side,
    },
    Tilt {
        red: Option<Roll>,
        blue: Option<Roll>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Pos,
    pub to: Pos,
    pub dir: Dir,
    /// The portal that it came out of, if it was sent.
    pub exit: Option<Side>,
    pub fills_pit: bool,
    /// Whether it put a fire out.
    pub smothers: bool,
}

impl From<Deed> for Event {
    fn from(deed: Deed) -> Event {
        Event { deed, push: None, opens_doors: None, closed: Portals::default() }
    }
}

//! What keeps a draft from being a level.

use std::fmt;

use super::{
    Mode,
    kernel::{MAX_BOXES, MAX_CUBES},
};
use crate::grid::{Circuit, Pos, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing(Tile),
    Second(Tile, Pos),
    Foreign(Tile, Pos, Mode),
    TooLarge {
        max: usize,
        what: &'static str,
    },
    /// With the circuit, in a level that has several.
    Unpaired {
        at: Pos,
        has: Tile,
        lacks: Tile,
        circuit: Option<Circuit>,
    },
    SurplusCube(Pos),
    SurplusBox(Pos),
    /// They count only where the player can get.
    Unmatched {
        boxes: u32,
        goals: u32,
    },
}

impl Flaw {
    pub fn pos(self) -> Option<Pos> {
        match self {
            Flaw::Second(_, pos)
            | Flaw::Foreign(_, pos, _)
            | Flaw::Unpaired { at: pos, .. }
            | Flaw::SurplusCube(pos)
            | Flaw::SurplusBox(pos) => Some(pos),
            Flaw::Missing(_) | Flaw::TooLarge { .. } | Flaw::Unmatched { .. } => None,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Flaw::Missing(tile) => write!(f, "the level has no {}", tile.name()),
            Flaw::Second(tile, _) => write!(f, "the level has a second {}", tile.name()),
            Flaw::Foreign(tile, _, mode) => write!(f, "a {mode} level can have no {}", tile.name()),
            Flaw::Unpaired { has, lacks, circuit, .. } => {
                let whole =
                    circuit.map_or("the level".into(), |it| format!("circuit {}", it.letter()));
                write!(f, "{whole} has a {} and no {}", has.name(), lacks.name())
            }
            Flaw::SurplusCube(_) => {
                write!(f, "the limit for a level is {MAX_CUBES} cubes and marbles")
            }
            Flaw::SurplusBox(_) => write!(f, "the limit for a level is {MAX_BOXES} boxes"),
            Flaw::Unmatched { boxes, goals } => {
                let (es, s) =
                    (if *boxes == 1 { "" } else { "es" }, if *goals == 1 { "" } else { "s" });
                write!(
                    f,
                    "the level has {boxes} box{es} and {goals} goal{s} within the player's walls"
                )
            }
            Flaw::TooLarge { max, what } => {
                write!(f, "the limit for {what} is {max} rows and {max} columns")
            }
        }
    }
}

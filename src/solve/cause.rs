//! The reasons why nothing wins, and their words.

use std::fmt;

use super::{eased::Obstacle, sokoban::Deadlock};
use crate::{
    grid::{Circuit, Tile, TileSet, tile::Part},
    rules::Loss,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Lost(Loss),
    OverLimit {
        tilts: u32,
        limit: u32,
    },
    BlueDrops,
    RedMisses,
    /// With the goal, unless that is the edge.
    WalledOff(Option<Tile>),
    /// Doors come with a circuit if the level has several, and that one alone is in the way.
    Blocked(Obstacle),
    /// The same for doors whose buttons the level's pieces can no longer hold down.
    Unheld {
        circuit: Option<Circuit>,
        tiles: TileSet,
        buttons: usize,
    },
    /// The same for doors that the player can get into, and that stop only a shot or a piece.
    PassableDoors(Option<Circuit>),
    Deadlock(Deadlock),
    Boxes,
    /// A search on the way was undecided.
    Unknown,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Lost(loss) => loss.fmt(f),
            Cause::OverLimit { tilts, limit } => {
                write!(f, "{tilts} tilts would win, and the limit is {limit}")
            }
            Cause::BlueDrops => f.write_str("blue always drops"),
            Cause::RedMisses => f.write_str("red never rolls over the hole"),
            Cause::WalledOff(Some(goal)) => write!(f, "the {} is walled off", goal.name()),
            Cause::WalledOff(None) => f.write_str("the way out is walled off"),
            Cause::Blocked(Obstacle::Fire) => f.write_str("the fire gets there first"),
            Cause::Blocked(Obstacle::Doors(circuit)) => {
                write!(f, "no way leads past {}", doors(*circuit))
            }
            Cause::Unheld { circuit, tiles, buttons } => {
                let (one, several) =
                    match (tiles.has(Tile::Marble), tiles.iter().any(|it| it.has(Part::Cube))) {
                        (true, true) => ("cube or marble", "cubes and marbles"),
                        (true, false) => ("marble", "marbles"),
                        (false, _) => ("cube", "cubes"),
                    };
                let doors = Cause::Blocked(Obstacle::Doors(*circuit));
                match buttons {
                    1 => write!(f, "{doors}, and no {one} can be put on their button"),
                    _ => write!(f, "{doors}, and {several} cannot be put on all their buttons"),
                }
            }
            Cause::PassableDoors(circuit) => write!(f, "{} spoil every way", doors(*circuit)),
            Cause::Blocked(Obstacle::Grilles) => f.write_str("the grilles spoil every way"),
            Cause::Blocked(Obstacle::Pits) => f.write_str("no way leads across the pits"),
            Cause::Blocked(Obstacle::Cubes) => f.write_str("cubes block every way"),
            Cause::Blocked(Obstacle::Marbles) => f.write_str("marbles block every way"),
            Cause::Deadlock(dead) => {
                write!(f, "the box in row {}, column {} {dead}", dead.at.row + 1, dead.at.col + 1)
            }
            Cause::Boxes => f.write_str("the boxes can never all be on goals"),
            Cause::Unknown => f.write_str("every way has been tried"),
        }
    }
}

fn doors(circuit: Option<Circuit>) -> String {
    circuit.map_or("the doors".into(), |it| format!("the doors of circuit {}", it.letter()))
}

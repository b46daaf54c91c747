//! The reasons why nothing wins, and their words.

use std::fmt;

use super::{eased::Obstacle, sokoban::Deadlock};
use crate::{
    grid::{Circuit, Pos, Tile, TileSet, tile::Part},
    rules::{Level, Loss},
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
    Blocked(Obstacle, Number),
    /// The same for doors whose buttons the level's pieces can no longer hold down.
    Unheld {
        circuit: Option<Circuit>,
        doors: Number,
        tiles: TileSet,
        buttons: Buttons,
    },
    /// The same for doors with a bare button that nothing can get to while they are shut.
    ButtonApart {
        circuit: Option<Circuit>,
        doors: Number,
        /// Where it is, if they have others.
        at: Option<Pos>,
        /// Whether it is as far out of reach with the doors open.
        is_walled_off: bool,
    },
    /// The same for doors that the player can get into, and that stop only a shot or a piece.
    PassableDoors(Option<Circuit>, Number),
    /// Doors, and other doors or pits, that are in the way and would not be without each other.
    Rivals([(Obstacle, Number); 2]),
    /// The doors of a level's one circuit, while pieces hold them open.
    OpenForNow(Number),
    /// Pits that lie before the goal, and doors that shut the player off from what would get them across.
    PitsAndDoors {
        pits: Number,
        circuit: Option<Circuit>,
        doors: Number,
    },
    /// Cubes or marbles that would not be in the way but for grilles.
    Jammed {
        piece: Tile,
        pieces: Number,
    },
    /// Cubes block some ways, and marbles the others.
    CubesAndMarbles,
    /// Fire that is in the way, though it spreads neither to the player nor to the cake.
    FireApart,
    Deadlock(Deadlock),
    Boxes,
    /// They are all on goals as the level begins.
    BoxesInPlace,
    /// A search on the way was undecided.
    Unknown,
}

/// Which buttons of a circuit pieces cannot be put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buttons {
    Only,
    All,
    Any,
}

/// How many of an obstacle a level has, as far as grammar cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    One,
    Several,
}

impl Number {
    pub(super) fn of(obstacle: Obstacle, level: &Level) -> Number {
        let mut found = level.grid().tiles().iter().filter(|&&tile| obstacle.is(tile));
        if found.nth(1).is_some() { Number::Several } else { Number::One }
    }

    fn pick(self, one: &'static str, several: &'static str) -> &'static str {
        if self == Number::One { one } else { several }
    }
}

impl Cause {
    pub(super) fn blocked(obstacle: Obstacle, level: &Level) -> Cause {
        Cause::Blocked(obstacle, Number::of(obstacle, level))
    }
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
            Cause::Blocked(obstacle, number) => f.write_str(match obstacle {
                Obstacle::Fire => "the fire gets there first",
                Obstacle::Doors(circuit) => {
                    return write!(f, "no way leads past {}", doors(*circuit, *number));
                }
                Obstacle::Grilles => {
                    let grille = number.pick("the grille", "a grille");
                    return write!(f, "every way needs a shot, portal or piece to pass {grille}");
                }
                Obstacle::Pits => {
                    number.pick("no way leads across the pit", "no way leads across the pits")
                }
                Obstacle::Cubes => {
                    number.pick("the cube blocks every way", "every way is blocked by a cube")
                }
                Obstacle::Marbles => {
                    number.pick("the marble blocks every way", "every way is blocked by a marble")
                }
            }),
            Cause::Unheld { circuit, doors, tiles, buttons } => {
                let (one, several, put) =
                    match (tiles.has(Tile::Marble), tiles.iter().any(|it| it.has(Part::Cube))) {
                        (true, true) => ("cube or marble", "cubes and marbles", "be put"),
                        (true, false) => ("marble", "marbles", "stop"),
                        (false, _) => ("cube", "cubes", "be put"),
                    };
                let their = doors.pick("its", "their");
                let doors = Cause::Blocked(Obstacle::Doors(*circuit), *doors);
                match buttons {
                    Buttons::Only => {
                        write!(f, "{doors}, and no {one} can {put} on {their} button")
                    }
                    Buttons::All => {
                        write!(f, "{doors}, and {several} cannot {put} on all {their} buttons")
                    }
                    Buttons::Any => {
                        write!(f, "{doors}, and no {one} can {put} on any of {their} buttons")
                    }
                }
            }
            Cause::ButtonApart { circuit, doors, at, is_walled_off } => {
                let (their, behind) =
                    (doors.pick("its", "their"), doors.pick("lies behind it", "lies behind them"));
                let at = at.map(|at| format!(" in {}", at.in_words())).unwrap_or_default();
                let doors = Cause::Blocked(Obstacle::Doors(*circuit), *doors);
                let trouble = if *is_walled_off { "is walled off" } else { behind };
                write!(f, "{doors}, and {their} button{at} {trouble}")
            }
            Cause::PassableDoors(circuit, number) => {
                let when = number.pick("is shut when it is", "are shut when they are");
                write!(f, "{} can be opened, but {when} needed", doors(*circuit, *number))
            }
            Cause::Rivals(pair) => {
                let [one, other] = pair.map(|(obstacle, number)| match obstacle {
                    Obstacle::Doors(circuit) => doors(circuit, number),
                    _ => number.pick("the pit", "the pits").into(),
                });
                write!(f, "{one} and {other} could each be passed, but not both")
            }
            Cause::OpenForNow(number) => {
                let (doors, are) = (doors(None, *number), number.pick("it is", "they are"));
                write!(f, "no way leads past {doors}, though {are} open for now")
            }
            Cause::PitsAndDoors { pits, circuit, doors: number } => {
                let pits = Cause::Blocked(Obstacle::Pits, *pits);
                write!(f, "{pits}, nor past {}", doors(*circuit, *number))
            }
            Cause::Jammed { piece, pieces } => {
                let (the, piece) = (pieces.pick("the", "a"), piece.name());
                write!(f, "{the} {piece} is in the way, and no {piece} goes onto a grille")
            }
            Cause::CubesAndMarbles => f.write_str("every way is blocked by a cube or a marble"),
            Cause::FireApart => f.write_str("every way would burn you or the cake"),
            Cause::Deadlock(dead) => write!(f, "the box in {} {dead}", dead.at.in_words()),
            Cause::BoxesInPlace => f.write_str(
                "the boxes start on their goals, but a win takes a move, and none keeps them there",
            ),
            Cause::Boxes => f.write_str("the boxes can never all be on goals"),
            Cause::Unknown => f.write_str("every way has been tried"),
        }
    }
}

fn doors(circuit: Option<Circuit>, number: Number) -> String {
    match circuit {
        Some(it) => format!("{} {}", number.pick("door", "the doors of circuit"), it.letter()),
        None => number.pick("the door", "the doors").into(),
    }
}

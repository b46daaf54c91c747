//! Why nothing wins a position: the first obstacle without which something would, unless another
//! keeps the player from getting that far.

use std::{fmt, sync::Arc};

use super::{
    Budget, Cancel, Cancelled, Wave,
    barrier::barrier,
    machinery::lacks_bridges,
    marbles::{self, Waiver},
    sokoban::{Deadlock, deadlock},
    solver::{ANY_ROUTE, Solver},
};
use crate::{
    grid::{Circuit, Grid, Pos, Tile, tile::Part},
    rules::{
        Board, Draft, Level, Loss, Machinery, Marbles, Mode, NEVER, Pieces, Solution, State,
        Status, count_moves, distances,
        kernel::{Cell, Cells, Piece},
    },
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
    Fire,
    /// With the circuit whose doors alone are in the way, if the level has several and one is.
    Doors(Option<Circuit>),
    /// The same for doors that the player can get into, and that stop only a shot or a piece.
    PassableDoors(Option<Circuit>),
    Grilles,
    Pits,
    Cubes,
    Marbles,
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
            Cause::Fire => f.write_str("the fire gets there first"),
            Cause::Doors(circuit) => write!(f, "no way leads past {}", doors(*circuit)),
            Cause::PassableDoors(circuit) => write!(f, "{} spoil every way", doors(*circuit)),
            Cause::Grilles => f.write_str("the grilles spoil every way"),
            Cause::Pits => f.write_str("no way leads across the pits"),
            Cause::Cubes => f.write_str("cubes block every way"),
            Cause::Marbles => f.write_str("marbles block every way"),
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

/// With the tiles that are changed to be rid of it, of which its own comes first.
type Obstacle = (Cause, &'static [(Tile, Tile)]);

/// Obstacles go in this order, each as well as those before it.
const OBSTACLES: [Obstacle; 6] = {
    use Tile::*;
    [
        (Cause::Fire, &[(Fire, Floor)]),
        (Cause::Doors(None), &[(Door, Floor), (Button, Floor), (CubeOnButton, Cube)]),
        (Cause::Grilles, &[(Grille, Floor)]),
        (Cause::Pits, &[(Pit, Floor)]),
        (Cause::Cubes, &[(Cube, Floor)]),
        (Cause::Marbles, &[(Marble, Floor)]),
    ]
};

/// Nothing may win from `state`.
pub fn why(level: &Level, state: &State, cancel: &Cancel) -> Result<Cause, Cancelled> {
    match (state.status, state.pieces) {
        _ if level.mode().has_boxes() => {
            Ok(deadlock(level, state).map_or(Cause::Boxes, Cause::Deadlock))
        }
        (Status::Lost(loss @ (Loss::BlueFell | Loss::OutOfTilts)), _) => Ok(Cause::Lost(loss)),
        (
            _,
            Pieces::Marbles(Marbles { red: Some(from), .. }) | Pieces::Walker { player: from, .. },
        ) if is_walled_off(level, from) => Ok(Cause::WalledOff(level.mode().goal())),
        (_, Pieces::Marbles(marbles)) => why_red_stays(level, marbles, state.moves, cancel),
        (_, Pieces::Walker { .. }) => {
            let cause = match first_obstacle(level, state, cancel)? {
                // With the pits taken away, a piece that one of them would swallow is left in the way.
                Cause::Cubes | Cause::Marbles if lacks_bridges(level, state) => Cause::Pits,
                cause => cause,
            };
            Ok(match nearer_obstacle(level, state, cause, cancel)?.unwrap_or(cause) {
                // Doors that stand open are at most half of the trouble.
                Cause::Doors(Some(it)) if Board::new(level, state).is_open(it) => {
                    Cause::Doors(None)
                }
                cause => cause,
            })
        }
    }
}

/// Of the obstacles that were taken away before `cause`, one that cuts the player off all by itself.
/// Doors are named by the circuit that does so. Those that the player can get into give way to any obstacle.
fn nearer_obstacle(
    level: &Level,
    state: &State,
    cause: Cause,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let place = OBSTACLES.iter().position(|it| it.0 == cause).unwrap_or(0);
    let earlier = &OBSTACLES[..place];
    // A barrier shows a burning cell as floor, so fire alone is not worth the search.
    let may_bar = matches!(cause, Cause::Doors(_))
        || earlier.iter().any(|it| it.0 != Cause::Fire && is_present(it.1, level.grid()));
    if !level.has_machinery() || !may_bar {
        return Ok(None);
    }
    let Some(wave) = Wave::new(level, state, Budget::MOMENT, cancel)? else { return Ok(None) };
    let tiles = barrier(level, state, &wave);
    let Cause::Doors(circuit) = cause else { return Ok(made_of(level, &tiles, earlier)) };
    let found = made_of(level, &tiles, &OBSTACLES);
    let is_passable = enters_a_door(level.grid(), &wave, circuit)
        && !tiles.iter().any(|&tile| is_door_on(tile, circuit));
    Ok(match found {
        Some(Cause::Doors(_)) => found,
        _ => is_passable.then(|| found.unwrap_or(Cause::PassableDoors(circuit))),
    })
}

/// With no circuit, any door will do.
fn is_door_on(tile: Tile, circuit: Option<Circuit>) -> bool {
    tile.is(Part::Door) && (circuit.is_none() || tile.circuit() == circuit)
}

fn enters_a_door(grid: &Grid, wave: &Wave, circuit: Option<Circuit>) -> bool {
    grid.positions().any(|pos| is_door_on(grid.get(pos), circuit) && wave.moves_to(pos).is_some())
}

/// The one of these obstacles that makes up the whole of a barrier.
fn made_of(level: &Level, barrier: &[Tile], obstacles: &[Obstacle]) -> Option<Cause> {
    let first = barrier.first()?;
    let is_all_of_it = |it: &&Obstacle| barrier.iter().all(|tile| tile.plain() == it.1[0].0);
    let has_one_circuit = level.has_several_circuits() && barrier.iter().all(|tile| tile == first);
    obstacles.iter().find(is_all_of_it).map(|&(cause, _)| match cause {
        Cause::Doors(_) => Cause::Doors(first.circuit().filter(|_| has_one_circuit)),
        cause => cause,
    })
}

/// A shot only ever leads to a cell in sight, so walls that enclose the player are the end of it.
fn is_walled_off(level: &Level, from: Pos) -> bool {
    let grid = level.grid();
    let is_open = |tile: Tile| !tile.is_wall();
    let steps = distances(grid, [grid.index(from)].into_iter(), is_open);
    let is_reached = |pos: Pos| steps[grid.index(pos)] != NEVER;

    match level.mode().goal().and_then(|goal| level.piece(goal)) {
        Some(goal) => !is_reached(goal),
        None => !grid.edge().any(is_reached),
    }
}

fn why_red_stays(
    level: &Level,
    marbles: Marbles,
    moves: u32,
    cancel: &Cancel,
) -> Result<Cause, Cancelled> {
    let without = |waiver| marbles::route_without(waiver, level, marbles, moves, cancel);
    Ok(match without(Waiver::Limit)?.zip(level.move_limit()) {
        Some((route, limit)) => Cause::OverLimit { tilts: moves + count_moves(&route), limit },
        None if without(Waiver::LimitAndBlue)?.is_some() => Cause::BlueDrops,
        None => Cause::RedMisses,
    })
}

fn first_obstacle(level: &Level, state: &State, cancel: &Cancel) -> Result<Cause, Cancelled> {
    let mut grid = Grid::clone(level.grid());
    for (index, (cause, changes)) in OBSTACLES.into_iter().enumerate() {
        if !is_present(changes, &grid) {
            continue;
        }
        let wins = |grid: &Grid| wins_on(grid, level.mode(), state, cause, cancel);
        let circuits = grid.census().circuits();
        if cause == Cause::Doors(None) && circuits.are_several() {
            for circuit in circuits.iter() {
                if wins(&changed(&grid, changes, &[circuit]))? == Some(true) {
                    return Ok(Cause::Doors(Some(circuit)));
                }
            }
        }
        grid = changed(&grid, changes, &Circuit::ALL);
        // With nothing else in the way and no wall, a walk wins.
        if !OBSTACLES[index + 1..].iter().any(|(_, changes)| is_present(changes, &grid)) {
            return Ok(cause);
        }
        match wins(&grid)? {
            Some(true) => return Ok(cause),
            Some(false) => {}
            None => break,
        }
    }
    Ok(Cause::Unknown)
}

fn is_present(changes: &[(Tile, Tile)], grid: &Grid) -> bool {
    grid.census().iter().any(|tile| tile.plain() == changes[0].0)
}

fn changed(grid: &Grid, changes: &[(Tile, Tile)], circuits: &[Circuit]) -> Grid {
    let mut grid = grid.clone();
    for &(old, new) in changes {
        circuits.iter().for_each(|&circuit| grid.replace(old.on(circuit), new));
    }
    grid
}

/// Whether `state` can be won on a grid that is rid of the obstacles up to `cause`, if that is known.
fn wins_on(
    grid: &Grid,
    mode: Mode,
    state: &State,
    cause: Cause,
    cancel: &Cancel,
) -> Result<Option<bool>, Cancelled> {
    let Ok(eased) = Level::new(Draft::new(mode, grid.clone())) else { return Ok(None) };
    let cold = |machinery: &Machinery| {
        let stays = |&(_, piece): &(Cell, Piece)| cause != Cause::Cubes || piece == Piece::Marble;
        Machinery { cubes: machinery.cubes.iter().filter(stays).collect(), fire: Cells::NONE }
    };
    let machinery = state.machinery.as_deref().filter(|_| eased.has_machinery());
    let machinery = machinery.map(cold).map(Arc::new);
    let there = State { status: Status::Playing, machinery, ..state.clone() };
    Ok(match Solver::with_budget(&eased, Budget::BRIEF).moves_left(&there, ANY_ROUTE, cancel)? {
        Solution::Impossible => Some(false),
        Solution::Undecided { best: None, .. } => None,
        Solution::Found(_) | Solution::Undecided { .. } => Some(true),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        format::level,
        solve::{par, to_the_end},
        testing::{any_level, seeded},
    };

    fn cause(level: &Level) -> Cause {
        to_the_end(|cancel| why(level, &State::start(level), cancel))
    }

    #[test]
    fn each_cause_is_named() {
        for (text, words) in [
            ("O#X", "the cake is walled off"),
            ("mode: fire/###/#@#/###", "the way out is walled off"),
            ("RB#O", "the hole is walled off"),
            ("=======/=O..X.*/=======", "the fire gets there first"),
            ("=====/=O~X=/=====", "no way leads across the pits"),
            ("=======/=_O.+X=/=======", "no way leads past the doors"),
            (
                "circuits: A A B B/=========/=O_+_.+X=/=========",
                "no way leads past the doors of circuit B",
            ),
            (
                "circuits: A A B B/==========/=O_.+_.+X=/==========",
                "no way leads past the doors of circuit A",
            ),
            (
                "circuits: ABCABC/=========/=_.._.._=/=O......=/=+==+====/=.....+X=/=========",
                "no way leads past the doors",
            ),
            ("======/#O%~X#/======", "the grilles spoil every way"),
            ("=====/=O$X=/=====", "cubes block every way"),
            ("=====/=ORX=/=====", "marbles block every way"),
            ("========/=OR..~X=/========", "no way leads across the pits"),
            ("========/=O$.~~X=/========", "no way leads across the pits"),
            ("========/=O$~.$X=/========", "cubes block every way"),
            ("=========/=_.O.+.R=/=======X=/=========", "no way leads past the doors"),
            ("=========/=.O_.+~X=/=========", "no way leads past the doors"),
            ("=========/=.O._+~X=/=========", "no way leads across the pits"),
            ("=========/=.O._+RX=/=========", "marbles block every way"),
            ("==========/=_.OR..+X=/==========", "no way leads past the doors"),
            ("========/=_.O$+X=/========", "no way leads past the doors"),
            (
                "circuits: AABB/===========/=O_+_.R.+X=/===========",
                "no way leads past the doors of circuit B",
            ),
            ("==========/=O$$.._+X=/==========", "cubes block every way"),
            (
                "circuits: AABB/==========/=O_+_.+RX=/==========",
                "no way leads past the doors of circuit B",
            ),
            (
                "circuits: A B B A/=#==#===/=.O._+X=/=._R+#==/=#==#===",
                "no way leads past the doors of circuit B",
            ),
            // With the doors of A taken away, the marble would get to the button of B.
            (
                "circuits: ABAAB/===========/=O.R...+._=/=.....===.=/=...._+...=/=+=========/=X=========",
                "no way leads past the doors of circuit B",
            ),
            (
                "circuits: ABAB/=======/=_.O._=/==+=+==/==.X.==/=======",
                "no way leads past the doors",
            ),
            // The one cube can open either door.
            (
                "circuits: AABB/========/=._..===/=...O++X/=.&..===/=....===",
                "no way leads past the doors",
            ),
            ("===#===/=.~_+.=/=X..RO=/=======", "the doors spoil every way"),
            ("mode: fire/########/#@_.+.~./########", "no way leads past the doors"),
            ("RB.O", "blue always drops"),
            ("R..#B/.O.##/...##", "red never rolls over the hole"),
            ("limit: 1/R.#B/#O##", "2 tilts would win, and the limit is 1"),
        ] {
            let level = level(&text.replace('/', "\n"));
            assert_eq!(to_the_end(|cancel| par(&level, cancel)), Solution::Impossible, "{text}");
            assert_eq!(cause(&level).to_string(), words, "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn doors_that_no_way_leads_past_bar_the_way_or_cannot_be_entered(level in any_level()) {
            if to_the_end(|cancel| par(&level, cancel)) == Solution::Impossible
                && let Cause::Doors(circuit) = cause(&level)
            {
                let start = State::start(&level);
                let wave = to_the_end(|cancel| Wave::new(&level, &start, Budget::FULL, cancel)).unwrap();
                let bars = barrier(&level, &start, &wave).into_iter().any(|it| is_door_on(it, circuit));
                prop_assert!(bars || !enters_a_door(level.grid(), &wave, circuit));
            }
        }

        #[test]
        fn every_hopeless_level_has_a_cause_and_no_other_is_walled_off(level in any_level()) {
            if to_the_end(|cancel| par(&level, cancel)) == Solution::Impossible {
                prop_assert_ne!(cause(&level), Cause::Unknown);
            } else if !level.mode().has_boxes() {
                let from = level.piece(Tile::Start).or(level.piece(Tile::Red)).unwrap();
                prop_assert!(!is_walled_off(&level, from));
            }
        }
    }
}

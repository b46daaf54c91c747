//! Why nothing wins a position: the first obstacle without which something would, unless another
//! keeps the player from getting that far.

use super::{
    Budget, Cancel, Cancelled, Cause, Wave,
    barrier::{barrier, barrier_cells, is_walled_off},
    cause::Number,
    doors::{is_in_the_way, of_buttons, only_circuit, rivals},
    eased::{Eased, Obstacle},
    machinery::lacks_bridges,
    marbles::{self, Waiver},
    sokoban::deadlock,
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{
        Board, Level, Loss, Marbles, NEVER, Pieces, State, Status, count_moves,
        kernel::{Cell, Piece},
    },
};

/// Nothing may win from `state`.
pub fn why(level: &Level, state: &State, cancel: &Cancel) -> Result<Cause, Cancelled> {
    match (state.status, state.pieces) {
        _ if level.mode().has_boxes() => {
            let is_in_place = level
                .yard()
                .zip(state.boxes.as_ref())
                .is_some_and(|(yard, boxes)| yard.is_won(boxes));
            let general = if is_in_place { Cause::BoxesInPlace } else { Cause::Boxes };
            Ok(deadlock(level, state).map_or(general, Cause::Deadlock))
        }
        (Status::Lost(loss @ (Loss::BlueFell | Loss::OutOfTilts)), _) => Ok(Cause::Lost(loss)),
        (
            _,
            Pieces::Marbles(Marbles { red: Some(from), .. }) | Pieces::Walker { player: from, .. },
        ) if is_walled_off(level, level.grid(), from) => Ok(Cause::WalledOff(level.mode().goal())),
        (_, Pieces::Marbles(marbles)) => why_red_stays(level, marbles, state.moves, cancel),
        (_, Pieces::Walker { player, .. }) => match why_the_player_stays(level, state, cancel)? {
            Cause::Blocked(Obstacle::Fire, _) if is_fire_apart(level, state, player) => {
                Ok(Cause::FireApart)
            }
            cause => Ok(cause),
        },
    }
}

fn is_fire_apart(level: &Level, state: &State, player: Pos) -> bool {
    level.piece(Tile::Cake).is_some_and(|cake| {
        let clock = Board::new(level, state).fire_clock();
        [player, cake].iter().all(|&pos| clock[level.grid().index(pos)] == NEVER)
    })
}

fn why_the_player_stays(level: &Level, state: &State, cancel: &Cancel) -> Result<Cause, Cancelled> {
    let last = match first_obstacle(level, state, cancel)? {
        None => return Ok(Cause::Unknown),
        // With the pits taken away, a piece that one of them would swallow is left in the way.
        Some(pieces @ (Obstacle::Cubes | Obstacle::Marbles)) if lacks_bridges(level, state) => {
            only_obstacle(level, state, &[pieces], cancel)?.unwrap_or(Obstacle::Pits)
        }
        Some(obstacle) => obstacle,
    };
    let whole = Eased::new(level, state);
    // A barrier shows a burning cell as floor, so fire alone is not worth the search.
    let may_bar = matches!(last, Obstacle::Doors(_) | Obstacle::Pits)
        || last.earlier().iter().any(|&it| it != Obstacle::Fire && whole.has(it));
    let wave = match level.has_machinery() && may_bar {
        true => Wave::new(level, state, Budget::MOMENT, cancel)?,
        false => None,
    };
    let Some(wave) = wave else { return Ok(Cause::blocked(last, level)) };
    let nearer = nearer_obstacle(level, state, &wave, last, cancel)?;
    Ok(match nearer.unwrap_or(Cause::blocked(last, level)) {
        // Doors that stay open when the player walks off are at most half of the trouble.
        Cause::Blocked(Obstacle::Doors(Some(it)), _)
            if Board::new(level, state).is_weighed_down(it) =>
        {
            let all = Cause::blocked(Obstacle::Doors(None), level);
            rivals(level, state, Some(it), cancel)?.unwrap_or(all)
        }
        Cause::Blocked(Obstacle::Doors(None), doors)
            if only_circuit(level)
                .is_some_and(|it| Board::new(level, state).is_weighed_down(it)) =>
        {
            rivals(level, state, None, cancel)?.unwrap_or(Cause::OpenForNow(doors))
        }
        cause @ Cause::Blocked(Obstacle::Doors(circuit), _) => {
            match of_buttons(level, state, &wave, circuit, cancel)? {
                Some(cause) => cause,
                None => rivals(level, state, circuit, cancel)?.unwrap_or(cause),
            }
        }
        cause @ Cause::PassableDoors(circuit, _) => {
            rivals(level, state, circuit, cancel)?.unwrap_or(cause)
        }
        cause => cause,
    })
}

/// Of the obstacles that were taken away before `last`, one that cuts the player off all by itself.
/// Doors are named by the circuit that does so. Those that the player can get into give way to any obstacle.
fn nearer_obstacle(
    level: &Level,
    state: &State,
    wave: &Wave,
    last: Obstacle,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let tiles = barrier(level, state, wave);
    let Obstacle::Doors(circuit) = last else {
        // A cube that only holds a marble in the way is not what the player runs into.
        let others = if last == Obstacle::Cubes { &Obstacle::ALL } else { last.earlier() };
        // Nor is a piece that they never come up to or have left alone, while doors are part of what stops them.
        let doors = Some(Obstacle::Doors(None)).filter(|&it| {
            tiles.iter().any(|&tile| it.is(tile))
                && !enters(level.grid(), wave, it)
                && (are_out_of_reach(Board::new(level, state), wave, last)
                    || are_left_alone(level, state, last))
        });
        let Some(nearer) = made_of(level, &tiles, others).or(doors) else {
            return if last == Obstacle::Pits {
                plug(level, state, wave, cancel)
            } else {
                Ok(None)
            };
        };
        // Doors that stand open are no trouble, or the level would be won without them.
        let is_open = |it| Board::new(level, state).is_weighed_down(it);
        if tiles.iter().all(|tile| tile.circuit().is_some_and(is_open)) {
            return Ok(None);
        }
        // An open door is at the barrier too, where a piece plugs it. The fire goes with the doors,
        // since they may have held it back. It also bars the way if the player gets no further without the grilles.
        let unlit = Eased::new(level, state).without(Obstacle::Fire);
        let bars = !matches!(nearer, Obstacle::Doors(_))
            || unlit.without(nearer).leads_past(wave, cancel)?
            || last == Obstacle::Grilles && !unlit.without(last).leads_past(wave, cancel)?;
        return Ok(bars.then(|| Cause::blocked(nearer, level)));
    };
    let found = made_of(level, &tiles, &Obstacle::ALL).map(|it| Cause::blocked(it, level));
    let is_passable = enters(level.grid(), wave, last) && !tiles.iter().any(|&tile| last.is(tile));
    Ok(match found {
        Some(Cause::Blocked(Obstacle::Doors(_), _)) => found,
        Some(Cause::Blocked(Obstacle::Pits, pits)) if !is_passable => {
            Some(Cause::PitsAndDoors { pits, circuit, doors: Number::of(last, level) })
        }
        _ => is_passable
            .then(|| found.unwrap_or(Cause::PassableDoors(circuit, Number::of(last, level)))),
    })
}

/// The pieces that plug a way past the pits, now or wherever they are pushed. The pits are then no
/// more to blame than walls are.
fn plug(
    level: &Level,
    state: &State,
    wave: &Wave,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let (whole, board) = (Eased::new(level, state), Board::new(level, state));
    let mut firm = Grid::clone(level.grid());
    let pits = level.grid().positions().filter(|&pos| board.tile(pos) == Tile::Pit);
    pits.for_each(|pit| firm.set(pit, Tile::Wall));
    let mut gaps = barrier_cells(level, wave);
    gaps.retain(|&gap| !firm.get(gap).is_wall() && !is_walled_off(level, &firm, gap));
    for pieces in [Obstacle::Cubes, Obstacle::Marbles] {
        if !gaps.is_empty()
            && whole.has(pieces)
            && let Some(freed) = whole.without(pieces).wave(cancel)?
            && gaps.iter().any(|&gap| freed.moves_to(gap).is_some())
        {
            return Ok(Some(Cause::blocked(pieces, level)));
        }
    }
    Ok(None)
}

fn enters(grid: &Grid, wave: &Wave, doors: Obstacle) -> bool {
    grid.positions().any(|pos| doors.is(grid.get(pos)) && wave.moves_to(pos).is_some())
}

/// Whether the obstacle is cubes or marbles, and the player can get beside none of them.
fn are_out_of_reach(board: Board, wave: &Wave, pieces: Obstacle) -> bool {
    let own = board.cubes().filter(|&at| pieces.is(Tile::pushed(board.has_marble(at))));
    matches!(pieces, Obstacle::Cubes | Obstacle::Marbles)
        && own.flat_map(Pos::neighbours).all(|pos| wave.moves_to(pos).is_none())
}

/// Whether the obstacle is cubes or marbles, and only the other kind has moved.
fn are_left_alone(level: &Level, state: &State, pieces: Obstacle) -> bool {
    let [then, now] = [&State::start(level), state].map(|it| Board::new(level, it).world.cubes);
    let is_own = |&(_, piece): &(Cell, Piece)| Some(piece) == pieces.piece();
    matches!(pieces, Obstacle::Cubes | Obstacle::Marbles)
        && then != now
        && then.iter().filter(is_own).eq(now.iter().filter(is_own))
}

/// The one of these obstacles that makes up the whole of a barrier.
fn made_of(level: &Level, barrier: &[Tile], obstacles: &[Obstacle]) -> Option<Obstacle> {
    let first = barrier.first()?;
    let is_all_of_it = |it: &&Obstacle| barrier.iter().all(|&tile| it.is(tile));
    let has_one_circuit = level.has_several_circuits() && barrier.iter().all(|tile| tile == first);
    obstacles.iter().find(is_all_of_it).map(|&obstacle| match obstacle {
        Obstacle::Doors(_) => Obstacle::Doors(first.circuit().filter(|_| has_one_circuit)),
        obstacle => obstacle,
    })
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

/// The one with which the position is first won, as each is taken away on top of those before it.
/// A later one is preferred if it is the only obstacle. Nothing, if a search on the way is undecided.
fn first_obstacle(
    level: &Level,
    state: &State,
    cancel: &Cancel,
) -> Result<Option<Obstacle>, Cancelled> {
    let mut eased = Eased::new(level, state);
    let present: Vec<Obstacle> = Obstacle::ALL.into_iter().filter(|&it| eased.has(it)).collect();
    for (index, &obstacle) in present.iter().enumerate() {
        if obstacle == Obstacle::Doors(None) && level.has_several_circuits() {
            // A door that lies ahead is sooner to blame than one that has been passed, or is open.
            let mut circuits = Vec::from_iter(level.tiles().circuits().iter());
            circuits.sort_by_cached_key(|&it| {
                let is_ahead = is_in_the_way(level, state, Obstacle::Doors(Some(it)));
                (!is_ahead, Board::new(level, state).is_weighed_down(it))
            });
            for doors in circuits.into_iter().map(|it| Obstacle::Doors(Some(it))) {
                if eased.without(doors).wins(Budget::BRIEF, cancel)? == Some(true) {
                    return Ok(Some(doors));
                }
            }
        }
        eased = eased.without(obstacle);
        // With nothing else in the way and no wall, a walk wins.
        if index + 1 == present.len() {
            return Ok(Some(obstacle));
        }
        match eased.wins(Budget::BRIEF, cancel)? {
            Some(true) if index == 0 => return Ok(Some(obstacle)),
            Some(true) => {
                let only = only_obstacle(level, state, &present[index..], cancel)?;
                return Ok(only.or(Some(obstacle)));
            }
            Some(false) => {}
            None => break,
        }
    }
    Ok(None)
}

/// The first of these that is all that keeps the player from winning.
fn only_obstacle(
    level: &Level,
    state: &State,
    obstacles: &[Obstacle],
    cancel: &Cancel,
) -> Result<Option<Obstacle>, Cancelled> {
    let whole = Eased::new(level, state);
    for &obstacle in obstacles.iter().filter(|_| state.status == Status::Playing) {
        if whole.without(obstacle).wins(Budget::MOMENT, cancel)? == Some(true) {
            return Ok(Some(obstacle));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        format::level,
        rules::{Action, Solution},
        solve::{ANY_ROUTE, Solver, par, tests::after, to_the_end},
        testing::{actions, any_level, seeded},
    };

    fn cause(level: &Level) -> Cause {
        cause_after(level, "")
    }

    fn cause_after(level: &Level, route: &str) -> Cause {
        let state = State::start(level).replay(level, &Action::parse_all(route).unwrap()).unwrap();
        to_the_end(|cancel| why(level, &state, cancel))
    }

    /// The rows are parted by `/`.
    fn words_after(rows: &str, route: &str) -> String {
        cause_after(&level(&rows.replace('/', "\n")), route).to_string()
    }

    #[test]
    fn each_cause_is_named() {
        for (text, words) in [
            ("O#X", "the cake is walled off"),
            ("mode: fire/###/#@#/###", "the way out is walled off"),
            ("RB#O", "the hole is walled off"),
            ("=======/=O..X.*/=======", "the fire gets there first"),
            ("=#====/#O~*#=/===~==/==#.X=", "the fire spoils every way"),
            ("=====/=O~X=/=====", "no way leads across the pit"),
            ("=======/=_O.+X=/=======", "no way leads past the door"),
            ("circuits: A A B B/=========/=O_+_.+X=/=========", "no way leads past door B"),
            ("circuits: A A B B/==========/=O_.+_.+X=/==========", "no way leads past door A"),
            (
                "circuits: ABCABC/=========/=_.._.._=/=O......=/=+==+====/=.....+X=/=========",
                "no way leads past the doors",
            ),
            ("======/#O%~X#/======", "the grille spoils every way"),
            ("=====/=O$X=/=====", "the cube blocks every way"),
            ("=====/=ORX=/=====", "the marble blocks every way"),
            ("========/=OR..~X=/========", "no way leads across the pit"),
            ("========/=O$.~~X=/========", "no way leads across the pits"),
            ("========/=O$~.$X=/========", "every way is blocked by a cube"),
            (
                "=========/=_.O.+.R=/=======X=/=========",
                "no way leads past the door, and no marble can stop on its button",
            ),
            ("=========/=.O_.+~X=/=========", "no way leads past the door"),
            ("=========/=.O._+~X=/=========", "no way leads across the pit"),
            ("=========/=.O._+RX=/=========", "the marble blocks every way"),
            (
                "==========/=_.OR..+X=/==========",
                "no way leads past the door, and no marble can stop on its button",
            ),
            (
                "========/=_.O$+X=/========",
                "no way leads past the door, and no cube can be put on its button",
            ),
            (
                "circuits: AABB/===========/=O_+_.R.+X=/===========",
                "no way leads past door B, and no marble can stop on its button",
            ),
            ("==========/=O$$.._+X=/==========", "every way is blocked by a cube"),
            (
                "circuits: AABB/==========/=O_+_.+RX=/==========",
                "no way leads past door B, and no marble can stop on its button",
            ),
            (
                "circuits: A B B A/=#==#===/=.O._+X=/=._R+#==/=#==#===",
                "no way leads past door B, and no marble can stop on its button",
            ),
            // With the doors of A taken away, the marble would get to the button of B.
            (
                "circuits: ABAAB/===========/=O.R...+._=/=.....===.=/=...._+...=/=+=========/=X=========",
                "no way leads past door B, and no marble can stop on its button",
            ),
            (
                "circuits: ABAB/=======/=_.O._=/==+=+==/==.X.==/=======",
                "no way leads past the doors",
            ),
            // The one cube can open either door.
            (
                "circuits: AABB/========/=._..===/=...O++X/=.&..===/=....===",
                "door A and door B could each be passed, but not both",
            ),
            (
                "===#===/=.~_+.=/=X..RO=/=======",
                "the door can be opened, but is shut when it is needed",
            ),
            ("mode: fire/########/#@_.+.~./########", "no way leads past the door"),
            ("=========/=OR.~$.X=/=========", "no way leads across the pit"),
            ("==========/=O$.~.~RX=/==========", "no way leads across the pits"),
            (
                "mode: fire/###########/#@.+_*.R.R./###########",
                "no way leads past the door, and its button lies behind it",
            ),
            // The door is open for good, and the piece plugs it.
            ("========/=O.R..+X/=&=.====/========", "the marble blocks every way"),
            ("========/=O.$..+X/=&=.====/========", "every way is blocked by a cube"),
            ("=======/=X$%=O=/=R&+$.=/=======", "every way is blocked by a cube"),
            // Without the fire and the cube there would be another way out.
            ("mode: fire/#########/#*..@R.+./#&#######", "the marble blocks every way"),
            // The fire keeps the player from the marble that an open door lies behind.
            (
                "mode: fire/#########/#.&@#..~#/#....##.#/#*..RR..#/#...+##+./#########",
                "every way is blocked by a marble",
            ),
            // The marble in the corner is a dead end, and no part of what cuts the player off.
            (
                "===#====/=....=.=/=...R..#/=O_....=/=....$R=/#====+==/=====.==/=====X==",
                "no way leads past the door, and no cube or marble can be put on its button",
            ),
            ("=======/=O._~.=/=...R$=/====+==/====X==", "the marble blocks every way"),
            ("mode: fire/#######/#..&+R+/#@..+*#/#######", "the marble blocks every way"),
            ("======/=ORRX=/======", "every way is blocked by a marble"),
            // The pit is in the way only since the marble is.
            ("======/=XR.O=/=~R..=/======", "every way is blocked by a marble"),
            // The cube lies behind a door that never opens.
            (
                "=========/#O.R..*.=/=.=====_=/=.+..$._=/=..====+=/=#=====X=",
                "no way leads past the doors, and cubes and marbles cannot be put on all their buttons",
            ),
            ("=======/#O%%~X#/=======", "the grilles spoil every way"),
            (
                "circuits: AABBB/==========/=O_+_.++X=/==========",
                "no way leads past the doors of circuit B",
            ),
            (
                "circuits: BAAB/==========/=O$_+$_+X=/==========",
                "no way leads past door A, and its button lies behind it",
            ),
            (
                "=======/=O$.+X=/=======/=_=====",
                "no way leads past the door, and its button is walled off",
            ),
            // The author has forgotten to give each room its own circuit.
            (
                "==========/=O$_=.$_==/=...+...+X",
                "no way leads past the doors, and their button in row 2, column 8 lies behind them",
            ),
            ("RB.O", "blue always drops"),
            ("R..#B/.O.##/...##", "red never rolls over the hole"),
            ("limit: 1/R.#B/#O##", "2 tilts would win, and the limit is 1"),
        ] {
            let level = level(&text.replace('/', "\n"));
            assert_eq!(to_the_end(|cancel| par(&level, cancel)), Solution::Impossible, "{text}");
            assert_eq!(cause(&level).to_string(), words, "{text}");
        }
    }

    #[test]
    fn two_doors_are_named_together_if_either_could_be_passed_without_the_other() {
        let both = "door A and door B could each be passed, but not both";
        // The cube would have to be the brake at one button, and the weight on the other.
        let shared = "circuits: ABAB/===========/=O........=/=.R..._$._=/=.........=/=+=========/=...+.X====";
        let no_return = "circuits: AABB/==========/=O_+...===/=..=.R._==/=+========/=X========";
        for (rows, route, words) in [
            (shared, "", both),
            (shared, "D R L D D D", "door B can be opened, but is shut when it is needed"),
            // Door A does not lie on the way to the cake.
            (no_return, "", "no way leads past door B"),
        ] {
            assert_eq!(words_after(rows, route), words);
        }
    }

    #[test]
    fn a_door_that_is_open_is_named_with_what_else_its_piece_is_needed_for() {
        for (rows, route, other) in [
            ("======/=O...=/=.$_.=/=....=/===~==/===+==/===X==", "D R", "the door and the pit"),
            (
                "circuits: ABBA/==#===#=/=....O.#/=_..R_$=/=......=/===+====/===+X===",
                "D L",
                "door A and door B",
            ),
        ] {
            let words = words_after(rows, route);
            assert_eq!(words, format!("{other} could each be passed, but not both"));
        }
    }

    #[test]
    fn a_door_whose_marble_is_lost_is_blamed_before_a_cube_that_has_not_moved() {
        let level = level("==#====\n=.R...=\n=O....=\n#.R..$#\n=_.R+X=\n=======");
        let words = "no way leads past the door, and no cube or marble can be put on its button";
        assert_eq!(cause_after(&level, "D R").to_string(), words);
    }

    #[test]
    fn a_door_that_has_been_opened_is_not_blamed_for_the_marble_before_it() {
        let level = level("mode: fire\n#########\n#.....R_#\n#.###...#\n#...#@R.+\n#########");
        assert_eq!(cause_after(&level, "R L U U R"), Cause::blocked(Obstacle::Marbles, &level));
    }

    #[test]
    fn a_grille_is_not_blamed_where_the_door_before_it_stays_shut() {
        let rows = "circuits: AABB/===#=====#===/=O....===...=/=.....#=..R.#/#.R._.+%..._=/========..+==/========#=X==";
        assert_eq!(
            words_after(rows, "D D R"),
            "no way leads past door A, and no marble can stop on its button"
        );
    }

    #[test]
    fn a_button_is_named_if_pieces_could_hold_it_down_and_no_longer_can() {
        for (rows, route, more) in [
            ("=.....=/=.R.._=/=O....=", "R U", ", and no marble can stop on its button"),
            (
                "=.....=/=.$.._=/=O$.._=/=.....=",
                "R U",
                ", and cubes cannot be put on all its buttons",
            ),
            // The player was to hold the button beside the door.
            (
                "=.....=/=.$.._=/=O....=/=_....=",
                "R U",
                ", and no cube can be put on any of its buttons",
            ),
        ] {
            let level = level(&format!("=======/{rows}/=+=====/=X=====").replace('/', "\n"));
            assert!(to_the_end(|cancel| par(&level, cancel)).found().is_some(), "{rows}");
            assert_eq!(
                cause_after(&level, route).to_string(),
                format!("no way leads past the door{more}")
            );
        }
    }

    #[test]
    fn a_door_is_named_while_the_player_stands_where_its_marble_was() {
        let level = level("circuits: AABB\n======.==\n=O_+.R_==\n====...==\n======+==\n======X==");
        let words = "no way leads past door B, and no marble can stop on its button";
        for route in ["R R R R D R U", "R R R R D R U L"] {
            assert_eq!(cause_after(&level, route).to_string(), words, "{route}");
        }
    }

    #[test]
    fn a_piece_that_plugs_the_way_between_pits_is_blamed_and_not_they() {
        let level = level("======\n==..X=\n=~.~~=\n=.R..=\n=.O..=\n======");
        assert_eq!(cause_after(&level, "U").to_string(), "the marble blocks every way");
        // Here it plugs the way only once it has been pushed to the end.
        let words = cause(&crate::format::level("======X\nO.R...+\n=_~~~~~")).to_string();
        assert_eq!(words, "the marble blocks every way");
    }

    #[test]
    fn a_piece_that_only_lies_in_front_of_a_pit_is_not_blamed() {
        let level = level("======\n==.X.=\n==~~~=\n=.O$.=\n======");
        assert_eq!(cause_after(&level, "R").to_string(), "no way leads across the pits");
    }

    #[test]
    fn a_door_whose_cube_is_also_needed_as_a_bridge_is_said_to_be_open_for_now() {
        let words = cause(&level("========\n=X+.~&O=\n========")).to_string();
        assert_eq!(words, "no way leads past the door, though it is open for now");
    }

    #[test]
    fn a_door_that_is_not_before_the_goal_is_named_with_the_pits_that_are() {
        let level = level("=========\n=..=.X..=\n=..=~~~~=\n=..=....=\n#O&+....=\n=====#===");
        let words = "no way leads across the pits, nor past the door";
        assert_eq!(cause_after(&level, "R R R").to_string(), words);
    }

    #[test]
    fn boxes_that_start_on_their_goals_are_not_said_never_to_get_there() {
        assert_eq!(cause(&level("mode: sokoban\n#####\n#@* #\n#####")), Cause::BoxesInPlace);
    }

    #[test]
    fn a_button_that_is_meant_for_the_player_is_not_said_to_lack_a_piece() {
        let level = level("=======\n=O_.+X#\n=.$.===\n=#=====");
        assert!(to_the_end(|cancel| par(&level, cancel)).found().is_some());
        assert_eq!(cause_after(&level, "R R D L").to_string(), "no way leads past the door");
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn doors_that_no_way_leads_past_bar_the_way_or_cannot_be_entered(level in any_level()) {
            if to_the_end(|cancel| par(&level, cancel)) == Solution::Impossible
                && let Cause::Blocked(Obstacle::Doors(circuit), _) | Cause::Unheld { circuit, .. } = cause(&level)
            {
                let doors = Obstacle::Doors(circuit);
                let start = State::start(&level);
                let wave = to_the_end(|cancel| Wave::new(&level, &start, Budget::FULL, cancel)).unwrap();
                let bars = barrier(&level, &start, &wave).into_iter().any(|it| doors.is(it));
                prop_assert!(bars || !enters(level.grid(), &wave, doors));
            }
        }

        #[test]
        fn every_position_that_nothing_wins_has_a_cause(level in any_level(), actions in actions(16)) {
            let state = after(&level, &actions);
            let moves = to_the_end(|cancel| Solver::new(&level).moves_left(&state, ANY_ROUTE, cancel));
            if moves == Solution::Impossible {
                prop_assert_ne!(to_the_end(|cancel| why(&level, &state, cancel)), Cause::Unknown);
            }
        }

        #[test]
        fn every_hopeless_level_has_a_cause_and_no_other_is_walled_off(level in any_level()) {
            if to_the_end(|cancel| par(&level, cancel)) == Solution::Impossible {
                prop_assert_ne!(cause(&level), Cause::Unknown);
            } else if !level.mode().has_boxes() {
                let from = level.piece(Tile::Start).or(level.piece(Tile::Red)).unwrap();
                prop_assert!(!is_walled_off(&level, level.grid(), from));
            }
        }
    }
}

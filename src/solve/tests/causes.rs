//! The reasons why nothing wins.

use proptest::prelude::*;

use super::after;
use crate::{
    format::level,
    grid::Tile,
    rules::{Action, Level, Solution, State},
    solve::{
        ANY_ROUTE, Budget, Cause, Solver, Wave,
        barrier::{barrier, is_walled_off},
        eased::Obstacle,
        par, to_the_end,
        why::{enters, why},
    },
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
        ("=#====/#O~*#=/===~==/==#.X=", "every way would burn you or the cake"),
        ("=====/=O~X=/=====", "no way leads across the pit"),
        ("=======/=_O.+X=/=======", "no way leads past the door"),
        ("circuits: A A B B/=========/=O_+_.+X=/=========", "no way leads past door B"),
        ("circuits: A A B B/==========/=O_.+_.+X=/==========", "no way leads past door A"),
        (
            "circuits: ABCABC/=========/=_.._.._=/=O......=/=+==+====/=.....+X=/=========",
            "no way leads past the doors",
        ),
        ("======/#O%~X#/======", "every way needs a shot, portal or piece to pass the grille"),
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
        ("circuits: ABAB/=======/=_.O._=/==+=+==/==.X.==/=======", "no way leads past the doors"),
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
        ("=====/=O$X=/=.=R=/=...=/=====", "every way is blocked by a cube or a marble"),
        ("======/=ORRX=/======", "every way is blocked by a marble"),
        // The pit is in the way only since the marble is.
        ("======/=XR.O=/=~R..=/======", "every way is blocked by a marble"),
        // The cube lies behind a door that never opens.
        (
            "=========/#O.R..*.=/=.=====_=/=.+..$._=/=..====+=/=#=====X=",
            "no way leads past the doors, and cubes and marbles cannot be put on all their buttons",
        ),
        ("=======/#O%%~X#/=======", "every way needs a shot, portal or piece to pass a grille"),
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
    let shared =
        "circuits: ABAB/===========/=O........=/=.R..._$._=/=.........=/=+=========/=...+.X====";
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
fn a_cube_that_has_not_moved_is_not_blamed_though_it_lies_before_the_door() {
    let rows = "circuits: AABB/#=========/=._.%.++X=/=.R.=.====/=....$====/=.=.O_====/==========";
    assert_eq!(
        words_after(rows, "U L L U L U R"),
        "no way leads past door A, and no cube or marble can be put on its button"
    );
}

#[test]
fn a_door_that_has_been_opened_is_not_blamed_for_the_marble_before_it() {
    let level = level("mode: fire\n#########\n#.....R_#\n#.###...#\n#...#@R.+\n#########");
    assert_eq!(cause_after(&level, "R L U U R"), Cause::blocked(Obstacle::Marbles, &level));
}

#[test]
fn a_piece_that_would_jam_against_a_grille_is_named() {
    for (rows, words) in [
        ("OR.%../====X=", "the marble is in the way, and no marble goes onto a grille"),
        ("======$/O$.%..=/====X==", "a cube is in the way, and no cube goes onto a grille"),
        // Here the cube is no trouble.
        ("======/#O%~X#/=$====", "every way needs a shot, portal or piece to pass the grille"),
    ] {
        assert_eq!(words_after(rows, ""), words, "{rows}");
    }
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
        ("=.....=/=.$.._=/=O$.._=/=.....=", "R U", ", and cubes cannot be put on all its buttons"),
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

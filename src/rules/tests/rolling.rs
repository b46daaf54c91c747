//! Marbles that a walker pushes.

use super::{check, used};

/// These moves open a portal at the end of each row, and then push the marble.
const BANK: (&str, &str) = ("======/#....=/=.OR.#/=X====", "U bL R R D yR U L L D R");
/// The same with the portals face to face, so that the marble comes up behind the player.
const LOOP: (&str, &str) = ("======/#.OR.#/=....=/=X====", "bL D R R U yR D L L U R");
/// These moves leave the marble before a lone portal.
const LONE: (&str, &str) = ("==#===/=....=/=.R..=/=.O..#/=X====", "R U U L bU R D D L U");

#[test]
fn a_marble_rolls_in_one_move_and_the_player_takes_its_cell() {
    check("OR.../.X...", "R", ".O..R/.X...");
    check("OR.../.X...", "R D", "Won in 2");
}

#[test]
fn a_marble_stops_before_whatever_would_refuse_a_cube() {
    for (stop, refusal) in [
        ("#", "MarbleBlocked"),
        ("=", "MarbleBlocked"),
        ("X", "MarbleAtCake"),
        ("%", "MarbleAtGrille"),
        ("+", "MarbleAtDoor"),
        ("$", "MarbleAtCube"),
        ("R", "MarbleAtMarble"),
    ] {
        let rest = match stop {
            "X" => ".....",
            "+" => "X_...",
            _ => "X....",
        };
        check(&format!("OR..{stop}/{rest}"), "R", &format!(".O.R{stop}/{rest}"));
        check(&format!("..OR{stop}/{rest}"), "R", &format!("{refusal} at 1"));
    }
    check("mode: fire/@R..", "R", ".@.R");
    check("mode: fire/@R", "R", "MarbleBlocked at 1");
}

#[test]
fn a_marble_at_rest_stops_cubes_shots_and_fire() {
    check("O$R.X", "R", "CubeAtMarble at 1");
    check("O.R.#/X====", "bR", "ShotAtMarble at 1");
    check("######/*R.@../######", "R L", "######/*R.@../######");
}

#[test]
fn a_marble_rolls_into_one_portal_and_on_from_the_other() {
    check(BANK.0, BANK.1, "======/b...R=/=..O.y/=X====");
    let corner = "=#====/=....=/=.OR.#/=....=/=X====";
    check(corner, "L bU D R R R U yR D L L U R", "=b====/=....=/=..O.y/=R...=/=X====");
}

#[test]
fn a_marble_stops_before_a_lone_portal() {
    check(LONE.0, LONE.1, "==b===/=.R..=/=.O..=/=....#/=X====");
}

#[test]
fn a_jump_onto_a_marble_rolls_it_away_from_the_wall() {
    check(LONE.0, &format!("{} D yR R R R", LONE.1), "==b===/=.O..=/=....=/=.R..y/=X====");
}

#[test]
fn a_marble_stops_before_the_player_on_the_cell_that_they_left() {
    check(LOOP.0, LOOP.1, "======/b.RO.y/=....=/=X====");
}

#[test]
fn a_marble_stops_before_a_portal_whose_exit_is_blocked() {
    check(
        "======/#O$..=/=....=/=.R..#/=X====",
        "bL D R R U L D R D yR U L L D R",
        "======/b$...=/=....=/=.O.Ry/=X====",
    );
    // The player who has jumped out behind it is the one who blocks the exit.
    check(
        "======/#..RO#/=....=/=X====",
        "D L L U bL D R R U L yR R R",
        "======/bO..Ry/=....=/=X====",
    );
}

#[test]
fn a_marble_is_gone_at_the_first_pit_which_stays_a_pit() {
    check("OR.~.~X", "R", ".O.~.~X");
    check("OR.~.~X", "R R R", "Pit at 3");
    check("..O../..$../.R~../....X", "D L L D R", "...../...../.O..R/....X");
}

#[test]
fn a_marble_presses_a_button_only_where_it_stops() {
    check("OR._/=+X=", "R", ".O.R/=-X=");
    check("OR._./=+X==", "R", ".O._R/=+X==");
}

#[test]
fn a_marble_holds_a_door_only_where_it_stops() {
    check("O_R.+.=X", "R R", "._O.+R=X");
    check("O_R.+=X", "R R", "._O.R=X");
    // The marble refuses this step, where a door that had shut would refuse it first.
    check("O_R.+=X", "R R R R", "MarbleBlocked at 4");
}

#[test]
fn a_marble_puts_out_fire_only_where_it_stops() {
    check("OR..*=X", "R", ".O..R=X");
    check("OR..*..=X", "R", ".O.***R=X");
}

#[test]
fn a_roll_through_a_portal_is_a_bank_and_no_send() {
    assert_eq!(used(BANK.0, BANK.1), ["bank"]);
}

#[test]
fn a_stop_against_a_cube_a_marble_or_the_player_is_a_brake() {
    assert_eq!(used("OR..$X", "R"), ["brake"]);
    assert_eq!(used("OR..RX", "R"), ["brake"]);
    assert_eq!(used(LOOP.0, LOOP.1), ["swap", "bank", "brake"]);
    assert_eq!(used("OR..=X", "R"), [""; 0]);
}

#[test]
fn the_other_tricks_count_by_where_a_marble_starts_or_stops() {
    assert_eq!(used("OR.~X", "R"), [""; 0]);
    assert_eq!(used(LONE.0, &format!("{} D yR R R R", LONE.1)), ["shove"]);
    assert_eq!(used("O_R.+=X", "R R"), ["wedge"]);
    assert_eq!(used("O_R.+.=X", "R R"), [""; 0]);
    assert_eq!(used("..../OR._/=+X.", "R R U R D"), ["reuse"]);
    assert_eq!(used("OR..*=X", "R"), ["smother"]);
    assert_eq!(used("OR..*..=X", "R"), [""; 0]);
}

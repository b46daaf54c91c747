//! Levels whose buttons work different doors.

use super::{check, used};

#[test]
fn with_no_key_every_button_and_door_is_on_one_circuit() {
    check("O__./=++X", "R", ".O_./=++X");
    check("O_&./=++X", "R", ".O&./=--X");
}

#[test]
fn a_button_works_only_the_doors_of_its_circuit() {
    check("circuits: A B A B/O__./=++X", "R", ".O_./=-+X");
    check("circuits: A B A B/O__./=++X", "R R", "._O./=+-X");
    check("circuits: A B B A/O__./=++X", "R", ".O_./=+-X");
    check("circuits: A B B A/O__./=++X", "R D", "Door at 2");
    check("circuits: A B C D D C B A/O&_&_/X++++", "", "O&_&_/X+-+-");
}

#[test]
fn a_circuit_needs_all_its_own_buttons_and_no_others() {
    check("circuits: A B A A B/O&_&/X=++", "", "O&_&/X=-+");
    check("circuits: A A B A B/O&_&/X=++", "", "O&_&/X=+-");
    check("circuits: A B A B/OR._/X_++", "R", ".O.R/X_-+");
}

#[test]
fn a_door_of_any_circuit_shuts_on_nobody() {
    check("circuits: A A B B/O_+._+X", "R R", "._O._+X");
    check("circuits: A A B B/O_+._+X", "R R R R R R", "Won in 6");
    check("circuits: B B A A/O_$+./X_.+.", "R R D", "._.$./X_O+.");
}

#[test]
fn another_circuits_door_stops_cubes_marbles_shots_and_fire() {
    check("circuits: A B B A/O_$+./X_+..", "R R", "CubeAtDoor at 2");
    check("circuits: A B B A/O_R.+./X_+...", "R R", "._OR+./X_+...");
    check("circuits: A B B A/O_+.#/_+==X", "R bR", "ShotAtDoor at 2");
    check("circuits: B A A B/*+.._O/==X=+_", "L", "*+..O./==X=-_");
    check("circuits: A A B B/*+.._O/==X=+_", "L", "**..O./==X=+_");
}

#[test]
fn a_peek_is_through_a_door_of_the_button_underfoot() {
    assert_eq!(used("circuits: B B A A/O_+.#/&+==X", "R bR"), ["peek"]);
    assert_eq!(used("circuits: A B B A/O_+.#/&+==X", "R bR"), [""; 0]);
}

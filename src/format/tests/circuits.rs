//! The `circuits:` key, and the marble that a walker pushes.

use super::*;
use crate::grid::Tile;

const WIRED: &str = "circuits: A B B A\nO_&.\n=++X\n";

#[test]
fn letters_go_to_buttons_and_doors_in_reading_order() {
    let grid = &drafts(WIRED)[0].grid;
    assert_eq!(grid.row(0)[1..3], [Tile::Button, Tile::CubeOnButtonB]);
    assert_eq!(grid.row(1)[1..3], [Tile::DoorB, Tile::Door]);
}

#[test]
fn case_spaces_commas_and_a_comment_mean_nothing() {
    for value in ["abba", "A,B, b\ta,", "ＡＢ，ＢＡ", "AB BA ; crossed", "ABBA// 2", "ABBA # 2"]
    {
        assert_eq!(drafts(WIRED.replace("A B B A", value)), drafts(WIRED), "{value}");
    }
    assert_eq!(drafts(WIRED.replace(':', " =")), drafts(WIRED));
    assert_eq!(drafts("Circuits = fun\nO.X")[0].title, "Circuits = fun");
    assert!(warnings("circuits A A\nO_+X")[0].contains("write `circuits:`"));
}

#[test]
fn the_key_is_written_only_for_several_circuits() {
    assert_eq!(level_text(&drafts(WIRED)[0]), WIRED);
    assert_eq!(drafts("circuits: C C\nO_+X"), drafts("O_+X"));
    assert_eq!(level_text(&drafts("circuits: C C\nO_+X")[0]), "O_+X\n");
    assert_eq!(drafts(share::decode(&share::encode(&drafts(WIRED)[0])).unwrap()), drafts(WIRED));
}

#[test]
fn a_wrong_line_gets_an_error_that_points_at_it() {
    let with = |value: &str| format!("title: T\n{}", WIRED.replace("A B B A", value));
    refused(&with("A B B"), "2:16 `circuits:` has 3 letters and needs 4");
    refused(&with("A B B A C D"), "2:19 `circuits:` has 6 letters and needs 4");
    refused(&with(""), "2:11 `circuits:` has 0 letters and needs 4");
    refused(&with("A B E A"), "2:15 `E` is no circuit");
    refused(&with("А В В А"), "2:11 `А` (U+0410) is no circuit");
    refused(&with("1 2 2 1"), "2:11 `1` is no circuit");
    refused("circuits: A\nRBO", "1:11 `circuits:` has 1 letter and needs 0");
    refused(
        &with("A A c A"),
        "2:15 circuit C has a door and no button: this letter is for the door at line 4, column 2",
    );
    refused(&with("A B A A"), "2:13 circuit B has a button and no door");
    refused(&format!("circuits: A B B A\n{WIRED}"), "2:1 a second `circuits:`");
}

#[test]
fn a_faulty_row_is_not_blamed_on_the_key() {
    refused(&format!("{WIRED}._."), "4:4 short row");
    refused("circuits: B\nO.+X", "2:3 the level has a door and no button");
}

#[test]
fn a_red_marble_tells_of_tilting_only_among_that_modes_tiles() {
    for (text, mode) in [("@R.*", Mode::Fire), ("OR.X", Mode::Portal), ("@R*X", Mode::Portal)] {
        let draft = &drafts(text)[0];
        assert_eq!((draft.mode, draft.grid.row(0)[1]), (mode, Tile::Marble));
        assert_eq!(level_text(draft).lines().count(), 1, "{text}");
    }
    assert_eq!(level_text(&drafts("mode: fire\n@R.")[0]), "mode: fire\n@R.\n");
    refused("OR._+", "1:1 the level has no cake");
    refused("@R..", "1:1 the level has no cake: add `X`, or `mode: fire`");
    refused("R.O#", "1:1 the level has no blue marble: add `B`, or a cake `X`");
    refused("mode: marbles\nOR..\n...X", "3:4 `mode: marbles` is for tilting");
    refused("RB.O~", "1:5 a marbles level can have no pit");
}

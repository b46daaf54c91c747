//! Where the terminal's cursor is, and the line that tells each move.

use ratatui::{buffer::Buffer, layout::Rect};

use super::{Rig, SWITCHBACK, Start, canvas};
use crate::tui::view::Drawn;

const NARRATED: &str = "narration = true\nglyphs = 'ascii'";

fn drawn(rig: &mut Rig) -> Drawn {
    rig.app.update();
    rig.app.draw(&mut Buffer::empty(Rect::new(0, 0, rig.size.0, rig.size.1)))
}

/// The text from the cursor to the end of its row.
fn at_cursor(rig: &mut Rig) -> String {
    let cursor = drawn(rig).cursor;
    rig.screen().lines().nth(cursor.y.into()).unwrap().chars().skip(cursor.x.into()).collect()
}

#[test]
fn the_cursor_is_on_the_player_in_every_look_and_shows_only_with_narration() {
    for (settings, cell) in [(NARRATED, None), ("", None), ("", Some((10, 20)))] {
        let mut rig = Rig::playing_with(SWITCHBACK, settings);
        rig.app.context.show_pictures(cell.map(canvas));
        for keys in ["", "Right", "Right Space", "Shift+Right Shift+Up Up", "Down Down u"] {
            let Drawn { cursor, shows_cursor, .. } = drawn(rig.press(keys));
            let play = rig.play().unwrap();
            assert_eq!(play.cell_at(cursor), play.attempt().state().player(), "{keys}");
            assert_eq!(shows_cursor, settings == NARRATED);
        }
    }
}

#[test]
fn the_cursor_is_on_what_is_chosen_or_typed() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    assert!(at_cursor(rig.press("Down")).starts_with("▸ Map"));
    assert!(at_cursor(rig.press("Down Enter")).starts_with('▸'));
    assert!(at_cursor(rig.press("? Tab")).starts_with(" Fire"));
    let first = drawn(rig.press("Esc Esc Up Enter")).cursor;
    assert!(first.y > 0 && drawn(rig.press("Right")).cursor != first);
    let mut rig = Rig::playing(SWITCHBACK);
    assert!(at_cursor(rig.press("e t a b c Left Left")).starts_with("bc"));
}

#[test]
fn each_result_is_told() {
    let mut rig = Rig::playing_with(SWITCHBACK, NARRATED);
    rig.shows("You are at row 1 column 1; the cake is at row 3 column 1.");
    rig.press("Right").shows("Move 1: right to row 1 column 2.");
    rig.press("Down").shows("Still at row 1 column 2");
    rig.press("Shift+Right").shows("Blue portal right, on the wall by row 1 column 8.");
    rig.press("Shift+Up Up").shows("Move 2: through the portal to row 1 column 8.");
    rig.press("u").shows("Undone. You are at row 1 column 2");
    Rig::playing(SWITCHBACK).press("Right").hides("Move 1:");
    let mut wide = Rig { size: (100, 24), ..Rig::playing_with("O$_\n#+#\n#X#", NARRATED) };
    wide.press("Right").shows("cube to the button at row 1 column 3; door opened.");
    let cases = [
        ("circuits: BABA\nO_._\n#+#+\n#X##", "Right Right", "door B shut."),
        ("O_+.X", "Right Right", "door held open."),
        ("O$+.\n&==X", "Right", "cube to the doorway at row 1 column 3"),
        ("O_+..X", "Right Right Right", "column 4; door shut."),
        ("O_+X\n#+##", "Right Right u Ctrl+R", "door held open at row 1 column 3."),
        ("O$~X", "Right u Ctrl+R", "cube gone from row 1 column 2."),
        ("O.X", "Shift+Up u", "no blue portal."),
        ("O$~X", "Right", "cube to fill the pit at row 1 column 3."),
        ("OR.~X", "Right", "marble down the pit at row 1 column 4."),
        ("OR.*#\n####X", "Right", "marble to row 1 column 4; it put out the fire"),
        ("OR._\n#+##\n#X##", "Right u", "column 1; marble on row 1 column 2; door shut."),
        ("circuits: ABAB\nO$__\n#+#+\n#X##", "Right", "cube to button A at row 1 column 3"),
        ("######\n#@$.$#\n#   .#\n######", "Right", "box to the goal at row 2 column 4"),
        ("O.X", "Tab", "The gun has yellow."),
        ("O.X...*", "Right", "The nearest fire is at row 1 column 6."),
        ("#####\n#*.@.\n#####", "", "the way out is by row 2 column 5."),
        ("####\n.@*.\n####", "", "are by row 2 column 1, row 2 column 4."),
        ("OX", "Right", "Solved. Move 1: right to row 1 column 2."),
        ("###\n#@.\n#*#", "Right Right", "Solved. Move 2: right and out."),
        ("###\n#@.\n#*#", "Right Right u Ctrl+R", "You are out."),
        ("#####\n#R.O#\n#B.##\n#####", "Right", "red dropped into the hole; blue to row 3"),
    ];
    for (level, keys, words) in cases {
        Rig::playing_with(level, NARRATED).press(keys).shows(words);
    }
}

#[test]
fn a_click_that_does_nothing_is_told() {
    let mut rig = Rig::playing_with("O.=.\n.$=.\nX.=#", NARRATED);
    rig.shows("You are at");
    for (cell, words) in [
        ((2, 3), "not in sight. Still at row 1 column 1."),
        ((0, 3), "leads there. Still at row 1 column 1."),
        ((1, 1), "Click where"),
        ((1, 1), "You are at row 1 column 1"),
    ] {
        let screen = rig.click_cell(cell.0, cell.1).screen();
        assert!(screen.lines().nth(1).unwrap().contains(words), "{screen}");
    }
    rig.click_cell(1, 1).press("Esc").hides("Click where");
}

#[test]
fn a_long_line_is_told_to_its_end() {
    let mut rig = Rig::playing_with("circuits: ABAB\nO$_.._\n.R...=\n.$....\n+=+==X", NARRATED);
    rig.press("Shift+Up Shift+Left Right Left Down Right Left Down Right r u");
    rig.shows("door A opened").shows("yellow portal by row 1 column 1.");
}

#[test]
fn a_walk_by_click_tells_what_changed_on_the_way() {
    let mut rig = Rig::playing_with("O.%..X", NARRATED);
    rig.press("Shift+Up").shows("Blue portal").click_cell(0, 4);
    rig.shows("Move 4. You are at row 1 column 5; no blue portal.");
}

#[test]
fn a_haul_by_click_tells_where_the_piece_can_go_and_how_it_ends() {
    let mut rig = Rig::playing_with("O$..~X", NARRATED);
    rig.click_cell(0, 1).click_cell(0, 4).shows("cube to fill the pit at row 1 column 5");
    Rig::playing_with("OR..=\nX====", NARRATED)
        .click_cell(0, 1)
        .shows("Its stops: row 1 column 4.");
}

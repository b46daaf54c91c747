//! Screens as text, and those with a board in colour too. `cargo insta review` shows what a change does to them.

use insta::assert_snapshot;

use super::{Rig, SWITCHBACK, Start};

const MONOCHROME: &str = "theme = 'monochrome'";

#[test]
fn title() {
    assert_snapshot!(Rig::start(Rig::home(MONOCHROME), Start::Title).screen());
}

#[test]
fn portal_with_pixel_art() {
    assert_snapshot!(Rig::playing_with(SWITCHBACK, "").press("Shift+Right Shift+Up").picture());
}

#[test]
fn portal_hint_on_15_by_15() {
    let level = format!(
        "O.....#........\n{}=====.~~~~~~...\n*.........#...X",
        "......#........\n".repeat(12)
    );
    assert_snapshot!(Rig::playing_with(&level, MONOCHROME).press("Shift+Left Space").picture());
}

#[test]
fn every_tile_in_colour_at_each_size() {
    let levels = ["O.~=#$_\n..*.X%+", "#.##\n*.@#\n####", "R.#B\n.O.."].join("\n\n");
    let (mut rig, mut pictures) = (Rig::playing_with(&levels, ""), Vec::new());
    for size in [(40, 12), (80, 24)] {
        rig.size = size;
        pictures.extend(["", "]", "]"].map(|keys| rig.press(keys).picture()));
        rig.press("[ [");
    }
    assert_snapshot!(pictures.join("\n\n"));
}

#[test]
fn fire() {
    assert_snapshot!(
        Rig::playing_with("###.###\n#*....#\n#...@..\n#######", MONOCHROME).press("Left").screen()
    );
}

#[test]
fn marbles_hint() {
    assert_snapshot!(
        Rig::playing_with("#######\n#R..#.#\n#.#..B#\n#.O.#.#\n#######", MONOCHROME)
            .press("Space")
            .screen()
    );
}

#[test]
fn a_roll_through_portals_and_two_circuits() {
    let level =
        "circuits: A A B B\n===#====\n=.....==\n=OR...#=\n=.._.===\n====+===\n====_+X=\n========";
    let screens = ["glyphs = 'ascii'", MONOCHROME, ""].map(|settings| {
        let mut rig = Rig::playing_with(level, settings);
        let legend =
            rig.press("Up Right Right b Up Right Down y Right Up Left Left Left Down").screen();
        [legend, rig.press("Space").screen()].join("\n")
    });
    assert_snapshot!(screens.join("\n"));
}

#[test]
fn win_and_level_list() {
    let mut rig = Rig::playing_with(
        &format!("title: Short\nO.X\n\n{SWITCHBACK}\ntitle: Unfinished\nO.."),
        MONOCHROME,
    );
    assert_snapshot!(format!(
        "{}\n{}",
        rig.press("Right Right").screen(),
        rig.press("Esc Down").screen()
    ));
}

#[test]
fn help() {
    assert_snapshot!(Rig::playing_with(SWITCHBACK, MONOCHROME).press("?").screen());
}

#[test]
fn editor() {
    assert_snapshot!(Rig::playing_with(SWITCHBACK, MONOCHROME).press("e Right o").screen());
}

#[test]
fn narrow_and_too_small() {
    let mut rig = Rig::playing_with(SWITCHBACK, MONOCHROME);
    let screens = [(40, 12), (20, 5)].map(|size| {
        rig.size = size;
        rig.press("n").screen()
    });
    assert_snapshot!(screens.join("\n"));
}

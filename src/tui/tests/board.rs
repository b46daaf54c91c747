//! The board and its panel: the win, the rim, the legend, and what is taught of the gun.

use std::{collections::HashSet, time::Duration};

use ratatui::layout::Rect;

use super::{Rig, SWITCHBACK};
use crate::grid::Pos;

fn wait(rig: &mut Rig, millis: u64) -> &mut Rig {
    rig.app.context.now += Duration::from_millis(millis);
    rig
}

#[test]
fn a_win_has_a_card_whose_stars_come_in_turn_and_which_goes_by_itself() {
    let mut rig = Rig::playing_with("OX....\n......\n......", "theme = 'monochrome'");
    rig.press_after(Duration::ZERO, "Right");
    let stars = [350, 120, 120, 120]
        .map(|millis| wait(&mut rig, millis).screen().matches("▀█████▀").count());
    assert_eq!(stars, [0, 1, 2, 3]);
    wait(&mut rig, 2000).shows("1 move: par!");
    wait(&mut rig, 1000).hides("1 move: par!").shows("Solved");
    assert!(rig.app.needs().unwrap().next_frame.is_none());
}

#[test]
fn any_key_ends_the_card_and_still_does_its_work() {
    for (key, then) in [("Left", "Solved"), ("u", "Moves 0"), ("Enter", "Two")] {
        let mut rig = Rig::playing("OX\n\ntitle: Two\nX.O");
        rig.press_after(Duration::ZERO, "Right");
        wait(&mut rig, 500).shows("1 move: par!").press_after(Duration::ZERO, key);
        rig.hides("1 move: par!").shows(then);
    }
}

#[test]
fn a_bright_wall_at_the_edge_keeps_most_of_its_width() {
    let mut rig = Rig::playing("==============\n=O..........X=\n#............=\n==============");
    rig.size.1 = 14;
    for width in 60..100 {
        rig.size.0 = width;
        let screen = rig.screen();
        let tile = if screen.contains("(oo)") { 4 } else { 2 };
        let wall = screen
            .lines()
            .filter_map(|line| {
                Some(
                    line.trim_start().strip_prefix('#')?.chars().take_while(|&c| c == '#').count()
                        + 1,
                )
            })
            .next();
        assert!(4 * wall.unwrap() >= 3 * tile, "{screen}");
    }
}

#[test]
fn only_a_level_with_a_gun_has_bright_walls() {
    for level in ["#####\n#*.@.\n#####", "#####\n#ROB#\n#####"] {
        Rig::playing(level).hides("##").shows("==").press("e").hides("##");
    }
    Rig::playing(SWITCHBACK).shows("##");
}

#[test]
fn the_legend_has_the_art_of_the_board_and_keeps_its_walls_with_four_circuits() {
    let mut rig = Rig::playing("=======\n=O$.~X#\n=======");
    rig.shows("[$$] cube").hides("@@");
    let wired = "circuits: ABCD ABCD\n=========\n=O$R%~*.#\n=____...=\n=++++X..=\n=========";
    Rig::playing(wired).shows("takes").shows("no ").shows("opens").shows("grille").shows("pit");
}

#[test]
fn without_colour_a_wire_differs_from_the_dots_of_the_floor_on_tiles_of_any_size() {
    for floor in [3, 28] {
        let level = format!("O$_{0}+X\n..{0}..=", ".".repeat(floor - 1));
        for (glyphs, wire, dots) in [("ascii", ": :", " . "), ("unicode", "• •", " · ")] {
            let settings = format!("theme = 'monochrome'\nglyphs = '{glyphs}'");
            Rig::playing_with(&level, &settings).shows(wire).shows(dots);
        }
    }
}

#[test]
fn the_letter_of_an_open_door_has_a_fill_where_fire_is_behind_it() {
    let letters = |beside: char| {
        let text = format!("circuits: BBAA\n=======\n=&{beside}+=_=\n==O..+X\n=======");
        let mut rig = Rig::playing_with(&text, "");
        let buffer = rig.buffer();
        let on_board = buffer.area.positions().filter(|&at| buffer[at].symbol() == "B");
        let on_board = on_board.filter(|&at| rig.play().unwrap().cell_at(at).is_some());
        on_board.map(|at| buffer[at].fg).collect::<Vec<_>>()
    };
    let ([button, cold], [_, hot]) = (&letters('.')[..], &letters('*')[..]) else { panic!() };
    assert!(cold != button && hot == button);
}

#[test]
fn the_header_names_the_levels_author() {
    let mut rig = Rig::playing("author: Ann\n\nO.X\n\n; author: Bo\nX.O");
    rig.shows("by Ann").press("]").shows("by Bo");
    Rig::playing(&format!("author: {}\ntitle: Cellar\nO.X", "Ann ".repeat(99))).shows("Cellar");
}

#[test]
fn a_slim_legend_has_shorter_words_rather_than_cut_ones() {
    let wired =
        "circuits: ABAB\n===============\n=O.$R%~*....__#\n=++X.........==\n===============";
    let mut rig = Rig::playing(&format!("{wired}{}", "\n===============".repeat(3)));
    rig.shows("opens A").shows("for portals").shows(" cube");
    let screen = rig.screen();
    let column = |words| screen.lines().find_map(|row| row.find(words));
    assert_eq!(column("grille"), column("for portals"), "{screen}");
    let tall = "\n=============".repeat(6);
    let mut rig = Rig::playing_with(&format!("circuits: AABB\n#O.R...._+_+X{tall}"), "");
    let screen = rig.screen();
    for letter in ['A', 'B'] {
        let row = screen.lines().find_map(|row| row.strip_suffix(&format!(" opens {letter}")));
        let mut swatch = row.unwrap_or_default().chars().rev().take(8);
        assert!(swatch.any(|it| it == letter), "{screen}");
    }
}

#[test]
fn a_wide_legend_takes_a_third_column_rather_than_leave_a_circuit_out() {
    let floor = format!("\n{}#", ".".repeat(19)).repeat(5);
    let rooms = format!("circuits: AABB\nO.R..._..+..$.._..+X{floor}");
    Rig::playing_with(&rooms, "").shows("door A").shows("door B");
}

#[test]
fn the_panel_retires_what_the_player_has_shown_that_they_know() {
    let lessons = ["then an arrow", "can land here", "loads the other", "removes this one"];
    let taught = |rig: &mut Rig| lessons.map(|lesson| rig.screen().contains(lesson));
    let mut rig = Rig::playing(&format!("{SWITCHBACK}\nO..\n..X"));
    rig.press("Space Enter Enter Enter Enter Space ]");
    assert_eq!(taught(&mut rig), [true; 4]);
    assert_eq!(taught(rig.press("Shift+Up Shift+Left")), [true; 4]);
    assert_eq!(taught(rig.press("[")), [false, false, true, true]);
    let start = rig.press("] Tab Shift+Right").level(0);
    assert_eq!(taught(&mut rig.restarted(start)), [false; 4]);
}

#[test]
fn the_card_lies_wholly_on_the_board_or_wholly_off_it() {
    for level in ["OX", "OX......", "OX......\n........\n........", "OX.\n...\n..."] {
        for size in [(80, 24), (120, 36)] {
            let mut rig = Rig::playing_with(level, "");
            rig.size = size;
            rig.press_after(Duration::ZERO, "Right");
            let buffer = wait(&mut rig, 1000).buffer();
            let corners =
                buffer.area.positions().filter(|&at| "╭╮╰╯".contains(buffer[at].symbol()));
            let on_board: Vec<_> =
                corners.map(|at| rig.play().unwrap().cell_at(at).is_some()).collect();
            assert!(on_board == [true; 4] || on_board == [false; 4], "{level} at {size:?}");
        }
    }
}

#[test]
fn the_card_leaves_the_player_in_view() {
    for (rows, cols) in [(3, 5), (3, 9), (3, 30), (5, 7), (7, 11), (9, 15)] {
        let (row, col) = (rows / 2, cols / 2);
        let mut level = vec![".".repeat(cols); rows];
        level[row].replace_range(col - 1..=col, "OX");
        let mut rig = Rig::playing_with(&level.join("\n"), "");
        rig.press_after(Duration::ZERO, "Right");
        let buffer = wait(&mut rig, 1000).shows("1 move: par!").buffer();
        let corner = |symbol| buffer.area.positions().find(|&at| buffer[at].symbol() == symbol);
        let card = Rect::from((corner("╭").unwrap(), (1, 1).into()))
            .union(Rect::from((corner("╯").unwrap(), (1, 1).into())));
        let covered: Vec<_> =
            card.positions().filter_map(|at| rig.play().unwrap().cell_at(at)).collect();
        assert!(!covered.contains(&Pos::new(row as i32, col as i32)), "{rows}x{cols}");
    }
}

#[test]
fn swatches_of_one_row_do_not_touch() {
    let mut rig = Rig::playing("====#===#=\n#..~.*.=.#\n#..%.&.+X=\n=..~.O.=.=\n===#======");
    rig.size.0 = 90;
    let screen = rig.screen();
    let before = |word| -> Vec<char> {
        let row = screen.lines().find_map(|row| row.strip_suffix(word)).unwrap();
        row.chars().rev().take(8).collect()
    };
    let (cube, button) = (before(" cube"), before(" button"));
    assert!(cube.iter().zip(&button).all(|pair| *pair.0 == ' ' || *pair.1 == ' '), "{screen}");
}

#[test]
fn the_hint_never_moves_the_panel_from_beside_the_board_to_under_it() {
    let mut layouts = HashSet::new();
    for floor in 8..36 {
        let hall = format!("O{0}\n.{0}\n{0}X", ".".repeat(floor));
        let mut rig = Rig::playing_with(&hall, "");
        let is_under = |rig: &mut Rig| rig.screen().contains("\n Moves");
        let before = is_under(&mut rig);
        assert_eq!(is_under(rig.press("Space")), before, "{floor}");
        layouts.insert(before);
    }
    assert_eq!(layouts.len(), 2);
}

#[test]
fn a_slim_panel_explains_the_marks_of_the_gun() {
    let mut rig = Rig::playing(&format!("O{}X\n{}", ".".repeat(11), ".............\n".repeat(6)));
    rig.hides("loads the other").shows("x a shot removes").shows("+ a shot can");
}

#[test]
fn a_mark_on_a_wall_keeps_off_the_player_where_tiles_end_inside_a_character() {
    for row in [4, 5] {
        let mut rows = vec!["=...............="; 11];
        (rows[0], rows[10]) = ("=================", "=======X=========");
        rows.splice(
            row - 1..=row + 1,
            ["=..#............=", "=..O............=", "=..#............="],
        );
        let mut rig = Rig::playing_with(&rows.join("\n"), "");
        let buffer = rig.buffer();
        let marks = buffer.area.positions().filter(|&at| buffer[at].symbol() == "+");
        let cells: Vec<_> = marks.filter_map(|at| rig.play().unwrap().cell_at(at)).collect();
        assert_eq!(cells, [-1, 1].map(|down| Pos::new(row as i32 + down, 3)), "{}", rig.screen());
    }
}

#[test]
fn without_colour_a_wire_hides_no_pit_and_cuts_no_way_through_a_wall() {
    let settings = "theme = 'monochrome'";
    Rig::playing_with("O$_~+X", settings).shows("•~•");
    let rest = ".".repeat(22);
    Rig::playing_with(&format!("O$_.===.+X{rest}"), settings).shows("░░░░░░• ").hides("•░•");
}

#[test]
fn a_clicked_marble_shows_where_it_can_stop() {
    let mut rig = Rig::playing("======\n=OR..=\n=X====\n======");
    let stop = "/    \\======";
    rig.hides(stop).click_cell(1, 2).shows(stop).press("Esc").hides(stop);
    rig.press("Right").click_cell(1, 4).shows("cannot get to a side").hides("Click where");
}

#[test]
fn a_wire_stops_short_of_its_door_on_tiles_of_any_size() {
    for floor in [2, 7, 20] {
        let rest = ".".repeat(floor);
        let level = format!("O$_{rest}\n...{rest}\n==+{rest}\n==X{rest}");
        Rig::playing_with(&level, "theme = 'monochrome'").shows("•").hides("H•").hides("•H");
    }
}

#[test]
fn an_unlit_star_is_as_large_as_a_lit_one_unless_there_is_no_colour() {
    for (theme, large) in [("dark", 3), ("monochrome", 1)] {
        let mut rig = Rig::playing_with("OX....\n......\n......", &format!("theme = '{theme}'"));
        rig.press("Down Up").press_after(Duration::ZERO, "Right");
        assert_eq!(wait(&mut rig, 1000).screen().matches("▀█████▀").count(), large);
    }
}

#[test]
fn a_clicked_marble_tells_of_the_stops_that_cannot_be_seen() {
    Rig::playing("=====\n=OR.=\n=X===").click_cell(1, 2).shows("Click where").hides("you stand");
    let mut rig = Rig::playing("=====\n=OR.=\n=...=\n===X=");
    rig.click_cell(1, 2).shows("It can also stop where you stand");
    let rows = format!("O...\n.R..\n{}...X", "....\n".repeat(29));
    Rig::playing(&rows).click_cell(1, 1).click_cell(2, 2).shows("out of view needs the keys");
}

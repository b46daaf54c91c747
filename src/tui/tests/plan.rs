//! The hint's pages, its strip, and the gun that its keys go by.

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Rig, SWITCHBACK, Start};
use crate::{grid::Pos, rules::Colour, source::JOURNEY};

/// The cube has to go next door and come back.
const ROUND_TRIP: &str = "====#===#=\n#..~.*.=.#\n#..%.&.+X=\n=..~.O.=.=\n===#======";

fn moves(rig: &Rig) -> u32 {
    rig.play().unwrap().attempt().state().moves
}

#[test]
fn the_first_view_tells_where_the_cube_goes_and_each_stretch_what_it_is_for() {
    let mut rig = Rig::playing(ROUND_TRIP);
    rig.press("Space").shows("Push the cube onto the fire to put it out, send it by portal");
    rig.shows(" 5 send").shows("12 reach the cake").hides("LOOK AHEAD");
    rig.press(".").shows("Next, push the cube onto the fire to put it out: push up.");
    rig.hides("LOOK AHEAD").press(". . . .").shows("Then, send the cube to the left room: ");
}

#[test]
fn leafing_shows_the_board_to_come_and_plays_nothing() {
    let mut rig = Rig::playing("=======\n=O$.~X=\n=======");
    let has_cube = |rig: &mut Rig| rig.screen().contains("$$");
    assert!(has_cube(rig.press(".").shows("Space shows the hint").press("Space .")));
    rig.press(". .").shows("LOOK AHEAD  part 2 of 2, 2 moves on");
    assert!(!has_cube(&mut rig) && moves(&rig) == 0);
    assert!(has_cube(rig.press("Esc").hides("LOOK AHEAD").shows("Push the cube")));
    rig.press(".").hides("Push the cube").press("Esc").shows("Push the cube");
}

#[test]
fn a_move_in_a_look_ahead_only_returns_to_the_present() {
    for key in ["Left", "Enter", "Down", "u", "r", "Shift+Left", "Tab", "y"] {
        let mut rig = Rig::playing(ROUND_TRIP);
        rig.press("Space Enter . . .").shows("LOOK AHEAD").shows("Enter or a move: back to now");
        rig.press(key).hides("LOOK AHEAD").shows("Nothing was played");
        let attempt = rig.play().unwrap().attempt();
        assert_eq!((attempt.run_length(), attempt.loaded()), (1, Colour::Blue), "{key}");
        assert_eq!(moves(rig.press("Enter")), 2, "{key}");
    }
}

#[test]
fn the_panel_has_the_gun_of_the_board_in_view() {
    let mut rig = Rig::playing(ROUND_TRIP);
    rig.size = (60, 24);
    rig.press("Space").shows("Gun  b blue");
    rig.press(". . .").shows("part 3 of").shows("Gun  y yellow").press("Esc").shows("Gun  b blue");
}

#[test]
fn the_list_cuts_no_part_short_and_counts_those_that_it_leaves_out() {
    let mut rig = Rig::playing(ROUND_TRIP);
    rig.press("Space");
    for height in 16..24 {
        rig.size = (66, height);
        let screen = rig.screen();
        let counted = |row: &str| row.strip_suffix(" more")?.rsplit(' ').next()?.parse().ok();
        let more: usize = screen.lines().find_map(counted).unwrap();
        let has_part = |number: usize| {
            screen.lines().any(|row| row.get(39..42) == Some(&format!("{number:2} ")))
        };
        assert_eq!((1..=12).filter(|&it| has_part(it)).count() + more, 12, "{screen}");
    }
    rig.click(" more").shows("LOOK AHEAD");
}

#[test]
fn a_scrolled_list_marks_a_part_whose_first_row_is_out_of_view() {
    let mut rig = Rig::playing(ROUND_TRIP);
    rig.size = (66, 16);
    rig.press("Space").hides(" ~ ");
    assert!((0..12).any(|_| rig.press(".").screen().contains(" ~ ")), "{}", rig.screen());
}

#[test]
fn the_letters_on_two_sides_of_one_wall_both_show() {
    let level =
        "circuits: ABAB\n=======#=====\n=====O..=====\n=...#._R#...=\n=_..+...+..X=\n=...=...=...=";
    for size in [(50, 14), (66, 20), (80, 24), (100, 30), (140, 42)] {
        let mut rig = Rig::playing_with(level, "");
        rig.size = size;
        let buffer = rig.press("Space").buffer();
        let on_board =
            buffer.area.positions().filter(|&at| rig.play().unwrap().cell_at(at).is_some());
        let text: String = on_board.map(|at| buffer[at].symbol()).collect();
        assert_eq!(['a', 'c'].map(|it| text.matches(it).count()), [2, 2], "{}", rig.screen());
    }
}

#[test]
fn a_letter_links_the_two_ends_of_a_passage_and_the_key_has_only_marks_of_the_board() {
    let mut rig = Rig::playing(ROUND_TRIP);
    rig.press("Space").shows("a&c").shows("4&8").shows("portal to the other a");
    rig.shows("where part 1 puts it").hides("a shot");
    rig.press(". .").shows(" a shot").hides("where part");
    Rig::playing("O.\n.$\n.~\n=X").press("Space").shows("where part 1").hides("the other a");
}

#[test]
fn a_walk_between_two_shots_is_named() {
    let mut rig = Rig::playing("===#=====\n=....O~X=\n===+#%===\n=.......=\n=.$_....=\n====#====");
    rig.press("Space").shows("walk:v2 <2 v blue:^").shows("walk:> yellow:v");
}

#[test]
fn the_key_bar_names_the_price_of_help_while_there_is_one() {
    let mut rig = Rig::playing("=====\n=O.X=\n=====");
    rig.shows("Space hint (costs *)").press("Space Space").hides("costs");
    rig.press("Right r").shows("costs").press("Right Right r").shows("Space hint").hides("costs");
    Rig::playing("O#X").shows("Space hint").hides("costs");
}

#[test]
fn the_reach_says_why_floor_is_blank() {
    Rig::playing("=====\n=OX.=\n=====").press("f").shows("lies past the cake").hides("burns first");
    Rig::playing("========\n=XO...*=\n========").press("f").shows("the cake burns first");
    Rig::playing("======\n=OX=*=\n======").press("f").shows("The fewest moves").hides("Blank");
    Rig::playing("=====\n=O.X=\n=====").press("f").shows("2 moves away").hides("Blank");
}

#[test]
fn the_wheel_and_the_list_leaf_and_a_click_on_a_board_to_come_only_returns() {
    let mut rig = Rig::playing(ROUND_TRIP);
    rig.press("Space").click(" 9 jump").shows("part 9 of 12");
    rig.mouse(MouseEventKind::ScrollDown, (1, 1)).shows("part 10 of 12");
    rig.mouse(MouseEventKind::ScrollUp, (1, 1)).shows("part 9 of 12");
    let floor = rig.play().unwrap().screen_position(Pos::new(3, 4));
    rig.mouse(MouseEventKind::Down(MouseButton::Left), floor).hides("LOOK AHEAD");
    assert_eq!(moves(&rig), 0);
}

#[test]
fn a_row_of_the_list_stays_under_the_pointer_that_picks_it() {
    let mut rig = Rig::playing(ROUND_TRIP);
    let place = rig.press("Space").place_of(" 5 send");
    for _ in 0..2 {
        rig.mouse(MouseEventKind::Down(MouseButton::Left), place).shows("part 5 of 12");
    }
}

#[test]
fn a_large_window_has_a_strip_of_the_stretches_that_change_something() {
    let mut rig = Rig::playing_with(ROUND_TRIP, "");
    let count = |rig: &mut Rig, text| rig.screen().matches(text).count();
    assert_eq!(count(rig.press("Space"), "5 send"), 1);
    rig.size = (120, 36);
    assert_eq!([count(&mut rig, "5 send"), count(&mut rig, "2 jump")], [2, 1]);
    let screen = rig.screen();
    let (row, line) =
        screen.lines().enumerate().filter(|(_, line)| line.contains("5 send")).last().unwrap();
    let column = line.split_once("5 send").unwrap().0.chars().count();
    rig.mouse(MouseEventKind::Down(MouseButton::Left), (column as u16, row as u16 - 2));
    rig.shows("part 5 of 12");
}

#[test]
fn a_replay_skips_by_stretches() {
    let mut rig = Rig { size: (120, 50), ..Rig::playing(ROUND_TRIP) };
    rig.press("o . .").shows("Paused").shows("Moves 4 of 35").press(",").shows("Moves 1 of 35");
    rig.press(",").hides("puts it").press(",").shows("puts it");
    rig.press(".").shows("Moves 0 of").hides("puts it");
}

#[test]
fn the_parts_of_a_replay_keep_their_numbers_wherever_it_is_paused() {
    let mut rig = Rig { size: (120, 50), ..Rig::playing(ROUND_TRIP) };
    let fifth = |rig: &mut Rig| rig.screen().split_once(" 5 send").map(|it| it.1[..20].to_owned());
    let at_first = fifth(rig.press("o Space")).unwrap();
    while !rig.screen().contains("The end") {
        assert_eq!(fifth(rig.press("Right")).as_ref(), Some(&at_first));
    }
}

#[test]
fn a_replay_skips_both_ways_past_the_most_that_one_plan_lists() {
    let mut rig =
        Rig::playing(&format!("mode: fire\n{0}\n#@{1}\n{0}", "#".repeat(1502), ".".repeat(1500)));
    rig.press("o .").shows("Moves 1000 of 1501").press(".").shows("The end");
    rig.press(",").shows("Moves 1000 of").press(",").shows("Moves 0 of");
}

#[test]
fn a_shot_after_a_jump_spares_the_portal_beside_the_player() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("Shift+Right Shift+Up Up Shift+Down");
    let portals = rig.play().unwrap().attempt().state().portals();
    let fronts = Colour::ALL.map(|colour| portals.get(colour).unwrap().front);
    assert_eq!(fronts, [Pos::new(0, 7), Pos::new(2, 7)]);
    Rig::playing(SWITCHBACK).press("Space").hides("Tab");
}

#[test]
fn the_player_and_the_aims_show_the_loaded_colour_and_the_portal_that_would_go_is_marked() {
    let mut rig = Rig::playing_with(SWITCHBACK, "theme = 'monochrome'");
    let crosses = |rig: &mut Rig| rig.screen().replace("✗ a", "").matches('✗').count();
    assert_eq!(crosses(rig.shows("+◉").hides("+◊").press("Shift+Right")), 0);
    assert_eq!(crosses(rig.shows("+◊").hides("+◉").press("Tab")), 1);
}

#[test]
fn a_message_leaves_the_note_in_place() {
    let note = format!("note: First {}last.", "and so on ".repeat(12));
    let mut rig = Rig::playing(&format!("{note}\n{ROUND_TRIP}"));
    rig.press("Down").shows("No move").shows("First and").shows("last.");
    rig.press("Left i").shows(" from here").shows("First and").shows("last.");
    rig.press("u Space").shows("Push the cube").shows("First and").shows("last.");
}

#[test]
fn numbers_on_the_smallest_tiles_never_run_together() {
    // Each box ends beside the one before.
    let rows = format!("#{}#\n#{}#\n#@{}#", ".".repeat(14), "$".repeat(14), " ".repeat(13));
    let wall = "#".repeat(16);
    let mut rig = Rig::playing(&format!(
        "{wall}\n{rows}\n{}{wall}",
        format!("#{}#\n", " ".repeat(14)).repeat(12)
    ));
    let screen = rig.press("Space").shows("moves to go").screen();
    let goals = screen.lines().find(|line| line.contains("1]2]3]")).expect(&screen);
    assert!(goals.contains("9]10[]"), "{screen}");
}

#[test]
fn a_circuits_letter_stays_with_its_word_in_the_list() {
    let level = "circuits: BAAB\n===#===#==\n=....=.._=\n=O.R.=.R.=\n=_...+...=\n=#====+===\n======X===\n==========";
    let mut rig = Rig::playing(level);
    rig.press("Space");
    let screen_of = |width| {
        rig.size = (width, 30);
        rig.screen()
    };
    let screens: Vec<String> = (80..=110).map(screen_of).collect();
    let has_row =
        |text| screens.iter().flat_map(|it| it.lines()).any(|it| it.trim_end().ends_with(text));
    assert!(has_row("  button A") && !has_row("    A"));
}

#[test]
fn the_whole_plan_tags_the_pieces_that_it_counts_and_keeps_its_numbers_apart() {
    let mut rig = Rig::playing(
        "circuits: AABB\n====#=======\n=..R.=...===\n=....=...===\n=..R.=..~+X=\n\
         =.O__=...===\n#....+.$.===\n==#====#====",
    );
    rig.press("Space").shows("1st/").shows("2nd/").shows("9&14").hides("1415");
    rig.press(".").hides("1st/");
}

#[test]
fn undo_and_redo_leave_the_pieces_their_names() {
    let mut rig = Rig::playing("=======\n=O$_===\n=.$_===\n=+=====\n=X=====");
    rig.press("Space Enter Enter Enter").shows("2nd cube").press("u").shows("2nd cube");
    rig.press("End").shows("2nd cube");
}

const THREE_ROOMS: &str = "circuits: C A A B C B\n===#===========\n=O....=...=.$_=\n\
    =.....#.R.=...=\n#.R._.+...+..+X\n=======#_======";

#[test]
fn the_place_where_a_marble_stops_shows_over_the_players_way() {
    let mut rig = Rig::playing(THREE_ROOMS);
    rig.press("Space . . .").shows("part 3 of").shows("oo()o");
}

#[test]
fn with_no_colour_a_cubes_way_differs_from_a_marbles_on_the_board_and_in_the_key() {
    let cubes_row = "O$...._\n=====+=\n=====X=";
    for (settings, cubes, marbles) in [
        ("theme = 'monochrome'", "══►", "━━►"),
        ("theme = 'monochrome'\nglyphs = 'ascii'", "\"\">", "oo>"),
        ("theme = 'dark'", "━━►", "━━►"),
    ] {
        let mut rig = Rig::playing_with(THREE_ROOMS, settings);
        rig.size = (100, 50);
        rig.press("Space").shows(&format!("{cubes} a cube's way"));
        rig.shows(&format!("{marbles} a marble's way"));
        let mut rig = Rig::playing_with(cubes_row, settings);
        assert!(rig.press("Space").screen().matches(cubes).count() > 1, "{}", rig.screen());
    }
}

#[test]
fn a_tall_window_has_all_of_a_long_idea_and_leafing_does_not_move_the_board() {
    let rooms = "circuits: A B A B\nO......#.......#..\n.......#..R....#..\n..R....#.......#..\n\
                 .......+.......+..\n...._..#..._...#..\n.......#.......#.X\n.......#.......#..";
    let mut rig = Rig::playing_with(rooms, "");
    rig.size = (56, 24);
    let last_words = "onto button B, stopping";
    rig.press("Space").shows("Send the 1st").hides(last_words);
    rig.size = (56, 44);
    let cake = rig.shows(last_words).place_of("▄▄");
    assert_eq!(rig.press(".").place_of("▄▄"), cake);
}

#[test]
fn a_long_idea_takes_no_rows_that_would_make_small_tiles_smaller() {
    for theme in ["monochrome", "dark"] {
        let finale = Start::Levels(JOURNEY.load(None).unwrap(), Some(63));
        let mut rig = Rig::start(Rig::home(&format!("theme = '{theme}'")), finale);
        rig.size = (140, 42);
        rig.press("Space").shows("the whole plan").shows("Five rooms").shows("Send the cube");
        let [left, right] =
            [3, 4].map(|col| rig.play().unwrap().screen_position(Pos::new(9, col)).0);
        assert_eq!(right - left, 4, "{}", rig.screen());
    }
}

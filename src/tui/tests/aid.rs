//! The hint's list, clues, the fire clock, the wave and warnings.

use std::time::Duration;

use super::{Rig, SWITCHBACK, Start};
use crate::source::Source;

pub(super) fn bundled(pack: &str, number: usize, settings: &str) -> Rig {
    let collection = Source::bundled(pack).unwrap().load(None).unwrap();
    Rig::start(Rig::home(settings), Start::Levels(collection, Some(number - 1)))
}

#[test]
fn the_first_clue_is_free_and_the_others_cost_the_third_star() {
    let mut rig = Rig::playing("clue: Go straight on.\n====\n=OX=\n====");
    rig.press("i").shows("can still be won").press("Right").shows("Solved   ***");
    let mut rig = Rig::playing("clue: Go straight on.\n=====\n=O.X=\n=====");
    rig.press("i Right i").shows("can still be won").hides("helped");
    rig.press("i").shows("Go straight on.").hides("!!").press("i").shows("!!");
    rig.press("i").hides("!!").press("Right").shows("Solved   **-");
}

#[test]
fn a_clue_in_a_lost_position_counts_the_undos_and_goes_no_further() {
    let mut rig = Rig::playing("=======\n=O.X..*\n=======");
    rig.press("Right Left").hides("No win").press("i").shows("gets there first. 1 undo back");
    rig.press("i").hides("helped").hides("No win");
}

#[test]
fn the_key_bar_says_when_the_hint_is_free_and_when_it_will_cost_again() {
    let mut rig = Rig::playing("=======\n=O.X..*\n=======");
    rig.size = (120, 24);
    rig.press("Right Left").shows("hint (costs").press("i").hides("hint (costs");
    rig.size = (40, 24);
    rig.press("Space").shows("hide, then undo").press("Space u").hides("helped");
}

#[test]
fn an_idea_and_its_mark_give_way_while_nothing_wins() {
    let mut rig = Rig::playing("clue: Bridge it.\n=======\n=.O..==\n=.$.~X=\n=....==\n=======");
    rig.press("i i").shows("Bridge it.").press("i").shows("!!");
    rig.press("Down").shows("No win from here").hides("!!");
    rig.press("u").hides("No win").shows("!!");
}

#[test]
fn a_notice_hides_no_clue() {
    let mut rig = Rig::playing("difficulty: easy\nclue: Go on.\n=====\n=O.X=\n=====");
    rig.press("i").shows("unknown key").shows("can still be won").press("i").shows("Go on.");
}

#[test]
fn a_notice_goes_after_both_a_key_and_the_time_to_read_it() {
    let wait = |rig: &mut Rig| rig.app.context.now += std::time::Duration::from_secs(5);
    let mut rig = Rig::playing("difficulty: easy\nO..X");
    wait(&mut rig);
    rig.tick().shows("unknown key").press("Right").hides("unknown key");
    let mut rig = Rig::playing("difficulty: easy\nO..X");
    rig.press_after(std::time::Duration::ZERO, "Right");
    wait(rig.tick().shows("unknown key"));
    rig.tick().hides("unknown key");
}

#[test]
fn a_clue_goes_once_its_push_is_made_and_the_next_is_about_the_next_room() {
    let mut rig = Rig::playing("circuits: ABAB\n===========\n=O$_=.R._==\n=...+....+X");
    rig.press("i i i").shows("Get a cube").press("Right").hides("Get a cube").hides("!!");
    rig.press("i i i").shows("Get a marble");
}

#[test]
fn a_clue_says_so_for_as_long_as_another_piece_moves_first() {
    let mut rig = Rig::playing("OR.._._\n.===$==\n......=\n+======\nX======");
    rig.press("i i i").shows("Get a cube").shows("But first, the marble moves.");
    rig.press("Right")
        .shows("Get a cube")
        .hides("But first")
        .press("u")
        .shows("But first, the marble");
    let mut rig = Rig::playing("======\n=.R..=\n=_...=\n=..RO=\n=....=\n==+===\n==X===");
    rig.press("i i i").shows("On the way,").shows("another marble moves.").hides("First");
}

#[test]
fn a_clue_points_out_its_piece_among_others_of_its_kind_wherever_that_is_pushed() {
    let sign = |rig: &mut Rig| {
        let screen = rig.screen().replace("!!", "  ");
        let mut board = screen.lines().filter(|line| !line.contains("on it"));
        board.find_map(|line| line.chars().position(|it| it == '!'))
    };
    for (text, words) in [
        ("O$..._\n.....=\n..$..=\n+=====\nX=====", "Use the cube with the ! on it."),
        ("########\n#@$   .#\n#   *  #\n########", "Use the box with the ! on it."),
    ] {
        let mut rig = Rig::playing(text);
        let first = sign(rig.press("i i i").shows(words));
        assert!(first.is_some() && sign(rig.press("Right").shows(words)) > first, "{text}");
    }
    let mut rig = Rig::playing("O$..._\n.....=\n..R..=\n+=====\nX=====");
    assert_eq!(sign(rig.press("i i i").shows("Get a cube").hides("on it")), None);
}

#[test]
fn a_clue_gives_way_to_a_new_one_once_the_best_route_does_something_else() {
    let room = "==========\n=O.......=\n=.R..~.._=\n=....$...=\n=........=\n=+========\n=X========";
    let mut rig = Rig::playing(room);
    rig.press("i i i").shows("Fill the marked pit").press("Down").shows("Fill the marked pit");
    rig.press("Right").hides("Fill the marked pit").shows("Get a cube onto the mark");
}

#[test]
fn a_clue_about_a_box_goes_once_it_is_obeyed() {
    let mut rig = Rig::playing("#######\n#.$@$.#\n#######");
    rig.press("i i i").shows("Fill the marked goal").press("Space Enter Space").hides("!!");
}

#[test]
fn a_clue_that_is_obeyed_with_the_wrong_box_says_that_nothing_wins() {
    let mut rig = Rig::playing("########\n#@$ .  #\n#   $  #\n#     .#\n########");
    rig.press("i i i Down Down Right Right Right").shows("Fill the marked goal");
    rig.press("Up").shows("No win from here").press("u").hides("No win");
}

#[test]
fn clues_on_portals_and_exits_follow_the_best_route_too() {
    let corridor = "=========\n#X.....O#\n=========";
    let mut rig = Rig::playing(corridor);
    rig.press("i i Left").shows("Two shots").press("Left Left Left Left").shows("Walking is");
    rig.press("u u u u u").hides("Walking is");
    let mut rig = Rig::playing("==========\n#.X.....O#\n==========");
    rig.press("i i i Shift+Left Shift+Right").shows("Come out").press("Right").hides("Come out");
    let mut rig = Rig::playing("#######\n..@....\n#.###.#\n#.###.#\n#*###.#\n#####.#\n#####*#");
    rig.press("i i").shows("is left").press("Right Right").shows("is right");
}

#[test]
fn a_clue_is_renewed_once_a_portal_or_piece_that_it_takes_as_given_has_gone() {
    let mut rig = Rig::playing("==========\n#.X.....O#\n==========");
    rig.press("Shift+Left i i").shows("fire only the other").press("u").shows("Two shots");
    let mut rig = Rig::playing("circuits: AABB\n=========\n=O$_+.._=\n======+==\n======X==");
    rig.press("Right i i i").shows("Take a cube off").press("u").shows("goes onto the marked");
}

#[test]
fn a_clue_does_not_ask_for_a_piece_on_a_cell_that_has_one() {
    let mut rig = bundled("journey", 76, "");
    rig.press("i i i").shows("Clear the mark, and later send a marble").shows("cube on its right");
}

#[test]
fn a_clue_passes_over_a_button_whose_door_was_used_before_the_cube_crosses_it() {
    let mut rig = bundled("journey", 43, "");
    rig.press("Down Right b Left Down Down Left Up Right Up Left").shows("Moves 9");
    rig.press("i i i").shows("the mark").hides("later off it");
}

#[test]
fn the_setting_warns_at_once_and_a_cornered_player_is_always_told() {
    let level = "=======\n=O.X..*\n=======";
    let mut rig = Rig::playing_with(level, "warnings = true");
    rig.press("Right").hides("No win").press("Left").shows("No win from here").hides("helped");
    rig.press("u").hides("No win");
    bundled("inferno", 20, "").press("Up Up Up Up Right Right Left Right").shows("8 undos");
}

#[test]
fn a_game_that_is_resumed_where_nothing_wins_is_warned_of_at_once() {
    let mut rig = Rig::playing_with("=======\n=O.X..*\n=======", "warnings = true");
    let start = rig.press("Right Left").level(0);
    rig.restarted(start).shows("Resumed").shows("No win from here");
}

#[test]
fn a_loss_promises_no_way_back_where_nothing_ever_won() {
    let mut rig = Rig::playing("#######\n#@R....\n#.#####\n#*#####");
    rig.press("Right Right Right Right").shows("see why nothing wins").hides("how far");
}

#[test]
fn the_fire_clock_counts_on_from_the_moves_made_and_heeds_cubes() {
    let mut rig = Rig::playing("#########\n*......@.\n#########");
    rig.press("t").shows("2     3     4").press("Left").shows("is move 2").hides("helped");
    let mut rig = Rig::playing("#######\n*..$.@.\n#######");
    rig.press("t").shows(" 2 ").hides(" 4 ");
    Rig::playing(SWITCHBACK).press("t").shows("Nothing burns");
    Rig::playing("=======\n=*~O.X=\n=======").press("t").shows("spreads no further");
}

#[test]
fn the_caption_is_about_the_clue_or_the_numbers_whichever_came_last() {
    for (key, words) in [("f", "The fewest moves to stand"), ("t", "Each cell shows")] {
        let mut rig = Rig::playing("=========\n=*...O.X=\n=========");
        rig.press("i i").shows("Walking is").press(key).shows(words);
        rig.press(key).shows("Walking is").press(key).press("i").shows("The last step");
    }
}

#[test]
fn the_wave_spreads_from_the_player_follows_each_move_and_counts_as_help() {
    let mut rig = Rig::playing("=======\n=O...X=\n=======");
    rig.press_after(Duration::ZERO, "f");
    rig.shows("The cake is 4 moves away.").shows("helped").app.context.now +=
        Duration::from_millis(130);
    rig.shows("1     2").hides("2     3").app.context.now += Duration::from_secs(2);
    assert!(rig.shows("1     2     3").app.needs().unwrap().next_frame.is_none());
    rig.press_after(Duration::ZERO, "Right");
    rig.shows("3 moves away").press("Space").hides("moves away").press("f").hides("to go");
    rig.press("Right Right Right").shows("Solved   **-");
}

#[test]
fn the_wave_shows_how_far_one_gets_where_nothing_wins() {
    Rig::playing("=======\n=O..~X=\n=======").press("f").shows("1     2").shows("You get this far");
    Rig::playing("#####\n*.@..\n#####").press("f").shows("A way out is 3 moves away");
    Rig::playing("R.#B\n.O..").press("f").shows("Nobody walks").hides("helped");
}

#[test]
fn a_hint_is_a_line_a_stretch_and_its_next_is_told_in_words() {
    let mut rig = bundled("chasm", 24, "");
    rig.press("Space").shows("12 reach the cake").hides("13 ");
    rig.shows("Next, jump to the bottom left room: walk up 2, shoot blue left, shoot yellow");
    bundled("marbles", 20, "").press("Space").press(&". ".repeat(26)).shows("26 sink red");
}

#[test]
fn a_list_that_is_too_long_follows_the_stretch_in_view() {
    let maze = crate::testing::serpentine(61);
    let mut rig = Rig::playing(&maze);
    rig.size = (80, 14);
    rig.press("Space").shows(" more").shows(" 1 walk").press(&". ".repeat(30));
    rig.shows("that is all").shows("get out").hides(" 1 walk");
    rig.press(&", ".repeat(30)).shows("the whole plan").hides("LOOK AHEAD");
}

#[test]
fn the_panel_gives_way_to_larger_tiles_but_not_under_the_hint() {
    let mut rig = bundled("chasm", 24, "");
    let width = |rig: &mut Rig| {
        rig.screen().lines().find_map(|line| Some(line.split_once("Moves")?.0.chars().count()))
    };
    assert_eq!(width(&mut rig), Some(63));
    assert!(width(rig.press("Space")) < Some(54));
}

#[test]
fn on_the_smallest_tiles_a_clues_mark_leaves_half_of_what_stands_under_it() {
    let mut rig = Rig::playing(&format!("=O.X={}", "\n=====".repeat(14)));
    rig.press("i i i").shows("@b!!").press("Right").shows("from the mark").shows("!bii");
}

/// Plays a route in move notation.
fn play<'a>(rig: &'a mut Rig, route: &str) -> &'a mut Rig {
    for word in route.split(' ') {
        let (colour, dir) = word.split_at(word.len() - 1);
        let arrow = ["Up", "Down", "Left", "Right"].into_iter().find(|it| it.starts_with(dir));
        rig.press(format!("{colour} {}", arrow.unwrap()).trim());
    }
    rig
}

/// In a window that is wide enough for a caption to stay on one row.
fn journey(number: usize) -> Rig {
    Rig { size: (200, 40), ..bundled("journey", number, "glyphs = 'ascii'") }
}

#[test]
fn a_clue_says_if_the_grille_or_another_roll_comes_first() {
    let mut rig = journey(56);
    play(&mut rig, "D R bL R D yR U U R D L D R").press("i i i").shows("Take a marble off");
    rig.shows("But first, close the portals on the grille.").press("Down").hides("But first");
    play(&mut journey(47), "U U").press("i i i").shows("But first, that marble moves.");
}

#[test]
fn a_shove_that_loses_is_told_as_a_jump() {
    let route = "U R R D R bD L U U R D yL D D D D";
    play(&mut journey(34), route).press("i").shows("before you jumped out behind the cube");
}

#[test]
fn a_review_tells_of_a_grille_that_was_missed_or_stepped_on() {
    let missed = "D R bL R D yR U U R D L D R U U R L L R R D L D D U L bR U L L U L D yL L U R R";
    play(&mut journey(56), missed).press("v").shows("Instead, close the portals on the grille");
    let stepped_on = "bU R D R yD D bL R R L L R R D D L D L yU R D R bD D L yL L L U U R D U U U L L R R R R R U U";
    play(&mut journey(53), stepped_on).press("v").shows("closed your portals and lost 11 moves");
}

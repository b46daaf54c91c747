//! Levels with cubes, doors and grilles, and those whose par is undecided.

use std::time::Duration;

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Rig, Start, aid::bundled, editing::editing};
use crate::{
    controller::Patience,
    rules::{Action, Solution},
    source::Source,
};

const BRIDGE: &str = "=======\n=...===\n=O$.~X=\n=...===\n=======";

#[test]
fn pushes_are_hinted_refused_undone_resumed_and_reviewed() {
    let mut rig = Rig::playing(BRIDGE);
    rig.shows("cube")
        .press("Space")
        .shows("Push the cube into the pit as a bridge.")
        .press("Space");
    rig.press("Up Right Down Down")
        .shows("the cube would meet a wall")
        .press("i")
        .shows("1 undo back");
    let start = Start::Levels(Source::Path(rig.file()).load(None).unwrap(), Some(0));
    let mut rig = rig.restarted(start);
    rig.shows("Moves 3").press("u Left Down Right Right Right Right").shows("4 over par");
    rig.press("v").shows("One slip, actions 1 and 2").shows("4 moves.");
}

#[test]
fn a_shut_door_tells_its_circuit_and_how_many_buttons_it_lacks() {
    let bumped = |level, keys, words| _ = Rig::playing(level).press(keys).shows(words);
    bumped("_.O+X", "Right", "the door is shut, as its button is not held down");
    bumped("__O+X", "Right", "its 2 buttons are not");
    bumped("&_O+X", "Right", "1 of its 2 buttons is not");
    bumped("&__O+X", "Right", "2 of its 3 buttons are not");
    bumped("circuits: A B B A\n__O++X", "Right", "door B is shut, as its button is");
    // The jump would end in the doorway.
    let through = "circuits: A A B B\n=======\n#O_+#==\n=_=====\n=+X====";
    bumped(through, "Right Right Shift+Right Left Left Shift+Left Left", "door A is shut");
}

#[test]
fn the_push_or_shot_that_lost_the_level_is_named() {
    Rig::playing(BRIDGE)
        .press("Up Right Down Left i")
        .shows("2 undos back, before you pushed")
        .shows("cube down");
    Rig::playing("O.=\n.R~\n._=\n+==\nX==").press("Down Right i").shows("rolled the marble");
    let mut rig = Rig::playing("=#===\n=O~.#\n=X=#=");
    rig.press("b Right y Up Up y Down i").shows("before you shot").shows("yellow down");
    Rig::playing("O.X..*").press("Right Left Right i").shows("undos back, it can");
}

#[test]
fn a_losing_step_is_named_if_it_works_a_door_or_a_grille() {
    let mut rig = Rig::playing("=========\n=X.O_+..=\n=========");
    rig.press("Right Right Right i").shows("doorway,");
    let mut rig =
        Rig::playing("======#===\n=..R.O.===\n=......+X=\n==#._%.===\n=....=====\n==========");
    rig.press("Right b Up Left Left Down Left Left Up Right Down Right Right Right Down Left i");
    rig.shows("lost your");
}

#[test]
fn a_move_that_costs_the_race_with_the_fire_is_named_if_it_is_a_jump_or_works_a_button() {
    Rig::playing("O_+X...*").press("Right Left i").shows("you left the").shows("button, it can");
    Rig::playing("+_=====\n=O.X..*").press("Up i").shows("before you stepped");
    Rig::playing("#=====\nO.X..*").press("b Left y Up Left i").shows("before you jumped");
}

#[test]
fn of_several_cubes_the_one_that_lost_the_level_is_marked_where_it_now_lies() {
    let two = "======\n=....=\n=.$$.=\n=O.__=\n=+====\n=X====";
    let mut rig = Rig::playing(two);
    rig.press("Right Up Left Up Right i").shows("marked").shows("cube up");
    let (later, _) = rig.place_of("??");
    let (earlier, _) = rig.press("u u u i").place_of("??");
    assert!(earlier < later);
    Rig::playing(BRIDGE).press("Up Right Down i").shows("cube down").hides("??");
}

#[test]
fn every_part_moves_for_a_moment_and_then_rests() {
    for (level, keys) in [
        ("O$.X", ""),
        ("O$~X", ""),
        ("OR..X", ""),
        ("OR.~X", ""),
        ("O_+X", ""),
        ("#####\n#@$*.\n#####", ""),
        ("O%.X", "Shift+Left"),
    ] {
        let mut rig = Rig::playing_with(level, "");
        rig.press(keys).press_after(Duration::ZERO, "Right");
        let at_once = rig.buffer();
        rig.app.context.now += Duration::from_millis(500);
        assert!(
            rig.buffer() != at_once && rig.app.needs().unwrap().next_frame.is_none(),
            "{level}"
        );
    }
}

#[test]
fn the_hint_narrows_its_panel_rather_than_cut_off_the_board() {
    let (wall, hall) = ("=".repeat(31), format!("=O$~{}X=", ".".repeat(25)));
    let mut rig = Rig::playing(&format!("{wall}\n{hall}\n{}", format!("{wall}\n").repeat(10)));
    rig.hides(">28").press("Space").shows("where part 1").shows("puts it").hides(">28");
    rig.shows("whole plan").hides("the whole plan");
    // No panel is slim enough for this one.
    Rig::playing(&format!("O{}X", ".".repeat(59))).press("Space").shows(">60");
}

#[test]
fn a_wide_low_board_is_whole_and_stays_put_with_the_panel_under_it() {
    let hall = "O.$_+.R._+.$_+.$_+.%~..........X";
    let text =
        format!("note: Go.\ncircuits: AABBCCDD\n{hall}\n{}", format!("{:=<32}\n", "").repeat(6));
    let mut rig = Rig::playing(&text);
    let cells = |rig: &mut Rig| -> Vec<_> {
        let area = rig.buffer().area;
        area.positions().map(|at| rig.play().unwrap().cell_at(at)).collect()
    };
    rig.hides("cake >").shows("opens door D").shows("takes portals").shows("loads the other");
    let before = cells(&mut rig);
    rig.press("Space").shows("Nothing wins");
    assert_eq!(cells(&mut rig), before);

    let mut rig = Rig::playing(&format!("{:=<32}\n{:.<30}X=\n{0:=<32}", "", "=O$~"));
    rig.press("Space")
        .shows("the whole plan")
        .shows("where part 1 puts it")
        .click("reach the cake");
    rig.shows("LOOK AHEAD").press("Space o").shows("the whole plan").shows("your way");
}

#[test]
fn a_board_that_is_whole_in_a_window_is_whole_in_every_wider_one() {
    let mut rig = Rig::playing(&format!("=O{}X=", ".".repeat(24)));
    for keys in ["Right Left", "Space", &format!("Space {}v", "Right ".repeat(25))] {
        rig.press(keys);
        for width in 60..=100 {
            rig.size = (width, 20);
            rig.shows("##==").hides("cake >");
        }
    }
}

#[test]
fn a_slim_review_is_offered_and_keeps_the_direction_of_each_action() {
    let mut rig = Rig::playing(&format!("=O{}X=", ".".repeat(24)));
    rig.size = (70, 14);
    rig.press(&format!("Right Left {}", "Right ".repeat(25))).shows("v review").size = (80, 14);
    rig.press("v").shows("2 walk:<").shows("+2").shows("3 walk");
}

#[test]
fn a_mark_or_a_stop_out_of_view_is_scrolled_to_or_pointed_at() {
    let hall = |start: &str| {
        let (wall, row) = ("=".repeat(32), format!("{:.<30}_=", format!("={start}")));
        Rig::playing_low(
            &[&wall, &row, &format!("{:=<32}", "=..+X"), &wall].map(|it| &it[..]).join("\n"),
        )
    };
    hall("O.R").press("i i i").shows("mark >29").press("Space .").shows("stop >29");
    hall(".........O.R").press("i i i").shows("!!").hides("mark >");
    let rows = ["=O", "=._.......................$", "=", "=$"].map(|row| format!("{row:.<31}="));
    let far = format!("{}\n{:=<32}\n{:=<32}", rows.join("\n"), "======+", "======X");
    Rig::playing_low(&far).press("i i i").shows("!!").shows("! v1 >25");
}

#[test]
fn the_whole_plan_points_to_its_first_stop_that_is_out_of_view() {
    let hall = |top: &str| {
        let wall = "=".repeat(32);
        Rig::playing_low(&format!(
            "{wall}\n{top:.<31}=\n{:.<30}_=\n{:=<32}\n{:=<32}",
            "=...R", "=+", "=X"
        ))
    };
    hall("=O").press("Space").shows("the whole plan").shows("part 1 v1 >29");
    hall("=O$_").press("Space").shows("part 2 v1 >29");
}

#[test]
fn the_sign_for_a_tilt_points_to_where_red_stops() {
    let rows =
        [format!("{:.<60}", "R"), format!("{:.<40}{:#<19}.", "B", ""), format!("{:#<59}O", "")];
    Rig::playing(&rows.join("\n")).press("Space").shows("part 1 >59").press(".").shows("stop >59");
}

#[test]
fn the_clues_mark_gives_way_to_the_hint() {
    let mut rig = Rig::playing(BRIDGE);
    rig.press("i i i").shows("!!").press("Space").hides("!!").press("Space").shows("!!");
}

#[test]
fn a_roll_is_hinted_and_holds_up_no_key() {
    let mut rig = Rig::playing_with("=======\n=OR.._=\n=+=====\n=X=====\n=======", "");
    rig.shows("marble")
        .press("Space")
        .shows("Roll the marble onto the button to open the door.")
        .shows("a marble's way");
    for key in ["Right", "Left", "Down", "Down"] {
        rig.press_after(Duration::ZERO, key);
    }
    rig.shows("Solved in 4 moves");
}

/// A list whose first level has par 4, but whose search ended with only this much.
fn undecided(at_least: u32, route: Option<&str>) -> Rig {
    undecided_with(Patience::Endless, at_least, route)
}

fn undecided_with(patience: Patience, at_least: u32, route: Option<&str>) -> Rig {
    let home = Rig::home("");
    let path = home.path().join("test.txt");
    std::fs::write(&path, format!("{BRIDGE}\n\nO.X")).unwrap();
    let collection = Source::Path(path).load(None).unwrap();
    let best = route.map(|route| Action::parse_all(route).unwrap());
    collection.items[0]
        .level()
        .unwrap()
        .findings()
        .keep(&Solution::Undecided { at_least, best }, 0);
    let app = Rig::window(&home, Start::Levels(collection, None), patience);
    Rig { app, size: (80, 24), home }
}

#[test]
fn a_look_ahead_ends_and_says_why_when_the_search_replaces_its_route() {
    let mut rig = undecided_with(Patience::Brief, 4, Some("R L R L R R R R"));
    rig.press("Enter Space").eventually("the hint", |rig| rig.screen().contains("8 moves to go"));
    let release = rig.block_worker();
    rig.press("Enter .").shows("LOOK AHEAD");
    drop(release);
    rig.eventually("the news", |rig| rig.screen().contains("found another route"));
    rig.shows("3 moves to go").hides("LOOK AHEAD").press(". .").shows("LOOK AHEAD");
}

#[test]
fn with_no_known_route_the_hint_is_free_and_the_players_win_gives_the_yardstick() {
    let mut rig = undecided(2, None);
    rig.shows("No route is known, as").shows("at least 2").press("Enter").shows("Par ?");
    rig.press("Space")
        .shows("No route was found")
        .hides("undo back")
        .hides("Nothing wins")
        .press("Space");
    rig.press("o").shows("No route is known.").hides("0 of 0").hides("helped");
    rig.press("Right Left Right Right Right Right").shows("6 moves, 2 over par");
    rig.shows("Par 4").shows("★☆☆");
}

#[test]
fn a_known_route_is_followed_and_said_not_to_be_proven_and_a_win_at_the_bound_decides() {
    let mut rig = undecided(4, Some("R L R L R R R R"));
    rig.shows("4–").shows("Par is from 4 to").press("Enter").shows("Par 4–8");
    rig.press("o").shows("not proven shortest").press("Esc");
    rig.press("Space").shows("not proven shortest").shows("At least 4");
    rig.press("i i").shows("This route is");
    rig.press("r Right Right Right Right").shows("that is par!").hides("Par 4–").shows("★★★");
}

#[test]
fn a_list_shows_the_range_of_a_search_that_has_not_ended() {
    let levels = Source::Text(format!("{BRIDGE}\n\nO.X")).load(None).unwrap();
    let best = Action::parse_all("R L R R R R").ok();
    levels.items[0].level().unwrap().findings().note(&Solution::Undecided { at_least: 3, best });
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.app = Rig::window(&rig.home, Start::Title, Patience::Brief);
    let busy = rig.block_worker();
    rig.reopen(Start::Levels(levels, None));
    rig.shows("3–6…");
    drop(busy);
    rig.eventually("par", |rig| !rig.screen().contains("3–6"));
}

#[test]
fn a_clue_takes_the_place_of_a_hint_or_nudge() {
    for key in ["Space", "n"] {
        Rig::playing(BRIDGE).press(key).shows("to go").press("i").shows("It can still be won");
        Rig::playing(BRIDGE).press("i i").press(key).hides("where?").press("i").shows("where?");
    }
}

#[test]
fn a_clue_is_no_longer_in_doubt_once_a_proof_has_come() {
    let mut rig = undecided(4, Some("R L R L R R R R"));
    rig.press("Enter i i").shows("This route is").press("Right").shows("where?");
    rig.hides("This route is");
}

#[test]
fn the_authors_clue_gives_way_once_only_a_walk_is_left() {
    let mut rig = Rig::playing("clue: Mind the gap.\n========\n=O$.~.X=\n========");
    rig.press("Right i i").shows("Mind the gap.").press("Right i i").shows("Walking is");
}

#[test]
fn the_gun_is_not_taught_where_no_wall_takes_a_portal() {
    let mut rig = Rig::playing("#=====\n=O$~X=\n======");
    rig.hides("shoot").hides("portals").hides("can land").hides("Gun");
    rig.press("b").shows("No wall in this level");
    Rig::playing("=====\n=O$~X\n=====").shows("shoot").shows("takes");
}

#[test]
fn a_win_in_a_test_play_can_be_kept_as_the_solution_and_is_checked_after_each_edit() {
    let mut rig = Rig::playing(BRIDGE);
    rig.press("e p").hides("keep as solution").press("Right Right Right Right");
    rig.shows("keep as solution").press("F2").shows("Your win in 4 moves is now").shows("unsaved");
    rig.press("!").shows("R R R R").press("Esc @").hides("The solution does not win");
    rig.press("Down Down r").shows("The solution does not win").press("u u u !").hides("R R R R");
}

#[test]
fn a_test_play_keeps_no_copy_of_its_level() {
    let mut rig = Rig::playing("O..X");
    rig.press("e p Ctrl+S").shows("Nothing is saved").press("Esc").hides("Nothing is saved");
    assert!(!rig.home.path().join("levels").exists());
}

#[test]
fn a_longer_win_replaces_only_a_solution_that_does_not_win() {
    let keys = "e p Right Left Right Right F2";
    let mut rig = Rig::playing("solution: R R\nO.X");
    rig.press(keys).shows("Your win in 4 moves is not kept: the solution takes 2.");
    rig.press("!").shows("R R").hides("R L R R");
    Rig::playing("solution: R\nO.X").press(keys).shows("is now").press("!").shows("R L R R");
}

#[test]
fn the_editor_has_the_brushes_and_names_tricks_and_idle_parts() {
    let mut rig = Rig::playing(BRIDGE);
    rig.press("e").shows("Par 4, looks easy").shows("Needs bridge").hides("does not change par");
    rig.press("Down Right Right Right 8 Space").shows("does not change par").shows("?");
    rig.press("9 Space").shows("has a button and no door");
}

#[test]
fn a_slow_level_holds_up_no_par_below_it_in_a_list() {
    let slow = "..............#..=/._...$....._..#..=/......O..$....#..=/..$....._.....+.X=/\
        ....._....$...#..=/.._....$....$.#..=/..........._..#..=";
    let [slow, quick] = [&slow.replace('/', "\n"), BRIDGE].map(crate::format::level);
    let rig = Rig::playing("OX");
    let levels = vec![(slow.clone(), true), (quick.clone(), true)];
    let _task = rig.app.context.controller.find_pars(levels);
    while quick.known_par().is_none() {
        std::thread::yield_now();
    }
    assert!(slow.known_par().is_none() && slow.rough_par().is_some());
}

#[test]
fn the_plan_leaves_a_buttons_letter_in_view() {
    let level = "circuits: A B A B\n=_=======\n=$===&===\n=O+....+X";
    Rig::playing_with(level, "glyphs = 'ascii'").press("Space").shows("button A").shows("(A_)");
    bundled("journey", 76, "").press("Space").shows("onto button A").hides("7A").hides("8B");
}

#[test]
fn the_editor_says_when_a_marble_or_the_start_takes_the_place_of_a_button() {
    for brush in ["M", "3"] {
        let mut rig = editing("O._+X");
        rig.press(&format!("{brush} Right Space")).hides("button is gone");
        rig.press("Right Space").shows("button is gone");
    }
    editing("O._+X").press("8 Right Right Space").hides("button is gone");
}

#[test]
fn the_editor_shows_a_row_of_rooms_whole_with_all_its_tools_under_it() {
    for rows in 3..=8 {
        let floor = format!("{}\n", ".".repeat(31)).repeat(rows - 1);
        let mut rig = editing(&format!("{floor}O{}_+X", ".".repeat(27)));
        rig.shows("\n Par").shows("__HHii").shows("marble").shows("Tab levels");
        rig.click(" D").shows(">D");
    }
}

#[test]
fn clicking_a_size_key_again_repeats_it_wherever_the_new_size_has_moved_it() {
    for (size, key, ends_as) in
        [((100, 30), "taller", "14x24"), ((72, 24), "taller", "14x24"), ((80, 24), "wider", "5x33")]
    {
        let mut rig =
            editing(&format!("{}O{}X", "========================\n".repeat(4), ".".repeat(22)));
        rig.size = size;
        let place = rig.place_of(key);
        for _ in 0..9 {
            rig.mouse(MouseEventKind::Down(MouseButton::Left), place);
            rig.app.context.now += Duration::from_secs(5);
        }
        rig.shows(ends_as);
    }
}

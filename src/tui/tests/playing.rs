use std::{fs, time::Duration};

use crossterm::event::Event;

use super::{Rig, SWITCHBACK, Start};
use crate::{
    controller::Patience,
    format::{level, share},
    source::{BUNDLED, JOURNEY, Source},
    tui::app::TerminalRequest,
};

const PAR_ROUTE: &str = "Shift+Right Shift+Up Up Shift+Down Shift+Up Up Shift+Left Shift+Down Down";

#[test]
fn par_with_no_help_earns_three_stars_and_with_a_nudge_two() {
    Rig::playing(SWITCHBACK).press(PAR_ROUTE).shows("Solved   ***").shows("best 3 ***");
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("n").shows("Next: shoot blue right.").press(PAR_ROUTE).shows("Solved   **-");
    rig.press("r").press(PAR_ROUTE).shows("Solved   ***");
}

#[test]
fn every_way_to_fire_works_and_a_refusal_says_why() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("2").shows("Shooting yellow").press("Esc").hides("Firing").shows("Switchback");
    rig.press("y Right 1 d").shows("already holds a portal").press("W Up").shows("Moves 1");
    rig.press("Left Down").shows("No move: a wall is in the way.").shows("Moves 2");
}

#[test]
fn the_hint_follows_and_solves_again_when_the_player_strays() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("Space")
        .shows("3 moves to go, on par")
        .press("Enter Enter Enter")
        .shows("2 moves to go, on par");
    rig.press("Left").shows("over par").press("u").shows("2 moves to go, on par");
    rig.press("Tab").shows("1 jump").press("Space").hides("to go");
}

#[test]
fn a_large_level_points_to_its_goal() {
    let mut rig = Rig::playing(&format!(
        "O{0}\n{1}{0}X\n",
        ".".repeat(299),
        format!("{}\n", ".".repeat(300)).repeat(298)
    ));
    rig.shows("cake v299 >299")
        .press("Space Right Down")
        .shows("3 moves to go")
        .shows("Par 2")
        .shows("Moves 2");
}

#[test]
fn the_sign_to_the_goal_hides_no_floor_of_a_level_that_is_only_too_wide() {
    let (floor, cubes) = (".".repeat(31), format!("{}$$$......X", ".".repeat(22)));
    let mut rig = Rig::playing_low(&format!("O{floor}\n{cubes}\n.{floor}\n"));
    rig.shows("cake v1 >31").shows("$$$$$$");
}

#[test]
fn the_sign_to_the_goal_moves_along_the_edge_to_hide_no_piece() {
    let with_cubes = |row: usize| {
        let mut rows = vec![".".repeat(18); 30];
        rows[0].replace_range(..1, "O");
        rows[29].replace_range(17.., "X");
        rows[row].replace_range(14..17, "$$$");
        Rig::playing_low(&rows.join("\n"))
    };
    let screen = with_cubes(1).screen();
    let row_of = |text| screen.lines().position(|line| line.contains(text)).unwrap();
    let last = 1 + row_of("cake v29 >17") - row_of("$$$$$$");
    with_cubes(last).shows("$$$$$$").shows("cake v29 >17");
}

#[test]
fn keys_are_answered_while_the_worker_is_busy_however_small_the_board() {
    let mut rig = Rig::playing(SWITCHBACK);
    let level = Start::Levels(Source::Path(rig.file()).load(None).unwrap(), Some(0));
    rig.app = Rig::window(&rig.home, level, Patience::Brief);
    let release = rig.block_worker();
    rig.press("Space Right Right").shows("Moves 2").shows("Thinking");
    drop(release);
    rig.eventually("a hint", |rig| rig.screen().contains("3 moves to go"));
}

#[test]
fn a_route_too_long_to_list_is_seen_to_go_on() {
    let walls = "#".repeat(1003);
    let mut rig = Rig::playing(&format!("{walls}\n*@{}\n{walls}", ".".repeat(1001)));
    rig.press("Space").shows("walk right 1000").shows("it goes on");
    rig.press("Enter Enter").shows("walk right 1000").hides("it goes on");
}

#[test]
fn each_loss_says_why_and_the_hint_counts_the_undos() {
    Rig::playing("#####\n*.@.#\n##.##")
        .press("Right")
        .shows("Caught by the fire.")
        .shows("i to see how far")
        .press("Space")
        .shows("1 undo back")
        .hides("i to see");
    Rig::playing("B.O.R\n#####")
        .press("Right")
        .shows("Blue fell in.")
        .press("u")
        .shows("Tilts left 10");
    Rig::playing("limit: 2\nR.#B\n#O##").press("Right Left").shows("Out of tilts.");
    Rig::playing("O#X").shows("Par none").press("Space").shows("walled off. The cake is a lie.");
    Rig::playing("RB.O").press("Space").shows("blue always drops").hides("lie");
}

#[test]
fn a_key_held_through_a_win_does_not_leave_the_level() {
    let mut rig = Rig::playing("title: One\nO.X\n\ntitle: Two\nX.O");
    rig.press("Space");
    (0..40).for_each(|_| rig.press_after(Duration::from_millis(33), "Enter"));
    rig.shows("Solved").press_after(Duration::from_millis(400), "Enter");
    rig.shows("Two").shows("Moves 0");
}

#[test]
fn the_next_start_continues_with_one_key_and_the_whole_history() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("Right Right r Right");
    let mut rig = rig.restarted(Start::Title);
    rig.shows("Continue").press("Enter").shows("Moves 1").press("u u").shows("Moves 2");
    fs::remove_file(rig.file()).unwrap();
    rig.restarted(Start::Title).press("Enter").shows("Switchback").shows("Moves 2");
}

#[test]
fn a_review_marks_the_slip_and_resumes_before_it() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press(
        "Shift+Right Shift+Up Up Down Shift+Down Shift+Right Right Shift+Left Shift+Down Down",
    )
    .shows("1 over par");
    rig.press("v")
        .shows("One slip, action 4")
        .shows("4 walk down")
        .press("Enter")
        .shows("Moves 1")
        .hides("Solved");
}

#[test]
fn a_walk_the_wrong_way_is_one_slip() {
    let mut rig = Rig::playing("=========\n=...O..X=\n=========");
    rig.press("Left Left Left Right Right Right Right Right Right v")
        .shows("One slip, actions 1 to 3");
    rig.press("Esc r Left Left Right Right Right Left Right Right Right v")
        .shows("Actions 1 and 2 cost")
        .press("Right Enter")
        .shows("Moves 5");
    rig.press("r Left Right Left Right Right Right Right v").shows("2 slips lost 4 moves");
}

#[test]
fn a_replay_plays_pauses_and_steps() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("o Space")
        .shows("Paused")
        .press("Right Right Right")
        .shows("1 of 3")
        .press("Left")
        .shows("0 of 3")
        .press("Space");
    for _ in 0..9 {
        rig.app.context.now += Duration::from_secs(1);
        rig.app.update();
    }
    rig.shows("The end")
        .shows("3 of 3")
        .press("Esc")
        .shows("Moves 0")
        .press(PAR_ROUTE)
        .shows("Solved   **-");
    rig.press("m").shows("Your best");
}

#[test]
fn no_frame_is_asked_for_once_the_animation_ends_or_if_it_is_off() {
    for (settings, animates) in [("", true), ("animation = false", false)] {
        let mut rig = Rig::playing_with("R...#B\n###O##", settings);
        let wants_frame = |rig: &Rig| rig.app.needs().unwrap().next_frame.is_some();
        rig.press_after(Duration::ZERO, "Right");
        let at_once = rig.buffer();
        assert_eq!(wants_frame(&rig), animates);
        rig.app.context.now += Duration::from_millis(400);
        assert!(!wants_frame(&rig));
        assert_eq!(rig.buffer() != at_once, animates);
    }
}

#[test]
fn a_saved_file_reloads_and_a_broken_one_leaves_the_last_good_version() {
    let mut rig = Rig::playing("title: One\nO...#X");
    let save = |rig: &mut Rig, text: &str| {
        fs::write(rig.file(), text).unwrap();
        rig.tick();
    };
    rig.press("Right");
    save(&mut rig, "OX\n\ntitle: Renamed\nO...#X");
    rig.shows("2/2  Renamed").shows("Moves 1");
    for (broken, cause) in [("O...#X\n.", "short row"), ("title: Renamed\nO....", "has no cake")] {
        save(&mut rig, broken);
        rig.shows(cause).shows("Moves 1").hides("Reloaded");
    }
    save(&mut rig, "title: Renamed\nO.....X");
    rig.hides("broken").shows("Moves 0").shows("Par 1");
}

#[test]
fn a_level_that_leaves_the_file_in_play_is_said_to_have_left_until_it_is_back() {
    let both = "title: A\nO.X\n\ntitle: B\nO..X";
    let mut rig = Rig::playing(both);
    fs::write(rig.press("] Right").file(), "title: A\nO.X").unwrap();
    rig.tick().shows("has left the file");
    fs::write(rig.file(), both).unwrap();
    rig.tick().shows("Reloaded").shows("Moves 1");
}

#[test]
fn a_level_that_has_become_incomplete_holds_back_the_others_only_while_it_is_played() {
    let mut rig = Rig::playing("O..X\n\ntitle: Old\nOX");
    fs::write(rig.file(), "O...\n\ntitle: New\nOX").unwrap();
    rig.tick().shows("has no cake").press("]").tick().shows("2/2  New").hides("broken");
}

#[test]
fn an_untitled_level_is_followed_when_it_is_changed_and_moved_at_once() {
    let mut rig = Rig::playing("OX\n\nO.X\n\nO..X");
    fs::write(rig.press("]").file(), "XO\n\nOX\n\nO.X.\n\nO..X").unwrap();
    rig.tick().shows("3/4");
}

#[test]
fn a_folder_plays_its_good_files_and_lists_incomplete_levels_with_the_reason() {
    let home = Rig::home("");
    let folder = home.path().join("pack");
    fs::create_dir(&folder).unwrap();
    for (name, text) in [("10.txt", "colour: red\nOX"), ("2.txt", "O.."), ("bad.txt", "O.X\n.")] {
        fs::write(folder.join(name), text).unwrap();
    }
    let mut rig = Rig::start(home, Start::Levels(Source::Path(folder).load(None).unwrap(), None));
    rig.shows("Skipped bad.txt")
        .shows("unknown key `colour`")
        .press("x x x Up")
        .shows("the level has no cake");
    rig.press("Enter").shows("This level is incomplete").press("Esc");
    rig.press("Down Enter Right").shows("Solved");
}

#[test]
fn a_guessed_encoding_and_a_solution_that_does_not_win_are_named() {
    let home = Rig::home("");
    let path = home.path().join("old.txt");
    fs::write(&path, b"title: Cr\xe8me br\xfbl\xe9e\nsolution: L\nOX").unwrap();
    let mut rig = Rig::start(home, Start::Levels(Source::Path(path).load(None).unwrap(), None));
    rig.shows("windows-1252").shows("line 2: the solution does not win");
    let editor =
        Start::Editor(crate::controller::Work::File(rig.file().with_file_name("old.txt"), None));
    rig.restarted(editor).shows("windows-1252");
}

#[test]
fn rebound_keys_act_and_show_in_the_key_bar_and_the_help() {
    let mut rig = Rig::playing_with(
        SWITCHBACK,
        "[keys]\nundo = 'z'\nright = 'f5'\nyellow = 'g'\nwobble = 'x'",
    );
    rig.shows("`keys.wobble` is no command")
        .press("F5 F5 z u")
        .shows("Moves 1")
        .shows("z undo")
        .shows("↑←↓/F5 move");
    rig.press("?").shows("b or g");
}

#[test]
fn korean_input_plays_and_is_mentioned() {
    Rig::playing(SWITCHBACK).press("ㅇ ㅇ ㅁ").shows("Moves 3").press("여").shows("Moves 3");
    Rig::playing(SWITCHBACK).press("ㅇ").shows("Korean input is on");
}

#[test]
fn the_help_tests_shift_arrows() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("? Left Shift+Up Left")
        .shows("+ arrives as Shift+Up")
        .shows("x arrives as Left")
        .shows("b for blue");
}

#[test]
fn menus_take_the_mouse_and_settings_are_kept() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("Settings")
        .click("Theme")
        .click("Glyphs")
        .click("Esc")
        .click("More")
        .click("Levels")
        .click("Marbles")
        .press("Enter")
        .shows("Tilts left");
    rig.restarted(Start::Title).click("Settings").shows("< light >").shows("< ascii >");
}

#[test]
fn a_shared_result_can_be_pasted_into_the_menu() {
    let mut rig = Rig::playing(SWITCHBACK);
    let Some(TerminalRequest::Copy(result)) =
        rig.press(PAR_ROUTE).press("c").app.terminal_requests.pop()
    else {
        panic!("nothing was copied");
    };
    assert_eq!(
        result,
        format!(
            "cakewalk: Switchback\nSolved in 3 moves, par 3 ★★★\n{}",
            share::encode(level(SWITCHBACK).draft())
        )
    );
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("More")
        .click("Enter a code")
        .app
        .handle(Event::Paste(result[..result.len() - 2].into()));
    rig.press("Enter").shows("cut short").press("Esc").app.handle(Event::Paste(result));
    rig.shows("Switchback").shows("Par 3");
}

#[test]
fn daily_and_endless_levels_are_made_and_continued() {
    let mut rig = Rig::start(Rig::home(""), Start::Daily(Some("2026-12-25".parse().unwrap())));
    rig.shows("2026-12-25")
        .press("Esc")
        .click("More")
        .click("Endless")
        .click("Marbles")
        .click("Easy")
        .shows("Par ");
    let level = rig.play().unwrap().attempt().level().draft().clone();
    let mut rig = rig.restarted(Start::Title);
    assert_eq!(
        rig.press("Enter").shows("Endless marbles, easy").play().unwrap().attempt().level().draft(),
        &level
    );
}

#[test]
fn endless_leads_back_through_all_its_unfinished_levels() {
    let board = |rig: &mut Rig| rig.play().unwrap().attempt().level().draft().clone();
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("More").click("Endless").click("Fire").click("Easy");
    let [first, second, third] = [(); 3].map(|()| {
        let begun = board(rig.press("Space Enter"));
        rig.press("]");
        begun
    });
    for earlier in [&third, &second, &first, &first] {
        assert_eq!(&board(rig.press("[").shows("Moves 1")), earlier);
    }
}

#[test]
fn continue_goes_back_to_an_unfinished_endless_level_once_the_daily_is_won() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("More").click("Endless").click("Fire").click("Easy").press("Space Enter");
    let mut rig = rig.restarted(Start::Daily(Some("2026-12-25".parse().unwrap())));
    rig.press("Space");
    while !rig.screen().contains("Solved") {
        rig.press("Enter");
    }
    rig.restarted(Start::Title).press("Enter").shows("Endless fire, easy").shows("Moves 1");
}

#[test]
fn an_unfinished_endless_level_waits_in_its_menu_whatever_is_played_meanwhile() {
    let board = |rig: &mut Rig| rig.play().unwrap().attempt().level().draft().clone();
    let enter = |rig: Rig, kind: &str| {
        let mut rig = rig.restarted(Start::Title);
        rig.click("More").click("Endless").click(kind).click("Easy");
        rig
    };
    let mut rig = enter(Rig::start(Rig::home(""), Start::Title), "Fire");
    let fire = board(rig.press("Space Enter"));
    let mut rig = enter(rig, "Portal");
    let portal = board(rig.press("Space Enter"));
    let mut rig = enter(rig, "Fire");
    assert_eq!(board(rig.shows("Moves 1").shows("PageDown")), fire);
    assert_ne!(board(rig.press("]")), fire);
    let mut rig = enter(rig, "Portal");
    assert_eq!(board(&mut rig), portal);
    rig.press("Space");
    while !rig.screen().contains("Solved") {
        rig.press("Enter");
    }
    assert_ne!(board(&mut enter(rig, "Portal")), portal);
}

#[test]
fn every_bundled_level_is_whole_at_80_by_24_and_won_by_its_hint() {
    for pack in (0..BUNDLED.len()).map(Source::Bundled) {
        let start = |index| Start::Levels(pack.load(None).unwrap(), Some(index));
        let items = pack.load(None).unwrap().items;
        let path = if pack == JOURNEY { 64 } else { items.len() };
        let mut rig = Rig::start(Rig::home("glyphs = 'ascii'"), start(0));
        for (index, item) in items.into_iter().enumerate() {
            if index >= path {
                rig = rig.restarted(start(index));
            }
            let level = item.entry.level.unwrap();
            rig.shows(level.draft().note.rsplit(' ').next().unwrap_or_default());
            let small = rig.press("Space").screen();
            assert!(small.is_ascii(), "{small}");
            assert!(!small.contains("cake v"), "{small}");
            for _ in crate::Game::new(&level).solve().unwrap() {
                rig.press("Enter");
            }
            rig.shows("par!").press("Enter");
            if index + 1 == path {
                let end = if pack == JOURNEY { "You solved all 64 rooms" } else { "End of" };
                rig.shows(end).shows(&format!("* {}/{}", 2 * path, 3 * path));
            } else if rig.screen().contains("End of chapter") {
                rig.shows("Next: ").press("Enter Enter");
            }
        }
    }
}

#[test]
fn a_click_on_the_gun_loads_the_other_colour() {
    for size in [(80, 24), (40, 12)] {
        let mut rig = Rig { size, ..Rig::playing(SWITCHBACK) };
        assert_eq!(rig.click("Gun").play().unwrap().attempt().loaded().name(), "yellow");
    }
}

#[test]
fn a_click_on_a_settings_left_arrow_goes_back() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("Settings").click("◄ dark").shows("◄ monochrome").click("monochrome").shows("◄ dark");
}

#[test]
fn a_files_warning_goes_once_it_is_mended() {
    let mut rig = Rig::playing("titel: A\nO.X");
    std::fs::write(rig.tick().shows("unknown key").file(), "title: Aa\nO.X").unwrap();
    rig.eventually("reloaded", |rig| rig.screen().contains("Reloaded")).tick().hides("unknown key");
}

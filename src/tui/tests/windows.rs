//! Two windows lose none of each other's moves, and show each other's wins.

use super::{Patience, Rig, SWITCHBACK, Start};
use crate::source::Source;

#[test]
fn a_level_opens_as_another_window_left_it_and_looking_erases_nothing() {
    let mut rig = Rig::playing(&format!("O.X\n\n{SWITCHBACK}"));
    rig.meanwhile(rig.level(1), |other| _ = other.press("Right Right Right"));
    rig.press("]").shows("Moves 3");
    rig.meanwhile(rig.level(1), |other| _ = other.press("Right Right"));
    rig.press("Space Tab o Esc");
    let start = rig.level(1);
    rig.restarted(start).shows("Moves 5");
}

#[test]
fn a_stale_window_takes_up_the_newer_attempt_before_its_key_or_unasked() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.meanwhile(rig.level(0), |other| _ = other.press("Right Right Right"));
    rig.press("Right").shows("Another window has played on").shows("Moves 3");
    rig.press("Right").shows("Moves 4").app.context.controller.flush();
    rig.meanwhile(rig.level(0), |other| _ = other.shows("Moves 4").press("Right n"));
    rig.tick().shows("Moves 5").shows("helped").press("u u u u").shows("Moves 1");
}

#[test]
fn moves_that_two_windows_make_at_once_are_both_kept() {
    let mut rig = Rig::playing(SWITCHBACK);
    let mut other = Rig::window(&rig.home, rig.level(0), Patience::Endless);
    other.context.controller.flush();
    rig.break_the_save().press("Right").app.context.controller.flush();
    std::mem::swap(&mut rig.app, &mut other);
    rig.press("Right Right Right").mend_the_save();
    other.context.controller.flush();
    rig.app.context.controller.flush();
    rig.tick().shows("Undo goes back to its moves").shows("Moves 3");
    rig.press("u u u").shows("Moves 0").press("u").shows("Moves 1");
}

#[test]
fn a_win_stays_on_the_board_and_going_on_from_it_keeps_the_other_attempt() {
    let mut rig = Rig::playing("====\n=OX=\n=..=\n====");
    rig.press("Right").app.context.controller.flush();
    rig.meanwhile(rig.level(0), |other| _ = other.press("Down Right Left Right"));
    rig.tick().shows("Solved").press("r").app.context.controller.flush();
    rig.tick().press("u u u").shows("Moves 4");
}

#[test]
fn help_or_a_win_in_another_window_is_drawn_with_no_key_pressed() {
    for (keys, words) in [("n", "helped"), ("Right Right", "best 2")] {
        let mut rig = Rig::playing("====\nO.X=\n====");
        rig.app.context.controller.flush();
        rig.meanwhile(rig.level(0), |other| _ = other.press(keys));
        assert!(rig.app.tick(), "{keys}");
        assert!(!rig.shows(words).app.tick(), "{keys}");
    }
}

#[test]
fn the_title_and_a_list_follow_what_another_window_wins() {
    let levels = "pack: P\n\nOX\n\nO.X";
    let list = |rig: &Rig| Start::Levels(Source::Path(rig.file()).load(None).unwrap(), None);
    let title = |_: &Rig| Start::Title;
    for (start, words) in [(title as fn(&Rig) -> Start, "P 2/2"), (list, "1/2 solved")] {
        let rig = Rig::playing(levels);
        let start = start(&rig);
        let mut rig = rig.restarted(start);
        rig.meanwhile(rig.level(0), |other| _ = other.press("Right"));
        assert!(rig.hides(words).app.tick(), "{words}");
        rig.app.update();
        assert!(!rig.shows(words).app.tick(), "{words}");
    }
}

#[test]
fn continue_goes_to_the_level_of_the_last_move_in_any_window() {
    let mut rig = Rig::playing("title: Ours\nO...X\n\ntitle: Theirs\nO....X");
    rig.press("Right").app.context.controller.flush();
    rig.meanwhile(rig.level(1), |other| _ = other.press("Right"));
    rig.press("Right");
    rig.restarted(Start::Title).shows("Ours").hides("Theirs");
}

#[test]
fn a_key_that_another_window_has_bound_is_kept_when_this_one_binds_another() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("Settings").click("rebind");
    rig.meanwhile(Start::Title, |other| {
        other.click("Settings").click("rebind").press("Enter F15");
    });
    rig.tick().press("Enter F16");
    let kept = std::fs::read_to_string(rig.home.path().join("settings.toml")).unwrap();
    assert!(kept.contains(r#"up = ["F16", "F15", "Up""#), "{kept}");
}

#[test]
fn the_menu_is_drawn_anew_at_midnight() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.shows("today's puzzle").tick().app.today = jiff::civil::Date::ZERO;
    assert!(rig.app.tick() && rig.app.today != jiff::civil::Date::ZERO);
}

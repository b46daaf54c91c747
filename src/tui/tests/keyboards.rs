//! Other layouts, rebinding, and the mouse on the board.

use std::fs;

use super::{Rig, SWITCHBACK, Start};
use crate::tui::{app::App, context::Context, look::Depth};

#[test]
fn a_russian_layout_caps_lock_and_backspace_as_ctrl_h_all_work() {
    let mut rig = Rig::playing(SWITCHBACK);
    rig.press("в в в в").shows("Moves 4").press("г U Ctrl+H").shows("Moves 1");
    rig.press("В")
        .shows(" yellow")
        .press("R")
        .shows("Restarted")
        .press("z")
        .shows("The key z means nothing");
    assert!(rig.press("Right").hides("means nothing").press("Q").app.top().is_none());
}

#[test]
fn on_azerty_q_is_left_and_dvorak_has_its_own_four() {
    Rig::playing_with(SWITCHBACK, "keyboard = 'azerty'").press("d q").shows("Moves 2");
    Rig::playing_with(SWITCHBACK, "keyboard = 'dvorak'").press("e a").shows("Moves 2");
}

#[test]
fn a_key_is_rebound_in_the_settings_and_kept() {
    let mut rig = Rig::start(Rig::home(""), Start::Title);
    rig.click("Settings").click("rebind").press("Enter Space").shows("Space is the only key of");
    rig.press("Enter q").shows("q is now `up`, and no longer `quit`").press("Enter F5 u");
    let kept = fs::read_to_string(rig.home.path().join("settings.toml")).unwrap();
    assert!(kept.contains(r#"up = ["q", "Up", "w", "k"]"#), "{kept}");
    let mut rig = rig.restarted(Start::Title);
    rig.press("q")
        .shows("▸ Settings")
        .click("Settings")
        .click("rebind")
        .press("r")
        .shows("Up  w  k");
    assert!(rig.press("q").app.top().is_none());
}

#[test]
fn a_theme_in_the_settings_wins_over_no_color_and_the_background_can_be_kept() {
    for (settings, has_colour) in [("", false), ("theme = 'dark'\nbackground = false", true)] {
        let mut rig = Rig::start(Rig::home(settings), Start::Title);
        let no_color = [(crate::tui::settings::Setting::Theme, "monochrome")];
        let context = Context::new(rig.app.context.controller.clone(), Depth::Indexed, &no_color);
        rig.app = App::new(context, Start::Title);
        assert_eq!(rig.app.context.theme.has_colour(), has_colour);
        assert_eq!(rig.buffer()[(0, 0)].bg, ratatui::style::Color::Reset);
    }
}

#[test]
fn a_click_walks_round_cubes_fires_at_a_wall_in_sight_and_enters_a_portal() {
    let mut rig = Rig::playing("O$.~X\n...~.");
    rig.click_cell(0, 2);
    rig.shows("Moves 4");
    rig.click_cell(0, 4);
    rig.shows("no walk");
    rig.click_cell(1, 5);
    rig.shows("not in sight");
    for (row, col) in [(0, 5), (-1, 2), (-1, 2)] {
        rig.click_cell(row, col);
    }
    rig.shows("Solved in 5 moves");
}

#[test]
fn a_marble_stays_chosen_after_a_click_where_it_cannot_stop() {
    let mut rig = Rig::playing("OR...\n....X");
    rig.click_cell(0, 1).click_cell(0, 3).shows("click the cell where");
    rig.click_cell(0, 4).shows("Moves 1");
}

#[test]
fn a_double_click_is_one_click() {
    let mut rig = Rig::playing("O$...\n....X");
    rig.click_cell(0, 1).click_cell_at_once(0, 1).shows("Click where");
    rig.click_cell(0, 3).click_cell_at_once(0, 3).shows("Moves 2").hides("Click where");
    rig.click_cell(1, 2).shows("Moves 3");
}

#[test]
fn a_huge_code_is_not_sent_to_the_clipboard() {
    let row = |row: u64| {
        (0..900).map(move |col| ['.', '#'][(((row * 900 + col).pow(3) % 100_003) & 1) as usize])
    };
    let rows: Vec<String> = (0..900).map(|index| row(index).collect()).collect();
    let mut rig = Rig::playing(&format!("OX{}\n{}", ".".repeat(898), rows.join("\n")));
    assert!(rig.press("c").shows("too long to copy").app.terminal_requests.is_empty());
}

#[test]
fn defaults_that_would_leave_a_command_with_no_key_are_refused() {
    let mut rig = Rig::start(Rig::home("[keys]\nup = 'F5'\nundo = ['Up', 'w', 'k']"), Start::Title);
    rig.click("Settings")
        .click("rebind")
        .press("r")
        .shows("have taken its default keys")
        .shows("F5");
}

#[test]
fn ctrl_c_backs_out_of_binding_a_key() {
    let mut rig = Rig::start(Rig::home(""), super::Start::Title);
    rig.click("Settings").click("rebind").press("Enter").shows("Press a key");
    rig.press("Ctrl+C").hides("Press a key").hides("is now");
}

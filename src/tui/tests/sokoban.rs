//! Sokoban levels: the hint, dead boxes, pushing by clicks, sharing and drawing.

use super::Rig;
use crate::{controller::Patience, tui::app::TerminalRequest};

const STORE: &str = "; 7 'Store'\n#######\n#     #\n#@$ $ #\n#     #\n#  .. #\n#######";

#[test]
fn the_hint_speaks_of_boxes_and_wins_at_par() {
    let mut rig = Rig::playing(STORE);
    rig.shows("Store").shows("Par 10").shows("box on goal").press("i i").shows("box");
    rig.press("Space").shows("to its goal").hides("cube");
    rig.press(&"Enter ".repeat(10)).shows("Solved in 10 moves");
}

#[test]
fn a_dead_box_is_named_under_the_warnings_setting_and_before_any_search() {
    let mut rig = Rig::playing(STORE);
    rig.press("Down Right Up").hides("No win").press("Up").shows("the box would meet a wall");
    rig.press("i").shows("that box can never leave the wall").shows("1 undo").shows("it up");
    let mut rig = Rig::playing_with(STORE, "warnings = true");
    rig.app = Rig::window(&rig.home, rig.level(0), Patience::Brief);
    rig.press("Down Right").hides("No win");
    let _blocked = rig.block_worker();
    rig.press("Up").shows("No win from here: that box can never leave the wall");
    rig.press("u").hides("No win");
}

#[test]
fn two_clicks_push_a_box_and_escape_lets_it_go() {
    let mut rig = Rig::playing(STORE);
    rig.click_cell(2, 2).shows("Click where the box should go").press("Esc").shows("Moves 0");
    rig.click_cell(2, 2);
    rig.click_cell(0, 0).shows("does not get it there").shows("Moves 0");
    rig.click_cell(2, 2);
    rig.click_cell(4, 3).shows("Moves 5");
    rig.click_cell(2, 4);
    rig.click_cell(4, 4).shows("Solved in 10 moves");
}

#[test]
fn the_share_screen_copies_the_grid_and_the_route_for_other_programs() {
    let mut rig = Rig::playing(STORE);
    let mut copied = |keys| {
        rig.press(keys).buffer();
        let Some(TerminalRequest::Copy(text)) = rig.app.terminal_requests.pop() else {
            panic!("{keys}")
        };
        text
    };
    assert!(copied("Right Up c").contains("cw1:"));
    assert_eq!(copied("Tab").trim_end(), STORE.split_once('\n').unwrap().1);
    assert_eq!(copied("Tab"), "Ru");
}

#[test]
fn a_place_is_named_without_regard_to_an_empty_margin() {
    let rows = ["######", "#@$_.#", "######", "______", "______"].map(|row| format!("{row}______"));
    let mut rig = Rig::playing(&format!("mode: sokoban\n{}", rows.join("\n")));
    rig.press("Space").shows("the goal at the right side");
}

#[test]
fn a_level_of_a_long_collection_keeps_its_own_number() {
    let levels = (1..=42).map(|it| {
        format!("; {it}\n\n{0}###\n#@$.{1}#\n{0}###\n\n", "#".repeat(it + 2), " ".repeat(it))
    });
    let text = format!(
        "Title: A collection with a very long name indeed\n\n{}",
        String::from_iter(levels)
    );
    let rig = Rig::playing(&text);
    let start = rig.level(41);
    let mut rig = Rig { size: (40, 12), ..rig.restarted(start) };
    rig.shows(" 42/42").press("Ctrl+S");
    let kept = std::fs::read_dir(rig.home.path().join("levels")).unwrap().next().unwrap().unwrap();
    let kept = std::fs::read_to_string(kept.path()).unwrap();
    assert!(kept.contains("mode: sokoban") && !kept.contains("; 1"), "{kept}");
}

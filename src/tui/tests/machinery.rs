//! Levels with cubes, doors and grilles, and those whose par is undecided.

use std::time::Duration;

use super::{Rig, Start};
use crate::{rules::Solution, source::Source};

const BRIDGE: &str = "=======\n=...===\n=O$.~X=\n=...===\n=======";

#[test]
fn pushes_are_hinted_refused_undone_resumed_and_reviewed() {
    let mut rig = Rig::playing(BRIDGE);
    rig.shows("cube").press("Space").shows("Next: push right 2.").press("Space");
    rig.press("Up Right Down Down")
        .shows("the cube would meet a wall")
        .press("i")
        .shows("1 undo back");
    let start = Start::Levels(Source::Path(rig.file()).load(None).unwrap(), Some(0));
    let mut rig = rig.restarted(start);
    rig.shows("Moves 3").press("u Left Down Right Right Right Right").shows("4 over par");
    rig.press("v").shows("Action 1 cost the most");
}

#[test]
fn every_part_moves_for_a_moment_and_then_rests() {
    for (level, keys) in [
        ("O$.X", ""),
        ("O$~X", ""),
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
fn an_undecided_level_says_why_everywhere_and_can_be_won() {
    let home = Rig::home("glyphs = 'ascii'");
    let path = home.path().join("test.txt");
    std::fs::write(&path, format!("{BRIDGE}\n\nO.X")).unwrap();
    let collection = Source::Path(path).load(None).unwrap();
    collection.items[0].level().unwrap().route_cache().set(Solution::Undecided).unwrap();
    let mut rig = Rig::start(home, Start::Levels(collection, None));
    rig.shows("Par is undecided: there are too many")
        .press("Enter")
        .shows("Par ?")
        .shows("too many");
    rig.press("Space").shows("A win from here is undecided").hides("Nothing wins");
    rig.press("o").shows("not known").press("Right Right Right Right").shows("Solved in 4 moves.");
}

#[test]
fn the_editor_has_the_brushes_and_names_tricks_and_idle_parts() {
    let mut rig = Rig::playing(BRIDGE);
    rig.press("e").shows("Needs bridge").hides("changes nothing");
    rig.press("Down Right Right Right 8 Space").shows("changes nothing").shows("?");
    rig.press("9 Space").shows("has a button and no door");
}

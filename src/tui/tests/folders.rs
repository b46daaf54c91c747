//! Levels in a folder whose files are edited, backed up and broken between two plays.

use std::fs;

use super::{Rig, Start};
use crate::source::Source;

const ROOM: &str = "=======\n=O~..X=\n=..~..=\n=======";
const EDITED: &str = "=======\n=O...X=\n=..~..=\n=======";

fn write(rig: &Rig, name: &str, text: &str) {
    fs::write(rig.home.path().join("pack").join(name), text).unwrap();
}

/// One move has been made in `p.txt`, the second of two files.
fn begun(text: &str) -> Rig {
    let home = Rig::home("");
    let folder = home.path().join("pack");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.txt"), "OX").unwrap();
    fs::write(folder.join("p.txt"), text).unwrap();
    let mut rig =
        Rig::start(home, Start::Levels(Source::Path(folder).load(None).unwrap(), Some(1)));
    rig.press("Down");
    rig.restarted(Start::Title)
}

fn continued(rig: Rig) -> Rig {
    let mut rig = rig.restarted(Start::Title);
    rig.press("Enter");
    rig
}

#[test]
fn continue_opens_the_edited_level_and_not_its_backup() {
    for (before, after) in [("", ""), ("title: A\n", "title: A\n"), ("title: A\n", "title: B\n")] {
        let rig = begun(&format!("{before}{ROOM}"));
        write(&rig, "p.bak", &format!("{before}{ROOM}"));
        write(&rig, "p.txt", &format!("{after}{EDITED}"));
        continued(rig).shows("3/3").shows("Par 4").shows("The level has changed");
    }
}

#[test]
fn continue_prefers_its_own_file_to_a_backup_that_is_the_same() {
    let rig = begun(ROOM);
    write(&rig, "p.bak", ROOM);
    continued(rig).shows("3/3").shows("Moves 1");
}

#[test]
fn continue_follows_a_level_to_another_file() {
    for left in [None, Some("O...X")] {
        let rig = begun(ROOM);
        fs::remove_file(rig.home.path().join("pack/p.txt")).unwrap();
        left.inspect(|text| write(&rig, "p.txt", text));
        write(&rig, "b.txt", ROOM);
        continued(rig).shows("pack 2/").shows("Moves 1");
    }
}

#[test]
fn continue_takes_no_namesake_for_a_level_that_was_deleted() {
    for title in ["", "title: A\n"] {
        let mut rig = begun(&format!("{title}{ROOM}\n\n{title}{EDITED}"));
        write(&rig, "p.txt", &format!("{title}{EDITED}"));
        rig = continued(rig);
        rig.shows("no longer in its place").press("Enter Right");
        let mut rig = rig.restarted(Start::Title);
        rig.click("More").click("Unfinished").shows("no longer in its file");
    }
}

#[test]
fn continue_follows_an_edit_that_comes_with_a_new_level_or_a_new_file() {
    let rig = begun(ROOM);
    write(&rig, "p.txt", &format!("{EDITED}\n\nX..O"));
    continued(rig).shows("2/3").shows("The level has changed");
    let rig = begun(&format!("title: A\n{ROOM}\n\nX..O"));
    write(&rig, "p.txt", "X..O");
    write(&rig, "q.txt", &format!("title: A\n{EDITED}"));
    continued(rig).shows("3/3").shows("The level has changed");
}

#[test]
fn unfinished_names_the_file_of_a_folders_level() {
    begun(ROOM).click("More").click("Unfinished").shows("1 move, in p.txt");
}

#[test]
fn continue_waits_for_its_file_to_be_mended_whatever_else_the_folder_has() {
    let rig = begun(ROOM);
    write(&rig, "p.bak", ROOM);
    write(&rig, "p.txt", &ROOM.replace('X', "?"));
    let mut rig = continued(rig);
    rig.shows("The file is broken").shows("Moves 1");
    write(&rig, "p.txt", &ROOM.replace('X', "X.."));
    rig.eventually("the new error", |rig| !rig.screen().contains(":2:6")).shows("is broken");
    write(&rig, "p.txt", EDITED);
    rig.eventually("the edit", |rig| rig.screen().contains("Par 4")).shows("3/3");
}

#[test]
fn the_list_of_a_folder_edits_a_level_in_its_own_file() {
    let mut rig = continued(begun("O.X\n\nO..X\n"));
    rig.press("Esc Down e").shows("Editing p.txt 2/2").press("Right 5 Space Ctrl+S");
    assert_eq!(rig.text_of("pack/p.txt"), "O.X\n\nO~.X\n");
}

#[test]
fn the_smallest_window_has_the_whole_cause_of_a_broken_file() {
    let mut rig = Rig { size: (40, 12), ..continued(begun(ROOM)) };
    write(&rig, "p.txt", &ROOM.replace('X', "X.."));
    rig.eventually("the error", |rig| rig.screen().contains("error")).shows("7");
}

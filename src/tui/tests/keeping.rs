//! Nothing is lost to a file that changes, or to a search that takes long.

use std::fs;

use super::{Rig, Start};
use crate::{controller::Patience, source::Source};

#[test]
fn the_player_gets_their_level_back_from_a_file_that_was_half_written() {
    let levels: Vec<String> = (1..=30).map(|gap| format!("O{}#.X\n\n", ".".repeat(gap))).collect();
    let mut rig = Rig::playing(&levels.concat());
    rig.press(&"] ".repeat(24)).press("Right Right");
    fs::write(rig.file(), levels[..5].concat()).unwrap();
    rig.tick().shows("5/5").press("Right");
    fs::write(rig.file(), levels.concat()).unwrap();
    rig.tick().shows("25/30").shows("Moves 2");
}

#[test]
fn a_level_that_is_cut_out_and_pasted_back_is_returned_to() {
    let save = |rig: &mut Rig, gaps: &[usize]| {
        let level = |&gap: &usize| format!("O{}#.X\n\n", ".".repeat(gap));
        fs::write(rig.file(), gaps.iter().map(level).collect::<String>()).unwrap();
        rig.tick();
    };
    let mut rig = Rig::playing("OX");
    save(&mut rig, &[1, 2, 3, 4]);
    save(rig.press("] Right Right"), &[1, 3, 4]);
    // Meanwhile the stand-in is followed like any level.
    save(rig.shows("2/3").press("Right"), &[5, 1, 3, 6]);
    save(rig.shows("3/4").shows("Moves 1"), &[5, 1, 3, 6, 2]);
    save(rig.shows("5/5").shows("Moves 2"), &[5, 1]);
    save(&mut rig, &[5, 1, 3, 6, 7]);
    rig.shows("5/5").shows("Moves 0");
}

#[test]
fn a_file_that_is_written_in_place_in_a_folder_is_read_again() {
    let home = Rig::home("");
    let folder = home.path().join("pack");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.txt"), "title: Old\nO.X").unwrap();
    let start = Start::Levels(Source::Path(folder.clone()).load(None).unwrap(), Some(0));
    let mut rig = Rig::start(home, start);
    for title in ["Newer", "Newest"] {
        fs::write(folder.join("a.txt"), format!("title: {title}\nO.X")).unwrap();
        rig.eventually("a reload", |rig| rig.screen().contains(title));
    }
}

#[test]
fn play_stays_with_a_level_that_is_edited_after_a_copy_was_made() {
    for title in ["", "title: B\n"] {
        let text = |own: &str| format!("OX\n\n{title}{own}\n\n{title}O..X\n");
        let mut rig = Rig::playing(&text("O..X"));
        fs::write(rig.press("]").file(), text("O.~.X")).unwrap();
        rig.tick().shows("Reloaded").shows("2/3");
    }
}

#[test]
fn play_stays_with_its_file_when_a_backup_appears_in_the_folder() {
    let home = Rig::home("");
    let folder = home.path().join("pack");
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    fs::create_dir(&folder).unwrap();
    let old = "title: Old\n=======\n=O~..X=\n=======";
    write("p.txt", old);
    let start = Start::Levels(Source::Path(folder.clone()).load(None).unwrap(), Some(0));
    let mut rig = Rig::start(home, start);
    write("p.bak", old);
    rig.eventually("the backup", |rig| rig.screen().contains("2/2"));
    write("p.txt", "title: New\n=======\n=O...X=\n=======");
    rig.eventually("the edit", |rig| rig.screen().contains("Par 4")).shows("2/2");
}

#[test]
fn the_banner_names_the_error_that_stops_the_reload_and_no_incomplete_level() {
    let text = "O..X\n\nO...\n\nO.X\n";
    let mut rig = Rig::playing(text);
    fs::write(rig.file(), format!("{text}O.\n")).unwrap();
    rig.tick().shows("short row").hides("no cake");
}

#[test]
fn a_file_is_said_to_be_gone_unless_it_is_back_at_the_next_look() {
    let mut rig = Rig::playing("O..X");
    fs::remove_file(rig.file()).unwrap();
    fs::write(rig.tick().file(), "O...X").unwrap();
    fs::remove_file(rig.tick().tick().hides("is gone").file()).unwrap();
    fs::write(rig.tick().tick().shows("is gone").file(), "O....X").unwrap();
    rig.tick().hides("is gone");
}

#[test]
fn a_review_shows_the_board_and_its_progress_until_it_is_done() {
    let mut rig = Rig::playing("O.X");
    rig.app = Rig::window(&rig.home, rig.level(0), Patience::Brief);
    rig.press("Right Left Right Right")
        .eventually("stars", |rig| rig.screen().contains("over par"));
    let release = rig.block_worker();
    rig.press("v").shows("(oo)").shows("lost moves~ 0%");
    drop(release);
    rig.eventually("the review", |rig| rig.screen().contains("You never fired"));
}

//! Progress, settings and edited files while the disk refuses them.

use std::{fs, time::Duration};

use super::{Rig, Start};
use crate::controller::Work;

const FOLDERS: [&str; 3] = ["progress", "progress.backup", "progress.waiting"];

impl Rig {
    pub(super) fn break_the_save(&mut self) -> &mut Rig {
        self.app.context.controller.flush();
        for path in FOLDERS.map(|name| self.home.path().join(name)) {
            let _ = fs::rename(&path, path.with_added_extension("away"));
            fs::write(path, "in the way").unwrap();
        }
        self
    }

    pub(super) fn mend_the_save(&mut self) -> &mut Rig {
        for path in FOLDERS.map(|name| self.home.path().join(name)) {
            fs::remove_file(&path).unwrap();
            let _ = fs::rename(path.with_added_extension("away"), path);
        }
        self
    }

    fn has_quit(&self) -> bool {
        self.app.needs().is_none()
    }
}

#[test]
fn quitting_waits_for_progress_that_is_not_saved() {
    let mut rig = Rig::playing("O..X");
    rig.break_the_save().press("Right q").shows("progress is not saved").hides("can play on");
    rig.press("Enter").shows("Moves 1").press("Right q").shows("Quit anyway");
    rig.mend_the_save().app.context.controller.flush();
    assert!(rig.tick().has_quit());
    let start = rig.level(0);
    rig.restarted(start).shows("Moves 2");
}

#[test]
fn quitting_twice_gives_the_progress_up_and_says_so() {
    for keys in ["q q", "q Down Enter", "? Ctrl+C Ctrl+C"] {
        let mut rig = Rig::playing("OX");
        assert!(rig.break_the_save().press("Right").press(keys).has_quit(), "{keys}");
        assert!(rig.app.close().concat().contains("not kept"));
    }
}

#[test]
fn quitting_does_not_ask_if_nothing_was_played() {
    let mut rig = Rig::playing("O..X\n\nO...X");
    assert!(rig.break_the_save().press("] q").has_quit());
    assert!(!rig.app.close().concat().contains("not kept"));
}

#[test]
fn a_setting_that_could_not_be_kept_goes_with_the_next_or_at_the_end() {
    for keys in ["Down Right", ""] {
        let mut rig = Rig::start(Rig::home("broken ="), Start::Title);
        rig.click("Settings").click("Theme").shows("cannot be kept").shows("Not all of this");
        let (path, theme) = (rig.home.path().join("settings.toml"), rig.app.context.settings.theme);
        fs::write(path, "").unwrap();
        assert_eq!(rig.press(keys).app.context.are_settings_kept(), !keys.is_empty());
        assert!(rig.restarted(Start::Title).app.context.settings.theme == theme);
    }
}

#[test]
fn a_setting_that_is_never_kept_is_reported_at_the_end() {
    let mut rig = Rig::start(Rig::home("broken ="), Start::Title);
    assert!(rig.click("Settings").click("Theme").app.close().concat().contains("not kept"));
}

#[test]
fn the_editor_saves_under_the_name_of_its_own_file() {
    let home = Rig::home("");
    let path = home.path().join("levels/m.txt");
    crate::store::write_atomically(&path, b"O.X\n").unwrap();
    let mut rig = Rig::start(home, Start::Editor(Work::File(path.clone(), None)));
    rig.press("Right 5 Space F2 m Enter").shows("Saved");
    assert_eq!(fs::read_to_string(path).unwrap(), "O~X\n");
}

#[test]
fn a_path_that_is_refused_stays_to_be_mended() {
    let mut rig = Rig::playing("O.X");
    let path = rig.home.path().join("taken");
    fs::write(path.with_extension("txt"), "OX\n").unwrap();
    rig.press("e Right 5 Space F2");
    rig.app.handle(crossterm::event::Event::Paste(path.to_str().unwrap().into()));
    rig.press("Enter").shows("that name exists").press("2 Enter").shows("Saved");
    assert_eq!(fs::read_to_string(path.with_file_name("taken2.txt")).unwrap(), "O~X\n");
}

#[test]
fn a_name_that_is_a_folder_or_lies_under_a_file_is_refused_as_that() {
    for (name, reason) in [
        (".", "is a folder"),
        ("..", "is a folder"),
        ("HOME", "is a folder"),
        ("HOME/new/", "is a folder"),
        ("HOME/taken.txt/x", "taken.txt is a file"),
        ("HOME/$NO_SUCH_VARIABLE/x", "no folder called $NO_SUCH_VARIABLE."),
        ("HOME/'a b'/x", "no folder called 'a b'."),
    ] {
        let mut rig = Rig::playing("O.X");
        fs::write(rig.home.path().join("taken.txt"), "OX\n").unwrap();
        rig.press("e Right 5 Space F2");
        let name = name.replace("HOME", rig.home.path().to_str().unwrap());
        rig.app.handle(crossterm::event::Event::Paste(name));
        rig.press("Enter").shows(reason).shows("unsaved");
    }
}

#[test]
fn a_window_that_is_too_small_for_the_question_says_why_it_does_not_quit() {
    let mut rig = Rig::playing("O.X");
    rig.press("e Right 5 Space");
    rig.size = (100, 8);
    rig.shows("too small").press("q q").shows("Enlarge it to save your work, or to quit.");
    rig.size = (80, 24);
    rig.shows("Discard the changes");
}

#[test]
fn a_held_quit_key_gives_up_no_progress_in_a_window_that_is_too_small() {
    let mut rig = Rig::playing("O..X");
    rig.break_the_save().press("Right").size = (30, 8);
    rig.shows("too small");
    (0..3).for_each(|_| rig.press_after(Duration::from_millis(30), "q"));
    assert!(!rig.has_quit());
}

#[test]
fn the_quit_key_of_another_layout_works_in_a_window_that_is_too_small() {
    let mut rig = Rig::playing("O..X");
    rig.size = (30, 8);
    assert!(rig.shows("too small").press("й").has_quit());
}

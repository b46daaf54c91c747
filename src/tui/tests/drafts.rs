//! Unsaved work in the editor.

use std::fs;

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Rig, Start, mouse_event};
use crate::controller::Work;

impl Rig {
    /// Ends as a signal would, and starts the editor on a file, which is made if it is missing.
    pub(super) fn editing(self, name: &str) -> Rig {
        let path = self.home.path().join(name);
        if !path.exists() {
            fs::write(&path, "O.X\n").unwrap();
        }
        self.restarted(Start::Editor(Work::File(path, None)))
    }

    pub(super) fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    pub(super) fn drafts(&self) -> Vec<String> {
        let paths =
            crate::source::list_folder(&self.home.path().join("drafts")).unwrap_or_default();
        let texts = paths.iter().filter(|path| path.extension() == Some("txt".as_ref()));
        texts.filter_map(|path| fs::read_to_string(path).ok()).collect()
    }
}

#[test]
fn unsaved_work_reaches_a_draft_that_no_other_window_takes_and_undo_removes() {
    let mut rig = Rig::playing("O.X");
    rig.press("e Right 5 Space").eventually("a draft", |rig| rig.drafts() == ["O~X\n"]);
    rig.meanwhile(Start::Title, |other| _ = other.hides("Unsaved"));
    rig.press("6 Space p").eventually("the draft under a trial", |rig| rig.drafts() == ["O=X\n"]);
    rig.press("Esc u u").eventually("no draft", |rig| rig.drafts().is_empty());
}

#[test]
fn a_draft_opens_on_the_level_that_was_changed() {
    let rig = Rig::playing("O.X");
    fs::write(rig.home.path().join("two.txt"), "O.X\n\nO..X\n").unwrap();
    let mut rig = rig.editing("two.txt");
    rig.shows("1/2").press("] Right Space");
    rig.editing("two.txt").shows("is restored").shows("2/2");
}

#[test]
fn a_copy_is_not_offered_the_name_of_its_file() {
    Rig::playing("O.X").editing("mine.txt").press("F2 Enter").shows("Editing mine-copy.txt");
}

#[test]
fn a_draft_that_cannot_be_written_is_reported() {
    let mut rig = Rig::playing("O.X");
    fs::write(rig.home.path().join("drafts"), "in the way").unwrap();
    rig.press("e Right 5 Space").eventually("a notice", |rig| rig.screen().contains("No draft"));
    assert!(rig.app.close().concat().contains("No draft"));
}

#[test]
fn a_notice_that_nothing_can_be_written_goes_once_that_works_again() {
    let cases: [(&[&str], _, _); 2] = [
        (&["drafts"], "e Right 5 Space", "No draft"),
        (&["progress", "progress.backup", "progress.waiting"], "Right", "cannot save"),
    ];
    for (names, keys, notice) in cases {
        let mut rig = Rig::playing("O..X");
        rig.app.keep_everything();
        let paths: Vec<_> = names.iter().map(|name| rig.home.path().join(name)).collect();
        for path in &paths {
            let _ = fs::remove_dir_all(path);
            fs::write(path, "in the way").unwrap();
        }
        rig.press(keys).eventually("a notice", |rig| rig.screen().contains(notice));
        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
        rig.app.keep_everything();
        rig.app.tick();
        rig.hides(notice);
    }
}

#[test]
fn a_file_opens_with_its_own_draft_and_the_menu_lists_them_all() {
    let mut rig = Rig::playing("O.X").editing("first.txt");
    rig.press("Right 5 Space");
    let mut rig = rig.editing("second.txt");
    rig.hides("restored").shows("waiting in the main menu").press("Right 6 Space");
    let mut rig = rig.editing("third.txt");
    rig.press("Right 2 Space");
    let mut rig = rig.restarted(Start::Title);
    rig.shows("first.txt").shows("second.txt").click("third.txt").click("Discard");
    rig.hides("third.txt").click("Later").shows("2 drafts");
    for (name, text) in [("second.txt", "O=X\n"), ("first.txt", "O~X\n")] {
        rig = rig.editing(name);
        rig.press("Ctrl+S");
        assert_eq!(rig.text_of(name), text);
    }
    rig.restarted(Start::Title).hides("Unsaved");
}

#[test]
fn a_click_on_a_list_that_has_gone_since_the_last_frame_chooses_nothing_in_the_next() {
    for title in ["Third", "Fourth"] {
        let rig = Rig::playing("OX\n\nXO\n\ntitle: Third\nO.X\n\ntitle: Fourth\nX.O\n");
        let mut rig = rig.editing("test.txt");
        let place = rig.press("Space Tab").place_of(title);
        rig.press("Ctrl+C").app.handle(mouse_event(MouseEventKind::Down(MouseButton::Left), place));
        rig.shows("Unsaved changes");
    }
}

#[cfg(unix)]
#[test]
fn a_draft_is_private_and_saving_keeps_the_permissions_of_the_file() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: std::path::PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let mut rig = Rig::playing("O.X").editing("test.txt");
    fs::set_permissions(rig.file(), fs::Permissions::from_mode(0o640)).unwrap();
    rig.press("Right 5 Space").app.keep_everything();
    let mut files = crate::source::list_folder(&rig.home.path().join("drafts")).unwrap();
    files.retain(|path| path.extension() != Some("lock".as_ref()));
    assert_eq!(files.into_iter().map(mode).collect::<Vec<_>>(), [0o600; 2]);
    assert_eq!(mode(rig.press("Ctrl+S").shows("Saved").file()), 0o640);
}

#[test]
fn an_unfinished_sokoban_board_comes_back_from_its_draft_at_its_size() {
    let rig = Rig::playing("O.X");
    fs::write(rig.home.path().join("boxes.txt"), "mode: sokoban\n#@$.#\n").unwrap();
    let mut rig = rig.editing("boxes.txt");
    rig.press("N Down Down Right Space").shows("sokoban 7x11");
    rig.editing("boxes.txt").shows("is restored").shows("sokoban 7x11");
}

#[test]
fn text_reaches_the_draft_while_it_is_typed_and_leaves_with_its_field() {
    let mut rig = Rig::playing("O.X\n").editing("test.txt");
    rig.press("n H i").eventually("a draft", |rig| rig.drafts() == ["note: Hi\nO.X\n"]);
    rig.press("Esc").eventually("no draft", |rig| rig.drafts().is_empty());
    rig.press("t M o a t");
    assert_eq!(rig.editing("test.txt").press("Ctrl+S").text_of("test.txt"), "title: Moat\nO.X\n");
}

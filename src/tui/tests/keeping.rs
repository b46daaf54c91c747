//! Nothing is lost to a second window, a file that changes, or an end with no warning.

use std::{fs, sync::mpsc};

use super::{Rig, SWITCHBACK, Start};
use crate::{controller::Patience, source::Source};

impl Rig {
    /// Runs another window on the same home to its end.
    fn meanwhile(&mut self, start: Start, play: impl FnOnce(&mut Rig)) -> &mut Rig {
        let other = Rig::window(&self.home, start, Patience::Endless);
        let ours = std::mem::replace(&mut self.app, other);
        play(self);
        self.app = ours;
        self
    }

    fn level(&self, index: usize) -> Start {
        Start::Levels(Source::Path(self.file()).load(None).unwrap(), Some(index))
    }

    fn drafts(&self) -> Vec<String> {
        let paths =
            crate::source::list_folder(&self.home.path().join("drafts")).unwrap_or_default();
        let texts = paths.iter().filter(|path| path.extension() == Some("txt".as_ref()));
        texts.filter_map(|path| fs::read_to_string(path).ok()).collect()
    }
}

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
fn a_review_shows_the_board_and_its_progress_until_it_is_done() {
    let mut rig = Rig::playing("O.X");
    rig.app = Rig::window(&rig.home, rig.level(0), Patience::Brief);
    rig.press("Right Left Right Right")
        .eventually("stars", |rig| rig.screen().contains("over par"));
    let ((release, released), (started, starts)) = (mpsc::channel::<()>(), mpsc::channel());
    let _busy =
        rig.app.context.controller.worker.request(move |_| Ok((started.send(()), released.recv())));
    starts.recv().unwrap();
    rig.press("v").shows("(oo)").shows("lost moves~ 0%");
    drop(release);
    rig.eventually("the review", |rig| rig.screen().contains("You never fired"));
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
fn a_draft_that_cannot_be_written_is_reported() {
    let mut rig = Rig::playing("O.X");
    fs::write(rig.home.path().join("drafts"), "in the way").unwrap();
    rig.press("e Right 5 Space").eventually("a notice", |rig| rig.screen().contains("No draft"));
    assert!(rig.app.close().concat().contains("No draft"));
}

use std::{
    fs::{self, TryLockError},
    sync::{Arc, mpsc},
};

use tempfile::tempdir;

use super::home_with;
use crate::{
    format::level,
    play::{Attempt, Journal, Turn},
    rules::{Action, Colour},
    store::{copies::is_locked_now, *},
};

const SWITCHBACK: &str = "O.......\n#######.\nX.......";
const VERSION_1: &str = include_str!("../../../tests/fixtures/progress-v1.json");

/// A run of the game, which writes everything as it ends.
struct Window {
    saver: Saver,
    news: mpsc::Receiver<String>,
}

impl Window {
    fn open(home: impl AsRef<Path>) -> Window {
        let (sender, news) = mpsc::channel();
        Window { saver: Saver::open(home.as_ref(), sender), news }
    }

    fn news(&self) -> Vec<String> {
        self.saver.flush();
        self.news.try_iter().collect()
    }

    fn win(&self, text: &str, route: &str, stars: u8) {
        let route = Action::parse_all(route).unwrap();
        self.saver.record(Change::Win(key(text), Best { route, stars }));
    }

    fn play(&self, moves: &str) {
        self.saver.record(Change::Attempt(key(SWITCHBACK), Some(journal(moves))));
        self.saver.flush();
    }

    fn stars(&self, text: &str) -> u8 {
        self.saver.level(key(text)).best.map_or(0, |best| best.stars)
    }

    fn attempt(&self) -> Attempt {
        let journal = self.saver.level(key(SWITCHBACK)).attempt.unwrap_or_default();
        Attempt::resume(level(SWITCHBACK), &journal)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.saver.flush();
    }
}

fn key(text: &str) -> LevelKey {
    LevelKey::of(level(text).draft())
}

fn journal(moves: &str) -> SharedJournal {
    let (mut attempt, mut journal) = (Attempt::new(level(SWITCHBACK)), Journal::default());
    for action in Action::parse_all(moves).unwrap() {
        attempt.act(action).unwrap();
    }
    attempt.update_journal(&mut journal);
    Arc::new(journal.into())
}

fn file(home: impl AsRef<Path>, folder: &str, text: &str) -> PathBuf {
    home.as_ref().join(folder).join(format!("{}.json", key(text)))
}

/// Both fixtures hold the same progress.
#[track_caller]
fn assert_has_the_fixture(window: &Window) {
    let best = |text| window.saver.level(key(text)).best.map(|best| (best.moves(), best.stars));
    assert_eq!([best(SWITCHBACK), best("R.#B\n#O##")], [Some((3, 3)), Some((4, 1))]);
    let mut attempt = window.attempt();
    assert_eq!(
        (attempt.run(), attempt.loaded(), attempt.was_helped()),
        (Action::parse_all("yR R").unwrap(), Colour::Blue, false)
    );
    assert_eq!(attempt.redo(), Some(Turn::Act(Action::parse_all("R").unwrap()[0])));
    assert_eq!([(); 4].map(|()| attempt.undo())[3], Some(Turn::Restart));
    assert_eq!((attempt.state().moves, attempt.was_helped()), (2, true));
    let bookmark = window.saver.bookmark().unwrap();
    assert_eq!((bookmark.level, bookmark.whence), (key(SWITCHBACK), Whence::Loose));
}

#[test]
fn a_key_goes_by_mode_limit_and_grid_alone() {
    assert_eq!(key("title: A\nnote: B\n@ . x"), key("1 3\nS.C"));
    assert_eq!(key("limit: 10\nRBO"), key("RBO"));
    // Saves on disk have this key for this level.
    assert_eq!(
        key(&format!("title: R&B_C++%\n{SWITCHBACK}")).to_string(),
        "1308b8c881a374178c137a7debfe77c2"
    );
    assert_ne!(key("limit: 9\nRBO"), key("RBO"));
    assert_ne!(key("OX\n.."), key("OX.."));
}

#[test]
fn a_version_1_save_opens_whole_before_and_after_it_is_taken_in_and_stays() {
    let (home, old) = home_with("progress.json", VERSION_1);
    let window = Window::open(&home);
    assert_has_the_fixture(&window);
    assert_eq!(window.news(), [""; 0]);
    assert_eq!(fs::read_to_string(&old).unwrap(), VERSION_1);
    fs::remove_file(old).unwrap();
    assert_has_the_fixture(&Window::open(&home));
}

#[test]
fn a_migration_that_was_killed_half_way_is_finished_and_undoes_no_later_move() {
    let (home, _) = home_with("progress.json", VERSION_1);
    Window::open(&home).play("R R R R");
    for folder in ["progress", "progress.backup"] {
        fs::remove_file(home.path().join(folder).join("index.json")).unwrap();
        fs::remove_file(file(&home, folder, "R.#B\n#O##")).unwrap();
    }
    let leftover = home.path().join("progress/.import.json.new");
    fs::write(&leftover, "{\"rev").unwrap();
    drop(Window::open(&home));
    let window = Window::open(&home);
    assert_eq!((window.stars("R.#B\n#O##"), window.attempt().state().moves), (1, 4));
    assert!(window.saver.bookmark().is_some() && !leftover.exists());
}

#[test]
fn what_an_older_cakewalk_adds_after_the_migration_is_taken_in() {
    let (home, old) = home_with("progress.json", VERSION_1);
    Window::open(&home).win("OX", "R", 3);
    fs::write(old, VERSION_1.replace("\"cursor\": 5", "\"cursor\":  2")).unwrap();
    let window = Window::open(&home);
    assert_eq!((window.stars("OX"), window.attempt().state().moves), (3, 2));
}

#[test]
fn a_version_1_save_that_is_missing_or_damaged_is_recovered_from_its_backup() {
    for damage in [None, Some("{\"version\": 1, \"progr")] {
        let (home, backup) = home_with("progress.backup.json", VERSION_1);
        if let Some(damage) = damage {
            fs::write(home.path().join("progress.json"), damage).unwrap();
        }
        let window = Window::open(&home);
        assert!(matches!(&window.news()[..], [only] if only.contains("recovered from its backup")));
        assert_has_the_fixture(&window);
        assert_eq!(Window::open(&home).news(), [""; 0]);
        assert_eq!(fs::read_to_string(backup).unwrap(), VERSION_1);
        assert_eq!(fs::read_to_string(home.path().join("progress.json")).ok().as_deref(), damage);
    }
}

#[test]
fn a_version_2_save_opens_whole_and_keeps_its_dailies() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("progress")).unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/progress-v2");
    for entry in fs::read_dir(fixture).unwrap().flatten() {
        fs::copy(entry.path(), home.path().join("progress").join(entry.file_name())).unwrap();
    }
    let window = Window::open(&home);
    assert_has_the_fixture(&window);
    window
        .saver
        .record(Change::Bookmark(Bookmark { code: None, ..window.saver.bookmark().unwrap() }));
    assert_eq!(window.news(), [""; 0]);
    assert!(
        fs::read_to_string(home.path().join("progress/index.json")).unwrap().contains("2026-12-24")
    );
}

#[test]
fn two_windows_keep_both_their_results_and_the_better_of_each() {
    let home = tempdir().unwrap();
    let (first, second) = (Window::open(&home), Window::open(&home));
    first.win("OX", "R", 3);
    first.win("O..X", "bR yL L", 2);
    second.win("XO", "L", 3);
    second.win("O..X", "R R R", 1);
    drop((first, second));
    let window = Window::open(&home);
    assert_eq!(["OX", "XO", "O..X"].map(|text| window.stars(text)), [3, 3, 2]);
    assert_eq!(window.saver.level(key("O..X")).best.unwrap().moves(), 1);
}

#[test]
fn a_window_reads_what_is_stored_now_and_looking_overwrites_nothing() {
    let home = tempdir().unwrap();
    let (first, second) = (Window::open(&home), Window::open(&home));
    second.play("R R R");
    assert_eq!(first.attempt().state().moves, 3);
    for (moves, counts) in [("", false), ("R", false), ("R R R", true)] {
        let seen = journal(moves);
        locked(&seen).helped_runs = 1;
        first.saver.record(Change::Look(key(SWITCHBACK), seen));
        first.saver.flush();
        assert_eq!((second.attempt().state().moves, second.attempt().was_helped()), (3, counts));
    }
}

#[test]
fn a_missing_save_is_recovered_from_the_backup() {
    let (home, old) = home_with("progress.json", VERSION_1);
    drop(Window::open(&home));
    fs::remove_file(old).unwrap();
    for lost in ["progress", "progress.backup"] {
        fs::remove_dir_all(home.path().join(lost)).unwrap();
        let window = Window::open(&home);
        assert_eq!(
            window.news().concat().contains("recovered from its backup"),
            lost == "progress"
        );
        assert_has_the_fixture(&window);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_disk_that_is_away_stays_a_link_and_nothing_is_lost_meanwhile() {
    let (home, disks) = (tempdir().unwrap(), tempdir().unwrap());
    let (link, disk, away) =
        (home.path().join("progress"), disks.path().join("a"), disks.path().join("b"));
    fs::create_dir(&disk).unwrap();
    std::os::unix::fs::symlink(&disk, &link).unwrap();
    Window::open(&home).win("OX", "R", 3);
    Window::open(&home).play("R");
    fs::rename(&disk, &away).unwrap();
    let window = Window::open(&home);
    window.play("R R");
    assert_eq!(window.stars("OX"), 3);
    assert!(window.news().concat().contains("one copy only"));
    drop(window);
    assert!(link.is_symlink() && !disk.exists());
    fs::rename(&away, &disk).unwrap();
    assert_eq!(Window::open(&home).attempt().state().moves, 2);
}

#[test]
fn a_damaged_copy_is_set_aside_and_the_other_takes_its_place() {
    let home = tempdir().unwrap();
    Window::open(&home).win("OX", "R", 3);
    for (folder, damage, suffix) in [("progress", "{\"revisi", ""), ("progress.backup", "", "-2")] {
        fs::write(file(&home, folder, "OX"), damage).unwrap();
        let (window, kept_as) = (Window::open(&home), format!("{}{suffix}.json", key("OX")));
        assert_eq!(window.stars("OX"), 3);
        assert!(matches!(&window.news()[..], [only] if only.contains(&kept_as)));
        assert_eq!(
            fs::read_to_string(home.path().join("progress.damaged").join(kept_as)).unwrap(),
            damage
        );
    }
}

#[test]
fn a_move_in_a_long_attempt_adds_a_short_line_and_a_torn_one_is_passed_over() {
    let (home, long) = (tempdir().unwrap(), "RL".repeat(10_000));
    let window = Window::open(&home);
    let stored = || fs::read(file(&home, "progress", SWITCHBACK)).unwrap();
    window.play(&long);
    let before = stored();
    window.play(&format!("{long}R"));
    let after = stored();
    assert!(after.starts_with(&before) && after.len() < before.len() + 200);
    fs::remove_dir_all(home.path().join("progress.backup")).unwrap();
    fs::write(file(&home, "progress", SWITCHBACK), &after[..after.len() - 9]).unwrap();
    assert_eq!(window.attempt().state().moves, 20_000);
    window.play(&format!("{long}RR"));
    assert_eq!((window.attempt().state().moves, window.news().len()), (20_002, 0));
}

#[test]
fn a_save_from_a_newer_version_is_left_untouched() {
    let (home, newer) = (tempdir().unwrap(), "{\"version\": 3, \"other\": []}");
    let index = home.path().join("progress/index.json");
    write_atomically(&index, newer.as_bytes()).unwrap();
    let window = Window::open(&home);
    window.win("OX", "R", 3);
    assert!(matches!(&window.news()[..], [only] if only.contains("newer")));
    assert_eq!(fs::read_to_string(index).unwrap(), newer);
    assert!(!file(&home, "progress", "OX").exists());
}

#[test]
fn a_home_that_cannot_be_written_is_reported_once_and_caught_up_with() {
    let (_home, in_the_way) = home_with("file", "");
    let window = Window::open(in_the_way.join("cakewalk"));
    for text in ["OX", "O.X"] {
        window.win(text, "R", 3);
        window.saver.flush();
    }
    assert!(matches!(&window.news()[..], [only] if only.contains("cannot save")));
    assert_eq!(window.stars("OX"), 3);
    fs::remove_file(&in_the_way).unwrap();
    drop(window);
    assert_eq!(Window::open(in_the_way.join("cakewalk")).stars("OX"), 3);
}

#[test]
fn a_lock_that_fails_is_a_failure_unless_there_are_no_locks() {
    let tried = |kind: io::ErrorKind| is_locked_now(Err(TryLockError::Error(kind.into()))).ok();
    assert_eq!(
        [tried(io::ErrorKind::PermissionDenied), tried(io::ErrorKind::Unsupported)],
        [None, Some(true)]
    );
    // Windows locks a file only if it is open for reading or writing.
    let home = tempdir().unwrap();
    let mut lock = copies::Copies::new(home.path()).lock().unwrap();
    assert_eq!(io::Read::read(&mut lock, &mut [0]).unwrap(), 0);
    let other = copies::open_lock(&home.path().join("progress.lock")).unwrap();
    assert!(!is_locked_now(other.try_lock()).unwrap());
}

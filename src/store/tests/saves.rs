use std::{fs, sync::mpsc};

use tempfile::tempdir;

use super::home_with;
use crate::{
    format::level,
    lock::locked,
    play::{Attempt, Turn},
    rules::{Action, Colour},
    store::*,
};

const SWITCHBACK: &str = "O.......\n#######.\nX.......";
const MARBLES: &str = "R.#B\n#O##";
const VERSION_1: &str = include_str!("../../../tests/fixtures/progress-v1.json");

/// A run of the game, which writes everything as it ends.
struct Window {
    saver: Saver,
    news: mpsc::Receiver<News>,
}

impl Window {
    fn open(home: impl AsRef<Path>) -> Window {
        let (sender, news) = mpsc::channel();
        Window { saver: Saver::open(home.as_ref(), sender), news }
    }

    fn news(&self) -> Vec<String> {
        self.saver.flush();
        News::still_true(self.news.try_iter())
    }

    fn win(&self, text: &str, route: &str, stars: u8) {
        let list = vec![Win { route: Action::parse_all(route).unwrap(), helped: stars < 3 }];
        self.saver.record(Change::Wins(key(text), level(text), Wins { list, stars }));
    }

    /// Replaces the stored attempt.
    fn play(&self, moves: &str) {
        let (mut attempt, key) = (Attempt::new(level(SWITCHBACK)), key(SWITCHBACK));
        let (_, shared) = self.saver.open_level(key);
        Action::parse_all(moves).unwrap().into_iter().for_each(|it| _ = attempt.act(it).unwrap());
        attempt.update_journal(&mut locked(&shared).journal);
        self.saver.record(Change::Attempt(key, shared));
        self.saver.flush();
    }

    /// The stars, and the moves of each win that is worth keeping.
    fn best(&self, text: &str) -> (u8, Vec<u32>) {
        let mut wins = self.saver.level(key(text)).wins;
        wins.keep_best(&level(text));
        (wins.stars, wins.list.iter().map(Win::moves).collect())
    }

    fn attempt(&self) -> Attempt {
        Attempt::resume(level(SWITCHBACK), &self.saver.level(key(SWITCHBACK)).attempt)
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

fn file(home: impl AsRef<Path>, folder: &str, text: &str) -> PathBuf {
    home.as_ref().join(folder).join(format!("{}.json", key(text)))
}

/// All the fixtures hold the same progress.
#[track_caller]
fn assert_has_the_fixture(window: &Window) {
    assert_eq!([window.best(SWITCHBACK), window.best(MARBLES)], [(3, vec![3]), (1, vec![4])]);
    let mut attempt = window.attempt();
    assert_eq!(
        (attempt.run(), attempt.loaded(), attempt.was_helped()),
        (Action::parse_all("yR R").unwrap(), Colour::Blue, false)
    );
    assert_eq!(attempt.redo(), Some(Turn::Act(Action::parse_all("R").unwrap()[0])));
    assert_eq!([(); 4].map(|()| attempt.undo())[3], Some(Turn::Restart));
    assert_eq!((attempt.state().moves, attempt.was_helped()), (2, true));
    let bookmark = window.saver.index().bookmark.unwrap();
    assert_eq!((bookmark.level, bookmark.origin), (key(SWITCHBACK), SavedOrigin::Loose));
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
        fs::remove_file(file(&home, folder, MARBLES)).unwrap();
    }
    let leftover = home.path().join("progress/.cakewalk-a1b2c3");
    fs::write(&leftover, "{\"rev").unwrap();
    drop(Window::open(&home));
    let window = Window::open(&home);
    assert_eq!((window.best(MARBLES).0, window.attempt().state().moves), (1, 4));
    assert!(window.saver.index().bookmark.is_some() && !leftover.exists());
}

#[test]
fn a_version_1_save_is_imported_once_even_if_it_is_copied_or_changed() {
    let (home, old) = home_with("progress.json", VERSION_1);
    let window = Window::open(&home);
    let bookmark = Bookmark { level: key("OX"), ..window.saver.index().bookmark.unwrap() };
    window.saver.record(Change::Bookmark(bookmark.clone()));
    drop(window);
    fs::write(old, VERSION_1.replace("\"stars\": 1", "\"stars\":  2")).unwrap();
    let window = Window::open(&home);
    assert_eq!((window.saver.index().bookmark, window.best(MARBLES).0), (Some(bookmark), 1));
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
fn a_save_of_version_2_or_3_opens_whole_before_and_after_it_is_written() {
    for fixture in ["tests/fixtures/progress-v2", "tests/fixtures/progress-v3"] {
        let home = tempdir().unwrap();
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(fixture)).unwrap() {
            let from = entry.unwrap().path();
            let to = home.path().join("progress").join(from.file_name().unwrap());
            write_atomically(&to, &fs::read(from).unwrap()).unwrap();
        }
        let window = Window::open(&home);
        assert_has_the_fixture(&window);
        assert_eq!(window.news(), [""; 0]);
        fs::remove_dir_all(home.path().join("progress")).unwrap();
        assert_has_the_fixture(&window);
        let index = window.saver.index();
        assert_eq!((index.version, index.dailies), (3, ["2026-12-24".into()].into()));
        // Version 2 has no list, and its bookmark begins one.
        if fixture.ends_with('2') {
            assert_eq!(index.unfinished, [index.bookmark.unwrap()]);
        }
    }
}

#[test]
fn unfinished_levels_of_one_source_crowd_out_none_of_another() {
    let home = tempdir().unwrap();
    let windows = [Window::open(&home), Window::open(&home)];
    for number in 0..40 {
        let bookmark = Bookmark {
            label: number.to_string(),
            level: LevelKey::of(level(&format!("O{}X", ".".repeat(number))).draft()),
            origin: if number < 2 { SavedOrigin::Loose } else { SavedOrigin::Daily },
            code: None,
            text: None,
            limit: None,
            in_file: None,
        };
        let saver = &windows[number % 2].saver;
        saver.record(Change::Begun(bookmark));
        saver.flush();
    }
    let labels = windows[0].saver.index().unfinished.into_iter().map(|it| it.label);
    assert!(labels.eq((20..40).rev().chain([1, 0]).map(|number| number.to_string())));
}

#[test]
fn endless_keeps_the_unfinished_level_of_every_kind() {
    let home = tempdir().unwrap();
    let saver = &Window::open(&home).saver;
    for number in 0..30 {
        saver.record(Change::Begun(Bookmark {
            label: String::new(),
            level: LevelKey::of(level(&format!("O{}X", ".".repeat(number))).draft()),
            origin: SavedOrigin::Endless { kind: number.to_string(), difficulty: "easy".into() },
            code: None,
            text: None,
            limit: None,
            in_file: None,
        }));
    }
    saver.flush();
    assert_eq!(saver.index().unfinished.len(), 30);
}

#[test]
fn two_windows_keep_the_shortest_win_and_the_shortest_without_help() {
    let home = tempdir().unwrap();
    let (first, second) = (Window::open(&home), Window::open(&home));
    first.win("O..X", "bR yL L", 2);
    second.win("O..X", "R R R", 3);
    second.win("O..X", "R yR bL R R", 1);
    drop((first, second));
    assert_eq!(Window::open(&home).best("O..X"), (3, vec![1, 3]));
}

#[test]
fn what_is_played_while_another_window_holds_the_lock_is_kept() {
    let (home, lock) = home_with("progress.lock", "");
    let held = files::try_lock(&lock).unwrap().unwrap();
    let window = Window::open(&home);
    window.win("OX", "R", 3);
    window.play("R R");
    assert!(window.news().is_empty() && !home.path().join("progress").exists());
    drop((window, held));
    let window = Window::open(&home);
    assert_eq!((window.best("OX").0, window.attempt().state().moves), (3, 2));
    assert!(window.news().is_empty() && !file(&home, "progress.waiting", "OX").exists());
}

#[test]
fn routes_that_are_damaged_but_readable_do_not_replace_those_of_the_other_copy() {
    for folder in ["progress", "progress.backup"] {
        let home = tempdir().unwrap();
        Window::open(&home).win(SWITCHBACK, "bR yU U bD yU U bL yD D", 3);
        Window::open(&home).play("R R R");
        let path = file(&home, folder, SWITCHBACK);
        let damaged = fs::read_to_string(&path).unwrap().replace(" yD D", "").replace("RRR", "RDR");
        fs::write(path, damaged).unwrap();
        assert_eq!(Window::open(&home).best(SWITCHBACK), (3, vec![3]));
        let window = Window::open(&home);
        let mut attempt = window.attempt();
        while attempt.state().moves != 3 && attempt.undo().is_some() {}
        assert_eq!((window.best(SWITCHBACK), attempt.state().moves), ((3, vec![3]), 3));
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
    assert_eq!(window.best("OX").0, 3);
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
        assert_eq!(window.best("OX").0, 3);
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
    let (home, newer) = (tempdir().unwrap(), "{\"version\": 4, \"other\": []}");
    let index = home.path().join("progress/index.json");
    write_atomically(&index, newer.as_bytes()).unwrap();
    let window = Window::open(&home);
    window.win("OX", "R", 3);
    assert!(matches!(&window.news()[..], [only] if only.contains("newer")));
    assert_eq!(fs::read_to_string(index).unwrap(), newer);
    assert!(!file(&home, "progress", "OX").exists());
}

#[test]
fn a_home_that_cannot_be_written_is_reported_once_each_time_and_caught_up_with() {
    let home = tempdir().unwrap();
    let (data, away) = (home.path().join("data"), home.path().join("away"));
    fs::create_dir(&data).unwrap();
    let window = Window::open(&data);
    for levels in [["OX", "OX."], [".OX", ".OX."]] {
        fs::rename(&data, &away).unwrap();
        fs::write(&data, "in the way").unwrap();
        for text in levels {
            window.win(text, "R", 3);
            window.saver.flush();
        }
        assert!(matches!(&window.news()[..], [only] if only.contains("cannot save")));
        assert!(window.best(levels[0]).0 == 3 && window.saver.why_unsaved().is_some());
        fs::remove_file(&data).unwrap();
        fs::rename(&away, &data).unwrap();
        assert!(matches!(&window.news()[..], [only] if only.contains("works again")));
        assert_eq!((Window::open(&data).best(levels[0]).0, window.saver.why_unsaved()), (3, None));
    }
}

#[test]
fn a_lock_or_copies_that_cannot_be_written_lose_nothing_and_are_named() {
    let cases: [&[&str]; 3] = [&["progress.lock"], &["progress"], &["progress", "progress.backup"]];
    for unwritable in cases {
        let home = tempdir().unwrap();
        for path in unwritable.iter().map(|name| home.path().join(name)) {
            match path.ends_with("progress.lock") {
                true => fs::create_dir(path).unwrap(),
                false => fs::write(path, "in the way").unwrap(),
            }
        }
        for (moves, count) in [("R", 1), ("R R", 2)] {
            let window = Window::open(&home);
            window.play(moves);
            window.win("OX", "R", 3);
            let named = format!("{} cannot be written", unwritable[0]);
            assert!(matches!(&window.news()[..], [only] if only.contains(&named)), "{named}");
            let later = Window::open(&home);
            assert_eq!((later.best("OX").0, later.attempt().state().moves), (3, count));
        }
    }
}

#[test]
fn wiring_makes_another_level_and_its_letters_do_not() {
    let wired = |letters: &str| key(&format!("circuits: {letters}\nO_&.\n=++X"));
    assert_eq!([wired("AAAA"), wired("CCCC")], [key("O_&.\n=++X"); 2]);
    assert_eq!([wired("BAAB"), wired("DCCD")], [wired("ABBA"); 2]);
    assert_ne!(wired("ABBA"), wired("ABAB"));
    assert_ne!(wired("ABBA"), wired("AAAA"));
}

#[test]
fn a_key_is_the_hash_of_the_lines_that_the_manual_lists() {
    for (text, lines) in [
        ("O_+X", "portal\nnone\nO_+X\n"),
        ("RBO", "marbles\n10\nRBO\n"),
        ("circuits: D D B B\nO_+_+X", "portal\nnone\nO_+_+X\ncircuits: AABB\n"),
    ] {
        let hash = xxhash_rust::xxh3::xxh3_128(lines.as_bytes());
        assert_eq!(key(text).to_string(), format!("{hash:032x}"));
    }
}

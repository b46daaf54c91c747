use std::fs;

use tempfile::{TempDir, tempdir};

use super::{level_file::SaveRefusal, *};
use crate::{
    format::level,
    grid::{Pos, Tile},
    play::{Attempt, Turn},
    rules::{Action, Colour},
};

const SWITCHBACK: &str = "O.......\n#######.\nX.......";

fn key(text: &str) -> LevelKey {
    LevelKey::of(level(text).draft())
}

fn win(text: &str, route: &str, stars: u8) -> Change {
    Change::Win(key(text), Best { route: Action::parse_all(route).unwrap(), stars })
}

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let home = tempdir().unwrap();
    let path = home.path().join(name);
    fs::write(&path, bytes).unwrap();
    (home, path)
}

#[test]
fn a_key_goes_by_mode_limit_and_grid_alone() {
    assert_eq!(key("title: A\nnote: B\n@ . x"), key("1 3\nS.C"));
    assert_eq!(key("limit: 10\nRBO"), key("RBO"));
    assert_ne!(key("limit: 9\nRBO"), key("RBO"));
    assert_ne!(key("OX\n.."), key("OX.."));
}

#[test]
fn a_version_1_save_opens_whole() {
    let (home, _) =
        home_with("progress.json", include_bytes!("../../tests/fixtures/progress-v1.json"));
    let saver = Saver::open(home.path());
    let progress = saver.progress();
    assert_eq!(saver.news(), [""; 0]);
    assert_eq!(
        progress.best(&key(SWITCHBACK)).map(|best| (best.moves(), best.stars)),
        Some((3, 3))
    );
    assert_eq!(
        progress.best(&key("R.#B\n#O##")).map(|best| (best.moves(), best.stars)),
        Some((4, 1))
    );
    let mut attempt =
        Attempt::resume(level(SWITCHBACK), progress.attempt(&key(SWITCHBACK)).unwrap());
    assert_eq!(
        (attempt.run(), attempt.loaded(), attempt.was_helped()),
        (Action::parse_all("yR R").unwrap(), Colour::Blue, false)
    );
    assert_eq!(attempt.redo(), Some(Turn::Act(Action::parse_all("R").unwrap()[0])));
    assert_eq!([(); 4].map(|()| attempt.undo())[3], Some(Turn::Restart));
    assert_eq!((attempt.state().moves, attempt.was_helped()), (2, true));
    let bookmark = progress.bookmark().unwrap();
    assert_eq!((&bookmark.level, &bookmark.whence), (&key(SWITCHBACK), &Whence::Loose));
}

#[test]
fn two_windows_keep_both_their_results_and_the_better_of_each() {
    let home = tempdir().unwrap();
    let (mut first, mut second) = (Saver::open(home.path()), Saver::open(home.path()));
    first.record(win("OX", "R", 3));
    first.record(win("O..X", "bR yL L", 2));
    second.record(win("XO", "L", 3));
    second.record(win("O..X", "R R R", 1));
    drop((first, second));
    let saver = Saver::open(home.path());
    assert_eq!(["OX", "XO", "O..X"].map(|text| saver.progress().stars(&key(text))), [3, 3, 2]);
    assert_eq!(saver.progress().best(&key("O..X")).unwrap().moves(), 1);
}

#[test]
fn a_damaged_save_is_set_aside_and_the_backup_takes_its_place() {
    let home = tempdir().unwrap();
    Saver::open(home.path()).record(win("OX", "R", 3));
    for (damage, kept_as) in
        [("{\"version\": 1, \"progr", "progress.damaged.json"), ("", "progress.damaged-2.json")]
    {
        fs::write(home.path().join("progress.json"), damage).unwrap();
        let saver = Saver::open(home.path());
        assert!(saver.news()[0].contains(kept_as));
        assert_eq!(saver.progress().stars(&key("OX")), 3);
        assert_eq!(fs::read_to_string(home.path().join(kept_as)).unwrap(), damage);
    }
}

#[test]
fn a_save_from_a_newer_version_is_left_untouched() {
    let newer = "{\"version\": 2, \"other\": []}";
    let (home, path) = home_with("progress.json", newer);
    let mut saver = Saver::open(home.path());
    saver.record(win("OX", "R", 3));
    saver.flush();
    assert!(matches!(&saver.news()[..], [only] if only.contains("newer")));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_home_that_cannot_be_written_is_reported_once_and_caught_up_with() {
    let (_home, in_the_way) = home_with("file", "");
    let mut saver = Saver::open(&in_the_way.join("cakewalk"));
    for text in ["OX", "O.X"] {
        saver.record(win(text, "R", 3));
        saver.flush();
    }
    assert!(matches!(&saver.news()[..], [only] if only.contains("cannot save")));
    assert_eq!(saver.progress().stars(&key("OX")), 3);
    fs::remove_file(&in_the_way).unwrap();
    drop(saver);
    assert_eq!(Saver::open(&in_the_way.join("cakewalk")).progress().stars(&key("OX")), 3);
}

#[test]
fn a_setting_is_stored_beside_the_players_comments_and_never_into_a_broken_file() {
    let (_home, path) =
        home_with("settings.toml", "# mine\ntheme = 'dark' # for now\n[keys]\nundo = 'z'\n");
    settings::store(&path, "", "theme", "light").unwrap();
    settings::store(&path, "", "animation", "false").unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# mine\ntheme = \"light\" # for now\nanimation = false\n[keys]\nundo = 'z'\n"
    );
    fs::write(&path, "theme = ").unwrap();
    assert!(settings::store(&path, "", "theme", "light").is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "theme = ");
}

#[test]
fn the_editor_writes_only_over_its_own_unchanged_file() {
    let save = |text: &str, meanwhile: Option<&str>| {
        let (_home, path) = home_with("level.txt", text);
        let (mut file, mut book, _) = LevelFile::open(&path);
        book.paint([Pos::new(0, 1)], Tile::Wall);
        meanwhile.inspect(|text| fs::write(&path, text).unwrap());
        (file.save(&book.bytes()), fs::read_to_string(path).unwrap())
    };
    assert!(matches!(save("O..\n", None), (Ok(()), text) if text == "O#.\n"));
    assert!(
        matches!(save("1 3\nO.X", None), (Err(SaveRefusal::Contest), text) if text == "1 3\nO.X")
    );
    assert!(
        matches!(save("O.X\n.", None), (Err(SaveRefusal::Unreadable), text) if text == "O.X\n.")
    );
    assert!(matches!(save("O.X", Some("X.O")), (Err(SaveRefusal::Changed), text) if text == "X.O"));
    let (_home, taken) = home_with("level.txt", "notes");
    assert!(matches!(LevelFile::new(&taken).save(b"OX"), Err(SaveRefusal::Exists)));
}

#[cfg(unix)]
#[test]
fn writing_follows_a_symbolic_link() {
    let (home, target) = home_with("target", "old");
    let link = home.path().join("link");
    std::os::unix::fs::symlink(&target, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!((link.is_symlink(), fs::read(target).unwrap()), (true, b"new".to_vec()));
}

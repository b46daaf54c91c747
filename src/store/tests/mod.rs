mod saves;

use std::fs;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::grid::{Pos, Tile};

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let home = tempdir().unwrap();
    let path = home.path().join(name);
    fs::write(&path, bytes).unwrap();
    (home, path)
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
        if let Some(text) = meanwhile {
            fs::write(&path, text).unwrap();
        }
        (file.save_book(&book), fs::read_to_string(path).unwrap())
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
    fs::remove_file(home.path().join("target")).unwrap();
    assert!(write_atomically(&link, b"newer").is_err() && link.is_symlink());
}

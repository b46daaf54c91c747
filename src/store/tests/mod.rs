mod saves;

use std::fs;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::{
    edit::{Workbook, converted},
    format::{Form, Pack, level, share},
    grid::{Pos, Tile},
    rules::Mode,
};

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
    let edits = [("theme", "light"), ("animation", "false")]
        .map(|(name, value)| settings::Edit::Option { name: name.into(), value: value.into() });
    settings::store(&path, "", &edits).unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# mine\ntheme = \"light\" # for now\nanimation = false\n[keys]\nundo = 'z'\n"
    );
    fs::write(&path, "theme = ").unwrap();
    assert!(settings::store(&path, "", &edits).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "theme = ");
}

#[test]
fn a_file_that_saving_would_spoil_is_left_and_its_levels_go_to_a_new_one() {
    let code = share::encode(level("OX").draft());
    let zeros = format!("note: {}\nOX\n\n;{}\nXO\n", "a".repeat(600), "\0".repeat(9000));
    for (bytes, expected) in [
        (&b"1 3\n..."[..], "Contest"),
        (b"S.E", "Maze"),
        (b"#####\n#O X#", "Maze"),
        (code.as_bytes(), "Code"),
        (b"O.X\n.", "Unreadable"),
        (b"; caf\xe9\nOX", "GuessedEncoding"),
        (zeros.as_bytes(), "Garbled"),
    ] {
        let (home, old) = home_with("old", bytes);
        let (mut file, mut book, error) = LevelFile::open(&old);
        assert_eq!(error.is_some(), expected == "Unreadable");
        book.delete();
        assert_eq!(format!("{:?}", file.save_book(&book).unwrap_err()), expected);
        assert!(matches!(LevelFile::new(&old).save(b"OX"), Err(SaveRefusal::Exists)));
        assert_eq!(fs::read(&old).unwrap(), bytes);
        LevelFile::new(&home.path().join("new")).save_book(&book).unwrap();
        let saved = Pack::read(&fs::read(home.path().join("new")).unwrap()).unwrap();
        assert_eq!((saved.form, &saved.entries[0].draft), (Form::Ours, book.draft()));
    }
}

#[test]
fn what_the_levels_of_such_a_file_leave_out_goes_along_as_comments() {
    let copy = |text: &str, change: fn(&mut Workbook)| {
        let yard = "#####\n#@$.#\n#####";
        let (_home, path) = home_with("old", text.replace("YARD", yard).replace('/', "\n"));
        let (_, mut book, _) = LevelFile::open(&path);
        change(&mut book);
        let saved = String::from_utf8(book.bytes().unwrap()).unwrap();
        saved.replace(&format!("mode: sokoban\n{yard}"), "YARD").replace('\n', "/")
    };
    let yards = "Title: Set/Free to copy//; 1/YARD/Title: A/Author: B//Cellar/YARD//The end/";
    assert_eq!(
        copy(yards, |_| {}),
        "; Free to copy/pack: Set//; 1/; author: B/title: A/YARD//title: Cellar/YARD//; The end/"
    );
    assert_eq!(
        copy(yards, Workbook::delete),
        "; Free to copy/pack: Set//title: Cellar/YARD//; The end/"
    );
    assert_eq!(copy("1 2/OX/answer: 1/easy/", |_| {}), "title: Case 1/OX//; answer: 1/; easy/");
    assert_eq!(copy("2/1 2/OX//3 2/O./?./.X/", |_| {}), "title: Case 1/OX//; 3 2/; O./; ?./; .X/");
    assert_eq!(copy("; mine/circuits: B/O_+X/", |_| {}), "; mine/; circuits: B/O_+X/");
    assert_eq!(
        copy("OX/; first//title: Cut/O.X/.//XO/", |_| {}),
        "; first/OX//; title: Cut/; O.X/; .//XO/"
    );
    for (text, saved) in [
        ("YARD//####/#  #/####/", "YARD//; ####/; #  #/; ####/"),
        ("OX//.../O?X//O.X/.//XO/", "OX//; .../; O?X//; O.X/; .//XO/"),
        (
            "limit: 3/OX//title: Next/note: to come/",
            "; limit: 3/OX//; title: Next/; note: to come/",
        ),
        ("; 1/YARD/; 2/YARD/", "; 1/YARD//; 2/YARD/"),
        ("title: a/title: b/OX/", "; title: a/; title: b/title: b/OX/"),
        (
            "Set/Free to copy//Box/O..X//The end/",
            "; Free to copy/pack: Set//title: Box/O..X//; The end/",
        ),
        (
            "author: A/OX//author: B/XO//The end/",
            "author: A, B//; author: A/OX//; author: B/XO//; The end/",
        ),
    ] {
        assert_eq!(copy(text, |_| {}), saved);
    }
    assert_eq!(copy("by: Foo/2/1 2/OX/1 2/XO/", Workbook::delete), "; by: Foo//title: Case 2/XO/");
    let three = "OX//.../O?X//; own/O.X//; by Ann//XO//; end/";
    let rest = "; .../; O?X//; by Ann//";
    let second: fn(&mut Workbook) = |book| {
        book.select(1);
        book.delete();
    };
    assert_eq!(copy(three, second), format!("OX//{rest}XO//; end/"));
    let last_two: fn(&mut Workbook) = |book| {
        book.select(2);
        book.delete();
        book.delete();
    };
    assert_eq!(copy(three, last_two), format!("OX//{rest}; end/"));
}

#[test]
fn a_level_that_is_too_large_for_its_mode_is_saved_whole() {
    let walls = "#".repeat(200);
    let (home, path) = home_with("wide", format!("{walls}\nOX*{}\n{walls}\n", ".".repeat(197)));
    let mut book = LevelFile::open(&path).1;
    for mode in Mode::ALL {
        book.replace(converted(book.draft(), mode));
        let path = home.path().join(mode.name());
        LevelFile::new(&path).save_book(&book).unwrap();
        assert_eq!(LevelFile::open(&path).1.draft(), book.draft());
        assert_eq!(fs::read(&path).unwrap(), book.snapshot().bytes());
    }
}

#[test]
fn levels_are_not_saved_under_a_name_that_would_make_others_of_them() {
    let home = tempdir().unwrap();
    let save = |rows: &str| {
        let book = Workbook::of_drafts(vec![level(rows).draft().clone()]);
        LevelFile::new(&home.path().join("mine.xsb")).save_book(&book)
    };
    assert!(matches!(save("####\n#..#\n#..#\n#OX#"), Err(SaveRefusal::SokobanName)));
    save("#####\n#@$.#\n#####").unwrap();
}

#[test]
fn a_file_with_the_longest_name_is_saved_unless_it_has_changed() {
    let (_home, path) = home_with(&"n".repeat(255), "O..\n");
    let (mut file, mut book, _) = LevelFile::open(&path);
    book.paint([Pos::new(0, 1)], Tile::Wall);
    file.save_book(&book).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "O#.\n");
    fs::write(&path, "X.O").unwrap();
    assert!(matches!(file.save_book(&book), Err(SaveRefusal::Changed)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_synced_counts_as_written() {
    let file = fs::File::open("/dev/null").unwrap();
    assert!(file.sync_all().is_err() && files::sync(&file).is_ok());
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

//! A copy that is kept of a file, a folder or a level has their comments and credits.

use std::fs;

use super::{Rig, Start};
use crate::source::{Source, list_folder};

const PACK: &str = "; (c) Ann\npack: P\nlicense: CC-BY\n\nO..X\n\n; from Bo\nOX\n";

/// Opens a file or the folder, once these files are in the folder `set`.
fn opening(files: &[(&str, &str)], path: &str, level: Option<usize>) -> Rig {
    let home = Rig::home("");
    fs::create_dir(home.path().join("set")).unwrap();
    for (name, text) in files {
        fs::write(home.path().join("set").join(name), text).unwrap();
    }
    let levels = Source::Path(home.path().join(path)).load_to_play(None).unwrap();
    Rig::start(home, Start::Levels(levels, level))
}

fn kept(rig: &mut Rig) -> String {
    let folder = rig.press("Ctrl+S").shows("Kept as").home.path().join("levels");
    fs::read_to_string(&list_folder(&folder).unwrap()[0]).unwrap()
}

#[test]
fn a_file_is_kept_as_it_was_last_read_even_once_it_is_gone() {
    let mut rig = opening(&[("a.txt", "OX\n\nXO")], "set/a.txt", None);
    let file = rig.home.path().join("set/a.txt");
    fs::write(&file, PACK).unwrap();
    rig.tick();
    fs::remove_file(&file).unwrap();
    assert_eq!(kept(&mut rig), PACK);
}

#[test]
fn a_level_brings_its_own_comments_and_those_of_its_pack() {
    let solo = "; (c) Cy\n\n; an idea\nO.X\n";
    let files = [("a.txt", solo), ("b.txt", PACK)];
    assert_eq!(kept(&mut opening(&files, "set", Some(0))), solo);
    let copy = kept(&mut opening(&files, "set", Some(2)));
    assert_eq!(copy, "; (c) Ann\n; license: CC-BY\n\n; from Bo\nOX\n");
}

#[test]
fn a_folder_is_kept_under_its_name_with_the_comments_of_each_file() {
    // Only its name tells that this is Sokoban.
    let solved = "; By Zed\n\n; 1\n#####\n#@* #\n#####\n";
    let copy = kept(&mut opening(&[("a.txt", PACK), ("b.xsb", solved)], "set", None));
    for words in
        ["pack: set", "; pack: P", "(c) Ann", "CC-BY", "from Bo", "By Zed", "mode: sokoban"]
    {
        assert!(copy.contains(words), "no {words} in\n{copy}");
    }
}

use std::fs::{self, File};

use rand_pcg::{Pcg32, rand_core::Rng};

use super::*;

fn photograph() -> Vec<u8> {
    let mut bytes = vec![0; 50_000];
    Pcg32::new(1, 1).fill_bytes(&mut bytes);
    bytes
}

#[test]
fn a_folders_binary_files_are_named_and_left_unread() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.txt"), "OX").unwrap();
    fs::write(folder.path().join("photo.jpg"), photograph()).unwrap();
    // A film is larger than any level file, and does not count towards the folder's limit.
    File::create(folder.path().join("film.mp4")).unwrap().set_len(1 << 30).unwrap();
    let collection = Source::Path(folder.path().into()).load(None).unwrap();
    let names: Vec<_> = collection.binaries.iter().map(|name| last_part(name)).collect();
    assert_eq!(names, ["film.mp4", "photo.jpg"]);
    assert_eq!((collection.items.len(), collection.skipped.len()), (1, 0));
}

#[test]
fn a_binary_file_is_refused_in_one_line_and_a_title_with_control_characters_is_not() {
    let reports = Pack::read(&photograph()).unwrap_err();
    assert_eq!(reports.len(), 1);
    assert_eq!(reports[0].report("a", "error"), "a:1:1: error: this is not a text file");
    assert_eq!(Pack::read(b"title: A\0\x07\x01\nOX").unwrap().entries[0].draft.title, "A");
}

#[test]
fn the_limits_of_a_file_hold_for_a_folders_total() {
    let refusal = |write: &dyn Fn(PathBuf)| {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path().join("a.txt"));
        write(folder.path().join("b.txt"));
        Source::Path(folder.path().into()).load(None).unwrap_err().to_string()
    };
    let large = |path: PathBuf| {
        fs::write(&path, "OX\n\n".repeat(3000)).unwrap();
        File::options().write(true).open(path).unwrap().set_len(129 << 20).unwrap();
    };
    assert!(refusal(&large).ends_with("the limit for a folder is 256 MiB in all"));
    let many = |path: PathBuf| fs::write(path, "OX\n\n".repeat(50_001)).unwrap();
    assert!(refusal(&many).ends_with("the limit for a folder is 100,000 levels in all"));
}

#[test]
fn a_level_is_credited_to_its_own_author_or_else_its_files() {
    let (folder, grid) = (tempfile::tempdir().unwrap(), "#####\n#@$.#\n#####\n");
    let text = format!(
        "Title: Yard\nAuthor: Ann\n\n{grid}Author: Bo\n\n{grid}Author:\n\nAuthor: Di\n{grid}"
    );
    fs::write(folder.path().join("a.xsb"), text).unwrap();
    fs::write(folder.path().join("b.txt"), "author: Cy\n\nOX").unwrap();
    let items = Source::Path(folder.path().into()).load(None).unwrap().items;
    let credits = items.iter().map(|item| item.credit().lines().collect::<Vec<_>>().join(", "));
    let expected = [
        "pack: Yard, author: Bo",
        "pack: Yard, author: Ann",
        "pack: Yard, author: Di",
        "author: Cy",
    ];
    assert_eq!(credits.collect::<Vec<_>>(), expected);
}

#[test]
fn a_folder_has_its_real_name_and_the_author_that_all_its_files_name() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("rooms");
    std::fs::create_dir_all(folder.join("inner")).unwrap();
    for (name, author, heading) in
        [("a", "Ann", "rooms, by Ann"), ("b", "Ann", "rooms, by Ann"), ("c", "Bo", "rooms")]
    {
        std::fs::write(folder.join(name), format!("author: {author}\nOX")).unwrap();
        let collection = Source::Path(folder.join("inner/..")).load(None).unwrap();
        assert_eq!(collection.title_and_author(), heading);
    }
}

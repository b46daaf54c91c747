//! Unsaved editor work that outlives a closed terminal.
//!
//! A draft is an ordinary level file, with a small JSON file beside it that says where it belongs.

use std::{fs, io, path::PathBuf, process};

use super::{Dirs, LevelFile, unused_path, write_atomically};
use crate::{edit::Workbook, source::list_folder};

#[derive(Clone, Debug)]
pub struct Rescued(PathBuf);

impl Rescued {
    pub fn keep(dirs: &Dirs, book: &Workbook, file: Option<&LevelFile>) -> io::Result<()> {
        let path =
            unused_path(&dirs.data.join("drafts"), &format!("draft-{}", process::id()), "txt");
        write_atomically(&path, &book.bytes())?;
        // Without this the work is still safe, and only needs a name again.
        if let Ok(home) = serde_json::to_vec(&file) {
            let _ = write_atomically(&path.with_extension("json"), &home);
        }
        Ok(())
    }

    pub fn all(dirs: &Dirs) -> Vec<Rescued> {
        let paths = list_folder(&dirs.data.join("drafts")).unwrap_or_default();
        paths
            .into_iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
            .map(Rescued)
            .collect()
    }

    /// The file that the work was meant for.
    pub fn home(&self) -> Option<LevelFile> {
        serde_json::from_slice(&fs::read(self.0.with_extension("json")).ok()?).ok()?
    }

    pub fn workbook(&self) -> Workbook {
        let (_, mut book, _) = LevelFile::open(&self.0);
        book.set_saved(false);
        book
    }

    pub fn discard(self) {
        let _ = fs::remove_file(&self.0);
        let _ = fs::remove_file(self.0.with_extension("json"));
    }
}

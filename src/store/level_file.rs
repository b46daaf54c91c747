//! The file behind the editor, and the cases in which it must not be written.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{read_if_present, write_atomically};
use crate::{
    edit::Workbook,
    format::{MAX_BYTES, Original, Pack, TOO_LARGE},
    source::{LoadError, read_file, shown},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LevelFile {
    path: PathBuf,
    standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Standing {
    New,
    /// Ours to write while its bytes still have this hash.
    Ours(u64),
    Contest,
    Unreadable,
}

#[derive(Debug)]
pub enum SaveRefusal {
    Contest,
    Unreadable,
    Changed,
    Exists,
    Io(io::Error),
}

impl fmt::Display for SaveRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SaveRefusal::Contest => f.write_str("A contest file is never written over."),
            SaveRefusal::Unreadable => {
                f.write_str("A file that could not be read is never written over.")
            }
            SaveRefusal::Changed => f.write_str("Another program has changed the file meanwhile."),
            SaveRefusal::Exists => f.write_str("A file of that name exists."),
            SaveRefusal::Io(error) => write!(f, "The file cannot be written: {error}."),
        }
    }
}

impl LevelFile {
    /// A file that is yet to be made.
    pub fn new(path: &Path) -> LevelFile {
        LevelFile {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            standing: Standing::New,
        }
    }

    /// Opens as much of the file as can be read, and says what was wrong with the rest.
    pub fn open(path: &Path) -> (LevelFile, Workbook, Option<LoadError>) {
        let file = |standing| LevelFile { standing, ..LevelFile::new(path) };
        let empty = || Workbook::of_drafts(Vec::new());
        let bytes = match read_file(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return (file(Standing::New), empty(), None);
            }
            Err(error) => {
                return (
                    file(Standing::Unreadable),
                    empty(),
                    Some(LoadError::new(&shown(path), error)),
                );
            }
        };
        let ours = file(Standing::Ours(xxh3_64(&bytes)));
        if bytes.trim_ascii().is_empty() {
            return (ours, empty(), None);
        }
        let (pack, errors) = Pack::salvage(&bytes);
        if errors.is_empty() && pack.contest.is_none() {
            return (ours, Workbook::of_file(Original::new(bytes.to_vec(), pack)), None);
        }
        let drafts =
            pack.entries.into_iter().map(|entry| entry.draft).filter(|draft| draft.grid.area() > 0);
        let error = (!errors.is_empty()).then(|| LoadError::of_problems(&shown(path), &errors));
        let standing = if error.is_some() { Standing::Unreadable } else { Standing::Contest };
        (file(standing), Workbook::of_drafts(drafts.collect()), error)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, bytes: &[u8]) -> Result<(), SaveRefusal> {
        let on_disk = || read_if_present(&self.path).map_err(SaveRefusal::Io);
        let hash = xxh3_64(bytes);
        match self.standing {
            Standing::Contest => return Err(SaveRefusal::Contest),
            Standing::Unreadable => return Err(SaveRefusal::Unreadable),
            Standing::New if self.path.symlink_metadata().is_ok() => {
                return Err(SaveRefusal::Exists);
            }
            Standing::New => {}
            Standing::Ours(known) => match on_disk()?.as_deref().map(xxh3_64) {
                Some(found) if found != known => return Err(SaveRefusal::Changed),
                Some(found) if found == hash => return Ok(()),
                _ => {}
            },
        }
        if bytes.len() > MAX_BYTES {
            return Err(SaveRefusal::Io(io::Error::other(TOO_LARGE)));
        }
        write_atomically(&self.path, bytes).map_err(SaveRefusal::Io)?;
        self.standing = Standing::Ours(hash);
        Ok(())
    }
}

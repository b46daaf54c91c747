//! The file behind the editor, and the cases in which it must not be written.

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::files::{is_present, write_atomically};
use crate::{
    edit::Workbook,
    format::{
        Form, Garbled, Import, MAX_BYTES, Original, Pack, Problem, TOO_LARGE, is_guessed,
        is_named_as_sokoban, is_only_begun,
    },
    source::{Bytes, LoadError, read_file, shown},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LevelFile {
    path: PathBuf,
    standing: Standing,
    /// The hash of a file that is never written over, as it was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    foreign_hash: Option<u64>,
    /// What the reader said of the encoding, if it had to guess.
    #[serde(skip)]
    pub encoding_note: Option<String>,
    #[serde(skip)]
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Standing {
    New,
    /// The file may be written over as long as its bytes still have this hash.
    Ours(u64),
    Contest,
    Maze,
    Code,
    Sokoban,
    Unreadable,
}

/// What has become of a file since it was read or saved.
#[derive(Default)]
pub struct Sighting {
    pub loss: Option<FileLoss>,
    /// The file as it is now, if another program has changed or created it. Saving to that
    /// overwrites the other program's work, but none that comes later.
    pub changed: Option<LevelFile>,
}

/// The ways in which a file can be left with nothing to reload.
#[derive(Clone, Copy, PartialEq)]
pub enum FileLoss {
    Gone,
    /// It has nothing at all that writing over it would lose.
    Blank,
    /// It would open as a blank board, with no error.
    OnlyBegun,
    Errors,
}

impl FileLoss {
    fn in_file(path: &Path, bytes: &[u8]) -> Option<FileLoss> {
        if bytes.trim_ascii().is_empty() {
            Some(FileLoss::Blank)
        } else if is_only_begun(bytes) {
            Some(FileLoss::OnlyBegun)
        } else {
            Pack::salvage(&shown(path), bytes).1.first().map(|_| FileLoss::Errors)
        }
    }
}

#[derive(Debug, strum::Display)]
pub enum SaveRefusal {
    #[strum(to_string = "A contest file is never written over.")]
    Contest,
    #[strum(to_string = "A plain maze is never written over.")]
    Maze,
    #[strum(to_string = "A file with a share code is never written over.")]
    Code,
    #[strum(to_string = "A Sokoban collection is never written over.")]
    Sokoban,
    #[strum(to_string = "Under that name these levels would be taken for Sokoban's.")]
    SokobanName,
    #[strum(to_string = "A file that could not be read is never written over.")]
    Unreadable,
    #[strum(to_string = "A file whose encoding was guessed is never written over.")]
    GuessedEncoding,
    #[strum(to_string = "These levels would not read back from that file.")]
    Garbled,
    #[strum(to_string = "Another program has changed the file meanwhile.")]
    Changed,
    #[strum(to_string = "A file of that name exists, so this needs another.")]
    Exists,
    #[strum(to_string = "That is a folder. Add a name for the file.")]
    Folder,
    #[strum(to_string = "{0} is a file, and not a folder.")]
    UnderFile(String),
    #[strum(to_string = "There is no folder called {0}.")]
    NoFolder(String),
    #[strum(to_string = "The file cannot be written: {0}.")]
    Io(io::Error),
}

impl LevelFile {
    /// A file that is yet to be made.
    pub fn new(path: &Path) -> LevelFile {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        LevelFile {
            path,
            standing: Standing::New,
            foreign_hash: None,
            encoding_note: None,
            warnings: Vec::new(),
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
                let error = LoadError::new(&shown(path), error);
                return (file(Standing::Unreadable), empty(), Some(error));
            }
        };
        let hash = xxh3_64(&bytes);
        let ours = Standing::Ours(hash);
        let (pack, errors) = Pack::salvage(&shown(path), &bytes);
        if pack.entries.is_empty() && is_only_begun(&bytes) {
            return (file(ours), Workbook::of_file(Original::new(bytes.to_vec(), pack)), None);
        }
        let warnings = pack.warnings.clone();
        let encoding_note = pack.encoding_note.as_ref().map(|note| note.cause.clone());
        let file = |standing| LevelFile { encoding_note, warnings, ..file(standing) };
        let standing = match pack.form {
            _ if !errors.is_empty() => Standing::Unreadable,
            Form::Ours => {
                return (file(ours), Workbook::of_file(Original::new(bytes.to_vec(), pack)), None);
            }
            Form::Contest => Standing::Contest,
            Form::Maze => Standing::Maze,
            Form::Code => Standing::Code,
            Form::Sokoban => Standing::Sokoban,
        };
        let error = (!errors.is_empty()).then(|| LoadError::of_problems(&shown(path), &errors));
        let file = LevelFile { foreign_hash: Some(hash), ..file(standing) };
        (file, Workbook::of_import(Import::new(&bytes, &pack, &errors)), error)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether both are the same file, by whatever links they were named.
    pub fn is_at(&self, path: &Path) -> bool {
        let is_linked = |real| self.path.canonicalize().is_ok_and(|ours| ours == real);
        self.path == LevelFile::new(path).path || path.canonicalize().is_ok_and(is_linked)
    }

    /// Reads it again, to see what other programs have done to it.
    pub fn look(&self) -> Sighting {
        let unchanged = |loss| Sighting { loss, changed: None };
        let bytes = match self.bytes_on_disk() {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return unchanged(Some(FileLoss::Gone)),
            // Saving and reloading each name the cause.
            Err(_) => return unchanged(None),
        };
        let hash = xxh3_64(&bytes);
        let standing = Standing::Ours(hash);
        if standing == self.standing || Some(hash) == self.foreign_hash {
            return unchanged(None);
        }
        let changed = match (self.is_writable(), self.foreign_hash) {
            (true, _) => LevelFile { standing, ..self.clone() },
            (false, Some(_)) => LevelFile { foreign_hash: Some(hash), ..self.clone() },
            // There is nothing to compare it with.
            (false, None) => return unchanged(None),
        };
        Sighting { loss: FileLoss::in_file(&self.path, &bytes), changed: Some(changed) }
    }

    fn bytes_on_disk(&self) -> io::Result<Option<Bytes>> {
        is_present(&self.path)?.then(|| read_file(&self.path)).transpose()
    }

    /// Whether it is of a kind that may be written over.
    pub fn is_writable(&self) -> bool {
        self.check_kind().is_ok()
    }

    fn check_kind(&self) -> Result<(), SaveRefusal> {
        match self.standing {
            Standing::New | Standing::Ours(_) => Ok(()),
            Standing::Contest => Err(SaveRefusal::Contest),
            Standing::Maze => Err(SaveRefusal::Maze),
            Standing::Code => Err(SaveRefusal::Code),
            Standing::Sokoban => Err(SaveRefusal::Sokoban),
            Standing::Unreadable => Err(SaveRefusal::Unreadable),
        }
    }

    /// Whether saving would write just the bytes that it has.
    pub fn holds(&self, book: &Workbook) -> bool {
        book.bytes().is_ok_and(|bytes| self.standing == Standing::Ours(xxh3_64(&bytes)))
    }

    /// Whether it did not exist when it was opened, and has not been saved since.
    pub fn is_new(&self) -> bool {
        self.standing == Standing::New
    }

    /// Levels that would not read back among their file's other lines can still go to a new file.
    pub fn save_book(&mut self, book: &Workbook) -> Result<(), SaveRefusal> {
        self.check_kind()?;
        match book.bytes() {
            Ok(bytes) => self.save(&bytes),
            Err(Garbled { levels_alone, .. }) if levels_alone.len() > MAX_BYTES => {
                Err(SaveRefusal::Io(io::Error::other(TOO_LARGE)))
            }
            Err(Garbled { levels_alone, is_sound_alone: true }) if self.is_new() => {
                self.save(&levels_alone)
            }
            Err(_) => Err(SaveRefusal::Garbled),
        }
    }

    pub fn save(&mut self, bytes: &[u8]) -> Result<(), SaveRefusal> {
        self.check_kind()?;
        let hash = xxh3_64(bytes);
        if self.is_new() && self.path.symlink_metadata().is_ok() {
            return Err(SaveRefusal::Exists);
        }
        if let Standing::Ours(known) = self.standing {
            match self.bytes_on_disk().map_err(SaveRefusal::Io)? {
                Some(old) if xxh3_64(&old) != known => return Err(SaveRefusal::Changed),
                Some(_) if known == hash => return Ok(()),
                Some(old) if is_guessed(&old) => return Err(SaveRefusal::GuessedEncoding),
                _ => {}
            }
        }
        if bytes.len() > MAX_BYTES {
            return Err(SaveRefusal::Io(io::Error::other(TOO_LARGE)));
        }
        let name = shown(&self.path);
        if is_named_as_sokoban(&name) && Pack::salvage(&name, bytes).0.form == Form::Sokoban {
            return Err(SaveRefusal::SokobanName);
        }
        write_atomically(&self.path, bytes).map_err(SaveRefusal::Io)?;
        self.standing = Standing::Ours(hash);
        Ok(())
    }
}

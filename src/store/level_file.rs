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
    format::{Form, Garbled, MAX_BYTES, Original, Pack, TOO_LARGE, is_guessed},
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
    Maze,
    Code,
    Unreadable,
}

#[derive(Debug)]
pub enum SaveRefusal {
    Contest,
    Maze,
    Code,
    Unreadable,
    GuessedEncoding,
    Garbled,
    Changed,
    Exists,
    Io(io::Error),
}

impl fmt::Display for SaveRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SaveRefusal::Contest => f.write_str("A contest file is never written over."),
            SaveRefusal::Maze => f.write_str("A plain maze is never written over."),
            SaveRefusal::Code => f.write_str("A file with a share code is never written over."),
            SaveRefusal::GuessedEncoding => {
                f.write_str("A file whose encoding was guessed is never written over.")
            }
            SaveRefusal::Garbled => f.write_str("These levels would not read back from that file."),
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
        let standing = match pack.form {
            _ if !errors.is_empty() => Standing::Unreadable,
            Form::Ours => {
                return (ours, Workbook::of_file(Original::new(bytes.to_vec(), pack)), None);
            }
            Form::Contest => Standing::Contest,
            Form::Maze => Standing::Maze,
            Form::Code => Standing::Code,
        };
        let heading = pack.heading();
        let drafts =
            pack.entries.into_iter().map(|entry| entry.draft).filter(|draft| draft.grid.area() > 0);
        let error = (!errors.is_empty()).then(|| LoadError::of_problems(&shown(path), &errors));
        (file(standing), Workbook::of_pack(heading, drafts.collect()), error)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Levels that cannot stand among their file's other lines can still go to a new file.
    pub fn save_book(&mut self, book: &Workbook) -> Result<(), SaveRefusal> {
        match book.bytes() {
            Ok(bytes) => self.save(&bytes),
            Err(Garbled { levels_alone, .. }) if levels_alone.len() > MAX_BYTES => {
                Err(SaveRefusal::Io(io::Error::other(TOO_LARGE)))
            }
            Err(Garbled { levels_alone, is_sound_alone: true })
                if self.standing == Standing::New =>
            {
                self.save(&levels_alone)
            }
            Err(_) => Err(SaveRefusal::Garbled),
        }
    }

    pub fn save(&mut self, bytes: &[u8]) -> Result<(), SaveRefusal> {
        let on_disk = || read_if_present(&self.path).map_err(SaveRefusal::Io);
        let hash = xxh3_64(bytes);
        match self.standing {
            Standing::Contest => return Err(SaveRefusal::Contest),
            Standing::Maze => return Err(SaveRefusal::Maze),
            Standing::Code => return Err(SaveRefusal::Code),
            Standing::Unreadable => return Err(SaveRefusal::Unreadable),
            Standing::New if self.path.symlink_metadata().is_ok() => {
                return Err(SaveRefusal::Exists);
            }
            Standing::New => {}
            Standing::Ours(known) => match on_disk()? {
                Some(old) if xxh3_64(&old) != known => return Err(SaveRefusal::Changed),
                Some(_) if known == hash => return Ok(()),
                Some(old) if is_guessed(&old) => return Err(SaveRefusal::GuessedEncoding),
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::format::share;

    #[test]
    fn a_file_that_saving_would_spoil_is_left_and_its_levels_go_to_a_new_one() {
        let code = share::encode(crate::format::level("OX").draft());
        let zeros = format!("note: {}\nOX\n\n;{}\nXO\n", "a".repeat(600), "\0".repeat(9000));
        for (bytes, expected) in [
            (&b"1 3\n..."[..], "Contest"),
            (b"S.E", "Maze"),
            (b"#####\n#O X#", "Maze"),
            (code.as_bytes(), "Code"),
            (b"; caf\xe9\nOX", "GuessedEncoding"),
            (zeros.as_bytes(), "Garbled"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let (old, new) = (folder.path().join("old"), folder.path().join("new"));
            fs::write(&old, bytes).unwrap();
            let (mut file, mut book, error) = LevelFile::open(&old);
            assert!(error.is_none());
            book.delete();
            assert_eq!(format!("{:?}", file.save_book(&book).unwrap_err()), expected);
            assert_eq!(fs::read(&old).unwrap(), bytes);
            LevelFile::new(&new).save_book(&book).unwrap();
            let saved = Pack::read(fs::read_to_string(&new).unwrap().as_bytes()).unwrap();
            assert_eq!((saved.form, &saved.entries[0].draft), (Form::Ours, book.draft()));
        }
    }
}

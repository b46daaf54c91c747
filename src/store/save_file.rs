//! The save on disk: its version, its lock, and what becomes of a damaged one.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{Change, Progress, read_if_present, unused_path, write_atomically};
use crate::source::shown;

const VERSION: u64 = 1;
const NAME: &str = "progress.json";
/// A second copy, renewed with each win.
const BACKUP: &str = "progress.backup.json";
const LOCK_TRIES: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

#[derive(Serialize, Deserialize)]
struct Envelope<P> {
    version: u64,
    progress: P,
}

#[derive(Debug, PartialEq)]
pub enum Contents {
    Good(Progress),
    Damaged,
    Newer,
}

impl Contents {
    pub fn bytes(progress: &Progress) -> io::Result<Vec<u8>> {
        serde_json::to_vec_pretty(&Envelope { version: VERSION, progress })
            .map_err(io::Error::other)
    }

    pub fn of(bytes: &[u8]) -> Contents {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match serde_json::from_slice(bytes) {
            Ok(Envelope { version: VERSION, progress }) => Contents::Good(progress),
            _ if serde_json::from_slice(bytes)
                .is_ok_and(|Versioned { version }| version > VERSION) =>
            {
                Contents::Newer
            }
            _ => Contents::Damaged,
        }
    }
}

/// What the player needs to hear about.
#[derive(Debug)]
pub enum Trouble {
    SetAside { to: PathBuf, recovered: bool },
    Newer,
    Io(io::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Trouble {
        Trouble::Io(error)
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trouble::SetAside { to, recovered } => {
                let outcome = if *recovered {
                    " An earlier copy of your progress took its place."
                } else {
                    ""
                };
                write!(f, "Your save was damaged, and is set aside as {}.{outcome}", shown(to))
            }
            Trouble::Newer => f.write_str(
                "Your save is from a newer cakewalk and stays untouched, so this one cannot save.",
            ),
            Trouble::Io(error) => {
                write!(f, "The game cannot save your progress: {error}. You can play on.")
            }
        }
    }
}

pub struct SaveFile {
    folder: PathBuf,
    /// What was last read or written: the starting point if the file goes bad or goes away.
    known: Option<Progress>,
    backed_up: bool,
}

impl SaveFile {
    pub fn new(folder: &Path) -> SaveFile {
        SaveFile { folder: folder.into(), known: None, backed_up: false }
    }

    pub fn load(&mut self, tell: &mut dyn FnMut(Trouble)) -> Progress {
        let loaded = match self.read(NAME) {
            Ok(None) => Ok(()),
            Ok(Some(Contents::Good(progress))) => return self.known.insert(progress).clone(),
            Ok(Some(Contents::Damaged)) => self.update(&[], tell),
            Ok(Some(Contents::Newer)) => Err(Trouble::Newer),
            Err(error) => Err(error.into()),
        };
        loaded.unwrap_or_else(tell);
        self.known.clone().unwrap_or_default()
    }

    /// Applies the changes to what is on disk now, which another window may have added to.
    pub fn update(
        &mut self,
        changes: &[Change],
        tell: &mut dyn FnMut(Trouble),
    ) -> Result<(), Trouble> {
        let _lock = self.lock()?;
        let path = self.folder.join(NAME);
        match self.read(NAME)? {
            None => {}
            Some(Contents::Good(progress)) => self.known = Some(progress),
            Some(Contents::Newer) => return Err(Trouble::Newer),
            Some(Contents::Damaged) => {
                let to = unused_path(&self.folder, "progress.damaged", "json");
                fs::rename(&path, &to)?;
                if let (None, Ok(Some(Contents::Good(backup)))) = (&self.known, self.read(BACKUP)) {
                    self.known = Some(backup);
                }
                tell(Trouble::SetAside { to, recovered: self.known.is_some() });
            }
        }
        let progress = self.known.get_or_insert_default();
        changes.iter().for_each(|change| progress.apply(change.clone()));
        let bytes = Contents::bytes(progress)?;
        write_atomically(&path, &bytes)?;
        if changes.iter().any(|change| matches!(change, Change::Win(..))) || !self.backed_up {
            self.remove_leftovers();
            self.backed_up = write_atomically(&self.folder.join(BACKUP), &bytes).is_ok();
        }
        Ok(())
    }

    fn read(&self, name: &str) -> io::Result<Option<Contents>> {
        Ok(read_if_present(&self.folder.join(name))?.as_deref().map(Contents::of))
    }

    /// The lock is on a file of its own, because each write replaces the save.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file =
            File::options().create(true).append(true).open(self.folder.join("progress.lock"))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                // On a file system without locks, saving unlocked beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(io::Error::other("another window holds the save"))
    }

    /// A process that is killed while writing leaves its temporary file behind.
    fn remove_leftovers(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if [NAME, BACKUP]
                .iter()
                .any(|ours| name.to_string_lossy().starts_with(&format!(".{ours}.")))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

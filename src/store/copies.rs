//! The save on disk: small files, each kept twice, and what happens when a copy goes bad.
//!
//! Reading joins the copies, and writing brings them up to date. So a copy that was missing,
//! damaged or out of reach for a while needs no treatment of its own: the next write mends it.
//! A window that cannot get the lock, or write either copy, writes a third, which waits for such a write.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use self::Contents::{Damaged, Good, Missing, Unreadable};
use super::{
    LevelKey, Trouble,
    files::{self, TEMPORARY, Writing, read_if_present, replace, unused_path},
};
use crate::source::shown;

const SAVE: &str = "progress";
const BACKUP: &str = "progress.backup";
/// The waiting copy is read first, because it is removed only once the others have its contents.
const FOLDERS: [&str; 3] = ["progress.waiting", SAVE, BACKUP];
const DAMAGED: &str = "progress.damaged";
const LOCK: &str = "progress.lock";
const LOCK_TRIES: u32 = 50;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// What one file of the save holds.
pub trait Stored: Clone + Default + PartialEq {
    /// Gives nothing if the file is damaged.
    fn parse(bytes: &[u8]) -> Option<Self>;

    fn bytes(&self) -> Vec<u8>;

    /// The bytes to append to a file that holds `earlier`, where that beats writing it anew.
    fn addition(&self, _earlier: &Self) -> Option<Vec<u8>> {
        None
    }

    /// The count of its changes, which tells the newer copy.
    fn revision(&mut self) -> &mut u64;

    /// Takes from a copy that is no newer whatever must never be lost.
    fn absorb(&mut self, older: &Self);
}

enum Contents<T> {
    Good(T),
    Damaged,
    Missing,
    Unreadable(io::Error),
}

/// One copy of a file, as it was found.
struct Found<T> {
    path: PathBuf,
    bytes: Vec<u8>,
    contents: Contents<T>,
}

/// The size and time of each copy, which show a change without reading it.
pub type Stamp = [Option<(u64, SystemTime)>; 3];

pub enum Lock {
    /// No other window writes until this is dropped.
    Ours {
        _file: File,
    },
    Theirs,
    /// The file cannot be opened, as when another user has made it.
    Refused(io::Error),
}

impl Lock {
    pub fn is_ours(&self) -> bool {
        matches!(self, Lock::Ours { .. })
    }
}

#[derive(Clone)]
pub struct Copies {
    pub data: PathBuf,
}

impl Copies {
    /// Also says whether a write would mend a copy, or would have trouble to report.
    pub fn read<T: Stored>(&self, name: &str) -> (T, bool) {
        let found = self.find::<T>(name);
        let needs_mending = match found.each_ref().map(|copy| &copy.contents) {
            [Missing, Missing, Missing] => false,
            [Missing, Good(save), Good(backup)] => save != backup,
            _ => true,
        };
        (joined(&found), needs_mending)
    }

    pub fn stamp(&self, name: &str) -> Stamp {
        let stamp = |file: fs::Metadata| Some((file.len(), file.modified().ok()?));
        self.paths(name).map(|path| stamp(fs::metadata(path).ok()?))
    }

    /// Changes what is on disk now, which another window may have added to, and returns the result.
    /// It fails only if no copy could be written.
    pub fn update<T: Stored>(
        &self,
        name: &str,
        lock: &Lock,
        how: Writing,
        change: impl FnOnce(&mut T),
        tell: &mut dyn FnMut(Trouble),
    ) -> Result<T, Trouble> {
        let found = self.find::<T>(name);
        let before = joined(&found);
        let mut value = before.clone();
        change(&mut value);
        if value != before {
            *value.revision() = value.revision().saturating_add(1);
        } else if !lock.is_ours() || found.iter().all(|copy| matches!(copy.contents, Missing)) {
            return Ok(value);
        }
        let recovered = found.iter().any(|copy| matches!(copy.contents, Good(_)));
        let outcome = if recovered { " Its other copy took its place." } else { "" };
        let [waiting, save, backup] = found;
        if !lock.is_ours() {
            replace(&waiting.path, &value.bytes(), how).map_err(|error| self.failure(error))?;
            if let Lock::Refused(error) = lock {
                tell(self.one_copy(LOCK, error));
            }
            return Ok(value);
        }
        let was_missing = matches!((&save.contents, &backup.contents), (Missing, Good(_)));
        let mut set_aside = |copy: &Found<T>| {
            if matches!(copy.contents, Damaged) {
                let to = unused_path(&self.data.join(DAMAGED), name, "json");
                replace(&to, &copy.bytes, Writing::Usual)?;
                tell(Trouble::SetAside(shown(&to), outcome));
            }
            Ok(())
        };
        let may_remove = set_aside(&waiting).is_ok();
        match [save, backup].map(|copy| set_aside(&copy).and_then(|()| copy.write(&value, how))) {
            [Err(error), Err(_)] if may_remove && waiting.write(&value, how).is_ok() => {
                tell(self.one_copy(SAVE, &error));
                return Ok(value);
            }
            [Err(error), Err(_)] => return Err(self.failure(error)),
            [Err(error), Ok(())] => tell(self.one_copy(SAVE, &error)),
            [Ok(()), Err(error)] => tell(self.one_copy(BACKUP, &error)),
            [Ok(()), Ok(())] if was_missing => tell(Trouble::Missing),
            [Ok(()), Ok(())] => {}
        }
        // The window that wrote the waiting copy may have written it again meanwhile.
        if may_remove && read_if_present(&waiting.path).is_ok_and(|now| now == Some(waiting.bytes))
        {
            let _ = fs::remove_file(waiting.path);
        }
        Ok(value)
    }

    /// The levels that have a file in the backup.
    pub fn backed_up(&self) -> Vec<LevelKey> {
        let key = |name: String| name.strip_suffix(".json")?.to_owned().try_into().ok();
        names_in(&self.data.join(BACKUP)).filter_map(key).collect()
    }

    /// Waits until unsynced writes are on the disk, where the system can say.
    pub fn sync(&self) {
        #[cfg(target_os = "linux")]
        for folder in FOLDERS.iter().filter_map(|folder| File::open(self.data.join(folder)).ok()) {
            let _ = rustix::fs::syncfs(folder);
        }
        #[cfg(all(unix, not(target_os = "linux")))]
        rustix::fs::sync();
    }

    /// It gives up after half a second.
    pub fn lock(&self) -> Lock {
        let path = self.data.join(LOCK);
        for _ in 0..LOCK_TRIES {
            match fs::create_dir_all(&self.data).and_then(|()| files::try_lock(&path)) {
                Ok(Some(_file)) => return Lock::Ours { _file },
                Ok(None) => thread::sleep(LOCK_PAUSE),
                Err(error) => return Lock::Refused(error),
            }
        }
        Lock::Theirs
    }

    /// A process that is killed while writing leaves its temporary file behind. The lock must be held.
    pub fn remove_leftovers(&self) {
        for folder in [SAVE, BACKUP].map(|folder| self.data.join(folder)) {
            for name in names_in(&folder).filter(|name| name.starts_with(TEMPORARY)) {
                let _ = fs::remove_file(folder.join(name));
            }
        }
    }

    fn failure(&self, error: io::Error) -> Trouble {
        Trouble::Io(shown(&self.data), error)
    }

    fn one_copy(&self, unwritable: &str, error: &io::Error) -> Trouble {
        Trouble::OneCopy(shown(&self.data.join(unwritable)), error.to_string())
    }

    fn paths(&self, name: &str) -> [PathBuf; 3] {
        FOLDERS.map(|folder| self.data.join(folder).join(format!("{name}.json")))
    }

    fn find<T: Stored>(&self, name: &str) -> [Found<T>; 3] {
        self.paths(name).map(|path| {
            let (contents, bytes) = match read_if_present(&path) {
                Ok(Some(bytes)) => (T::parse(&bytes).map_or(Damaged, Good), bytes),
                Ok(None) => (Missing, Vec::new()),
                Err(error) => (Unreadable(error), Vec::new()),
            };
            Found { path, bytes, contents }
        })
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.flat_map(|entry| entry.file_name().into_string())
}

/// The newest good copy, with what must be kept of the others.
fn joined<T: Stored>(found: &[Found<T>]) -> T {
    let good = found.iter().filter_map(|copy| match &copy.contents {
        Good(value) => Some(value.clone()),
        _ => None,
    });
    let join = |mut newer: T, mut older: T| {
        if newer.revision() < older.revision() {
            std::mem::swap(&mut newer, &mut older);
        }
        newer.absorb(&older);
        newer
    };
    good.reduce(join).unwrap_or_default()
}

impl<T: Stored> Found<T> {
    fn write(&self, value: &T, how: Writing) -> io::Result<()> {
        let addition = match &self.contents {
            Unreadable(error) => return Err(io::Error::other(error.to_string())),
            Good(earlier) if earlier == value => return Ok(()),
            Good(earlier) if self.bytes.ends_with(b"\n") => value.addition(earlier),
            Missing => return replace(&self.path, &value.bytes(), how),
            _ => None,
        };
        // A file that is already there may be the only copy, so its write is always synced.
        let Some(addition) = addition else {
            return replace(&self.path, &value.bytes(), Writing::Usual);
        };
        let mut file = File::options().append(true).open(&self.path)?;
        file.write_all(&addition)?;
        files::sync(&file)
    }
}

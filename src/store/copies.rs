//! The save on disk: small files, each kept twice, and what happens when a copy goes bad.
//!
//! Reading joins the two copies, and writing brings both up to date. So a copy that was missing,
//! damaged or out of reach for a while needs no treatment of its own: the next write mends it.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{Trouble, make_parent, read_if_present, unused_path, write_atomically};

/// The save, and then its backup.
const FOLDERS: [&str; 2] = ["progress", "progress.backup"];
const DAMAGED: &str = "progress.damaged";
const LOCK_TRIES: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// What one file of the save holds.
pub trait Stored: Clone + Default + PartialEq {
    fn parse(bytes: &[u8]) -> Contents<Self>;

    fn bytes(&self) -> Vec<u8>;

    /// The bytes to append to a file that holds `earlier`, where that beats writing it anew.
    fn addition(&self, _earlier: &Self) -> Option<Vec<u8>> {
        None
    }

    /// Counts its changes, which tells the newer copy.
    fn revision(&mut self) -> &mut u64;

    /// Takes from the older copy whatever must never be lost.
    fn absorb(&mut self, older: &Self);
}

#[derive(Debug)]
pub enum Contents<T> {
    Good(T),
    Damaged,
    Newer,
    Missing,
    Unreadable(io::Error),
}

/// One of the two copies of a file, as it was found.
struct Found<T> {
    path: PathBuf,
    bytes: Vec<u8>,
    contents: Contents<T>,
}

pub struct Reading<T> {
    pub value: T,
    /// Whether a write would mend a copy, or has trouble to tell of.
    pub needs_care: bool,
    pub is_save_missing: bool,
}

/// Whether each write waits for the disk.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    EachFile,
    /// The caller has the data elsewhere too, and calls [`Copies::sync`] at the end.
    Later,
}

#[derive(Clone)]
pub struct Copies {
    data: PathBuf,
}

impl Copies {
    pub fn new(data: &Path) -> Copies {
        Copies { data: data.into() }
    }

    pub fn read<T: Stored>(&self, name: &str) -> Reading<T> {
        let found = self.find::<T>(name);
        let (needs_care, is_save_missing) = match (&found[0].contents, &found[1].contents) {
            (Contents::Missing, Contents::Missing) => (false, false),
            (Contents::Good(save), Contents::Good(backup)) => (save != backup, false),
            (save, _) => (true, matches!(save, Contents::Missing)),
        };
        Reading { value: joined(&found), needs_care, is_save_missing }
    }

    pub fn is_newer<T: Stored>(&self, name: &str) -> bool {
        self.find::<T>(name).iter().any(|copy| matches!(copy.contents, Contents::Newer))
    }

    /// Changes what is on disk now, which another window may have added to. The lock must be held.
    /// It fails only if neither copy could be written.
    pub fn update<T: Stored>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T),
        durability: Durability,
        tell: &mut dyn FnMut(Trouble),
    ) -> Result<(), Trouble> {
        let found = self.find::<T>(name);
        let before = joined(&found);
        let mut value = before.clone();
        change(&mut value);
        if value != before {
            *value.revision() = value.revision().saturating_add(1);
        } else if found.iter().all(|copy| matches!(copy.contents, Contents::Missing)) {
            return Ok(());
        }
        let recovered = found.iter().any(|copy| matches!(copy.contents, Contents::Good(_)));
        if recovered && matches!(found[0].contents, Contents::Missing) {
            tell(Trouble::Missing);
        }
        let results = found.map(|copy| {
            if matches!(copy.contents, Contents::Damaged) {
                let to = unused_path(&self.data.join(DAMAGED), name, "json");
                write_atomically(&to, &copy.bytes)?;
                tell(Trouble::SetAside { to, recovered });
            }
            copy.write(&value, durability)
        });
        match results {
            [Err(error), Err(_)] => return Err(error.into()),
            [Err(error), Ok(())] => tell(Trouble::OneCopy(self.data.join(FOLDERS[0]), error)),
            [Ok(()), Err(error)] => tell(Trouble::OneCopy(self.data.join(FOLDERS[1]), error)),
            [Ok(()), Ok(())] => {}
        }
        Ok(())
    }

    /// The names of the backup's files.
    pub fn backed_up(&self) -> Vec<String> {
        let entries = fs::read_dir(self.data.join(FOLDERS[1])).into_iter().flatten().flatten();
        let name = |entry: fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned())
        };
        entries.filter_map(name).collect()
    }

    /// Waits until what was written is on the disk, where the system can say.
    pub fn sync(&self) {
        #[cfg(target_os = "linux")]
        for folder in FOLDERS.iter().filter_map(|folder| File::open(self.data.join(folder)).ok()) {
            let _ = rustix::fs::syncfs(folder);
        }
        #[cfg(all(unix, not(target_os = "linux")))]
        rustix::fs::sync();
    }

    /// Keeps other windows from writing until the file is dropped.
    pub fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.data)?;
        let file = open_lock(&self.data.join("progress.lock"))?;
        for _ in 0..LOCK_TRIES {
            if is_locked_now(file.try_lock())? {
                return Ok(file);
            }
            thread::sleep(LOCK_PAUSE);
        }
        Err(io::Error::other("another window holds the save"))
    }

    /// A process that is killed while writing leaves its temporary file behind. The lock must be held.
    pub fn remove_leftovers(&self) {
        for folder in FOLDERS {
            for entry in fs::read_dir(self.data.join(folder)).into_iter().flatten().flatten() {
                let name = entry.file_name();
                if name
                    .to_str()
                    .is_some_and(|name| name.starts_with('.') && name.contains(".json."))
                {
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    fn find<T: Stored>(&self, name: &str) -> [Found<T>; 2] {
        FOLDERS.map(|folder| {
            let path = self.data.join(folder).join(format!("{name}.json"));
            let (contents, bytes) = match read_if_present(&path) {
                Ok(Some(bytes)) => (T::parse(&bytes), bytes),
                Ok(None) => (Contents::Missing, Vec::new()),
                Err(error) => (Contents::Unreadable(error), Vec::new()),
            };
            Found { path, bytes, contents }
        })
    }
}

fn joined<T: Stored>(found: &[Found<T>; 2]) -> T {
    match (&found[0].contents, &found[1].contents) {
        (Contents::Good(save), Contents::Good(backup)) => {
            let (mut newer, mut older) = (save.clone(), backup.clone());
            if newer.revision() < older.revision() {
                std::mem::swap(&mut newer, &mut older);
            }
            newer.absorb(&older);
            newer
        }
        (Contents::Good(only), _) | (_, Contents::Good(only)) => only.clone(),
        _ => T::default(),
    }
}

impl<T: Stored> Found<T> {
    fn write(self, value: &T, durability: Durability) -> io::Result<()> {
        let addition = match self.contents {
            Contents::Unreadable(error) => return Err(error),
            Contents::Good(earlier) if earlier == *value => return Ok(()),
            Contents::Good(earlier) if self.bytes.ends_with(b"\n") => value.addition(&earlier),
            Contents::Missing if durability == Durability::Later && !self.path.is_symlink() => {
                let temporary = self.path.with_file_name(".import.json.new");
                make_parent(&self.path)?;
                fs::write(&temporary, value.bytes())?;
                return fs::rename(temporary, self.path);
            }
            _ => None,
        };
        let Some(addition) = addition else { return write_atomically(&self.path, &value.bytes()) };
        let mut file = File::options().append(true).open(&self.path)?;
        file.write_all(&addition)?;
        file.sync_data()
    }
}

/// Windows locks no file that is open only for appending.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Whether to go ahead after a try at a lock. On a file system that has no locks, writing unlocked
/// beats not writing; any other failure is one.
pub fn is_locked_now(tried: Result<(), TryLockError>) -> io::Result<bool> {
    match tried {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => Ok(true),
        #[cfg(unix)]
        Err(TryLockError::Error(error))
            if rustix::io::Errno::from_io_error(&error) == Some(rustix::io::Errno::NOLCK) =>
        {
            Ok(true)
        }
        Err(TryLockError::Error(error)) => Err(error),
    }
}

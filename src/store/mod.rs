//! What the game keeps on disk: progress, settings, edited level files and their drafts.

mod change;
mod copies;
mod drafts;
mod index;
mod journal;
mod level_file;
mod record;
mod saver;
pub mod settings;
#[cfg(test)]
mod tests;
mod trouble;
mod version_1;

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use atomic_write_file::AtomicWriteFile;
pub use change::{Change, SharedJournal};
pub use drafts::{Drafter, Rescued};
use etcetera::BaseStrategy;
pub use index::{Bookmark, Whence};
pub use level_file::{LevelFile, SaveRefusal};
pub use record::{Best, LevelKey, Record};
pub use saver::Saver;
use trouble::Trouble;

const DANGLING: &str = "it is a link to a place that is not there";

/// Where things are kept.
#[derive(Clone, Debug)]
pub struct Dirs {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Dirs {
    /// The platform's directories, unless `CAKEWALK_HOME` names one for everything.
    pub fn find() -> Dirs {
        match (
            env::var_os("CAKEWALK_HOME").filter(|home| !home.is_empty()),
            etcetera::base_strategy::choose_native_strategy(),
        ) {
            (Some(home), _) => Dirs::within(home.as_ref()),
            (None, Ok(base)) => {
                // The native configuration folder on macOS is for property lists only.
                let config =
                    if cfg!(target_os = "macos") { base.data_dir() } else { base.config_dir() };
                Dirs { data: base.data_dir().join("cakewalk"), config: config.join("cakewalk") }
            }
            (None, Err(_)) => Dirs::within(".cakewalk".as_ref()),
        }
    }

    pub fn within(home: &Path) -> Dirs {
        Dirs { data: home.into(), config: home.into() }
    }

    /// The player's own level folder.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}

/// Whatever happens meanwhile, the file is afterwards whole: either old or new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The rename would replace a symbolic link, and would pass over a read-only flag.
    let path = match fs::canonicalize(path) {
        Ok(target) => target,
        Err(_) if path.is_symlink() => return Err(io::Error::other(DANGLING)),
        Err(_) => std::path::absolute(path)?,
    };
    if fs::metadata(&path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    make_parent(&path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

fn make_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if folder.is_symlink() && !folder.exists() => Err(io::Error::other(DANGLING)),
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

/// A panic on another thread ends the game, which must still be able to save on its way out.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The file's bytes, if there is such a file.
fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => fs::read(path).map(Some),
        Ok(_) => Err(io::Error::other("it is not an ordinary file")),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// `stem.extension` in `folder`, or `stem-2.extension` and so on if that is taken.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// Every record that the bytes hold, as a file of either version. Each must read back as it is written.
#[cfg(any(test, fuzzing))]
pub fn records_in(bytes: &[u8]) -> Vec<Record> {
    use copies::{Contents, Stored};
    if let Contents::Good(index) = index::Index::parse(bytes) {
        assert!(
            matches!(index::Index::parse(&index.bytes()), Contents::Good(again) if again == index)
        );
    }
    let mut records = Vec::new();
    if let Contents::Good(record) = Record::parse(bytes) {
        records.push(record);
    }
    let old = version_1::OldSave::parse(bytes).unwrap_or_default();
    for key in old.keys() {
        old.add_to_record(key, records.push_mut(Record::default()));
    }
    for record in &records {
        assert!(
            matches!(Record::parse(&record.bytes()), Contents::Good(again) if again == *record)
        );
    }
    records
}

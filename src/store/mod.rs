//! What the game keeps on disk: progress, settings, edited level files and their drafts.

mod drafts;
mod level_file;
mod progress;
mod save_file;
mod saver;
pub mod settings;
#[cfg(test)]
mod tests;

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
pub use drafts::Rescued;
use etcetera::BaseStrategy;
pub use level_file::LevelFile;
pub use progress::{Best, Bookmark, Change, LevelKey, Progress, Whence};
#[cfg(any(test, fuzzing))]
pub use save_file::Contents;
pub use saver::Saver;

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

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}

/// Whatever happens meanwhile, the file is afterwards whole: either old or new.
fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The rename would replace a symbolic link, and would pass over a read-only flag.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if fs::metadata(&path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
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

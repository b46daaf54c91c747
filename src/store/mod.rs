//! What the game keeps on disk: progress, settings, edited level files and their drafts.

mod attempt;
mod background;
mod change;
mod copies;
mod drafts;
mod files;
mod index;
mod journal;
mod key;
mod level_file;
mod news;
mod record;
mod saver;
pub mod settings;
#[cfg(test)]
mod tests;
mod trouble;
mod version_1;
mod wins;

use std::{
    env,
    path::{Path, PathBuf},
};

pub use attempt::SharedAttempt;
pub use change::Change;
pub use copies::Stamp;
pub use drafts::{Drafter, Rescued};
use etcetera::BaseStrategy;
pub use files::{NOT_A_FILE, unused_path, write_atomically};
pub use index::{Bookmark, Index, PlaceInFile, SavedOrigin};
pub use key::LevelKey;
pub use level_file::{FileLoss, LevelFile, SaveRefusal, Sighting};
pub use news::News;
pub use record::Record;
pub use saver::Saver;
use trouble::Trouble;
pub use wins::{Win, Wins};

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

    /// The file there that a bare name means, unless the working folder has one of that name.
    pub fn own_level(&self, name: &Path) -> Option<PathBuf> {
        let (is_bare, path) = (name.components().count() == 1, self.levels().join(name));
        let paths = [path.clone(), path.with_added_extension("txt")];
        paths.into_iter().find(|path| is_bare && !name.exists() && path.is_file())
    }

    fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}

/// Every record that the bytes hold, as a file of any version. Each must read back as it is written.
#[cfg(any(test, fuzzing))]
pub fn records_in(bytes: &[u8]) -> Vec<Record> {
    use copies::Stored;
    if let Some(index) = index::Index::parse(bytes) {
        assert_eq!(index::Index::parse(&index.bytes()), Some(index));
    }
    let old = version_1::OldSave::parse(bytes).unwrap_or_default();
    let records = old.levels.into_values().chain(Record::parse(bytes));
    records.inspect(|it| assert_eq!(Record::parse(&it.bytes()).as_ref(), Some(it))).collect()
}

//! Imports a version 1 save, which is one file, and leaves that file as it is.
//!
//! The import replaces nothing, and the index notes it only at the end. So a run that is killed
//! half-way can simply start again.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;

use super::{Bookmark, LevelKey, Record, Trouble, files::read_if_present, index::Index};

const NAME: &str = "progress.json";
const BACKUP: &str = "progress.backup.json";

#[derive(Default, Deserialize)]
pub struct OldSave {
    pub levels: BTreeMap<LevelKey, Record>,
    bookmark: Option<Bookmark>,
    /// The file is there but could not be read, so the next start tries again.
    #[serde(skip)]
    is_stand_in: bool,
}

impl OldSave {
    pub fn find(data: &Path, tell: &mut dyn FnMut(Trouble)) -> Option<OldSave> {
        let backup = || read_if_present(&data.join(BACKUP)).ok().flatten();
        let (problem, is_stand_in) = match read_if_present(&data.join(NAME)) {
            Ok(Some(bytes)) if let Some(save) = OldSave::parse(&bytes) => return Some(save),
            Ok(Some(_)) => ("is damaged", false),
            Ok(None) => backup().and(Some(("is missing", false)))?,
            Err(_) => ("cannot be read", true),
        };
        let backup = backup().and_then(|bytes| OldSave::parse(&bytes));
        tell(
            backup
                .as_ref()
                .map_or(Trouble::OldSaveLost(problem), |_| Trouble::OldSaveRecovered(problem)),
        );
        Some(OldSave { is_stand_in, ..backup.unwrap_or_default() })
    }

    pub fn parse(bytes: &[u8]) -> Option<OldSave> {
        #[derive(Deserialize)]
        struct Envelope {
            version: u64,
            progress: OldSave,
        }
        let Envelope { version, progress } = serde_json::from_slice(bytes).ok()?;
        (version == 1).then_some(progress)
    }

    pub fn add_to_record(&self, key: LevelKey, record: &mut Record) {
        let Some(old) = self.levels.get(&key) else { return };
        record.wins.add(&old.wins);
        if record.revision == 0 {
            record.attempt = old.attempt.clone();
        }
    }

    pub fn add_to_index(&self, index: &mut Index) {
        index.bookmark = index.bookmark.take().or_else(|| self.bookmark.clone());
        index.list_old_bookmark();
        index.imported = (!self.is_stand_in).then(|| NAME.into());
    }
}

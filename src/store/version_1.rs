//! Takes in a version 1 save, which is one file, and leaves that file as it is.
//!
//! Taking it in twice changes nothing, and the index notes it only at the end. So a run that is
//! killed half-way starts again, and what an older cakewalk adds later is taken in too.

use std::{collections::BTreeMap, fs, path::Path, time::UNIX_EPOCH};

use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Best, Bookmark, LevelKey, Record, Trouble, index::Index, journal::StoredJournal,
    read_if_present,
};
use crate::play::Journal;

const NAME: &str = "progress.json";
const BACKUP: &str = "progress.backup.json";

#[derive(Default)]
pub struct OldSave {
    levels: BTreeMap<LevelKey, Record>,
    bookmark: Option<Bookmark>,
    stamp: String,
}

impl OldSave {
    /// The old save, if there is one that `index` does not have yet.
    pub fn find(data: &Path, index: &Index, tell: &mut dyn FnMut(Trouble)) -> Option<OldSave> {
        let stamp = stamp(&data.join(NAME));
        let is_first = index.imported.is_none();
        if index.imported.as_deref() == Some(stamp.as_deref().unwrap_or_default()) {
            return None;
        }
        let read = |name| {
            read_if_present(&data.join(name)).ok().flatten().map(|bytes| OldSave::parse(&bytes))
        };
        let (problem, is_settled) = match read(NAME) {
            Some(Some(save)) => return Some(OldSave { stamp: stamp.unwrap_or_default(), ..save }),
            Some(None) => ("is damaged", true),
            None if stamp.is_some() => ("cannot be read", false),
            None => ("is missing", true),
        };
        // The backup is older than whatever has been taken in before.
        let backup = if is_first { read(BACKUP) } else { return None };
        if stamp.is_none() && backup.is_none() {
            return None;
        }
        let backup = backup.flatten();
        tell(Trouble::OldSave { problem, recovered: backup.is_some() });
        let stamp = stamp.filter(|_| is_settled).unwrap_or_default();
        Some(OldSave { stamp, ..backup.unwrap_or_default() })
    }

    pub fn parse(bytes: &[u8]) -> Option<OldSave> {
        #[derive(Deserialize)]
        struct Envelope {
            version: u64,
            progress: Progress,
        }
        #[derive(Deserialize)]
        struct Progress {
            levels: BTreeMap<String, OldRecord>,
            bookmark: Option<Bookmark>,
        }
        #[derive(Deserialize)]
        struct OldRecord {
            best: Option<Best>,
            attempt: Option<StoredJournal>,
        }
        let Envelope { version: 1, progress } = serde_json::from_slice(bytes).ok()? else {
            return None;
        };
        let mut levels = BTreeMap::new();
        for (key, OldRecord { best, attempt }) in progress.levels {
            let Ok(key) = LevelKey::try_from(key) else { continue };
            let record: &mut Record = levels.entry(key).or_default();
            record.best = best;
            if let Some(attempt) = attempt {
                record.imported = Some(xxh3_64(&serde_json::to_vec(&attempt).ok()?));
                record.attempt = Some(attempt.after(Journal::default())?);
            }
        }
        Some(OldSave { levels, bookmark: progress.bookmark, stamp: String::new() })
    }

    pub fn keys(&self) -> impl Iterator<Item = LevelKey> {
        self.levels.keys().copied()
    }

    pub fn add_to_record(&self, key: LevelKey, record: &mut Record) {
        let Some(old) = self.levels.get(&key) else { return };
        if let Some(best) = &old.best {
            record.add_win(best);
        }
        if record.imported != old.imported {
            (record.attempt, record.imported) = (old.attempt.clone(), old.imported);
        }
    }

    pub fn add_to_index(&self, index: &mut Index) {
        if index.imported.as_ref() != Some(&self.stamp) {
            index.bookmark = self.bookmark.clone().or(index.bookmark.take());
            index.imported = Some(self.stamp.clone());
        }
    }
}

fn stamp(path: &Path) -> Option<String> {
    let file = fs::metadata(path).ok()?;
    let changed = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(format!("{} {}", file.len(), changed.unwrap_or_default().as_nanos()))
}

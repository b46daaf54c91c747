//! Reads progress as it is stored now, and writes changes on a thread of its own.

use std::{
    collections::BTreeSet,
    mem,
    path::Path,
    sync::{Arc, Mutex, mpsc::Sender},
    time::Duration,
};

use super::{
    Change, LevelKey, News, Record, SharedAttempt, Trouble, Wins,
    attempt::OpenAttempt,
    background::Background,
    copies::{Copies, Lock, Stamp},
    files::Writing,
    index::{Index, VERSION},
    trouble::Herald,
    version_1::OldSave,
};
use crate::lock::locked;

const INDEX: &str = "index";

/// Changes that come this close together share a write.
const GATHER: Duration = Duration::from_millis(200);
const MOST_TO_MEND: usize = 200;
/// More new files than this wait for the disk together, and not one by one.
const MOST_TO_SYNC: usize = 10;

/// The changes that are not on disk yet, oldest first. Whatever is read has them applied.
type Unsaved = Arc<Mutex<Vec<Arc<Change>>>>;

/// Clones share one writing thread.
#[derive(Clone)]
pub struct Saver {
    /// Whether the save, as it was opened, had last been played with an older release.
    pub is_from_older_release: bool,
    copies: Copies,
    unsaved: Unsaved,
    herald: Arc<Mutex<Herald>>,
    background: Background,
}

impl Saver {
    /// Trouble is sent to `news`.
    pub fn open(data: &Path, news: Sender<News>) -> Saver {
        let herald = Arc::new(Mutex::new(Herald::new(news)));
        let mut tell = |trouble| locked(&herald).tell(trouble);
        let (copies, unsaved) = (Copies { data: data.into() }, Unsaved::default());
        let (mut index, needs_mending) = copies.read::<Index>(INDEX);
        let has_imported = index.imported.as_ref().is_some_and(|text| !text.is_empty());
        let old = if has_imported { None } else { OldSave::find(data, &mut tell) };
        old.iter().for_each(|old| old.add_to_index(&mut index));
        let is_from_older_release = index.version < VERSION && index.bookmark.is_some();
        let mut writer = Writer {
            copies: copies.clone(),
            unsaved: unsaved.clone(),
            herald: herald.clone(),
            has_tidied: false,
        };
        let background = Background::spawn(GATHER, move || writer.write_unsaved());
        let saver = Saver { is_from_older_release, copies, unsaved, herald, background };
        old.into_iter().for_each(|old| saver.record(Change::Import(old)));
        if needs_mending {
            saver.record(Change::Mend(saver.copies.backed_up()));
        }
        saver
    }

    pub fn level(&self, key: LevelKey) -> Record {
        // These are taken before the disk is read, so a change written meanwhile is in one of them.
        let unsaved = locked(&self.unsaved).clone();
        let (mut record, needs_mending) = self.copies.read::<Record>(&key.to_string());
        unsaved.iter().for_each(|change| change.apply_to_record(key, &mut record));
        // While the disk fails, mending must not pile up for every level that is listed.
        if needs_mending && unsaved.len() < MOST_TO_MEND {
            self.record(Change::Mend(vec![key]));
        }
        record
    }

    /// Reads a level's record in order to play on from it.
    pub fn open_level(&self, key: LevelKey) -> (Wins, SharedAttempt) {
        let stamp = Some(self.copies.stamp(&key.to_string()));
        let Record { wins, attempt, .. } = self.level(key);
        (wins, Arc::new(OpenAttempt { journal: attempt.clone(), seen: attempt, stamp }.into()))
    }

    /// Whether something else has written the level's record since the last call. The answer is
    /// no while `attempt` has unwritten moves, since writing those joins the two attempts.
    pub fn has_changed(&self, key: LevelKey, attempt: &SharedAttempt) -> bool {
        let (stamp, mut attempt) = (self.copies.stamp(&key.to_string()), locked(attempt));
        attempt.stamp != Some(stamp)
            && attempt.journal == attempt.seen
            && attempt.stamp.replace(stamp) != Some(stamp)
    }

    /// It changes as any window begins or wins a level.
    pub fn stamp(&self) -> Stamp {
        self.copies.stamp(INDEX)
    }

    pub fn index(&self) -> Index {
        let unsaved = locked(&self.unsaved).clone();
        let (mut index, _) = self.copies.read::<Index>(INDEX);
        unsaved.iter().for_each(|change| change.apply_to_index(&mut index));
        index
    }

    pub fn record(&self, change: Change) {
        let mut unsaved = locked(&self.unsaved);
        unsaved.retain(|earlier| !change.outdates(earlier));
        unsaved.push(Arc::new(change));
        self.background.write_soon();
    }

    pub fn flush(&self) {
        self.background.flush();
    }

    /// Why there are moves or wins that could not be written, if there are any.
    pub fn why_unsaved(&self) -> Option<String> {
        let has_progress = locked(&self.unsaved).iter().any(|change| change.is_progress());
        locked(&self.herald).failure().filter(|_| has_progress)
    }
}

struct Writer {
    copies: Copies,
    unsaved: Unsaved,
    herald: Arc<Mutex<Herald>>,
    has_tidied: bool,
}

impl Writer {
    /// Says whether it succeeded.
    fn write_unsaved(&mut self) -> bool {
        let changes = locked(&self.unsaved).clone();
        let outcome = if changes.is_empty() { Ok(()) } else { self.write(&changes) };
        let is_done = outcome.is_ok();
        locked(&self.herald).tell_of_write(outcome);
        let is_written = |change: &_| is_done && changes.iter().any(|it| Arc::ptr_eq(it, change));
        locked(&self.unsaved).retain(|change| !is_written(change));
        is_done
    }

    fn write(&mut self, changes: &[Arc<Change>]) -> Result<(), Trouble> {
        let lock = self.copies.lock();
        if self.copies.read::<Index>(INDEX).0.version > VERSION {
            return Err(Trouble::Newer);
        }
        let keys: BTreeSet<_> = changes.iter().flat_map(|change| change.levels()).collect();
        let how = if keys.len() > MOST_TO_SYNC { Writing::Unsynced } else { Writing::Usual };
        keys.into_iter().try_for_each(|key| self.write_level(key, changes, &lock, how))?;
        if how == Writing::Unsynced {
            self.copies.sync();
        }
        let apply = |index: &mut Index| {
            index.version = VERSION;
            changes.iter().for_each(|change| change.apply_to_index(index));
        };
        let mut tell = |trouble| locked(&self.herald).tell(trouble);
        self.copies.update(INDEX, &lock, Writing::Usual, apply, &mut tell)?;
        if lock.is_ours() && !mem::replace(&mut self.has_tidied, true) {
            self.copies.remove_leftovers();
        }
        Ok(())
    }

    fn write_level(
        &mut self,
        key: LevelKey,
        changes: &[Arc<Change>],
        lock: &Lock,
        how: Writing,
    ) -> Result<(), Trouble> {
        let (name, mut written) = (key.to_string(), Vec::new());
        let apply = |record: &mut Record| {
            for change in changes {
                match &**change {
                    Change::Attempt(level, shared) if *level == key => {
                        let ours = locked(shared);
                        record.attempt = ours.joined_with(mem::take(&mut record.attempt));
                        written.push((shared, ours.journal.clone()));
                    }
                    change => change.apply_to_record(key, record),
                }
            }
        };
        let mut tell = |trouble| locked(&self.herald).tell(trouble);
        let record = self.copies.update(&name, lock, how, apply, &mut tell)?;
        for (shared, journal) in written {
            // Without a stamp the game reads the record again, and so learns what was joined to it.
            let stamp = (record.attempt == journal).then(|| self.copies.stamp(&name));
            let mut ours = locked(shared);
            (ours.seen, ours.stamp) = (journal, stamp);
        }
        Ok(())
    }
}

//! What can happen to a save.

use std::sync::{Arc, Mutex};

use super::{Best, Bookmark, LevelKey, Record, index::Index, locked, version_1::OldSave};
use crate::play::Journal;

/// The game keeps its journal up to date turn by turn, and the saver copies it only to write it.
pub type SharedJournal = Arc<Mutex<Journal>>;

#[derive(Clone)]
pub enum Change {
    /// The player has acted. A win leaves no attempt.
    Attempt(LevelKey, Option<SharedJournal>),
    /// The player has taken help or changed colour, which must not undo another window's moves.
    Look(LevelKey, SharedJournal),
    Win(LevelKey, Best),
    Bookmark(Bookmark),
    /// The daily of this date is solved.
    Daily(String),
    /// Nothing, but that the copies of a record, or of the index, are brought into line.
    Mend(Option<LevelKey>),
    /// The same, for every record of the backup.
    Restore,
    Import(Arc<OldSave>),
}

impl Change {
    /// Whether applying `self` makes it pointless to have applied `earlier`.
    pub(super) fn outdates(&self, earlier: &Change) -> bool {
        match (self, earlier) {
            (Change::Attempt(key, _), Change::Attempt(other, _) | Change::Look(other, _))
            | (Change::Look(key, _), Change::Look(other, _)) => key == other,
            (Change::Mend(key), Change::Mend(other)) => key == other,
            (Change::Bookmark(_), Change::Bookmark(_)) => true,
            _ => false,
        }
    }

    /// The one level that it is about.
    pub(super) fn level(&self) -> Option<LevelKey> {
        match *self {
            Change::Attempt(key, _) | Change::Look(key, _) | Change::Win(key, _) => Some(key),
            Change::Mend(key) => key,
            Change::Bookmark(_) | Change::Daily(_) | Change::Restore | Change::Import(_) => None,
        }
    }

    pub(super) fn apply_to_record(&self, level: LevelKey, record: &mut Record) {
        match self {
            Change::Import(old) => old.add_to_record(level, record),
            _ if self.level() != Some(level) => {}
            Change::Attempt(_, journal) => {
                record.attempt = journal.as_ref().map(|journal| locked(journal).clone())
            }
            Change::Look(_, journal) => {
                let (ours, untouched) = (locked(journal), Journal::default());
                let stored = record.attempt.as_ref().unwrap_or(&untouched);
                if (&stored.turns, stored.cursor) == (&ours.turns, ours.cursor) {
                    let helped_runs = stored.helped_runs.max(ours.helped_runs);
                    record.attempt = Some(Journal { helped_runs, ..ours.clone() });
                }
            }
            Change::Win(_, win) => record.add_win(win),
            Change::Bookmark(_) | Change::Daily(_) | Change::Mend(_) | Change::Restore => {}
        }
    }

    pub(super) fn apply_to_index(&self, index: &mut Index) {
        match self {
            Change::Bookmark(bookmark) => index.bookmark = Some(bookmark.clone()),
            Change::Daily(date) => _ = index.dailies.insert(date.clone()),
            Change::Import(old) => old.add_to_index(index),
            _ => {}
        }
    }
}

//! What can happen to a save.

use std::sync::Arc;

use super::{Bookmark, LevelKey, Record, SharedAttempt, Wins, index::Index, version_1::OldSave};
use crate::{lock::locked, rules::Level};

pub enum Change {
    Attempt(LevelKey, SharedAttempt),
    /// The player has seen the level's route on another screen than its own.
    Help(LevelKey),
    Wins(LevelKey, Level, Wins),
    Bookmark(Bookmark),
    /// The level joins the unfinished ones.
    Begun(Bookmark),
    Finished(LevelKey),
    /// The player has taken it off the unfinished ones.
    Forgotten(Bookmark),
    /// A pack that was in no file has been kept in one.
    Redirect {
        old: Box<Bookmark>,
        new: Box<Bookmark>,
    },
    /// The daily of this date has an attempt.
    BegunDaily(String),
    /// The daily of this date is solved.
    Daily(String),
    /// The player has shown that they know this.
    Skill(&'static str),
    /// The copies of these levels' files, and of the index, are to be made alike.
    Mend(Vec<LevelKey>),
    Import(OldSave),
}

impl Change {
    /// Whether applying `self` makes it pointless to have applied `earlier`.
    pub(super) fn outdates(&self, earlier: &Change) -> bool {
        match (self, earlier) {
            (Change::Attempt(_, ours), Change::Attempt(_, other)) => Arc::ptr_eq(ours, other),
            (Change::Mend(keys), Change::Mend(others)) => keys == others,
            (Change::Bookmark(ours), Change::Bookmark(other)) => ours.origin == other.origin,
            _ => false,
        }
    }

    /// Whether it holds moves or wins that nothing else could bring back.
    pub(super) fn is_progress(&self) -> bool {
        matches!(self, Change::Attempt(..) | Change::Wins(..))
    }

    /// The levels whose files it touches.
    pub(super) fn levels(&self) -> Vec<LevelKey> {
        match self {
            Change::Attempt(key, _) | Change::Help(key) | Change::Wins(key, ..) => vec![*key],
            Change::Mend(keys) => keys.clone(),
            Change::Import(old) => old.levels.keys().copied().collect(),
            Change::Bookmark(_)
            | Change::Begun(_)
            | Change::Finished(_)
            | Change::Forgotten(_)
            | Change::Redirect { .. }
            | Change::BegunDaily(_)
            | Change::Daily(_)
            | Change::Skill(_) => Vec::new(),
        }
    }

    pub(super) fn apply_to_record(&self, key: LevelKey, record: &mut Record) {
        match self {
            Change::Attempt(of, ours) if *of == key => {
                record.attempt = locked(ours).journal.clone()
            }
            Change::Help(of) if *of == key => record.attempt.note_help(),
            Change::Wins(of, level, wins) if *of == key => {
                record.wins.add(wins);
                record.wins.keep_best(level);
            }
            Change::Import(old) => old.add_to_record(key, record),
            _ => {}
        }
    }

    pub(super) fn apply_to_index(&self, index: &mut Index) {
        match self {
            Change::Bookmark(bookmark) => index.move_bookmark(bookmark),
            Change::Begun(bookmark) => index.begin(bookmark),
            Change::Finished(key) => index.finish(*key),
            Change::Forgotten(bookmark) => index.unfinished.retain(|it| it != bookmark),
            Change::Redirect { old, new } => index.redirect(old, new),
            Change::BegunDaily(date) => _ = index.begun_dailies.insert(date.clone()),
            Change::Daily(date) => _ = index.dailies.insert(date.clone()),
            Change::Skill(skill) => _ = index.skills.insert(skill.to_string()),
            Change::Import(old) => old.add_to_index(index),
            _ => {}
        }
    }
}

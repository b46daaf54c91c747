//! The attempt that a window is playing, and how it is joined with that of another window.

use std::sync::{Arc, Mutex};

use super::copies::Stamp;
use crate::play::Journal;

pub type SharedAttempt = Arc<Mutex<OpenAttempt>>;

#[derive(Default)]
pub struct OpenAttempt {
    /// The game keeps this up to date turn by turn, and empties it on a win.
    pub journal: Journal,
    /// The attempt as this window last read or wrote it. Any other is another window's.
    pub(super) seen: Journal,
    /// How the level's files looked when they were known to hold `seen`.
    pub(super) stamp: Option<Stamp>,
}

impl OpenAttempt {
    /// What to store in place of `stored`, so that neither window loses a move.
    pub(super) fn joined_with(&self, stored: Journal) -> Journal {
        let (ours, seen) = (&self.journal, &self.seen);
        let helped_runs = stored.helped_runs.max(ours.helped_runs);
        if stored.has_moves_of(seen) || stored.has_moves_of(ours) {
            // A win or a restart here has put an end to earlier help.
            let is_ours_alone = stored == *seen || ours.turns.len() < stored.turns.len();
            if is_ours_alone { ours.clone() } else { Journal { helped_runs, ..ours.clone() } }
        } else if ours.has_moves_of(seen) && !stored.turns.is_empty() {
            Journal { helped_runs, ..stored }
        } else {
            stored.followed_by(ours)
        }
    }
}

//! An attempt as the save writes it: whole, or as what has changed since an earlier one.

use serde::{Deserialize, Serialize};

use crate::{
    play::{Journal, Turn},
    rules::{Action, Colour},
};

#[derive(Serialize, Deserialize)]
pub struct StoredJournal {
    /// This many turns of the earlier attempt come before `turns`.
    #[serde(default)]
    kept: usize,
    /// Move notation, with `|` for a restart.
    turns: String,
    /// `b` or `y` for the colour loaded before each of `turns`, and one more for now.
    loaded: String,
    cursor: usize,
    helped_runs: usize,
}

impl StoredJournal {
    pub fn new(journal: &Journal, earlier: Option<&Journal>) -> StoredJournal {
        let earlier = earlier.map_or(&[][..], |earlier| &earlier.turns);
        let kept = journal.turns.iter().zip(earlier).take_while(|(now, then)| now == then).count();
        let (mut turns, mut loaded) = (String::new(), String::new());
        for (colour, turn) in &journal.turns[kept..] {
            loaded.push(colour.initial());
            match turn {
                Turn::Act(action) => turns += &action.to_string(),
                Turn::Restart => turns.push('|'),
            }
        }
        loaded.push(journal.loaded.initial());
        let Journal { cursor, helped_runs, .. } = *journal;
        StoredJournal { kept, turns, loaded, cursor, helped_runs }
    }

    /// The attempt that follows `earlier`, unless the turns, colours and cursor disagree.
    pub fn after(&self, earlier: Journal) -> Option<Journal> {
        let mut added = Vec::new();
        for run in self.turns.split('|') {
            added.extend(Action::parse_all(run).ok()?.into_iter().map(Turn::Act));
            added.push(Turn::Restart);
        }
        added.pop();
        let colour = |initial| Colour::ALL.into_iter().find(|colour| colour.initial() == initial);
        let mut colours: Vec<Colour> = self.loaded.chars().map(colour).collect::<Option<_>>()?;
        let (loaded, mut turns) = (colours.pop()?, earlier.turns);
        if colours.len() != added.len() || self.kept > turns.len() {
            return None;
        }
        turns.truncate(self.kept);
        turns.extend(colours.into_iter().zip(added));
        let (cursor, helped_runs) = (self.cursor, self.helped_runs);
        (cursor <= turns.len()).then_some(Journal { turns, cursor, loaded, helped_runs })
    }
}

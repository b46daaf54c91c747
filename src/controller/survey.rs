//! The pars of the levels in the editor's list, found from the chosen one outwards.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use super::{Task, Worker};
use crate::{
    edit::Workbook,
    lock::locked,
    rules::{Level, Solution},
    solve,
};

/// More than the list shows on either side.
const REACH: usize = 16;

/// `None` is a level that is incomplete.
pub type Finding = Option<Solution<u32>>;

#[derive(Default)]
pub struct Survey {
    /// The levels that have been glanced at, which keep what is known of their par.
    found: Arc<Mutex<BTreeMap<usize, Option<Level>>>>,
    /// With the workbook's count of edits, and the level that it started from.
    search: Option<(u64, usize, Task<()>)>,
}

impl Survey {
    pub fn finding(&self, level: usize) -> Option<Finding> {
        match locked(&self.found).get(&level)? {
            Some(level) => solve::listed_par(level).map(Some),
            None => Some(None),
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|(.., task)| task.get().is_none())
    }

    pub(super) fn update(&mut self, book: &Workbook, worker: &Worker) {
        let (edits, current) = (book.edits(), book.current());
        match self.search {
            Some((known, from, _)) if (known, from) == (edits, current) => return,
            Some((known, ..)) if known == edits => {}
            _ => self.found = Arc::default(),
        }
        let near =
            book.sheets().iter().enumerate().skip(current.saturating_sub(REACH)).take(2 * REACH);
        let mut drafts: Vec<_> = near.map(|(index, sheet)| (index, sheet.draft.clone())).collect();
        drafts.sort_by_key(|(index, _)| index.abs_diff(current));
        let found = self.found.clone();
        let task = worker.request(move |cancel| {
            for (index, draft) in &drafts {
                if !locked(&found).contains_key(index) {
                    let level = Level::new(draft.clone()).ok();
                    if let Some(level) = &level {
                        solve::at_a_glance(level).par(cancel)?;
                    }
                    locked(&found).insert(*index, level);
                }
            }
            for (index, _) in &drafts {
                let level = locked(&found)[index].clone();
                if let Some(level) = level.filter(solve::is_listed_in_full) {
                    solve::par(&level, cancel)?;
                }
            }
            Ok(())
        });
        self.search = Some((edits, current, task));
    }
}

//! The changes to a workbook, which can be undone and redone.

use std::sync::Arc;

use super::{Snapshot, Workbook, patch::Patch};
use crate::{
    format::{Heading, Sheet},
    grid::{Grid, Pos, Tile},
    rules::Draft,
};

/// Applying a change turns it into its own inverse, so one list serves undo and redo.
pub(super) enum Change {
    Cells {
        sheet: usize,
        cells: Vec<(Pos, Tile)>,
    },
    /// `rest` has the other draft's title, mode and so on, and an empty grid.
    Draft {
        sheet: usize,
        rest: Draft,
        patch: Option<Patch>,
    },
    Sheets {
        at: usize,
        remove: usize,
        insert: Vec<Sheet>,
        /// That of a pack which comes in with its levels.
        heading: Option<Heading>,
        deed: &'static str,
    },
    Heading(Heading),
    /// Another version of the whole file.
    Version(Snapshot),
}

impl Workbook {
    pub fn undo(&mut self) -> bool {
        let possible = self.cursor > 0;
        if possible {
            self.cursor -= 1;
            self.flip(self.cursor);
        }
        possible
    }

    pub fn redo(&mut self) -> bool {
        let possible = self.cursor < self.history.len();
        if possible {
            self.flip(self.cursor);
            self.cursor += 1;
        }
        possible
    }

    /// What the change that has just been undone, or else redone, does off the board.
    pub fn unseen_deed(&self, is_undone: bool) -> Option<&'static str> {
        match &self.history.get(self.cursor.checked_sub((!is_undone).into())?)?.0 {
            Change::Sheets { deed, .. } => Some(deed),
            Change::Heading(other) if other.title != self.heading.title => Some("naming the pack"),
            Change::Heading(_) => Some("naming the author"),
            Change::Draft { rest: other, patch: None, .. } => {
                let own = self.draft();
                let deeds = [
                    (own.title != other.title, "setting the title"),
                    (own.note != other.note, "setting the note"),
                    (own.clue != other.clue, "setting the clue"),
                    (own.chapter != other.chapter, "setting the chapter"),
                    (own.solution != other.solution, "setting the solution"),
                    (own.limit != other.limit, "setting the tilt limit"),
                ];
                deeds.into_iter().find_map(|(differs, deed)| differs.then_some(deed))
            }
            Change::Cells { .. } | Change::Draft { .. } | Change::Version(_) => None,
        }
    }

    pub(super) fn record(&mut self, change: Change, show: usize) {
        self.append(change, show);
        self.redo();
    }

    pub(super) fn append(&mut self, change: Change, show: usize) {
        self.saved = self.saved.filter(|&saved| saved <= self.cursor);
        self.history.truncate(self.cursor);
        self.history.push((change, show));
    }

    fn flip(&mut self, index: usize) {
        let (change, show) = &mut self.history[index];
        let shown_before = match change {
            Change::Cells { sheet, cells } => {
                let grid = Arc::make_mut(&mut self.sheets[*sheet].draft.grid);
                for (pos, tile) in cells.iter_mut() {
                    let old = grid.get(*pos);
                    grid.set(*pos, std::mem::replace(tile, old));
                }
                cells.reverse();
                *sheet
            }
            Change::Draft { sheet, rest, patch } => {
                let draft = &mut self.sheets[*sheet].draft;
                let grid = match patch {
                    Some(patch) => Arc::new(patch.applied_to(&draft.grid)),
                    None => draft.grid.clone(),
                };
                let (sheet, other) = (*sheet, Draft { grid, ..rest.clone() });
                *change = exchange(sheet, draft, other);
                sheet
            }
            Change::Heading(heading) => {
                std::mem::swap(heading, &mut self.heading);
                self.current
            }
            Change::Version(other) => {
                std::mem::swap(&mut other.original, &mut self.original);
                std::mem::swap(&mut other.heading, &mut self.heading);
                std::mem::swap(&mut other.sheets, &mut self.sheets);
                self.current
            }
            Change::Sheets { at, remove, insert, heading, .. } => {
                if let Some(heading) = heading {
                    std::mem::swap(heading, &mut self.heading);
                }
                let inserted = insert.len();
                *insert = self.sheets.splice(*at..*at + *remove, std::mem::take(insert)).collect();
                *remove = inserted;
                self.current.clamp(
                    at.saturating_sub(usize::from(insert.is_empty())),
                    *at + insert.len().saturating_sub(1),
                )
            }
        };
        let show = std::mem::replace(show, shown_before);
        self.edits += 1;
        self.select(show);
    }
}

/// Puts `new` in the place of `draft`, and returns the change that takes that back.
pub(super) fn exchange(sheet: usize, draft: &mut Draft, new: Draft) -> Change {
    let old = std::mem::replace(draft, new);
    let patch =
        (!Arc::ptr_eq(&old.grid, &draft.grid)).then(|| Patch::between(&draft.grid, &old.grid));
    Change::Draft { sheet, rest: Draft { grid: Arc::new(Grid::with_width(0)), ..old }, patch }
}

//! A pack being edited: its drafts, and the edits to them.

mod appraisal;
mod brush;
mod chapters;
mod difficulty;
mod drawing;
mod history;
mod patch;
mod reshape;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use appraisal::{Appraisal, Critique, appraise, criticise};
pub use brush::Brush;
use chapters::Reordering;
pub use drawing::{Lost, blank, converted, filled, line, lost_in, with_edge_moved};
use history::{Change, exchange};
pub use reshape::{Area, Reshape, covered, cut_off, lifted, pasted, reshaped};

use crate::{
    format::{
        Garbled, Heading, Import, MAX_BYTES, MAX_LEVELS, Original, Pack, Sheet, TOO_LARGE, TOO_MANY,
    },
    grid::Pos,
    rules::{Draft, Mode},
};

pub struct Workbook {
    original: Arc<Original>,
    heading: Heading,
    /// Never empty.
    sheets: Vec<Sheet>,
    current: usize,
    /// Each change, with the sheet to show once it is applied.
    history: Vec<(Change, usize)>,
    cursor: usize,
    /// The place in the history that the file holds, while there is one.
    saved: Option<usize>,
    stroke_open: bool,
    revision: u64,
    edits: u64,
}

pub struct Snapshot {
    original: Arc<Original>,
    heading: Heading,
    sheets: Vec<Sheet>,
}

impl Snapshot {
    pub fn bytes(&self) -> Vec<u8> {
        let bytes = self.original.rewrite(&self.heading, &self.sheets);
        bytes.unwrap_or_else(|garbled| garbled.levels_alone)
    }
}

impl Workbook {
    pub fn of_file(original: Original) -> Workbook {
        let (heading, sheets) = (original.heading(), original.sheets());
        Workbook::over(original, heading, sheets)
    }

    /// Its opening comments stay at the top, whatever becomes of the first level.
    pub fn of_import(Import { heading, opening, sheets }: Import) -> Workbook {
        Workbook::over(Original::new(opening.into_bytes(), Pack::default()), heading, sheets)
    }

    /// With no sheets, it opens on an empty board.
    fn over(original: Original, heading: Heading, mut sheets: Vec<Sheet>) -> Workbook {
        if sheets.is_empty() {
            sheets.push(Sheet::new(blank(Mode::Portal)));
        }
        Workbook {
            original: Arc::new(original),
            heading,
            sheets,
            current: 0,
            history: Vec::new(),
            cursor: 0,
            saved: Some(0),
            stroke_open: false,
            revision: 0,
            edits: 0,
        }
    }

    /// Whether it has one level, on which nothing has been drawn.
    pub fn is_blank(&self) -> bool {
        self.sheets.len() == 1 && *self.draft() == blank(self.draft().mode)
    }

    pub fn of_pack(heading: Heading, sheets: Vec<Sheet>) -> Workbook {
        Workbook::over(Original::default(), heading, sheets)
    }

    /// A level that is taken `from` a pack with an author keeps that credit, as comments.
    pub fn of_copy(draft: Draft, from: &Heading) -> Workbook {
        Workbook::of_excerpt(Sheet::new(draft), from, "")
    }

    /// The same with its own comments, and those that its pack has at the top.
    pub fn of_excerpt(mut sheet: Sheet, from: &Heading, comments: &str) -> Workbook {
        sheet.credit(&from.author);
        let opening = match from.title.as_str() {
            _ if from.author.is_empty() => String::new(),
            "" => "; A copy\n".into(),
            pack => format!("; A copy from {pack}\n"),
        } + comments;
        Workbook::of_import(Import { heading: Heading::default(), opening, sheets: vec![sheet] })
    }

    pub fn of_drafts(drafts: Vec<Draft>) -> Workbook {
        Workbook::of_pack(Heading::default(), drafts.into_iter().map(Sheet::new).collect())
    }

    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    pub fn set_heading(&mut self, heading: Heading) {
        if heading != self.heading {
            self.record(Change::Heading(heading), self.current);
        }
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// The place of the first level that `other` does not have there.
    pub fn first_unlike(&self, other: &Workbook) -> Option<usize> {
        let theirs = |index: usize| other.sheets.get(index).map(|sheet| &sheet.draft);
        (0..self.sheets.len()).find(|&index| theirs(index) != Some(&self.sheets[index].draft))
    }

    pub fn chapter_of(&self, index: usize) -> &str {
        chapters::name(&self.sheets, index)
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn draft(&self) -> &Draft {
        &self.sheets[self.current].draft
    }

    /// Changes whenever [`Workbook::draft`] may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn select(&mut self, index: usize) {
        self.current = index.min(self.sheets.len() - 1);
        self.revision += 1;
        self.end_stroke();
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Garbled> {
        self.original.rewrite(&self.heading, &self.sheets)
    }

    /// The pack as it is now, for another thread to write.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            original: self.original.clone(),
            heading: self.heading.clone(),
            sheets: self.sheets.clone(),
        }
    }

    /// The same, with any other current level and heading.
    pub fn snapshot_with(&self, other: Option<(Draft, Heading)>) -> Snapshot {
        let mut snapshot = self.snapshot();
        if let Some(other) = other {
            (snapshot.sheets[self.current].draft, snapshot.heading) = other;
        }
        snapshot
    }

    /// Becomes what another book is now, with its level `current` open, as one step of undo.
    pub fn take_from(&mut self, other: &Workbook, current: usize) {
        self.record(Change::Version(other.snapshot()), current);
    }

    /// How many times it has become another book, less those that are undone.
    pub fn version(&self) -> usize {
        let done = self.history[..self.cursor].iter();
        done.filter(|(change, _)| matches!(change, Change::Version(_))).count()
    }

    /// Changes with each edit, undo and redo.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.cursor)
    }

    pub fn set_saved(&mut self, saved: bool) {
        self.saved = saved.then_some(self.cursor);
        self.end_stroke();
    }

    /// Everything painted until [`Workbook::end_stroke`] is one step of undo. Painting a piece
    /// moves it.
    pub fn paint(&mut self, places: impl IntoIterator<Item = Pos>, brush: impl Into<Brush>) {
        let (Draft { grid, mode, .. }, brush) = (self.draft(), brush.into());
        let places = places.into_iter().filter(|&pos| grid.contains(pos));
        let mut cells: Vec<_> = places.map(|pos| (pos, brush.over(grid.get(pos)))).collect();
        if let Some(tile) = brush.piece(*mode)
            && let Some(last) = cells.pop()
        {
            let kinds = [tile].into_iter().chain(Some(tile.on_goal()).filter(|&it| it != tile));
            cells = kinds
                .flat_map(|kind| grid.find(kind))
                .filter(|&pos| pos != last.0)
                .map(|pos| (pos, grid.get(pos).vacated()))
                .chain([last])
                .collect();
        }
        cells.retain(|&(pos, tile)| grid.get(pos) != tile);
        if cells.is_empty() {
            return;
        }
        let joins = self.stroke_open;
        self.record(Change::Cells { sheet: self.current, cells }, self.current);
        if joins
            && let [.., (Change::Cells { cells: stroke, .. }, _), (Change::Cells { cells, .. }, _)] =
                &mut self.history[..]
        {
            stroke.splice(..0, cells.drain(..));
            self.history.pop();
            self.cursor -= 1;
        }
        self.stroke_open = true;
    }

    pub fn end_stroke(&mut self) {
        self.stroke_open = false;
    }

    pub fn replace(&mut self, draft: Draft) {
        if draft != *self.draft() {
            let undo = exchange(self.current, &mut self.sheets[self.current].draft, draft);
            self.append(undo, self.current);
            self.cursor += 1;
            self.edits += 1;
            self.select(self.current);
        }
    }

    /// The same, in place of what the stroke has done so far, so that it stays one step of undo.
    pub fn replace_in_stroke(&mut self, draft: Draft) {
        if self.stroke_open {
            self.undo();
        }
        let is_a_change = draft != *self.draft();
        self.replace(draft);
        self.stroke_open = is_a_change;
    }

    /// Adds levels after the current one, or after its chapter if they bring their own, as one step
    /// of undo. It fails, naming the limit, if no file could hold them.
    fn add_all(
        &mut self,
        insert: Vec<Sheet>,
        replaces_current: bool,
        heading: Option<Heading>,
    ) -> Result<(), &'static str> {
        let all = self.sheets.iter().chain(&insert).map(|sheet| &sheet.draft);
        if self.sheets.len() + insert.len() > MAX_LEVELS {
            return Err(TOO_MANY);
        } else if all.map(|draft| draft.grid.area()).sum::<usize>() > MAX_BYTES {
            return Err(TOO_LARGE);
        }
        let remove = usize::from(replaces_current);
        let after = match insert.iter().all(|sheet| sheet.draft.chapter.is_empty()) {
            true => self.current + 1,
            false => chapters::around(&self.sheets, self.current).end,
        };
        let at = after - remove;
        let deed = if insert.len() == 1 { "adding a level" } else { "adding levels" };
        self.record(Change::Sheets { at, remove, insert, heading, deed }, at);
        Ok(())
    }

    /// The same for a pack. If it takes the place of an empty board, it brings its heading along.
    /// Otherwise that becomes a comment, so that the levels keep their credit.
    pub fn add_pack(&mut self, pack: Import) -> Result<(), &'static str> {
        let is_blank = self.is_blank();
        let takes_heading = is_blank && self.heading == Heading::default() && !pack.is_lone();
        let heading = takes_heading.then(|| pack.heading.clone());
        let mut sheets = pack.sheets_under(heading.as_ref().unwrap_or(&self.heading));
        let first = sheets.first_mut().ok_or("there is no level in it")?;
        if is_blank {
            *first = first.clone().following(&self.sheets[0]);
        }
        self.add_all(sheets, is_blank, heading)
    }

    pub fn add(&mut self, draft: Draft) -> Result<(), &'static str> {
        self.add_all(vec![Sheet::new(draft)], false, None)
    }

    /// The copy has the current level's author. A chapter that began with that does not begin again.
    pub fn add_copy(&mut self) -> Result<(), &'static str> {
        let mut copy = Sheet::new(Draft { chapter: String::new(), ..self.draft().clone() });
        copy.credit(&self.original.author_of(&self.sheets[self.current]).unwrap_or_default());
        self.add_all(vec![copy], false, None)
    }

    /// The only level gives way to an empty board, and a chapter's first leaves its name to the next.
    pub fn delete(&mut self) {
        let (current, gone) = (self.current, &self.sheets[self.current]);
        let (at, remove, heir) = match (self.sheets.get(current + 1), current.checked_sub(1)) {
            (Some(next), _) => {
                let mut next = next.clone().following(gone);
                if next.draft.chapter.is_empty() {
                    next.draft.chapter = gone.draft.chapter.clone();
                }
                (current, 2, next)
            }
            (None, Some(above)) => (above, 2, self.sheets[above].clone().preceding(gone)),
            (None, None) => (0, 1, Sheet::new(blank(gone.draft.mode)).following(gone)),
        };
        let (insert, deed) = (vec![heir], "deleting a level");
        self.record(Change::Sheets { at, remove, insert, heading: None, deed }, current);
    }

    /// Moves the current level past its neighbour, if it has one.
    pub fn shift(&mut self, by: isize) {
        if let Some(to) = self.current.checked_add_signed(by).filter(|&to| to < self.sheets.len()) {
            let Reordering { at, sheets, moved } =
                chapters::shifted(&self.sheets, self.current, to);
            let in_place = |(new, old): (Sheet, &Sheet)| new.in_place_of(old);
            let insert: Vec<Sheet> =
                sheets.into_iter().zip(&self.sheets[at..]).map(in_place).collect();
            let (remove, deed) = (insert.len(), "moving a level");
            self.record(Change::Sheets { at, remove, insert, heading: None, deed }, moved);
        }
    }
}

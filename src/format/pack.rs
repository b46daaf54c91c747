//! What reading a file gives, and the limits of a file.

use std::ops::Range;

use super::{contest::Contest, heading::Heading, layout::Layout, problem::Problem};
use crate::{
    grid::Pos,
    rules::{Draft, Level, Limit},
};

pub const MAX_BYTES: usize = 256 << 20;
pub const MAX_LEVELS: usize = 100_000;
pub const TOO_MANY: &str = "the limit for a file is 100,000 levels";
pub const TOO_LARGE: &str = "the limit for a file is 256 MiB";

/// The levels of one file.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub title: String,
    pub author: String,
    pub form: Form,
    pub contest: Option<Contest>,
    pub entries: Vec<Entry>,
    pub warnings: Vec<Problem>,
    /// The one among those which says that sound levels of the file are not among the entries.
    pub left_out: Option<Problem>,
    /// Names the encoding, if the text may have been misread.
    pub encoding_note: Option<Problem>,
    /// One for each entry, unless the file is a contest's or a Sokoban collection.
    pub(super) layouts: Vec<Layout>,
    /// In order, where a Sokoban collection has rows that are no level.
    pub(super) scraps: Vec<Range<usize>>,
}

/// What kind of file it is. The editor writes only our own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Ours,
    Contest,
    /// It has a grid with a maze's letters, or with spaces for floor.
    Maze,
    Code,
    Sokoban,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub draft: Draft,
    /// An incomplete level spoils only itself.
    pub level: Result<Level, Vec<Problem>>,
    /// The line of its first row.
    pub line: usize,
    /// The line and column of each part of its machinery.
    pub parts: Vec<(Pos, (usize, usize))>,
    /// Its own, if the file names one apart from the pack's.
    pub author: Option<String>,
}

impl Entry {
    /// The change must be one that neither makes nor mends a flaw.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        if self.level.is_ok()
            && let Ok(level) = Level::new(self.draft.clone())
        {
            self.level = Ok(level);
        }
    }
}

impl Pack {
    pub fn heading(&self) -> Heading {
        Heading { title: self.title.clone(), author: self.author.clone() }
    }

    /// `errors` and the flaws of the incomplete levels, in the order of the file.
    pub fn with_flaws(&self, mut errors: Vec<Problem>) -> Vec<Problem> {
        errors.extend(
            self.entries.iter().filter_map(|entry| entry.level.as_ref().err()).flatten().cloned(),
        );
        errors.sort_by_key(|problem| (problem.line, problem.column));
        errors
    }

    pub fn replace_limit(&mut self, limit: Limit) {
        for entry in self.entries.iter_mut().filter(|entry| entry.draft.mode.has_limit()) {
            entry.change(|draft| draft.limit = limit);
        }
    }

    /// A warning for each `solution:` that does not win. They are not among `warnings`, since
    /// [`Pack::replace_limit`] can change which routes win.
    pub fn failed_solutions(&self) -> Vec<Problem> {
        let failure = |(entry, layout): (&Entry, &Layout)| {
            let line = layout.solution.as_ref()?;
            let fault = entry.level.as_ref().ok()?.author_route().err()?;
            Some(line.blame(&entry.draft.solution, fault))
        };
        self.entries.iter().zip(&self.layouts).filter_map(failure).collect()
    }
}

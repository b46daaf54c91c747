//! Bytes to levels and back: our format, the contest formats and share codes.

mod binary;
mod block;
mod contest;
mod document;
mod field;
mod grammar;
mod line;
mod native;
mod problem;
mod rewrite;
mod row;
pub mod share;
#[cfg(test)]
mod tests;
pub mod text;
mod write;

use std::ops::Range;

use strum::EnumCount;

pub use binary::{GLANCE, NOT_TEXT, is_binary};
pub use contest::Contest;
pub use problem::Problem;
pub use rewrite::{Original, Sheet};
pub use write::{level_text, row_lines, symbol};

use crate::rules::{Draft, Level, Limit};
use document::Document;
use field::Field;
use problem::Problems;

pub const MAX_BYTES: usize = 256 << 20;
pub const MAX_LEVELS: usize = 100_000;
pub const TOO_MANY: &str = "the limit for a file is 100,000 levels";
pub const TOO_LARGE: &str = "the limit for a file is 256 MiB";

/// The levels of one file.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub title: String,
    pub author: String,
    pub contest: Option<Contest>,
    pub entries: Vec<Entry>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub draft: Draft,
    /// An incomplete level spoils only itself.
    pub level: Result<Level, Vec<Problem>>,
    /// The line of its first row.
    pub line: usize,
    layout: Layout,
}

/// Where a level and its parts stand in a document's body.
#[derive(Clone, Debug, Default)]
struct Layout {
    span: Range<usize>,
    rows: Range<usize>,
    /// The line of each [`Field`] that it has.
    fields: [Option<Range<usize>>; Field::COUNT],
}

impl Pack {
    /// Fails with every error in the file, those of incomplete levels included.
    pub fn read(bytes: &[u8]) -> Result<Pack, Vec<Problem>> {
        match Pack::salvage(bytes) {
            (pack, errors) if errors.is_empty() => Ok(pack),
            (pack, errors) => Err(pack.with_flaws(errors)),
        }
    }

    /// The levels that can be read, and the errors that keep the file as a whole from being used.
    pub fn salvage(bytes: &[u8]) -> (Pack, Vec<Problem>) {
        if bytes.len() > MAX_BYTES {
            return (Pack::default(), vec![Problem::of_file(TOO_LARGE)]);
        }
        if is_binary(bytes) {
            return (Pack::default(), vec![Problem::of_file(NOT_TEXT)]);
        }
        Pack::parse(&Document::new(bytes))
    }

    fn parse(document: &Document) -> (Pack, Vec<Problem>) {
        let (mut errors, mut warnings) = (Problems::default(), Problems::default());
        let reader =
            if contest::is_contest(document.lines()) { contest::read } else { native::read };
        let mut pack = reader(document.lines(), &mut errors, &mut warnings);
        pack.warnings = warnings.found;
        if pack.entries.is_empty() && errors.found.is_empty() {
            errors.found.push(Problem::of_file("the file has no level in it"));
        }
        (pack, errors.found)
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
            entry.draft.limit = limit;
            if let Ok(level) = Level::new(entry.draft.clone()) {
                entry.level = Ok(level);
            }
        }
    }
}

#[cfg(test)]
pub fn level(text: &str) -> Level {
    Pack::read(text.as_bytes()).unwrap().entries.remove(0).level.unwrap()
}

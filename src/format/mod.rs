//! Bytes to levels and back: our format, the contest formats and share codes.

mod alphabet;
mod binary;
mod block;
mod cases;
mod code_file;
mod contest;
mod count;
mod document;
mod encoding;
mod field;
mod grammar;
mod head;
mod heading;
mod key;
mod line;
mod native;
mod original;
mod problem;
mod quoted;
mod rewrite;
mod row;
pub mod share;
#[cfg(test)]
mod tests;
pub mod text;
mod title;
mod write;

use std::ops::Range;

use strum::EnumCount;

pub use binary::{GLANCE, NOT_TEXT, is_binary};
pub use contest::Contest;
pub use encoding::is_guessed;
pub use heading::Heading;
pub use original::{Garbled, Original, Sheet};
pub use problem::Problem;
pub use write::{level_text, row_lines, symbol};

use crate::rules::{Draft, Level, Limit};
use document::{Document, Lines};
use field::Field;
use line::{Keys, skip_idle};
use problem::Report;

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
    /// Where its keys and title begin, if it has any.
    keys: Option<usize>,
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
        Pack::decode(bytes, |lines| code_file::read(&lines).unwrap_or_else(|| Pack::parse(lines)))
    }

    /// Gives `read` the lines of a text file, from the first that says anything.
    fn decode(bytes: &[u8], read: fn(Lines) -> (Pack, Vec<Problem>)) -> (Pack, Vec<Problem>) {
        if bytes.len() > MAX_BYTES {
            return (Pack::default(), vec![Problem::of_file(TOO_LARGE)]);
        }
        if is_binary(bytes) {
            return (Pack::default(), vec![Problem::of_file(NOT_TEXT)]);
        }
        let document = Document::new(bytes);
        let mut lines = document.lines();
        skip_idle(&mut lines, Keys::All);
        read(lines)
    }

    fn parse(lines: Lines) -> (Pack, Vec<Problem>) {
        let mut report = Report::default();
        let read = if cases::opens_with_header(lines.clone()) { cases::read } else { native::read };
        let pack = read(lines.clone(), &mut report);
        let mut errors = report.errors.found;
        if pack.entries.is_empty() && errors.is_empty() {
            errors.push(Problem::of_file("the file has no level in it"));
        }
        if !errors.is_empty()
            && let Some(cause) = quoted::problem(lines)
        {
            return (Pack::default(), vec![cause]);
        }
        (Pack { warnings: report.warnings.found, ..pack }, errors)
    }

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

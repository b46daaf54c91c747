//! What is wrong with a file, and where.

use unicode_width::UnicodeWidthChar;

use super::{document::Line, text::is_unprintable};

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 32;

/// Past this many, a file is not a level file with mistakes in it.
const MAX_PROBLEMS: usize = 10_000;

const COLOURED: &str = "this line has a terminal's colour codes in it; save it as plain text";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Line and column count from 1.
    pub line: usize,
    pub column: usize,
    pub cause: String,
    excerpt: String,
    /// The width of the excerpt before the fault.
    indent: usize,
}

impl Problem {
    pub(super) fn at(line: &Line, column: usize, cause: impl Into<String>) -> Problem {
        let skipped = column.saturating_sub(CONTEXT + 1);
        let visible = |c: char| match c {
            _ if c.is_whitespace() => ' ',
            _ if is_unprintable(c) => '\u{fffd}',
            _ => c,
        };
        let mut shown: Vec<char> =
            line.text().chars().skip(skipped).take(2 * CONTEXT + 1).map(visible).collect();
        if let Some(first) = shown.first_mut().filter(|_| skipped > 0) {
            *first = '…';
        }
        if let Some(last) = shown.get_mut(2 * CONTEXT) {
            *last = '…';
        }
        let indent = shown.iter().take(column - 1 - skipped).filter_map(|c| c.width()).sum();
        let cause = with_colour_codes(line, column, cause.into());
        Problem { line: line.number, column, cause, excerpt: shown.into_iter().collect(), indent }
    }

    pub(super) fn of_file(cause: impl Into<String>) -> Problem {
        Problem { line: 1, column: 1, cause: cause.into(), excerpt: String::new(), indent: 0 }
    }

    /// `file:line:column: severity: cause`, then the line with a caret under the fault.
    pub fn report(&self, file: &str, severity: &str) -> String {
        let Problem { line, column, cause, excerpt, indent } = self;
        let heading = format!("{file}:{line}:{column}: {severity}: {cause}");
        if excerpt.is_empty() {
            return heading;
        }
        let margin = line.to_string().len();
        format!("{heading}\n {line} | {excerpt}\n {:margin$} | {:indent$}^", "", "")
    }
}

/// Colour codes up to the fault are its likely cause, and later ones a fault of their own.
fn with_colour_codes(line: &Line, column: usize, cause: String) -> String {
    if memchr::memmem::find(line.bytes, b"\x1b[").is_none() {
        cause
    } else if line.text().chars().take(column).any(|c| c == '\x1b') {
        format!("{COLOURED} (as it stands: {cause})")
    } else {
        format!("{cause} (also, {COLOURED})")
    }
}

/// The problems found so far, of which there is a most.
#[derive(Default)]
pub(super) struct Problems {
    pub found: Vec<Problem>,
    /// Whether reading on is pointless.
    pub final_word: bool,
    /// How many came before these, or only repeated one.
    unlisted: usize,
    stops_at_first: bool,
}

impl Problems {
    pub fn add(&mut self, line: &Line, column: usize, cause: impl Into<String>) {
        if self.stops_at_first {
            self.stop(line, column, cause);
        } else if self.unlisted + self.found.len() >= MAX_PROBLEMS {
            let cause = format!("there are more problems than the {MAX_PROBLEMS} that are listed");
            self.stop(line, 1, cause);
        } else if !self.final_word {
            let problem = Problem::at(line, column, cause);
            if self.found.last() == Some(&problem) {
                self.unlisted += 1;
            } else {
                self.found.push(problem);
            }
        }
    }

    pub fn stop(&mut self, line: &Line, column: usize, cause: impl Into<String>) {
        if !std::mem::replace(&mut self.final_word, true) {
            self.found.push(Problem::at(line, column, cause));
        }
    }

    fn remainder(&self) -> Problems {
        let unlisted = self.unlisted + self.found.len();
        Problems { final_word: self.final_word, unlisted, ..Problems::default() }
    }

    fn absorb(&mut self, later: Problems) {
        self.found.extend(later.found);
        self.final_word |= later.final_word;
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub errors: Problems,
    pub warnings: Problems,
}

impl Report {
    /// An empty report with the room that this one has left, for a reading that may be dropped.
    pub fn remainder(&self) -> Report {
        Report { errors: self.errors.remainder(), warnings: self.warnings.remainder() }
    }

    /// The same, for a reading that is dropped if it has any error.
    pub fn until_first_error(&self) -> Report {
        let mut report = self.remainder();
        report.errors.stops_at_first = true;
        report
    }

    pub fn absorb(&mut self, later: Report) {
        self.errors.absorb(later.errors);
        self.warnings.absorb(later.warnings);
    }
}

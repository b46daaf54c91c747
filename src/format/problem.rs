//! What is wrong with a file, and where.

use unicode_width::UnicodeWidthChar;

use super::{line::Line, text::is_unprintable};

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
    pub(super) fn at(line: &Line, column: usize, cause: impl ToString) -> Problem {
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
        let cause = with_colour_codes(line, column, cause.to_string());
        Problem { line: line.number, column, cause, excerpt: shown.into_iter().collect(), indent }
    }

    pub(super) fn of_file(cause: impl ToString) -> Problem {
        Problem { line: 1, column: 1, cause: cause.to_string(), excerpt: String::new(), indent: 0 }
    }

    /// Whether the text around the fault is the same in any encoding.
    pub(super) fn is_in_ascii(&self) -> bool {
        self.excerpt.is_ascii()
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
    if !line.whole.contains("\x1b[") {
        cause
    } else if line.text().chars().take(column).any(|c| c == '\x1b') {
        format!("{COLOURED} (as it stands: {cause})")
    } else {
        format!("{cause} (also, {COLOURED})")
    }
}

/// The problems found so far, up to a limit.
#[derive(Default)]
pub(super) struct Problems {
    pub found: Vec<Problem>,
    /// Whether it takes no more. Once the errors are closed, reading stops.
    pub is_closed: bool,
    /// How many were left out because they only repeated the one before.
    repeats: usize,
}

impl Problems {
    pub fn add(&mut self, line: &Line, column: usize, cause: impl ToString) {
        if self.is_closed {
            return;
        }
        if self.repeats + self.found.len() >= MAX_PROBLEMS {
            let cause = format!("there are more problems than the {MAX_PROBLEMS} that are listed");
            return self.stop(line, 1, cause);
        }
        let problem = Problem::at(line, column, cause);
        if self.found.last() == Some(&problem) {
            self.repeats += 1;
        } else {
            self.found.push(problem);
        }
    }

    /// Adds a last problem, after which reading on is pointless.
    pub fn stop(&mut self, line: &Line, column: usize, cause: impl ToString) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.found.push(Problem::at(line, column, cause));
        }
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub errors: Problems,
    pub warnings: Problems,
}

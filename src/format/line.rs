//! Text as numbered lines, whatever its line endings.

use std::{borrow::Cow, ops::Range};

/// No row, title or note needs more, and a longer line would only take time to look through.
const MAX_LINE_BYTES: usize = 256 * 1024;

#[derive(Clone)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Its place in the text, line ending included.
    pub span: Range<usize>,
    /// All of it but the line ending.
    pub whole: &'a str,
}

impl<'a> Line<'a> {
    /// The line without trailing spaces. One that is too long is cut, and then is never a row.
    pub fn text(&self) -> Cow<'a, str> {
        match self.whole.trim_ascii_end() {
            text if text.len() <= MAX_LINE_BYTES => text.into(),
            text => format!("{}\u{fffd}", &text[..text.floor_char_boundary(MAX_LINE_BYTES)]).into(),
        }
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a str,
    start: usize,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Lines<'a> {
        Lines { text, start: 0, number: 0 }
    }

    /// The text that is still to come.
    pub fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    pub fn skip_comments(&mut self) {
        self.skip_lines(|first| first == Some(&b';'));
    }

    pub fn skip_blanks_and_comments(&mut self) {
        self.skip_lines(|first| matches!(first, None | Some(b';')));
    }

    /// Passes over lines by their first byte after the indentation. This is a short cut for files
    /// with millions of such lines, and may leave some, such as a full-width comment.
    fn skip_lines(&mut self, test: impl Fn(Option<&u8>) -> bool) {
        while let rest @ [_, ..] = &self.text.as_bytes()[self.start..] {
            let (length, ending) = measure(rest);
            if !test(rest[..length].trim_ascii_start().first()) {
                return;
            }
            (self.start, self.number) = (self.start + length + ending, self.number + 1);
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let rest = self.text.get(self.start..).filter(|rest| !rest.is_empty())?;
        let (length, ending) = measure(rest.as_bytes());
        let span = self.start..self.start + length + ending;
        (self.start, self.number) = (span.end, self.number + 1);
        Some(Line { number: self.number, span, whole: &rest[..length] })
    }
}

/// The text with an LF after each line.
pub fn with_line_feeds(text: &str) -> String {
    Lines::of(text).flat_map(|line| [line.whole, "\n"]).collect()
}

/// The line ending that the text uses.
pub fn newline(text: &str) -> &str {
    let (length, ending) = measure(text.as_bytes());
    if ending == 0 { "\n" } else { &text[length..][..ending] }
}

/// The lengths of the first line, and of its ending.
#[inline]
fn measure(text: &[u8]) -> (usize, usize) {
    // Setting up a vector search costs more than looking through a short line.
    let near = text.iter().take(8).position(|byte| matches!(byte, b'\n' | b'\r'));
    let length = near.or_else(|| memchr::memchr2(b'\n', b'\r', text)).unwrap_or(text.len());
    let ending = match text[length..] {
        // Text mode on Windows turns a CRLF that is written through it into this.
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [] => 0,
        _ => 1,
    };
    (length, ending)
}

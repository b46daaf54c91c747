//! A file's bytes as numbered lines of text, whatever its encoding and line endings.

use std::{borrow::Cow, cell::OnceCell, ops::Range};

use encoding_rs::{Encoding, UTF_8};

use super::encoding;

/// No row, title or note needs more, and a longer line would only cost memory to decode.
const MAX_LINE_BYTES: usize = 256 * 1024;

pub struct Document<'a> {
    /// The file without its byte-order mark, with UTF-16 turned into UTF-8 and all else untouched.
    body: Cow<'a, [u8]>,
    legacy: OnceCell<&'static Encoding>,
}

impl<'a> Document<'a> {
    pub fn new(bytes: &'a [u8]) -> Document<'a> {
        let (encoding, mark) = encoding::of_file(bytes);
        let body = match encoding == UTF_8 {
            true => Cow::Borrowed(&bytes[mark..]),
            false => encoding
                .decode_without_bom_handling(&bytes[mark..])
                .0
                .into_owned()
                .into_bytes()
                .into(),
        };
        Document { body, legacy: OnceCell::new() }
    }

    /// Some lines of a body, which is decoded already.
    pub fn part(body: &'a [u8]) -> Document<'a> {
        Document { body: body.into(), legacy: OnceCell::new() }
    }

    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// The line ending that it uses.
    pub fn newline(&self) -> &[u8] {
        let (length, ending) = measure(&self.body);
        if ending == 0 { b"\n" } else { &self.body[length..][..ending] }
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines { document: self, start: 0, number: 0 }
    }

    /// The body with all of its lines in UTF-8, unless they are already.
    pub fn recoded(&self) -> Option<Vec<u8>> {
        str::from_utf8(&self.body).err()?;
        let mut body = Vec::new();
        for line in self.lines() {
            body.extend(self.decode(line.bytes).as_bytes());
            body.extend(&self.body[line.span][line.bytes.len()..]);
        }
        Some(body)
    }

    /// Each line goes by itself, since the first release's editor added UTF-8 to legacy files.
    fn decode<'l>(&self, line: &'l [u8]) -> Cow<'l, str> {
        str::from_utf8(line).map(Cow::Borrowed).unwrap_or_else(|_| {
            let encoding = encoding::of_western_row(line).unwrap_or_else(|| self.legacy());
            encoding.decode_without_bom_handling(line).0
        })
    }

    fn legacy(&self) -> &'static Encoding {
        self.legacy.get_or_init(|| {
            let lines = self.lines().map(|line| line.bytes);
            let lines = lines.filter(|line| str::from_utf8(line).is_err());
            encoding::guess(lines, encoding::local_region().as_deref())
        })
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    document: &'a Document<'a>,
    start: usize,
    number: usize,
}

impl Lines<'_> {
    /// Passes over the coming lines that are empty or only spaces and tabs.
    pub fn skip_blank(&mut self) {
        let rest = &self.document.body[self.start..];
        let is_space =
            |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b'\r') | (byte == b'\n');
        if !rest.first().copied().is_some_and(is_space) {
            return;
        }
        // Whole chunks are tested with no early exit, which the compiler vectorises.
        let is_blank = |chunk: &&[u8]| chunk.iter().fold(true, |all, &byte| all & is_space(byte));
        let whole = rest.chunks_exact(64).take_while(is_blank).count() * 64;
        let spaces = whole + rest[whole..].iter().take_while(|&&byte| is_space(byte)).count();
        let Some(last) = memchr::memrchr2(b'\n', b'\r', &rest[..spaces]) else { return };
        self.start += last + 1;
        self.number += count_endings(&rest[..=last]);
    }

    /// Passes over the coming lines that `is_idle` picks by their bytes.
    pub fn skip_lines(&mut self, mut is_idle: impl FnMut(&[u8]) -> bool) {
        let body = &self.document.body[..];
        while self.start < body.len() {
            let (length, ending) = measure(&body[self.start..]);
            if !is_idle(&body[self.start..][..length]) {
                return;
            }
            (self.start, self.number) = (self.start + length + ending, self.number + 1);
        }
    }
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

/// How many line endings [`measure`] would find.
fn count_endings(text: &[u8]) -> usize {
    let feeds = memchr::memchr_iter(b'\n', text).count();
    let returns = memchr::memchr_iter(b'\r', text).count();
    if feeds == 0 || returns == 0 {
        return feeds + returns;
    }
    let pairs = text.iter().zip(&text[1..]);
    let joined: usize =
        pairs.clone().map(|(&a, &b)| usize::from((a == b'\r') & (b == b'\n'))).sum();
    let doubled: usize = (pairs.zip(&text[2..]))
        .map(|((&a, &b), &c)| usize::from((a == b'\r') & (b == b'\r') & (c == b'\n')))
        .sum();
    feeds + returns - joined - doubled
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let rest = self.document.body.get(self.start..).filter(|rest| !rest.is_empty())?;
        let (length, ending) = measure(rest);
        let span = self.start..self.start + length + ending;
        (self.start, self.number) = (span.end, self.number + 1);
        Some(Line { document: self.document, number: self.number, span, bytes: &rest[..length] })
    }
}

#[derive(Clone)]
pub struct Line<'a> {
    document: &'a Document<'a>,
    /// Counted from 1.
    pub number: usize,
    /// Its place in the body, line ending included.
    pub span: Range<usize>,
    pub bytes: &'a [u8],
}

impl<'a> Line<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        let bytes = self.bytes.trim_ascii_end();
        if bytes.len() > MAX_LINE_BYTES {
            return String::from_utf8_lossy(&bytes[..MAX_LINE_BYTES]) + "\u{fffd}";
        }
        self.document.decode(bytes)
    }
}

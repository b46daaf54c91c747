//! A file's bytes as numbered lines of text, whatever its encoding and line endings.

use std::{borrow::Cow, cell::OnceCell, ops::Range};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// No row, title or note needs more, and a longer line would only cost memory to decode.
const MAX_LINE_BYTES: usize = 256 * 1024;

pub struct Document<'a> {
    /// The file without its byte-order mark, with UTF-16 turned into UTF-8 and all else untouched.
    body: Cow<'a, [u8]>,
    form: Form,
    legacy: OnceCell<&'static Encoding>,
}

/// What it takes to turn a body back into the file.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    encoding: &'static Encoding,
    marked: bool,
}

impl<'a> Document<'a> {
    pub fn new(bytes: &'a [u8]) -> Document<'a> {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
        let body = match encoding == UTF_8 {
            true => Cow::Borrowed(&bytes[mark..]),
            false => encoding
                .decode_without_bom_handling(&bytes[mark..])
                .0
                .into_owned()
                .into_bytes()
                .into(),
        };
        Document { body, form: Form { encoding, marked: mark > 0 }, legacy: OnceCell::new() }
    }

    /// Some lines of a body, which is decoded already.
    pub fn part(body: &'a [u8]) -> Document<'a> {
        Document { body: body.into(), ..Document::new(b"") }
    }

    pub fn body(&self) -> &[u8] {
        &self.body
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines { document: self, start: 0, number: 0 }
    }

    /// The file, with the lines that are in a legacy encoding turned into UTF-8.
    pub fn without_legacy_lines(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for line in self.lines() {
            let text = str::from_utf8(line.bytes).map_or_else(|_| line.text(), Cow::Borrowed);
            body.extend(text.as_bytes());
            body.extend(&self.body[line.span][line.bytes.len()..]);
        }
        self.form.encode(&body)
    }

    /// A guess at the encoding of the lines that are not UTF-8.
    fn legacy(&self) -> &'static Encoding {
        self.legacy.get_or_init(|| {
            let mut detector = chardetng::EncodingDetector::new();
            for line in self.lines().filter(|line| str::from_utf8(line.bytes).is_err()).take(100) {
                detector.feed(&line.bytes[..line.bytes.len().min(1024)], false);
                detector.feed(b"\n", false);
            }
            detector.guess(None, false)
        })
    }
}

/// UTF-16 with no mark shows in its zero bytes, since level files are mostly ASCII.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes[..bytes.len().min(512)].chunks_exact(2);
    let mostly_zero = |half: usize| {
        pairs.clone().filter(|pair| pair[half] == 0 && pair[1 - half] != 0).count() * 2
            > pairs.len()
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

impl Form {
    /// A file with no mark gets one if its new first lines would pass for another encoding.
    pub fn encode(self, body: &[u8]) -> Vec<u8> {
        let bytes = self.encode_as_is(body);
        let is_plain = Encoding::for_bom(&bytes).is_none() && unmarked(&bytes) == self.encoding;
        if self.marked || is_plain {
            bytes
        } else {
            Form { marked: true, ..self }.encode_as_is(body)
        }
    }

    fn encode_as_is(self, body: &[u8]) -> Vec<u8> {
        let mark = if self.marked { "\u{feff}" } else { "" };
        if self.encoding == UTF_8 {
            return [mark.as_bytes(), body].concat();
        }
        let to_bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        let text = String::from_utf8_lossy(body);
        mark.encode_utf16().chain(text.encode_utf16()).flat_map(to_bytes).collect()
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    document: &'a Document<'a>,
    start: usize,
    number: usize,
}

impl Lines<'_> {
    pub fn rest(&self) -> &[u8] {
        &self.document.body[self.start..]
    }

    /// Passes over the coming lines that are empty or only spaces and tabs, and says if there were any.
    pub fn skip_blank(&mut self) -> bool {
        let rest = &self.document.body[self.start..];
        let is_space =
            |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b'\r') | (byte == b'\n');
        if !rest.first().copied().is_some_and(is_space) {
            return false;
        }
        // Whole chunks are tested with no early exit, which the compiler vectorises.
        let is_blank = |chunk: &&[u8]| chunk.iter().fold(true, |all, &byte| all & is_space(byte));
        let whole = rest.chunks_exact(64).take_while(is_blank).count() * 64;
        let spaces = whole + rest[whole..].iter().take_while(|&&byte| is_space(byte)).count();
        let Some(last) = memchr::memrchr2(b'\n', b'\r', &rest[..spaces]) else { return false };
        self.start += last + 1;
        self.number += count_endings(&rest[..=last]);
        true
    }

    /// Passes over the coming lines that `is_idle` picks by their bytes.
    pub fn skip_lines(&mut self, mut is_idle: impl FnMut(usize, &[u8]) -> bool) {
        let body = &self.document.body[..];
        while self.start < body.len() {
            let (length, ending) = measure(&body[self.start..]);
            if !is_idle(self.start, &body[self.start..][..length]) {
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
        str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            // A Western ellipsis or no-break space in a row is too little for the guess to go by.
            let western = bytes.iter().all(|byte| byte.is_ascii() || matches!(byte, 0x85 | 0xa0));
            let encoding = if western { WINDOWS_1252 } else { self.document.legacy() };
            encoding.decode_without_bom_handling(bytes).0
        })
    }
}

//! What a line is, as far as it can tell by itself. All formats share this.

use super::{
    document::{Line, Lines},
    grammar::Grammar,
    key::{KEYS, Key},
    row::{Row, is_separator, narrow},
};

pub enum Kind {
    /// Also a code fence, which parts things as a blank line does.
    Blank,
    Comment,
    Key(Key),
    Count(u64),
    Size(u64, u64),
    Row(Row),
    Text,
}

impl Kind {
    pub fn of(line: &Line) -> Kind {
        if line.bytes.is_empty() {
            return Kind::Blank;
        }
        if let Some(row) = Row::plain(line.bytes) {
            return Kind::Row(row);
        }
        let text = line.text();
        let trimmed = text.trim_matches(is_separator);
        match trimmed.chars().next().map(narrow) {
            None => Kind::Blank,
            Some(';') => Kind::Comment,
            Some('`') if trimmed.chars().map(narrow).take(3).eq("```".chars()) => Kind::Blank,
            Some('0'..='9') => numbers(trimmed).unwrap_or(Kind::Text),
            _ => Key::read(&text)
                .map(Kind::Key)
                .or_else(|| Row::read(&text).ok().map(Kind::Row))
                .unwrap_or(Kind::Text),
        }
    }

    pub fn by(grammar: Grammar, line: &Line) -> Kind {
        match Kind::of(line) {
            Kind::Row(row) if !grammar.has_all(row.symbols) => Kind::Text,
            kind => kind,
        }
    }

    pub fn into_row(self) -> Option<Row> {
        if let Kind::Row(row) = self { Some(row) } else { None }
    }

    pub fn is_content(&self) -> bool {
        !matches!(self, Kind::Blank | Kind::Comment)
    }
}

/// The keys that a reader wants to see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    All,
    Known,
    None,
}

/// Passes over blank lines, comments and unwanted keys by a quick look at their bytes, for files
/// with millions of them. It may stop early, and [`Kind::of`] then reads the line the slow way.
pub fn skip_idle(lines: &mut Lines, wanted: Keys) {
    lines.skip_blank();
    lines.skip_lines(|line| match line.trim_ascii_start() {
        [] | [b';', ..] => true,
        _ if wanted == Keys::All => false,
        line => key_name(line).is_some_and(|name| {
            wanted == Keys::None
                || !KEYS.iter().any(|key| name.eq_ignore_ascii_case(key.as_bytes()))
        }),
    });
}

pub fn skip_comments(lines: &mut Lines) {
    lines.skip_lines(|line| line.trim_ascii_start().starts_with(b";"));
}

#[inline]
fn key_name(line: &[u8]) -> Option<&[u8]> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let (name, rest) = line.split_at(line.iter().position(|byte| !is_in_name(byte))?);
    (name.first()?.is_ascii_alphabetic() && rest.trim_ascii_start().starts_with(b":"))
        .then_some(name)
}

fn numbers(text: &str) -> Option<Kind> {
    let number = |word: &str| {
        word.chars().try_fold(0u64, |sum, c| {
            Some(sum.saturating_mul(10).saturating_add(narrow(c).to_digit(10)?.into()))
        })
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    match words.take(3).map(number).collect::<Option<Vec<_>>>()?[..] {
        [count] => Some(Kind::Count(count)),
        [first, second] => Some(Kind::Size(first, second)),
        _ => None,
    }
}

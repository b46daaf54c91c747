//! What a line is, as far as it can tell by itself. All formats share this.

use super::{
    document::{Line, Lines},
    grammar::Grammar,
    row::{self, Row, TERRAIN, is_separator, narrow},
    text::clean,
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

pub struct Key {
    /// In lower case.
    pub name: String,
    pub value: String,
    pub value_column: usize,
}

impl Key {
    /// The value as a keyword or number.
    pub fn word(&self) -> String {
        self.value
            .trim_end_matches(is_separator)
            .chars()
            .map(|c| narrow(c).to_ascii_lowercase())
            .collect()
    }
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
            _ => key(&text)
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

    pub fn is_content(&self) -> bool {
        !matches!(self, Kind::Blank | Kind::Comment)
    }
}

/// A line that says nothing about any level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Idle {
    Blank,
    Comment,
    /// A key that could only get a warning.
    Key,
}

impl Idle {
    /// A quick look at the bytes, for files with millions of such lines. It may miss one, which
    /// [`Kind::of`] then reads the slow way.
    #[inline]
    pub fn of(line: &[u8], known_keys: &[&str]) -> Option<Idle> {
        let line = line.trim_ascii_start();
        match line.first() {
            None => Some(Idle::Blank),
            Some(b';') => Some(Idle::Comment),
            Some(first) if first.is_ascii_alphabetic() => {
                let is_in_name =
                    |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
                let (name, rest) = line.split_at(line.iter().position(|byte| !is_in_name(byte))?);
                let is_known =
                    || known_keys.iter().any(|key| name.eq_ignore_ascii_case(key.as_bytes()));
                (rest.trim_ascii_start().starts_with(b":") && !is_known()).then_some(Idle::Key)
            }
            Some(_) => None,
        }
    }
}

/// Passes over blank lines and comments, and over keys too unless they are wanted.
pub fn skip_idle(lines: &mut Lines, keys_are_wanted: bool) {
    lines.skip_blank();
    lines.skip_lines(|_, line| {
        Idle::of(line, &[]).is_some_and(|idle| idle != Idle::Key || !keys_are_wanted)
    });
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

/// A key is one word, so `Level 1: Start` is not one.
fn key(text: &str) -> Option<Key> {
    let (name, value) = text.split_once([':', '：'])?;
    let value_column = text.chars().count() - value.trim_start().chars().count() + 1;
    let name: String =
        name.trim_matches(is_separator).chars().map(|c| narrow(c).to_ascii_lowercase()).collect();
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_word.then(|| Key { name, value: clean(value), value_column })
}

/// What a line above a grid is, when it is not a row of that grid's width.
pub enum Reading {
    Title(String),
    FaultyRow,
    InDoubt,
}

pub fn read_as_title(grammar: Grammar, line: &Line) -> Reading {
    let text = line.text();
    let share = |text: &str, test: &dyn Fn(char) -> bool| {
        row::cells(text)
            .fold((0, 0), |(some, all), cell| (some + usize::from(test(cell.symbol)), all + 1))
    };
    let (plain, all) = share(&text, &|symbol| ".#".contains(symbol));
    let (terrain, _) = share(&text, &|symbol| TERRAIN.contains(symbol));
    if plain * 2 > all || terrain == all {
        return Reading::FaultyRow;
    }
    let trimmed = text.trim_matches(is_separator);
    let heading = trimmed.trim_start_matches(|c| narrow(c) == '#');
    let is_heading = heading.starts_with(char::is_whitespace)
        && !matches!(Kind::by(grammar, line), Kind::Row(_));
    let title = if is_heading { heading } else { trimmed };
    let (terrain, all) = share(title, &|symbol| TERRAIN.contains(symbol));
    let (symbols, _) = share(title, &|symbol| grammar.has_symbol(symbol));
    if terrain > 0 && symbols * 3 >= all * 2 {
        Reading::InDoubt
    } else {
        Reading::Title(clean(title))
    }
}

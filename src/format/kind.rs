//! What a line is, as far as it can tell by itself. Every form of file is read from these kinds.

use super::{
    key::{Key, Name},
    line::{Line, Lines},
    row::{FENCE, Row, is_separator, narrow, unfenced},
    title::{Reading, read_as_title},
};

pub enum Kind<'a> {
    Blank,
    /// A code fence or a line of dashes. It parts things as a blank line does.
    Divider,
    Comment,
    Key(Key<'a>),
    Count(u64),
    Size(u64, u64),
    Row(Row),
    Text,
}

impl<'a> Kind<'a> {
    pub fn of(line: &Line<'a>) -> Kind<'a> {
        if let Some(row) = Row::plain(line.whole.as_bytes()) {
            return Kind::Row(row);
        }
        let text = line.text();
        let trimmed = text.trim_matches(is_separator);
        let chars = || trimmed.chars().map(narrow);
        match chars().next() {
            None => Kind::Blank,
            Some(';') => Kind::Comment,
            Some('`') if chars().take(FENCE.len()).eq(FENCE.chars()) => {
                Kind::behind_fence(line).unwrap_or(Kind::Divider)
            }
            Some('-') if chars().count() >= 3 && chars().all(|c| c == '-') => Kind::Divider,
            Some('0'..='9') => numbers(trimmed).unwrap_or(Kind::Text),
            _ => Key::read(line.whole)
                .map(Kind::Key)
                .or_else(|| Row::read(&text).ok().map(Kind::Row))
                .unwrap_or(Kind::Text),
        }
    }

    /// A key, a header or a row, even a faulty one, on the line of a code fence. Anything else there names a language.
    fn behind_fence(line: &Line<'a>) -> Option<Kind<'a>> {
        let text = line.text();
        let rest = unfenced(&text).1.trim_matches(is_separator);
        // These may read as rows, as `c++` and `go` do.
        let after_letter = rest.strip_prefix(char::is_alphabetic);
        let is_language = after_letter.is_some_and(|it| {
            it.chars().all(char::is_alphabetic) || it.chars().all(|c| "#+".contains(c))
        });
        match (Key::read(line.whole).filter(|key| key.name.is_some()), Row::read(&text)) {
            (Some(key), _) => Some(Kind::Key(key)),
            _ if rest.is_empty() || is_language => None,
            (_, Ok(row)) => Some(Kind::Row(row)),
            _ if matches!(read_as_title(line), Reading::Title(_)) => numbers(rest),
            _ => Some(Kind::Text),
        }
    }

    pub fn into_row(self) -> Option<Row> {
        if let Kind::Row(row) = self { Some(row) } else { None }
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Kind::Comment)
    }

    /// A comment, or a key that means nothing to the game.
    pub fn is_remark(&self) -> bool {
        matches!(self, Kind::Comment | Kind::Key(Key { name: None, .. }))
    }

    /// Which key it is, if it is one that the game knows.
    pub fn name(&self) -> Option<Name> {
        if let Kind::Key(key) = self { key.name } else { None }
    }

    pub fn is_author_key(&self) -> bool {
        self.name() == Some(Name::Author)
    }

    /// Whether it is one of a level's keys.
    pub fn is_field(&self) -> bool {
        matches!(self.name(), Some(Name::Field(_)))
    }

    pub fn is_content(&self) -> bool {
        !matches!(self, Kind::Blank | Kind::Divider | Kind::Comment)
    }
}

/// Each line with its kind. Comments are left out, and one blank line stands for a whole gap.
#[derive(Clone)]
pub struct Kinds<'a>(pub Lines<'a>);

impl<'a> Iterator for Kinds<'a> {
    type Item = (Line<'a>, Kind<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = self.0.next()?;
            match Kind::of(&line) {
                Kind::Comment => self.0.skip_comments(),
                Kind::Blank | Kind::Divider => {
                    self.0.skip_blanks_and_comments();
                    return Some((line, Kind::Blank));
                }
                kind => return Some((line, kind)),
            }
        }
    }
}

fn numbers(text: &str) -> Option<Kind<'static>> {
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

//! A `key: value` line.

use super::{
    circuits::are_letters,
    field::Field,
    row::{is_separator, narrow, past_fence},
    text::clean,
};
use crate::rules::{Limit, Mode};

/// A longer word is no key, so a huge line is not looked through.
const LONGEST_NAME: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Field(Field),
    Pack,
    Author,
}

impl Name {
    pub fn all() -> impl Iterator<Item = (Name, &'static str)> {
        let fields = Field::ALL.iter().map(|&field| (Name::Field(field), field.name()));
        fields.chain([(Name::Pack, "pack"), (Name::Author, "author")])
    }
}

pub struct Key<'a> {
    /// An unknown key has none.
    pub name: Option<Name>,
    /// The name as it is written.
    word: &'a str,
    /// `:` or `=`, unless only a space follows the name.
    pub mark: Option<char>,
    before_value: &'a str,
    pub value: &'a str,
}

impl<'a> Key<'a> {
    /// `=` may stand for the colon where both sides make sense, so `E = mc2` is not a key.
    pub fn read(text: &'a str) -> Option<Key<'a>> {
        Key::split(text)
            .filter(|key| key.mark == Some(':') || key.mark == Some('=') && key.makes_sense())
    }

    /// The key that a title such as `limit 3`, `mode = hard` or `- **limit:** 3` may have been meant as.
    pub fn resembled_by(title: &str) -> Option<String> {
        let plain = title.replace('*', "");
        let later_words = plain.match_indices(' ').map(|(at, _)| &plain[at..]);
        let later = later_words.filter_map(Key::split).filter(|key| key.mark == Some(':'));
        let mut keys = Key::split(&plain).into_iter().chain(later);
        let key = keys.find(|key| {
            matches!(key.name, Some(Name::Field(Field::Mode | Field::Limit | Field::Circuits)))
                && (key.mark == Some('=') || key.makes_sense())
        });
        key.map(|key| key.word())
    }

    /// A key is one word, so `Level 1: Start` is not one.
    fn split(text: &'a str) -> Option<Key<'a>> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let start = past_fence(text).1.trim_start_matches(is_separator);
        start.chars().next().map(narrow).filter(char::is_ascii_alphabetic)?;
        let (end, _) =
            start.char_indices().take(LONGEST_NAME).find(|&(_, c)| !is_in_word(narrow(c)))?;
        let (word, rest) = start.split_at(end);
        let rest = rest.trim_start_matches(is_separator);
        let mark = rest.chars().next().filter(|&c| matches!(narrow(c), ':' | '='));
        let value = rest[mark.map_or(0, char::len_utf8)..].trim_start();
        let name = Name::all().find(|(_, name)| folded(word).eq(name.chars()));
        let before_value = &text[..text.len() - value.len()];
        Some(Key {
            name: name.map(|(name, _)| name),
            word,
            mark: mark.map(narrow),
            before_value,
            value,
        })
    }

    fn makes_sense(&self) -> bool {
        match self.name {
            Some(Name::Field(Field::Mode)) => self.mode().is_ok(),
            Some(Name::Field(Field::Limit)) => self.limit().is_ok(),
            Some(Name::Field(Field::Circuits)) => are_letters(self.value),
            Some(_) => !clean(self.value).is_empty() && !self.value.starts_with('='),
            None => false,
        }
    }

    /// The name in lower case, for messages.
    pub fn word(&self) -> String {
        folded(self.word).collect()
    }

    pub fn value_column(&self) -> usize {
        self.before_value.chars().count() + 1
    }

    pub fn mode(&self) -> Result<Mode, &'static str> {
        let word = Field::Mode.cleaned(self.value);
        let mode = Mode::ALL.into_iter().find(|mode| mode.name() == word);
        mode.ok_or("the mode is `portal`, `fire`, `marbles` or `sokoban`")
    }

    pub fn limit(&self) -> Result<Limit, &'static str> {
        Field::Limit.cleaned(self.value).parse()
    }
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| narrow(c).to_ascii_lowercase())
}

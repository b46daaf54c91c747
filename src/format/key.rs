//! A `key: value` line.

use super::{
    row::{is_separator, narrow},
    text::clean,
};
use crate::rules::{Limit, Mode};

pub const KEYS: [&str; 8] = ["title", "note", "clue", "chapter", "mode", "limit", "pack", "author"];

pub struct Key {
    /// In lower case.
    pub name: String,
    pub value: String,
    pub value_column: usize,
    /// Written with `=`. The first release took such a line for a title, so it can spoil no file.
    pub is_loose: bool,
}

impl Key {
    pub fn read(text: &str) -> Option<Key> {
        // `title = Moat` keeps the standing of a plain title.
        Key::split(text, [':', '：']).or_else(|| Key::loose(text).filter(|key| key.name != "title"))
    }

    /// `key = value`, where both make sense.
    pub fn loose(text: &str) -> Option<Key> {
        let key = Key::split(text, ['=', '＝']).filter(Key::makes_sense)?;
        Some(Key { is_loose: true, ..key })
    }

    /// The key that a title such as `limit 3` or `mode = hard` may have been meant as.
    pub fn resembled_by(title: &str) -> Option<String> {
        let spaced = || Key::split(title, [' ', '\t']).filter(Key::makes_sense);
        let name = Key::split(title, ['=', '＝']).or_else(spaced)?.name;
        matches!(name.as_str(), "mode" | "limit").then_some(name)
    }

    /// A key is one word, so `Level 1: Start` is not one.
    fn split(text: &str, marks: [char; 2]) -> Option<Key> {
        let (name, value) = text.split_once(marks)?;
        let name = folded(name);
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        is_word.then(|| {
            let value_column = text.chars().count() - value.trim_start().chars().count() + 1;
            Key { name, value: clean(value), value_column, is_loose: false }
        })
    }

    fn makes_sense(&self) -> bool {
        match self.name.as_str() {
            "mode" => self.mode().is_ok(),
            "limit" => self.limit().is_ok(),
            _ => self.is_known() && !self.value.is_empty() && !self.value.starts_with('='),
        }
    }

    pub fn is_known(&self) -> bool {
        KEYS.contains(&self.name.as_str())
    }

    pub fn mode(&self) -> Result<Mode, &'static str> {
        let word = self.word();
        let mode = Mode::ALL.into_iter().find(|mode| mode.name() == word);
        mode.ok_or("the mode is `portal`, `fire` or `marbles`")
    }

    pub fn limit(&self) -> Result<Limit, &'static str> {
        self.word().parse()
    }

    /// The value as a keyword or number, without the comment that may follow it.
    fn word(&self) -> String {
        let value = folded(&self.value);
        let end = [";", "#", "//"].into_iter().filter_map(|mark| value.find(mark)).min();
        value[..end.unwrap_or(value.len())].trim_end_matches(is_separator).into()
    }
}

fn folded(text: &str) -> String {
    text.trim_matches(is_separator).chars().map(|c| narrow(c).to_ascii_lowercase()).collect()
}

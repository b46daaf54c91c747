//! What the save keeps for one level, and the lines of its file.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    copies::{Contents, Stored},
    journal::StoredJournal,
};
use crate::{
    format::row_lines,
    play::{Journal, MOST_STARS},
    rules::{Action, Draft, count_moves, notation},
};

/// A record that is larger than this grows by a line for each change, instead of being rewritten.
const MOST_BYTES_TO_REWRITE: usize = 4 << 10;

/// Names a puzzle by what it is: its mode, limit and grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LevelKey(u128);

impl LevelKey {
    pub fn of(draft: &Draft) -> LevelKey {
        let limit = if draft.mode.has_limit() { draft.limit.to_string() } else { "none".into() };
        let mut hash = Xxh3Default::new();
        for line in [draft.mode.to_string(), limit].into_iter().chain(row_lines(draft)) {
            hash.update(line.as_bytes());
            hash.update(b"\n");
        }
        LevelKey(hash.digest128())
    }
}

impl fmt::Display for LevelKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl From<LevelKey> for String {
    fn from(key: LevelKey) -> String {
        key.to_string()
    }
}

impl TryFrom<String> for LevelKey {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<LevelKey, Self::Error> {
        u128::from_str_radix(&hex, 16).map(LevelKey)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub best: Option<Best>,
    pub attempt: Option<Journal>,
    /// A hash of the attempt that a version 1 save had, which tells whether it has another now.
    pub(super) imported: Option<u64>,
    revision: u64,
}

impl Record {
    pub fn is_under_way(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.cursor > 0)
    }

    pub fn add_win(&mut self, win: &Best) {
        let best = self.best.get_or_insert_with(|| win.clone());
        best.stars = best.stars.max(win.stars);
        if win.moves() < best.moves() {
            best.route = win.route.clone();
        }
    }
}

/// The first line of a file has the whole record, and each later one a newer attempt.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    revision: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best: Option<Best>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attempt: Option<StoredJournal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    imported: Option<u64>,
}

impl Line {
    fn bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).expect("a line is strings and numbers");
        bytes.push(b'\n');
        bytes
    }

    fn apply(self, record: &mut Record) -> Option<()> {
        let earlier = record.attempt.take().unwrap_or_default();
        if let Some(attempt) = self.attempt {
            record.attempt = Some(attempt.after(earlier)?);
        }
        record.best = self.best.or(record.best.take());
        (record.revision, record.imported) = (self.revision, self.imported);
        Some(())
    }
}

impl Stored for Record {
    fn parse(bytes: &[u8]) -> Contents<Record> {
        let mut record = Record::default();
        for (number, text) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            match serde_json::from_slice::<Line>(text).map(|line| line.apply(&mut record)) {
                Ok(Some(())) => {}
                // A line that is being added, or was when the power failed.
                Err(_) if number > 0 && !text.ends_with(b"\n") => {}
                _ => return Contents::Damaged,
            }
        }
        if bytes.is_empty() { Contents::Damaged } else { Contents::Good(record) }
    }

    fn bytes(&self) -> Vec<u8> {
        let attempt = self.attempt.as_ref().map(|journal| StoredJournal::new(journal, None));
        Line { revision: self.revision, best: self.best.clone(), attempt, imported: self.imported }
            .bytes()
    }

    fn addition(&self, earlier: &Record) -> Option<Vec<u8>> {
        if self.best != earlier.best || self.bytes().len() <= MOST_BYTES_TO_REWRITE {
            return None;
        }
        let attempt = self
            .attempt
            .as_ref()
            .map(|journal| StoredJournal::new(journal, earlier.attempt.as_ref()));
        Some(Line { revision: self.revision, best: None, attempt, imported: self.imported }.bytes())
    }

    fn revision(&mut self) -> &mut u64 {
        &mut self.revision
    }

    fn absorb(&mut self, older: &Record) {
        if let Some(best) = &older.best {
            self.add_win(best);
        }
    }
}

/// The shortest win, and the most stars of any win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredBest", into = "StoredBest")]
pub struct Best {
    pub route: Vec<Action>,
    pub stars: u8,
}

impl Best {
    pub fn moves(&self) -> u32 {
        count_moves(&self.route)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredBest {
    route: String,
    stars: u8,
}

impl From<Best> for StoredBest {
    fn from(best: Best) -> StoredBest {
        StoredBest { route: notation(&best.route), stars: best.stars }
    }
}

impl TryFrom<StoredBest> for Best {
    type Error = String;

    fn try_from(StoredBest { route, stars }: StoredBest) -> Result<Best, String> {
        let route = Action::parse_all(&route).map_err(|error| error.to_string())?;
        if !(1..=MOST_STARS).contains(&stars) {
            return Err("stars run from 1 to 3".into());
        }
        Ok(Best { route, stars })
    }
}

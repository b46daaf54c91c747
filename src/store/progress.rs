//! The contents of a save, and how results from two windows combine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{
    format::row_lines,
    play::{Journal, MOST_STARS, Turn},
    rules::{Action, Colour, Draft, Mode, count_moves, notation},
};

/// Names a puzzle by what it is: its mode, limit and grid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LevelKey(String);

impl LevelKey {
    pub fn of(draft: &Draft) -> LevelKey {
        let limit =
            if draft.mode == Mode::Marbles { draft.limit.to_string() } else { "none".into() };
        let mut hash = Xxh3Default::new();
        for line in [draft.mode.to_string(), limit].into_iter().chain(row_lines(draft)) {
            hash.update(line.as_bytes());
            hash.update(b"\n");
        }
        LevelKey(format!("{:032x}", hash.digest128()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    levels: BTreeMap<LevelKey, Record>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bookmark: Option<Bookmark>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best: Option<Best>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attempt: Option<Journal>,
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

/// The level that plain `cakewalk` offers to continue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub label: String,
    pub level: LevelKey,
    pub whence: Whence,
    /// The level itself, in case its source is gone. Very large levels go without.
    pub code: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Whence {
    Pack { name: String, limit: Option<String> },
    Path { path: String, limit: Option<String> },
    Endless { kind: String, difficulty: String },
    Daily,
    Loose,
}

#[derive(Clone, Debug)]
pub enum Change {
    Attempt(LevelKey, Option<Journal>),
    Win(LevelKey, Best),
    Bookmark(Bookmark),
}

impl Change {
    /// Whether applying `self` makes it pointless to have applied `earlier`.
    pub(super) fn outdates(&self, earlier: &Change) -> bool {
        match (self, earlier) {
            (Change::Attempt(key, _), Change::Attempt(other, _)) => key == other,
            (Change::Bookmark(_), Change::Bookmark(_)) => true,
            _ => false,
        }
    }
}

impl Progress {
    pub fn best(&self, key: &LevelKey) -> Option<&Best> {
        self.levels.get(key)?.best.as_ref()
    }

    pub fn stars(&self, key: &LevelKey) -> u8 {
        self.best(key).map_or(0, |best| best.stars)
    }

    pub fn attempt(&self, key: &LevelKey) -> Option<&Journal> {
        self.levels.get(key)?.attempt.as_ref()
    }

    pub fn bookmark(&self) -> Option<&Bookmark> {
        self.bookmark.as_ref()
    }

    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Attempt(key, attempt) => self.levels.entry(key).or_default().attempt = attempt,
            Change::Win(key, win) => {
                let best =
                    self.levels.entry(key).or_default().best.get_or_insert_with(|| win.clone());
                best.stars = best.stars.max(win.stars);
                if win.moves() < best.moves() {
                    best.route = win.route;
                }
            }
            Change::Bookmark(bookmark) => self.bookmark = Some(bookmark),
        }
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
        (1..=MOST_STARS)
            .contains(&stars)
            .then_some(Best { route, stars })
            .ok_or("stars run from 1 to 3".into())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredJournal {
    /// Move notation, with `|` for a restart.
    turns: String,
    /// `b` or `y` for the colour loaded before each turn, and one more for now.
    loaded: String,
    cursor: usize,
    helped_runs: usize,
}

impl Serialize for Journal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let turn = |(_, turn): &(Colour, Turn)| match turn {
            Turn::Act(action) => action.to_string(),
            Turn::Restart => "|".into(),
        };
        let colours = self.turns.iter().map(|&(colour, _)| colour).chain([self.loaded]);
        let loaded = colours.map(|colour| &colour.name()[..1]).collect();
        let turns = self.turns.iter().map(turn).collect();
        StoredJournal { turns, loaded, cursor: self.cursor, helped_runs: self.helped_runs }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Journal {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Journal, D::Error> {
        use serde::de::Error;
        let StoredJournal { turns: runs, loaded, cursor, helped_runs } =
            StoredJournal::deserialize(deserializer)?;
        let mut turns = Vec::with_capacity(loaded.len());
        for run in runs.split('|') {
            turns.extend(
                Action::parse_all(run)
                    .map_err(Error::custom)?
                    .into_iter()
                    .map(Turn::Act)
                    .chain([Turn::Restart]),
            );
        }
        turns.pop();
        let colour =
            |initial| Colour::ALL.into_iter().find(|colour| colour.name().as_bytes()[0] == initial);
        match loaded.bytes().map(colour).collect::<Option<Vec<_>>>().as_deref() {
            Some([before @ .., loaded]) if before.len() == turns.len() && cursor <= turns.len() => {
                Ok(Journal {
                    turns: before.iter().copied().zip(turns).collect(),
                    cursor,
                    loaded: *loaded,
                    helped_runs,
                })
            }
            _ => Err(Error::custom("an attempt's turns, colours and cursor disagree")),
        }
    }
}

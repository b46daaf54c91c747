//! The name under which the save keeps a level.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{
    format::{row_lines, wiring},
    grid::Circuit,
    rules::Draft,
};

/// Names a puzzle by what it is: its mode, limit, grid and wiring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LevelKey(u128);

impl LevelKey {
    pub fn of(draft: &Draft) -> LevelKey {
        let limit = if draft.mode.has_limit() { draft.limit.to_string() } else { "none".into() };
        let mut hash = Xxh3Default::new();
        let lines = [draft.mode.to_string(), limit].into_iter().chain(row_lines(draft));
        for line in lines.chain(wiring_line(draft)) {
            hash.update(line.as_bytes());
            hash.update(b"\n");
        }
        LevelKey(hash.digest128())
    }
}

/// Only a level with several circuits has one. They are lettered in the order in which they first
/// occur, so the author's choice of letters makes no other level.
fn wiring_line(draft: &Draft) -> Option<String> {
    let mut met: Vec<Circuit> = Vec::new();
    let letter = |circuit| {
        let place = met.iter().position(|&other| other == circuit).unwrap_or_else(|| {
            met.push(circuit);
            met.len() - 1
        });
        Circuit::ALL[place].letter()
    };
    let letters: String = wiring(&draft.grid).into_iter().map(letter).collect();
    (!letters.is_empty()).then(|| format!("circuits: {letters}"))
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

//! The part of the save that is about no one level: its version and the place to continue.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    LevelKey,
    copies::{Contents, Stored},
};

pub const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Index {
    version: u64,
    revision: u64,
    #[serde(default)]
    pub bookmark: Option<Bookmark>,
    /// The dates of solved dailies, as `YYYY-MM-DD`.
    #[serde(default)]
    pub dailies: BTreeSet<String>,
    /// The size and time of the version 1 save, when it was last taken in whole.
    #[serde(default)]
    pub imported: Option<String>,
}

impl Default for Index {
    fn default() -> Index {
        Index {
            version: VERSION,
            revision: 0,
            bookmark: None,
            dailies: BTreeSet::new(),
            imported: None,
        }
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

impl Stored for Index {
    fn parse(bytes: &[u8]) -> Contents<Index> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match serde_json::from_slice(bytes) {
            Ok(Versioned { version: VERSION }) => {
                serde_json::from_slice(bytes).map_or(Contents::Damaged, Contents::Good)
            }
            Ok(Versioned { version }) if version > VERSION => Contents::Newer,
            _ => Contents::Damaged,
        }
    }

    fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("an index is strings and numbers")
    }

    fn revision(&mut self) -> &mut u64 {
        &mut self.revision
    }

    fn absorb(&mut self, older: &Index) {
        self.dailies.extend(older.dailies.iter().cloned());
    }
}

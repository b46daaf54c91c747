//! The part of the save that belongs to no single level: its version, bookmark, dailies and skills.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{LevelKey, copies::Stored};

pub const VERSION: u64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Index {
    pub(super) version: u64,
    revision: u64,
    pub bookmark: Option<Bookmark>,
    /// Those of Endless that a later bookmark has replaced, since nothing else leads to their levels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    endless: Vec<Bookmark>,
    /// The dates of solved dailies, as `YYYY-MM-DD`.
    #[serde(default)]
    pub dailies: BTreeSet<String>,
    /// What the player has shown that they know of the gun.
    #[serde(default)]
    pub skills: BTreeSet<String>,
    /// Any text here means that the version 1 save has been imported.
    pub(super) imported: Option<String>,
}

/// The level that plain `cakewalk` offers to continue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub label: String,
    pub level: LevelKey,
    #[serde(rename = "whence")]
    pub origin: SavedOrigin,
    /// The level itself, in case its source is gone. Very large levels go without.
    pub code: Option<String>,
    /// All of a pack that is in no file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The tilt limit that replaces those of that text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
}

/// Where a bookmarked level came from, in a form that can be stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedOrigin {
    Pack { name: String, limit: Option<String> },
    Path { path: String, limit: Option<String> },
    Endless { kind: String, difficulty: String },
    Daily,
    Loose,
}

impl Bookmark {
    pub(super) fn is_endless(&self) -> bool {
        matches!(self.origin, SavedOrigin::Endless { .. })
    }
}

impl Index {
    pub(super) fn set_bookmark(&mut self, bookmark: Bookmark) {
        self.endless.extend(self.bookmark.take().filter(Bookmark::is_endless));
        self.endless.retain(|old| old.origin != bookmark.origin);
        self.bookmark = Some(bookmark);
    }

    /// The latest bookmark for this kind and difficulty of Endless.
    pub fn bookmark_in(&self, endless: &SavedOrigin) -> Option<&Bookmark> {
        self.bookmark.iter().chain(&self.endless).find(|it| it.origin == *endless)
    }
}

impl Stored for Index {
    /// Of a newer version's index, only the version is read.
    fn parse(bytes: &[u8]) -> Option<Index> {
        let json: serde_json::Value = serde_json::from_slice(bytes).ok()?;
        match json["version"].as_u64()? {
            ..2 => None,
            2..=VERSION => serde_json::from_value(json).ok(),
            version => Some(Index { version, ..Index::default() }),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("an index is strings and numbers")
    }

    fn revision(&mut self) -> &mut u64 {
        &mut self.revision
    }

    fn absorb(&mut self, older: &Index) {
        self.version = self.version.max(older.version);
        self.skills.extend(older.skills.iter().cloned());
        self.dailies.extend(older.dailies.iter().cloned());
    }
}

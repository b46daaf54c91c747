//! The part of the save that belongs to no single level: its version, bookmark, dailies and skills.

use std::{collections::BTreeSet, mem::discriminant};

use serde::{Deserialize, Serialize};

use super::{LevelKey, copies::Stored};
use crate::rules::Limit;

pub const VERSION: u64 = 3;

const MOST_UNFINISHED: usize = 20;
const MOST_PLACES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Index {
    pub(super) version: u64,
    revision: u64,
    pub bookmark: Option<Bookmark>,
    /// The last bookmark in each other pack and file, and in Endless, the latest first. Play goes on from there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Bookmark>,
    /// The levels that were last begun and not won, the latest first. Nothing else leads to some.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Bookmark>,
    /// The dates of solved dailies, as `YYYY-MM-DD`.
    #[serde(default)]
    pub dailies: BTreeSet<String>,
    /// Those of the dailies that have had an attempt.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub begun_dailies: BTreeSet<String>,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_file: Option<PlaceInFile>,
}

/// What tells a level, once it is edited, from its backup in another file and from its neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceInFile {
    pub file: String,
    /// Its number, from 1, among the `levels` of that file.
    pub number: usize,
    pub levels: usize,
    /// How many levels of the file, or of its folder, have its title or like it have none.
    pub namesakes: usize,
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
    /// Whether its level is in a bundled pack, a file or a folder, where it may since have moved.
    pub fn is_in_pack_or_file(&self) -> bool {
        matches!(self.origin, SavedOrigin::Pack { .. } | SavedOrigin::Path { .. })
    }

    /// The limit that replaced those of its levels.
    pub fn tilt_limit(&self) -> Option<Limit> {
        let limit = match &self.origin {
            SavedOrigin::Pack { limit, .. } | SavedOrigin::Path { limit, .. } => limit,
            SavedOrigin::Loose | SavedOrigin::Endless { .. } | SavedOrigin::Daily => &self.limit,
        };
        limit.as_ref()?.parse().ok()
    }

    fn is_endless(&self) -> bool {
        matches!(self.origin, SavedOrigin::Endless { .. })
    }

    /// Whether it is of the same pasted pack, or the same level.
    fn replaces(&self, older: &Bookmark) -> bool {
        match older.origin {
            _ if older.text.is_some() => self.text == older.text,
            // A copy that was shared is no way back to the level's own pack.
            _ if self.origin == SavedOrigin::Loose && older.origin != SavedOrigin::Loose => false,
            _ => self.level == older.level,
        }
    }
}

impl Index {
    pub(super) fn move_bookmark(&mut self, bookmark: &Bookmark) {
        let left = self.bookmark.replace(bookmark.clone());
        if left.as_ref().is_some_and(Bookmark::is_endless) {
            self.places.retain(|it| !it.is_endless());
        }
        self.places.splice(..0, left.filter(|it| it.is_in_pack_or_file() || it.is_endless()));
        self.places.retain(|it| it.origin != bookmark.origin);
        self.places.truncate(MOST_PLACES);
    }

    /// Each kind of source has its own room in the list, so that none crowds out another. So has each
    /// kind and difficulty of Endless, which goes back to its own.
    pub(super) fn begin(&mut self, bookmark: &Bookmark) {
        self.unfinished.retain(|older| !bookmark.replaces(older));
        self.unfinished.insert(0, bookmark.clone());
        let mut alike = 0;
        self.unfinished.retain(|it| {
            let is_alike = match bookmark.origin {
                SavedOrigin::Endless { .. } => it.origin == bookmark.origin,
                _ => discriminant(&it.origin) == discriminant(&bookmark.origin),
            };
            alike += usize::from(is_alike);
            !is_alike || alike <= MOST_UNFINISHED
        });
    }

    /// A pack that is in no file stays, since its other levels may be unsolved.
    pub(super) fn finish(&mut self, level: LevelKey) {
        self.unfinished.retain(|it| it.level != level || it.text.is_some());
    }

    /// The level of the `old` bookmark is now found through the `new` one.
    pub(super) fn redirect(&mut self, old: &Bookmark, new: &Bookmark) {
        let all = self.bookmark.iter_mut().chain(&mut self.unfinished);
        all.filter(|it| *it == old).for_each(|it| it.clone_from(new));
    }

    /// An older save has no list, and only its bookmark tells of a level that was begun.
    pub(super) fn list_old_bookmark(&mut self) {
        if let Some(bookmark) = self.bookmark.clone() {
            self.begin(&bookmark);
        }
    }

    pub fn bookmark_of(&self, level: LevelKey) -> Option<&Bookmark> {
        self.bookmark.iter().chain(&self.unfinished).find(|it| it.level == level)
    }
}

impl Stored for Index {
    /// Of a newer version's index, only the version is read.
    fn parse(bytes: &[u8]) -> Option<Index> {
        let json: serde_json::Value = serde_json::from_slice(bytes).ok()?;
        match json["version"].as_u64()? {
            ..2 => None,
            2 => {
                let mut index: Index = serde_json::from_value(json).ok()?;
                index.list_old_bookmark();
                Some(index)
            }
            VERSION => serde_json::from_value(json).ok(),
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
        self.begun_dailies.extend(older.begun_dailies.iter().cloned());
        self.dailies.extend(older.dailies.iter().cloned());
    }
}

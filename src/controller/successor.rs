//! Which level to go on with when the files that are open have changed.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use super::likeness::likeness;
use crate::{edit::Workbook, rules::Draft, source::Collection, store::LevelKey};

/// The levels of a source, or of a file in the editor, at one time.
#[derive(Clone, Copy)]
pub enum Version<'a> {
    Source(&'a Collection, &'a [LevelKey]),
    Book(&'a Workbook, &'a [LevelKey]),
}

/// What a level is known by in another version.
pub struct Choice {
    pub key: LevelKey,
    title: String,
    index: usize,
    /// Its file, and its number within that.
    place: (Arc<str>, usize),
}

/// What speaks for a level being the successor. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    /// It has been edited in place, while a copy has kept the old grid.
    has_left_a_copy: bool,
    /// It matches the chosen level, and is in that one's file, where a backup is not.
    is_at_home: bool,
    of_chosen: Match,
    /// It has come back to the place of the chosen level, which was missing.
    is_back: bool,
    of_shown: Match,
    likeness: Option<u64>,
    is_new_in_place: bool,
    nearness: Reverse<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    has_grid: bool,
    has_title: bool,
}

impl Match {
    fn is_any(&self) -> bool {
        self.has_grid || self.has_title
    }
}

impl<'a> Version<'a> {
    fn keys(self) -> &'a [LevelKey] {
        let (Version::Source(_, keys) | Version::Book(_, keys)) = self;
        keys
    }

    fn draft(self, index: usize) -> &'a Draft {
        match self {
            Version::Source(collection, _) => &collection.items[index].entry.draft,
            Version::Book(book, _) => &book.sheets()[index].draft,
        }
    }

    fn place(self, index: usize) -> (Arc<str>, usize) {
        match self {
            Version::Source(Collection { items, .. }, _) => {
                (items[index].file.clone(), items[index].case)
            }
            Version::Book(..) => (Arc::default(), index + 1),
        }
    }

    pub fn choice(self, index: usize) -> Choice {
        let title = self.draft(index).title.clone();
        Choice { key: self.keys()[index], title, index, place: self.place(index) }
    }

    /// How many levels of its file have its grid.
    fn twins_of(self, Choice { key, place: (file, _), .. }: &Choice) -> usize {
        let levels = self.keys().iter().enumerate();
        levels.filter(|&(index, it)| it == key && self.place(index).0 == *file).count()
    }
}

impl Choice {
    fn matches(&self, other: &Choice) -> Match {
        Match {
            has_grid: self.key == other.key,
            has_title: !self.title.is_empty() && self.title == other.title,
        }
    }
}

/// The level of the `new` version to go on with, and whether it is the `chosen` one and no stand-in.
/// `current` is the one that is shown of the `old`.
pub fn successor(old: Version, current: usize, chosen: &Choice, new: Version) -> (usize, bool) {
    let (shown, known) = (old.choice(current), BTreeSet::from_iter(old.keys()));
    let is_missing = chosen.key != shown.key;
    let is_copied = new.keys().contains(&chosen.key) && new.twins_of(chosen) < old.twins_of(chosen);
    let claim = |index: usize| {
        let own = new.choice(index);
        // A grid that is new was edited, but the last of a file that has shrunk may be half written.
        let may_be_cut = new.keys().len() < old.keys().len() && index + 1 == new.keys().len();
        let is_new = !may_be_cut && !known.contains(&own.key);
        let (grid, old_grid) = (&new.draft(index).grid, &old.draft(current).grid);
        let likeness = is_new.then(|| likeness(grid, old_grid)).flatten();
        let is_in_its_place =
            own.place == shown.place && (own.title == shown.title || likeness.is_some());
        Claim {
            has_left_a_copy: is_copied && is_new && is_in_its_place,
            is_at_home: own.place.0 == chosen.place.0 && own.matches(chosen).is_any(),
            of_chosen: own.matches(chosen),
            is_back: is_missing
                && is_new
                && index == chosen.index
                && new.keys().len() > old.keys().len(),
            of_shown: own.matches(&shown),
            likeness,
            is_new_in_place: is_new && index == shown.index,
            nearness: Reverse(index.abs_diff(shown.index)),
        }
    };
    let index = (0..new.keys().len()).max_by_key(|&index| claim(index)).unwrap_or_default();
    let best = claim(index);
    let is_edited = best.has_left_a_copy || best.likeness.is_some() || best.is_new_in_place;
    (index, best.of_chosen.is_any() || best.is_back || is_edited && !is_missing)
}

//! Where a level being played came from, which decides what comes after it.

use std::rc::Rc;

use super::{
    OpenPack, SharedPack, Trial, labels::label, locate::place_in_file, pack_copy::text_to_copy,
};
use crate::{
    format::{Heading, share},
    generate::{Difficulty, Kind},
    rules::Draft,
    store::{Bookmark, LevelKey, SavedOrigin},
};

/// A bookmark holds a copy of a level with up to this many cells.
const MOST_CELLS_TO_COPY: usize = 128 * 128;

#[derive(Clone)]
pub enum Origin {
    Pack(SharedPack),
    Endless(Kind, Difficulty),
    Daily,
    /// A bookmark's copy of a level whose source is gone.
    Loose {
        author: String,
    },
    /// The editor's level, for which no progress is kept.
    Trial(Rc<Trial>),
}

impl Origin {
    /// The origin of a bookmarked level that is opened outside its pack.
    pub(super) fn of(origin: &SavedOrigin) -> Origin {
        let loose = Origin::Loose { author: String::new() };
        match origin {
            SavedOrigin::Endless { kind, difficulty } => {
                let kind = Kind::ALL.into_iter().find(|known| known.name() == kind);
                let difficulty =
                    Difficulty::ALL.into_iter().find(|known| known.name() == difficulty);
                kind.zip(difficulty)
                    .map_or(loose, |(kind, difficulty)| Origin::Endless(kind, difficulty))
            }
            SavedOrigin::Daily => Origin::Daily,
            SavedOrigin::Pack { .. } | SavedOrigin::Path { .. } | SavedOrigin::Loose => loose,
        }
    }

    pub fn is_trial(&self) -> bool {
        matches!(self, Origin::Trial(_))
    }

    /// Whether the level is in no file that the player could open again.
    pub fn is_fleeting(&self) -> bool {
        match self {
            Origin::Pack(pack) => pack.borrow().collection().is_fleeting,
            Origin::Loose { .. } => true,
            Origin::Endless(..) | Origin::Daily | Origin::Trial(_) => false,
        }
    }

    /// The same, unless the player has kept it since.
    pub fn is_unkept(&self) -> bool {
        match self {
            Origin::Pack(pack) => pack.borrow().is_unkept(),
            other => other.is_fleeting(),
        }
    }

    /// Why its file's newest version is not the one that is played.
    pub fn file_error(&self) -> Option<String> {
        let Origin::Pack(pack) = self else { return None };
        Some(pack.borrow().broken.as_ref()?.obstacle.clone())
    }

    /// That of the level being played.
    pub fn credit(&self) -> Heading {
        match self {
            Origin::Pack(pack) => pack.borrow().item().credit(),
            Origin::Loose { author } => Heading { author: author.clone(), ..Heading::default() },
            Origin::Endless(..) | Origin::Daily | Origin::Trial(_) => Heading::default(),
        }
    }

    pub fn place(&self) -> String {
        match self {
            Origin::Pack(pack) => pack.borrow().place(pack.borrow().current()),
            Origin::Endless(kind, difficulty) => {
                format!("Endless {}, {}", kind.name(), difficulty.name())
            }
            Origin::Daily | Origin::Loose { .. } => String::new(),
            Origin::Trial(_) => "Trying".into(),
        }
    }

    /// The number of its chapter, which chooses the colours.
    pub fn palette(&self) -> usize {
        let Origin::Pack(pack) = self else { return 0 };
        let pack = pack.borrow();
        pack.chapter_of(pack.current()).map_or(0, |chapter| chapter.index)
    }

    /// What Enter does after a win.
    pub fn onwards(&self) -> &'static str {
        match self {
            Origin::Pack(pack) if pack.borrow().is_at_an_end() => "go on",
            Origin::Pack(pack) if pack.borrow().neighbour(true).is_some() => "next level",
            Origin::Pack(pack) if pack.borrow().is_bonus_room(pack.borrow().current()) => {
                "back to the map"
            }
            Origin::Daily => "the calendar",
            Origin::Endless(..) => "next level",
            Origin::Trial(_) => "back to the editor",
            _ => "back to the menu",
        }
    }

    pub(super) fn bookmark(&self, draft: &Draft, key: LevelKey) -> Option<Bookmark> {
        let origin = match self {
            Origin::Pack(pack) => {
                return bookmark_in(&pack.borrow(), pack.borrow().current(), draft, key);
            }
            Origin::Endless(kind, difficulty) => endless(*kind, *difficulty),
            Origin::Daily => SavedOrigin::Daily,
            Origin::Loose { .. } => SavedOrigin::Loose,
            Origin::Trial(_) => return None,
        };
        Some(bookmark(&self.place(), (draft, &self.credit().author), key, origin))
            .filter(can_be_opened)
    }

    /// After a win, the place to continue is the next level.
    pub(super) fn next_bookmark(&self) -> Option<Bookmark> {
        let Origin::Pack(pack) = self else { return None };
        let pack = pack.borrow();
        let next = pack.neighbour(true)?;
        bookmark_in(&pack, next, &pack.items()[next].entry.draft, pack.keys()[next])
    }
}

pub(super) fn bookmark_in(
    pack: &OpenPack,
    index: usize,
    draft: &Draft,
    key: LevelKey,
) -> Option<Bookmark> {
    let (collection, origin) = (pack.collection(), pack.saved_origin());
    let is_loose = origin == SavedOrigin::Loose;
    let text = is_loose.then(|| text_to_copy(collection)).flatten();
    let limit = text.as_ref().and(collection.limit).map(|it| it.to_string());
    // A level that comes back without its pack has no place in it.
    let place = if is_loose && text.is_none() { String::new() } else { pack.place(index) };
    let author = pack.items()[index].credit().author;
    let in_file = place_in_file(collection, index);
    Some(Bookmark { text, limit, in_file, ..bookmark(&place, (draft, &author), key, origin) })
        .filter(can_be_opened)
}

fn can_be_opened(bookmark: &Bookmark) -> bool {
    bookmark.code.is_some() || bookmark.text.is_some() || bookmark.origin != SavedOrigin::Loose
}

/// It holds a copy of the level, but none of its pack.
fn bookmark(
    place: &str,
    (draft, author): (&Draft, &str),
    level: LevelKey,
    origin: SavedOrigin,
) -> Bookmark {
    let code = (draft.grid.area() <= MOST_CELLS_TO_COPY).then(|| share::encode_by(draft, author));
    let label = label(place, draft);
    Bookmark { label, level, origin, code, text: None, limit: None, in_file: None }
}

pub(super) fn endless(kind: Kind, difficulty: Difficulty) -> SavedOrigin {
    SavedOrigin::Endless { kind: kind.name().into(), difficulty: difficulty.name().into() }
}

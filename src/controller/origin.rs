//! Where a level being played came from, which decides what comes after it.

use std::rc::Rc;

use super::{SharedPack, Trial, open_pack::label, pack_copy::text_to_copy};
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
            Origin::Pack(pack) => pack.borrow().saved_origin(),
            Origin::Endless(kind, difficulty) => endless(*kind, *difficulty),
            Origin::Daily => SavedOrigin::Daily,
            Origin::Loose { .. } => SavedOrigin::Loose,
            Origin::Trial(_) => return None,
        };
        self.bookmark_at(&self.place(), (draft, &self.credit().author), key, origin)
    }

    /// After a win, the place to continue is the next level.
    pub(super) fn next_bookmark(&self) -> Option<Bookmark> {
        let Origin::Pack(pack) = self else { return None };
        let pack = pack.borrow();
        let next = pack.neighbour(true)?;
        let item = &pack.items()[next];
        self.bookmark_at(
            &pack.place(next),
            (&item.entry.draft, &item.credit().author),
            pack.keys()[next],
            pack.saved_origin(),
        )
    }

    fn bookmark_at(
        &self,
        place: &str,
        credited: (&Draft, &str),
        level: LevelKey,
        origin: SavedOrigin,
    ) -> Option<Bookmark> {
        let (place, text, limit) = match self {
            Origin::Pack(pack) if origin == SavedOrigin::Loose => {
                let text = text_to_copy(pack.borrow().collection());
                let limit = text.as_ref().and(pack.borrow().collection().limit);
                // A level that comes back without its pack has no place in it.
                (if text.is_some() { place } else { "" }, text, limit.map(|it| it.to_string()))
            }
            _ => (place, None, None),
        };
        Some(Bookmark { text, limit, ..bookmark(place, credited, level, origin) })
            .filter(|it| it.code.is_some() || it.text.is_some() || it.origin != SavedOrigin::Loose)
    }
}

/// It holds a copy of the level, but none of its pack.
pub(super) fn bookmark(
    place: &str,
    (draft, author): (&Draft, &str),
    level: LevelKey,
    origin: SavedOrigin,
) -> Bookmark {
    let code = (draft.grid.area() <= MOST_CELLS_TO_COPY).then(|| share::encode_by(draft, author));
    Bookmark { label: label(place, draft), level, origin, code, text: None, limit: None }
}

pub(super) fn endless(kind: Kind, difficulty: Difficulty) -> SavedOrigin {
    SavedOrigin::Endless { kind: kind.name().into(), difficulty: difficulty.name().into() }
}

//! Where a level being played came from, which decides what comes after it.

use crate::{
    format::share,
    generate::{Difficulty, Kind},
    rules::Draft,
    store::{Bookmark, LevelKey, Whence},
    tui::shelf::SharedShelf,
};

/// A bookmark holds a copy of a level with up to this many cells.
const MOST_CELLS_TO_COPY: usize = 128 * 128;

#[derive(Clone)]
pub enum Origin {
    Shelf(SharedShelf),
    Endless(Kind, Difficulty),
    Daily,
    /// A bookmark's copy of a level whose source is gone.
    Loose,
    /// The editor's level, for which no progress is kept.
    Trial,
}

impl Origin {
    pub fn place(&self) -> String {
        match self {
            Origin::Shelf(shelf) => shelf.borrow().place(shelf.borrow().current),
            Origin::Endless(kind, difficulty) => {
                format!("Endless {}, {}", kind.name(), difficulty.name())
            }
            Origin::Daily | Origin::Loose => String::new(),
            Origin::Trial => "Trying".into(),
        }
    }

    /// What Enter does after a win.
    pub fn onwards(&self) -> &'static str {
        match self {
            Origin::Shelf(shelf) if shelf.borrow().neighbour(true).is_some() => "next level",
            Origin::Endless(..) => "next level",
            Origin::Trial => "back to the editor",
            _ => "back to the menu",
        }
    }

    pub fn bookmark(&self, draft: &Draft, key: &LevelKey) -> Option<Bookmark> {
        let whence = match self {
            Origin::Shelf(shelf) => shelf.borrow().whence(),
            Origin::Endless(kind, difficulty) => {
                Whence::Endless { kind: kind.name().into(), difficulty: difficulty.name().into() }
            }
            Origin::Daily => Whence::Daily,
            Origin::Loose => Whence::Loose,
            Origin::Trial => return None,
        };
        bookmark(&self.place(), draft, key, whence)
    }

    /// After a win, the place to continue is the next level.
    pub fn next_bookmark(&self) -> Option<Bookmark> {
        let Origin::Shelf(shelf) = self else { return None };
        let shelf = shelf.borrow();
        let next = shelf.neighbour(true)?;
        bookmark(
            &shelf.place(next),
            &shelf.collection.items[next].entry.draft,
            &shelf.keys[next],
            shelf.whence(),
        )
    }
}

fn bookmark(place: &str, draft: &Draft, key: &LevelKey, whence: Whence) -> Option<Bookmark> {
    let code = (draft.grid.area() <= MOST_CELLS_TO_COPY).then(|| share::encode(draft));
    let label = [place, &draft.title]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(": ");
    (code.is_some() || whence != Whence::Loose).then(|| Bookmark {
        label,
        level: key.clone(),
        whence,
        code,
    })
}

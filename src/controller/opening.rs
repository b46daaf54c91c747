//! From a source, a bookmark or a date to something to play, by way of the worker.

use std::hash::{BuildHasher, RandomState};

use jiff::civil::Date;

use super::{
    Controller, OpenPack, Origin, SharedPack, Task,
    bookmarks::{is_bundled, read_own_file, stand_in},
    locate::{copy_in, successor},
    next_up::{NextUp, left_off, next_up, place_in},
    open_pack::Loaded,
    origin, today,
};
use crate::{
    generate::{self, Difficulty, Kind},
    rules::Level,
    solve::{Cancel, Cancelled},
    source::{JOURNEY, LoadError, Source, last_part},
    store::{Bookmark, SavedOrigin, Saver},
};

const LEFT_ITS_FILE: &str =
    "The level has changed or left its file, so this is a copy of it as it was.";
const EDITED: &str = "The level has changed. Your moves are kept for it as it was before.";
const LEFT_BEHIND: &str =
    "Your level is no longer in its place. More > Unfinished has a copy of it.";

#[derive(Clone)]
pub enum Request {
    /// With no index, its list of levels.
    Source(Source, Option<usize>),
    /// The unfinished level, or else the next one that is not solved.
    Continue,
    Resume(Box<Bookmark>),
    /// The latest unfinished level of this kind and difficulty, or else a new one.
    Endless(Kind, Difficulty),
    NewEndless(Kind, Difficulty),
    /// With no date, today's.
    Daily(Option<Date>),
}

pub enum Opened {
    /// `straight_in` says that a level was asked for, and not the list.
    Pack {
        pack: SharedPack,
        straight_in: bool,
    },
    Level(Level, Origin),
    Failed(LoadError),
}

/// [`Opened`], in a form that can cross threads.
enum Found {
    Pack(Box<Loaded>, Option<usize>),
    Level(Level, SavedOrigin),
    /// A bookmark's own copy, with its author.
    Copy((Level, String), SavedOrigin),
    /// It is not quite what was asked for, and the notice says why.
    Instead(Box<Found>, String),
    Failed(LoadError),
}

impl Found {
    fn with_notice(self, notice: impl Into<String>) -> Found {
        Found::Instead(Box::new(self), notice.into())
    }

    fn open(self, controller: &Controller) -> Opened {
        match self {
            Found::Pack(loaded, index) => controller.open_pack(*loaded, index),
            Found::Level(level, origin) => Opened::Level(level, Origin::of(&origin)),
            Found::Copy((level, author), origin) => Opened::Level(
                level,
                match Origin::of(&origin) {
                    Origin::Loose { .. } => Origin::Loose { author },
                    other => other,
                },
            ),
            Found::Instead(found, notice) => {
                controller.tell(notice);
                found.open(controller)
            }
            Found::Failed(error) => Opened::Failed(error),
        }
    }
}

impl Controller {
    /// With no index, its list opens where the player left off.
    pub fn open_pack(&self, levels: impl Into<Loaded>, index: Option<usize>) -> Opened {
        let loaded = levels.into();
        let current = index.unwrap_or_else(|| place_in(&loaded, &self.saver));
        Opened::Pack { pack: OpenPack::open(self, loaded, current), straight_in: index.is_some() }
    }
}

pub struct Opening {
    controller: Controller,
    found: Task<Found>,
}

impl Opening {
    pub fn new(controller: &Controller, request: Request) -> Opening {
        let seed = RandomState::new().hash_one(());
        let saver = controller.saver.clone();
        let found = controller.worker.request(move |cancel| find(&request, seed, &saver, cancel));
        Opening { controller: controller.clone(), found }
    }

    pub fn percent(&self) -> u8 {
        self.found.percent()
    }

    /// Gives the result once, when it is ready.
    pub fn finish(&mut self) -> Option<Opened> {
        Some(self.found.take()?.open(&self.controller))
    }
}

/// The unfinished levels of this kind and difficulty, the latest first.
pub(super) fn left_in_endless(kind: Kind, difficulty: Difficulty, saver: &Saver) -> Vec<Bookmark> {
    let origin = origin::endless(kind, difficulty);
    let is_waiting = |it: &Bookmark| it.origin == origin && saver.level(it.level).is_begun();
    saver.index().unfinished.into_iter().filter(is_waiting).collect()
}

fn find(request: &Request, seed: u64, saver: &Saver, cancel: &Cancel) -> Result<Found, Cancelled> {
    Ok(match request {
        Request::Source(source, index) => match Loaded::read(source, None) {
            Ok(loaded) => Found::Pack(Box::new(loaded), *index),
            Err(error) => Found::Failed(error),
        },
        Request::Continue => match next_up(saver, cancel)? {
            NextUp::Bookmark(bookmark, file) => find_or_its_successor(&bookmark, file, saver),
            NextUp::Level(loaded, index) => Found::Pack(loaded, Some(index)),
            NextUp::Endless(kind, difficulty) => {
                find(&Request::NewEndless(kind, difficulty), seed, saver, cancel)?
            }
            NextUp::Nothing => find(&Request::Source(JOURNEY, None), seed, saver, cancel)?,
        },
        Request::Resume(bookmark) => match left_off(bookmark, saver, cancel)? {
            Some(NextUp::Level(loaded, index)) => Found::Pack(loaded, Some(index)),
            Some(NextUp::Bookmark(_, file)) => find_level_itself(bookmark, file),
            _ => find_level_itself(bookmark, None),
        },
        &Request::Endless(kind, difficulty) => {
            match left_in_endless(kind, difficulty, saver).first() {
                Some(bookmark) => find_bookmark(bookmark, None),
                None => find(&Request::NewEndless(kind, difficulty), seed, saver, cancel)?,
            }
        }
        &Request::NewEndless(kind, difficulty) => Found::Level(
            generate::level(kind, difficulty, seed, cancel)?,
            origin::endless(kind, difficulty),
        ),
        Request::Daily(date) => {
            Found::Level(generate::daily(date.unwrap_or_else(today), cancel)?, SavedOrigin::Daily)
        }
    })
}

/// The level in its own file if that is still there, or else the bookmark's copy of it.
/// `file` is that file, if it has been read already and no longer has the level.
fn find_bookmark(bookmark: &Bookmark, file: Option<Box<Loaded>>) -> Found {
    if let Some(file) = file {
        return Found::Pack(file, None);
    }
    let why_gone = match read_own_file(bookmark).filter(|_| !is_bundled(bookmark)) {
        Some(Ok(loaded)) => {
            let index = loaded.position(bookmark);
            return Found::Pack(Box::new(loaded), index);
        }
        Some(Err(error)) if let Some(loaded) = stand_in(bookmark, error.clone()) => {
            return Found::Pack(Box::new(loaded), Some(0));
        }
        Some(Err(error)) => Some(error),
        None => None,
    };
    match copy_in(bookmark) {
        Ok(copy) => match why_gone {
            Some(error) => {
                let file = last_part(&error.file);
                Found::Copy(copy, SavedOrigin::Loose)
                    .with_notice(format!("{file} is gone, so this is a copy of its level."))
            }
            None => Found::Copy(copy, bookmark.origin.clone()),
        },
        Err(error) => Found::Failed(why_gone.unwrap_or(error)),
    }
}

/// The same, but a level that has left its file opens as the copy, and not as that file's list.
fn find_level_itself(bookmark: &Bookmark, file: Option<Box<Loaded>>) -> Found {
    match find_bookmark(bookmark, file) {
        Found::Pack(_, None) if let Ok(copy) = copy_in(bookmark) => {
            Found::Copy(copy, SavedOrigin::Loose).with_notice(LEFT_ITS_FILE)
        }
        found => found,
    }
}

/// As [`find_bookmark`], but a level that has been edited opens as it is now.
fn find_or_its_successor(bookmark: &Bookmark, file: Option<Box<Loaded>>, saver: &Saver) -> Found {
    let loaded = match find_bookmark(bookmark, file) {
        Found::Pack(loaded, None) => loaded,
        found => return found,
    };
    let index = successor(loaded.collection(), bookmark);
    let is_begun = |level| saver.level(level).is_begun();
    // An edit that was taken back brings its own moves with it.
    let is_resumed = index.is_some_and(|index| is_begun(loaded.key(index)));
    let found = Found::Pack(loaded, index);
    match is_begun(bookmark.level) && !is_resumed {
        true => found.with_notice(if index.is_some() { EDITED } else { LEFT_BEHIND }),
        false => found,
    }
}

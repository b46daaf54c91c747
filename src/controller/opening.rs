//! From a source, a bookmark or a date to something to play, by way of the worker.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

use jiff::civil::Date;

use super::{Controller, OpenPack, Origin, SharedPack, Task, open_pack::Loaded, origin, today};
use crate::{
    generate::{self, Difficulty, Kind},
    rules::Level,
    solve::{Answer, Cancel, Cancelled},
    source::{BUNDLED, JOURNEY, LoadError, Source, is_quick_to_read, last_part},
    store::{Bookmark, SavedOrigin, Saver},
};

const LEFT_ITS_FILE: &str =
    "The level has changed or left its file, so this is a copy of it as it was.";
const EDITED: &str = "The level has changed, so the moves that you had made do not count for it.";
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
            Found::Pack(loaded, index) => Opened::Pack {
                pack: OpenPack::open(controller, *loaded, index),
                straight_in: index.is_some(),
            },
            Found::Level(level, origin) => Opened::Level(level, Origin::of(&origin)),
            Found::Instead(found, notice) => {
                controller.tell(notice);
                found.open(controller)
            }
            Found::Failed(error) => Opened::Failed(error),
        }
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

fn find(request: &Request, seed: u64, saver: &Saver, cancel: &Cancel) -> Result<Found, Cancelled> {
    Ok(match request {
        Request::Source(source, index) => match Loaded::read(source, None) {
            Ok(loaded) => Found::Pack(Box::new(loaded), *index),
            Err(error) => Found::Failed(error),
        },
        Request::Continue => match next_up(saver, cancel)? {
            NextUp::Bookmark(bookmark) => find_or_its_successor(&bookmark, saver),
            NextUp::Level(loaded, index) => Found::Pack(loaded, Some(index)),
            NextUp::Endless(kind, difficulty) => {
                find(&Request::NewEndless(kind, difficulty), seed, saver, cancel)?
            }
            NextUp::Nothing => find(&Request::Source(JOURNEY, None), seed, saver, cancel)?,
        },
        Request::Resume(bookmark) => match left_off(bookmark, saver, cancel)? {
            Some(NextUp::Level(loaded, index)) => Found::Pack(loaded, Some(index)),
            _ => find_level_itself(bookmark),
        },
        &Request::Endless(kind, difficulty) => {
            let origin = origin::endless(kind, difficulty);
            let is_waiting =
                |it: &&Bookmark| it.origin == origin && saver.level(it.level).is_begun();
            match saver.index().unfinished.iter().find(is_waiting) {
                Some(bookmark) => find_bookmark(bookmark),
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

pub(super) enum NextUp {
    Bookmark(Bookmark),
    Level(Box<Loaded>, usize),
    Endless(Kind, Difficulty),
    /// Every bundled level is solved.
    Nothing,
}

impl NextUp {
    /// The level may have been moved or renamed since the bookmark was made, so it is looked up.
    fn at(bookmark: Bookmark) -> NextUp {
        match find_bundled(&bookmark).or_else(|| find_in_small_file(&bookmark)) {
            Some((loaded, index)) => NextUp::Level(Box::new(loaded), index),
            None => NextUp::Bookmark(bookmark),
        }
    }

    pub(super) fn label(self) -> String {
        match self {
            NextUp::Bookmark(bookmark) => bookmark.label,
            NextUp::Level(loaded, index) => loaded.label(index),
            NextUp::Endless(kind, difficulty) => Origin::Endless(kind, difficulty).place(),
            NextUp::Nothing => "all is solved".into(),
        }
    }
}

impl Controller {
    /// What [`Request::Continue`] leads to, or nothing for a player who has not begun.
    pub fn next_up(&self) -> Option<Task<String>> {
        let (bookmark, saver) = (self.saver.index().bookmark?, self.saver.clone());
        let may_move =
            matches!(bookmark.origin, SavedOrigin::Pack { .. } | SavedOrigin::Path { .. });
        if is_open(&bookmark, &saver) && !may_move {
            return Some(Task::ready(bookmark.label));
        }
        Some(self.worker.request(move |cancel| Ok(next_up(&saver, cancel)?.label())))
    }
}

/// Where one of the unfinished bookmarks leads. In a pack that is in no file, it goes on past a win.
pub(super) fn left_off(bookmark: &Bookmark, saver: &Saver, cancel: &Cancel) -> Answer<NextUp> {
    if saver.level(bookmark.level).is_begun() {
        return Ok(Some(NextUp::at(bookmark.clone())));
    }
    let Some(Ok(loaded)) = bookmark.text.as_ref().and_then(|_| read_source(bookmark)) else {
        return Ok(None);
    };
    let index = match loaded.begun(saver, cancel)? {
        None => loaded.unsolved(loaded.position(bookmark).unwrap_or(0), saver, cancel)?,
        begun => begun,
    };
    Ok(index.map(|index| NextUp::Level(Box::new(loaded), index)))
}

/// Whether the bookmarked level is unsolved, or is being played again.
fn is_open(bookmark: &Bookmark, saver: &Saver) -> bool {
    let record = saver.level(bookmark.level);
    !record.wins.is_solved() || record.attempt.cursor > 0
}

/// Looks for an unsolved level in the bookmark's own source, and then in the bundled packs.
fn next_up(saver: &Saver, cancel: &Cancel) -> Result<NextUp, Cancelled> {
    let bookmark = saver.index().bookmark;
    let own = match bookmark.clone() {
        Some(bookmark) if is_open(&bookmark, saver) => return Ok(NextUp::at(bookmark)),
        Some(bookmark) => match Origin::of(&bookmark.origin) {
            Origin::Endless(kind, difficulty) => return Ok(NextUp::Endless(kind, difficulty)),
            _ => read_source(&bookmark),
        },
        None => None,
    };
    let has_own = own.is_some();
    let bundled = (0..BUNDLED.len()).map(|index| Loaded::read(&Source::Bundled(index), None));
    for (index, loaded) in own.into_iter().chain(bundled).enumerate() {
        let is_own = has_own && index == 0;
        let Ok(loaded) = loaded else { continue };
        let from =
            bookmark.as_ref().filter(|_| is_own).and_then(|bookmark| loaded.position(bookmark));
        if let Some(index) = loaded.unsolved(from.unwrap_or(0), saver, cancel)? {
            return Ok(NextUp::Level(Box::new(loaded), index));
        }
    }
    Ok(NextUp::Nothing)
}

fn read_source(bookmark: &Bookmark) -> Option<Result<Loaded, LoadError>> {
    let (source, limit) = match &bookmark.origin {
        SavedOrigin::Pack { name, limit } => (Source::bundled(name)?, limit.as_deref()),
        // Reading a pipe, or the terminal, would wait for ever.
        SavedOrigin::Path { path, .. } if Source::Path(path.into()).is_fleeting() => return None,
        SavedOrigin::Path { path, limit } => (Source::Path(path.into()), limit.as_deref()),
        SavedOrigin::Loose => (Source::Text(bookmark.text.clone()?), bookmark.limit.as_deref()),
        SavedOrigin::Endless { .. } | SavedOrigin::Daily => return None,
    };
    Some(Loaded::read(&source, limit.and_then(|limit| limit.parse().ok())))
}

fn is_bundled(bookmark: &Bookmark) -> bool {
    matches!(bookmark.origin, SavedOrigin::Pack { .. })
}

/// A bundled level in its own pack, or else in the one that a later release has moved it to.
fn find_bundled(bookmark: &Bookmark) -> Option<(Loaded, usize)> {
    let SavedOrigin::Pack { name, limit } = &bookmark.origin else { return None };
    let limit = limit.as_ref().and_then(|limit| limit.parse().ok());
    let others = (0..BUNDLED.len()).map(Source::Bundled);
    Source::bundled(name).into_iter().chain(others).find_map(|source| {
        let loaded = Loaded::read(&source, limit).ok()?;
        let index = loaded.position(bookmark)?;
        Some((loaded, index))
    })
}

fn find_in_small_file(bookmark: &Bookmark) -> Option<(Loaded, usize)> {
    let SavedOrigin::Path { path, .. } = &bookmark.origin else { return None };
    let loaded = is_quick_to_read(Path::new(path)).then(|| read_source(bookmark))??.ok()?;
    let index = loaded.position(bookmark)?;
    Some((loaded, index))
}

/// The level in its own file if that is still there, or else the bookmark's copy of it.
fn find_bookmark(bookmark: &Bookmark) -> Found {
    let why_gone = match read_source(bookmark).filter(|_| !is_bundled(bookmark)) {
        Some(Ok(loaded)) => {
            let index = loaded.position(bookmark);
            return Found::Pack(Box::new(loaded), index);
        }
        Some(Err(error)) => Some(error),
        None => None,
    };
    match copy_in(bookmark) {
        Ok(level) => match why_gone {
            Some(error) => {
                let file = last_part(&error.file);
                Found::Level(level, SavedOrigin::Loose)
                    .with_notice(format!("{file} cannot be read, so this is a copy of its level."))
            }
            None => Found::Level(level, bookmark.origin.clone()),
        },
        Err(error) => Found::Failed(why_gone.unwrap_or(error)),
    }
}

/// The same, but a level that has left its file opens as the copy, and not as that file's list.
fn find_level_itself(bookmark: &Bookmark) -> Found {
    match find_bookmark(bookmark) {
        Found::Pack(_, None) if let Ok(level) = copy_in(bookmark) => {
            Found::Level(level, SavedOrigin::Loose).with_notice(LEFT_ITS_FILE)
        }
        found => found,
    }
}

/// As [`find_bookmark`], but a level that has been edited opens as it is now.
fn find_or_its_successor(bookmark: &Bookmark, saver: &Saver) -> Found {
    let loaded = match find_bookmark(bookmark) {
        Found::Pack(loaded, None) => loaded,
        found => return found,
    };
    let index = loaded.successor(bookmark);
    let found = Found::Pack(loaded, index);
    match saver.level(bookmark.level).is_begun() {
        true => found.with_notice(if index.is_some() { EDITED } else { LEFT_BEHIND }),
        false => found,
    }
}

fn copy_in(bookmark: &Bookmark) -> Result<Level, LoadError> {
    let copy = Source::Code(bookmark.code.clone().unwrap_or_default()).load(None)?;
    copy.items[0].level().cloned()
}

//! From a source, a bookmark or a date to something to play, by way of the worker.

use std::hash::{BuildHasher, RandomState};

use jiff::{Timestamp, civil::Date, tz::Offset};

use super::{Controller, OpenPack, Origin, SharedPack, Task, open_pack::Loaded, origin};
use crate::{
    generate::{self, Difficulty, Kind},
    rules::Level,
    solve::{Cancel, Cancelled},
    source::{LoadError, Source},
    store::{Bookmark, Whence},
};

#[derive(Clone)]
pub enum Request {
    /// With no index, its list of levels.
    Source(Source, Option<usize>),
    Bookmark(Bookmark),
    Endless(Kind, Difficulty),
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
    Level(Level, Whence),
    Failed(LoadError),
}

pub struct Opening {
    controller: Controller,
    found: Task<Found>,
}

impl Opening {
    pub fn new(controller: &Controller, request: Request) -> Opening {
        let seed = RandomState::new().hash_one(());
        let found = controller.worker.request(move |cancel| find(&request, seed, cancel));
        Opening { controller: controller.clone(), found }
    }

    /// Gives the result once, when it is ready.
    pub fn finish(&mut self) -> Option<Opened> {
        Some(match self.found.take()? {
            Found::Pack(loaded, index) => Opened::Pack {
                pack: OpenPack::open(&self.controller, *loaded, index),
                straight_in: index.is_some(),
            },
            Found::Level(level, whence) => Opened::Level(level, Origin::of(&whence)),
            Found::Failed(error) => Opened::Failed(error),
        })
    }
}

fn find(request: &Request, seed: u64, cancel: &Cancel) -> Result<Found, Cancelled> {
    Ok(match request {
        Request::Source(source, index) => match Loaded::read(source, None) {
            Ok(loaded) => Found::Pack(Box::new(loaded), *index),
            Err(error) => Found::Failed(error),
        },
        Request::Bookmark(bookmark) => find_bookmark(bookmark),
        &Request::Endless(kind, difficulty) => Found::Level(
            generate::level(kind, difficulty, seed, cancel)?,
            origin::endless(kind, difficulty),
        ),
        Request::Daily(date) => {
            let date = date.unwrap_or_else(|| Offset::UTC.to_datetime(Timestamp::now()).date());
            Found::Level(generate::daily(date, cancel)?, Whence::Daily)
        }
    })
}

/// The level in its own source if that is still there, or else the bookmark's copy of it.
fn find_bookmark(bookmark: &Bookmark) -> Found {
    let (source, limit) = match &bookmark.whence {
        Whence::Pack { name, limit } => (Source::bundled(name), limit.as_deref()),
        Whence::Path { path, limit } => (Some(Source::Path(path.into())), limit.as_deref()),
        Whence::Endless { .. } | Whence::Daily | Whence::Loose => (None, None),
    };
    let limit = limit.and_then(|limit| limit.parse().ok());
    let why_gone = match source.map(|source| Loaded::read(&source, limit)) {
        Some(Ok(loaded)) => {
            let index = loaded.position(bookmark.level);
            return Found::Pack(Box::new(loaded), index);
        }
        Some(Err(error)) => Some(error),
        None => None,
    };
    let copy = Source::Code(bookmark.code.clone().unwrap_or_default()).load(None);
    match copy.and_then(|copy| copy.items[0].level().cloned()) {
        Ok(level) => Found::Level(level, bookmark.whence.clone()),
        Err(error) => Found::Failed(why_gone.unwrap_or(error)),
    }
}

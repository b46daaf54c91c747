//! From a source or a bookmark to the screens that show it.

use super::{
    browser::Browser,
    menu::Menu,
    play::{Origin, Play},
};
use crate::{
    format::text::counted,
    generate::{Difficulty, Kind},
    source::{LoadError, Source, last_part},
    store::{Bookmark, Whence},
    tui::{
        context::Context,
        screen::{Nav, Screen},
        shelf::{SharedShelf, Shelf},
    },
};

pub fn source(source: &Source, index: Option<usize>, context: &mut Context) -> Nav {
    match source.load(None) {
        Ok(collection) => Nav::Push(shelf(Shelf::new(collection), index, context)),
        Err(error) => failure(&error),
    }
}

pub fn failure(error: &LoadError) -> Nav {
    Nav::push(Menu::message(&format!("Cannot open {}", error.file), error.to_string()))
}

/// The list of levels, and the level at `index` on top of it. A lone level needs no list.
pub fn shelf(
    shelf: SharedShelf,
    index: Option<usize>,
    context: &mut Context,
) -> Vec<Box<dyn Screen>> {
    tell_of_problems(&shelf.borrow(), context);
    let is_lone = shelf.borrow().keys.len() == 1;
    let first_unsolved =
        shelf.borrow().keys.iter().position(|key| context.progress().best(key).is_none());
    shelf.borrow_mut().current = index.or(first_unsolved).unwrap_or(0);
    let play = (is_lone || index.is_some()).then(|| Play::on_shelf(&shelf, context)).flatten();
    let list = (!is_lone || play.is_none()).then(|| Box::new(Browser::new(shelf)) as _);
    list.into_iter().chain(play.map(|play| Box::new(play) as _)).collect()
}

pub fn tell_of_problems(shelf: &Shelf, context: &mut Context) {
    let collection = &shelf.collection;
    if let [(_, first), rest @ ..] = &collection.warnings[..] {
        let more = if rest.is_empty() {
            String::new()
        } else {
            format!(" (and {})", counted(rest.len(), "more warning"))
        };
        context.notify(format!("Warning, line {}: {}{more}", first.line, first.cause));
    }
    if !collection.skipped.is_empty() {
        let names: Vec<_> = collection.skipped.iter().map(|error| last_part(&error.file)).collect();
        context.notify(format!("Skipped {}. `cakewalk check` says why.", names.join(", ")));
    }
}

/// The level in its own source if that is still there, or else the bookmark's copy of it.
pub fn bookmark(bookmark: &Bookmark, context: &mut Context) -> Nav {
    let (source, limit) = match &bookmark.whence {
        Whence::Pack { name, limit } => (Source::bundled(name), limit),
        Whence::Path { path, limit } => (Some(Source::Path(path.into())), limit),
        _ => (None, &None),
    };
    let found = source.map(|source| {
        source.load(limit.as_ref().and_then(|limit| limit.parse().ok())).map(Shelf::new)
    });
    if let Some(Ok(found)) = &found {
        let index = found.borrow().keys.iter().position(|key| *key == bookmark.level);
        return Nav::Push(shelf(found.clone(), index, context));
    }
    let origin = match &bookmark.whence {
        Whence::Endless { kind, difficulty } => {
            let kind = Kind::ALL.into_iter().find(|known| known.name() == kind);
            let difficulty = Difficulty::ALL.into_iter().find(|known| known.name() == difficulty);
            kind.zip(difficulty)
                .map_or(Origin::Loose, |(kind, difficulty)| Origin::Endless(kind, difficulty))
        }
        Whence::Daily => Origin::Daily,
        _ => Origin::Loose,
    };
    let copy = Source::Code(bookmark.code.clone().unwrap_or_default()).load(None);
    match (copy.and_then(|copy| copy.items[0].level().cloned()), found) {
        (Ok(level), _) => Nav::push(Play::new(level, origin, context)),
        (_, Some(Err(error))) | (Err(error), _) => failure(&error),
    }
}

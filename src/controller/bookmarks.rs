//! Looks for a bookmark's level, which may have been moved, edited or deleted since.

use std::path::Path;

use super::open_pack::{Loaded, label_in};
use crate::{
    rules::Level,
    source::{BUNDLED, Collection, LoadError, Source, is_quick_to_read},
    store::{Bookmark, SavedOrigin},
};

pub fn read_source(bookmark: &Bookmark) -> Option<Result<Loaded, LoadError>> {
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

pub fn is_bundled(bookmark: &Bookmark) -> bool {
    matches!(bookmark.origin, SavedOrigin::Pack { .. })
}

/// A bundled level in its own pack, or else in the one that a later release has moved it to.
pub fn find_bundled(bookmark: &Bookmark) -> Option<(Loaded, usize)> {
    let SavedOrigin::Pack { name, limit } = &bookmark.origin else { return None };
    let limit = limit.as_ref().and_then(|limit| limit.parse().ok());
    let others = (0..BUNDLED.len()).map(Source::Bundled);
    Source::bundled(name).into_iter().chain(others).find_map(|source| {
        let loaded = Loaded::read(&source, limit).ok()?;
        let index = loaded.position(bookmark)?;
        Some((loaded, index))
    })
}

/// The bookmark's file as it is now, unless reading it would hold up a menu.
pub fn read_small_file(bookmark: &Bookmark) -> Option<Loaded> {
    let SavedOrigin::Path { path, .. } = &bookmark.origin else { return None };
    is_quick_to_read(Path::new(path)).then(|| read_source(bookmark))??.ok()
}

/// The complete level that the bookmark's has been edited into. It has that one's place and title,
/// or else it is the only one with that title.
pub fn successor(collection: &Collection, bookmark: &Bookmark) -> Option<usize> {
    let items = &collection.items;
    let namesake = || {
        let (old, _) = copy_in(bookmark).ok().filter(|(old, _)| !old.title().is_empty())?;
        let mut named = (0..items.len()).filter(|&at| items[at].entry.draft.title == old.title());
        named.next().filter(|_| named.next().is_none())
    };
    let in_place = (0..items.len()).find(|&index| label_in(collection, index) == bookmark.label);
    in_place.or_else(namesake).filter(|&index| items[index].entry.level.is_ok())
}

/// The level that the bookmark itself holds, and its author.
pub fn copy_in(bookmark: &Bookmark) -> Result<(Level, String), LoadError> {
    let copy = Source::Code(bookmark.code.clone().unwrap_or_default()).load(None)?;
    Ok((copy.items[0].level()?.clone(), copy.items[0].credit().author))
}

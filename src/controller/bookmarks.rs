//! Looks for a bookmark's level, which may have been moved, edited or deleted since.

use std::{ops::Range, path::Path};

use super::{
    likeness::likeness,
    open_pack::{Loaded, label_in},
};
use crate::{
    rules::Level,
    source::{BUNDLED, Collection, Item, LoadError, Source, is_quick_to_read, last_part, shown},
    store::{Bookmark, PlaceInFolder, SavedOrigin},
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

/// The same, but it fails too if the bookmark's own file in a folder has errors.
pub fn read_own_file(bookmark: &Bookmark) -> Option<Result<Loaded, LoadError>> {
    let own = bookmark.in_folder.as_ref().map(|place| place.file.as_str());
    Some(read_source(bookmark)?.and_then(|loaded| {
        let error = loaded.collection().skipped.iter().find(|it| Some(last_part(&it.file)) == own);
        error.cloned().map_or(Ok(loaded), Err)
    }))
}

pub fn place_in_folder(collection: &Collection, index: usize) -> Option<PlaceInFolder> {
    let Item { file, case, .. } = &collection.items[index];
    if **file == collection.source.name() {
        return None;
    }
    let file = last_part(file).to_owned();
    Some(PlaceInFolder { number: *case, levels: levels_of(collection, &file)?.len(), file })
}

fn levels_of(folder: &Collection, file: &str) -> Option<Range<usize>> {
    let is_in_file = |item: &Item| last_part(&item.file) == file;
    let first = folder.items.iter().position(is_in_file)?;
    Some(first..first + folder.items[first..].iter().take_while(|it| is_in_file(it)).count())
}

/// The levels of the bookmark's own file in a folder, while that is there, or else all of them.
pub fn home_of(collection: &Collection, bookmark: &Bookmark) -> Range<usize> {
    let own = bookmark.in_folder.as_ref().and_then(|place| levels_of(collection, &place.file));
    own.unwrap_or(0..collection.items.len())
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
    is_quick_to_read(Path::new(path)).then(|| read_own_file(bookmark))??.ok()
}

/// The level that the bookmark's has been edited into. It has that one's place and title, or else it
/// is the only one with that title, or the most alike of them. With no title it must look like it
/// too, since a neighbour may have moved into that place.
pub fn successor(collection: &Collection, bookmark: &Bookmark) -> Option<usize> {
    let draft = |index: usize| &collection.items[index].entry.draft;
    let all = home_of(collection, bookmark);
    let in_place = match &bookmark.in_folder {
        // Its label has its place in the whole folder, which every new file changes.
        Some(place) => Some(all.start + place.number.saturating_sub(1)).filter(|index| {
            all.contains(index) && place_in_folder(collection, *index).as_ref() == Some(place)
        }),
        None => all.clone().find(|&index| label_in(collection, index) == bookmark.label),
    };
    let Ok((old, _)) = copy_in(bookmark) else { return in_place };
    let alike = |index: usize| Some((likeness(&draft(index).grid, old.grid())?, index));
    let has_its_title = |&index: &usize| draft(index).title == old.title();
    let looks_like_it = in_place.filter(|&index| alike(index).is_some());
    if old.title().is_empty() {
        return looks_like_it;
    }
    let namesakes: Vec<usize> = all.filter(has_its_title).collect();
    in_place.filter(has_its_title).or_else(|| match namesakes[..] {
        [] => looks_like_it,
        [only] => Some(only),
        _ => namesakes.into_iter().filter_map(alike).max().map(|(_, index)| index),
    })
}

/// The bookmark's copy in the place of a file that is there but has errors, until that is mended.
pub fn stand_in(bookmark: &Bookmark, error: LoadError) -> Option<Loaded> {
    let SavedOrigin::Path { path, limit } = &bookmark.origin else { return None };
    let copy = own_copy(bookmark).ok().filter(|_| Path::new(path).exists())?;
    let limit = limit.as_ref().and_then(|limit| limit.parse().ok());
    let path = Path::new(path);
    let file = bookmark.in_folder.as_ref().map_or(path.into(), |place| path.join(&place.file));
    let copy = copy.standing_in_for(Source::Path(path.into()), &shown(&file), limit);
    Some(Loaded::from(copy).broken_by(error))
}

fn own_copy(bookmark: &Bookmark) -> Result<Collection, LoadError> {
    Source::Code(bookmark.code.clone().unwrap_or_default()).load(None)
}

/// The level that the bookmark itself holds, and its author.
pub fn copy_in(bookmark: &Bookmark) -> Result<(Level, String), LoadError> {
    let copy = own_copy(bookmark)?;
    Ok((copy.items[0].level()?.clone(), copy.items[0].credit().author))
}

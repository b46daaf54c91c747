//! Finds a bookmark's level among those of its source, where it may have been moved or edited since.

use std::ops::Range;

use super::{labels::label_in, likeness::likeness};
use crate::{
    rules::Level,
    source::{Collection, Item, LoadError, Source, last_part},
    store::{Bookmark, LevelKey, PlaceInFolder},
};

/// Of several levels with the same grid, the file and the label tell which was meant. One in
/// another file is only a backup, if the level has been edited in its own.
pub fn position(collection: &Collection, keys: &[LevelKey], bookmark: &Bookmark) -> Option<usize> {
    let is_twin = |&index: &usize| keys[index] == bookmark.level;
    let mut twins = home_of(collection, bookmark).filter(is_twin);
    let labelled = twins.clone().find(|&index| label_in(collection, index) == bookmark.label);
    labelled.or(twins.next()).or_else(|| {
        (0..keys.len()).find(is_twin).filter(|_| successor(collection, bookmark).is_none())
    })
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
fn home_of(collection: &Collection, bookmark: &Bookmark) -> Range<usize> {
    let own = bookmark.in_folder.as_ref().and_then(|place| levels_of(collection, &place.file));
    own.unwrap_or(0..collection.items.len())
}

pub fn own_copy(bookmark: &Bookmark) -> Result<Collection, LoadError> {
    Source::Code(bookmark.code.clone().unwrap_or_default()).load(None)
}

/// The level that the bookmark itself holds, and its author.
pub fn copy_in(bookmark: &Bookmark) -> Result<(Level, String), LoadError> {
    let copy = own_copy(bookmark)?;
    Ok((copy.items[0].level()?.clone(), copy.items[0].credit().author))
}

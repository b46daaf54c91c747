//! Finds a bookmark's level among those of its source, where it may have been moved or edited since.

use std::ops::Range;

use super::{labels::label_in, likeness::likeness};
use crate::{
    rules::Level,
    source::{Collection, Item, LoadError, Source, last_part},
    store::{Bookmark, LevelKey, PlaceInFile},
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

/// The level that the bookmark's has been edited into. With a new title, or with none, it has that
/// one's place and looks like it. Otherwise it has its title, and one of several has its place or its looks.
pub fn successor(collection: &Collection, bookmark: &Bookmark) -> Option<usize> {
    let (home, place) = (home_of(collection, bookmark), bookmark.in_file.as_ref());
    let in_place = match place {
        Some(place) => levels_of(collection, &place.file)
            .and_then(|mut levels| levels.nth(place.number.checked_sub(1)?)),
        None => home.clone().find(|&index| label_in(collection, index) == bookmark.label),
    };
    // Where levels have come or gone, another may have moved into that place.
    let surely_in_place = in_place.filter(|_| place.is_none_or(|it| it.levels == home.len()));
    let Ok((old, _)) = copy_in(bookmark) else { return surely_in_place };
    let likeness = |index: usize| likeness(&collection.items[index].entry.draft.grid, old.grid());
    let all = Vec::from_iter(namesakes(collection, old.title()));
    let at_home = Vec::from_iter(all.iter().copied().filter(|index| home.contains(index)));
    let retitled = surely_in_place.filter(|it| !all.contains(it) && likeness(*it).is_some());
    // If a level with this title has gone, it may be this one, and the others are no more than alike.
    if place.is_some_and(|it| all.len() < it.namesakes) || at_home.is_empty() && retitled.is_some()
    {
        return retitled;
    }
    let candidates = if at_home.is_empty() { all } else { at_home };
    let claim = |&it: &usize| (Some(it) == surely_in_place, likeness(it), Some(it) == in_place);
    let best = candidates.iter().copied().max_by_key(claim)?;
    let (is_alike, is_in_place) = (likeness(best).is_some(), Some(best) == in_place);
    let is_it = match old.title() {
        "" => is_alike && is_in_place,
        _ => is_alike || is_in_place || candidates.len() == 1,
    };
    is_it.then_some(best)
}

pub fn place_in_file(collection: &Collection, index: usize) -> Option<PlaceInFile> {
    let Item { file, case, entry, .. } = &collection.items[index];
    if collection.is_fleeting || !matches!(collection.source, Source::Path(_)) {
        return None;
    }
    let file = last_part(file);
    Some(PlaceInFile {
        file: file.into(),
        number: *case,
        levels: levels_of(collection, file)?.len(),
        namesakes: namesakes(collection, &entry.draft.title).count(),
    })
}

fn namesakes(collection: &Collection, title: &str) -> impl Iterator<Item = usize> {
    (0..collection.items.len()).filter(move |&it| collection.items[it].entry.draft.title == title)
}

fn levels_of(collection: &Collection, file: &str) -> Option<Range<usize>> {
    let is_in_file = |item: &Item| last_part(&item.file) == file;
    let first = collection.items.iter().position(is_in_file)?;
    Some(first..first + collection.items[first..].iter().take_while(|it| is_in_file(it)).count())
}

/// The levels of the bookmark's own file, while that is there, or else all of them.
fn home_of(collection: &Collection, bookmark: &Bookmark) -> Range<usize> {
    let own = bookmark.in_file.as_ref().and_then(|place| levels_of(collection, &place.file));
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

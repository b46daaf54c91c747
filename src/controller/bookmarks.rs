//! Reads the source of a bookmark's level, which may have been broken or deleted since.

use std::path::Path;

use super::{locate::own_copy, open_pack::Loaded};
use crate::{
    source::{BUNDLED, LoadError, Source, file_within, is_quick_to_read, last_part, shown},
    store::{Bookmark, SavedOrigin},
};

pub fn read_source(bookmark: &Bookmark) -> Option<Result<Loaded, LoadError>> {
    let source = match &bookmark.origin {
        SavedOrigin::Pack { name, .. } => Source::bundled(name)?,
        // Reading a pipe, or the terminal, would wait for ever.
        SavedOrigin::Path { path, .. } if Source::Path(path.into()).is_fleeting() => return None,
        SavedOrigin::Path { path, .. } => Source::Path(path.into()),
        SavedOrigin::Loose => Source::Text(bookmark.text.clone()?),
        SavedOrigin::Endless { .. } | SavedOrigin::Daily => return None,
    };
    Some(Loaded::read(&source, bookmark.tilt_limit()))
}

/// The same, but it fails too if the bookmark's own file in a folder has errors.
pub fn read_own_file(bookmark: &Bookmark) -> Option<Result<Loaded, LoadError>> {
    let own = bookmark.in_file.as_ref().map(|place| place.file.as_str());
    Some(read_source(bookmark)?.and_then(|loaded| {
        let error = loaded.collection().skipped.iter().find(|it| Some(last_part(&it.file)) == own);
        error.cloned().map_or(Ok(loaded), Err)
    }))
}

pub fn is_bundled(bookmark: &Bookmark) -> bool {
    matches!(bookmark.origin, SavedOrigin::Pack { .. })
}

/// A bundled level in its own pack, or else in the one that a later release has moved it to.
pub fn find_bundled(bookmark: &Bookmark) -> Option<(Loaded, usize)> {
    let SavedOrigin::Pack { name, .. } = &bookmark.origin else { return None };
    let others = (0..BUNDLED.len()).map(Source::Bundled);
    Source::bundled(name).into_iter().chain(others).find_map(|source| {
        let loaded = Loaded::read(&source, bookmark.tilt_limit()).ok()?;
        let index = loaded.position(bookmark)?;
        Some((loaded, index))
    })
}

/// The bookmark's file as it is now, unless reading it would hold up a menu.
pub fn read_small_file(bookmark: &Bookmark) -> Option<Loaded> {
    let SavedOrigin::Path { path, .. } = &bookmark.origin else { return None };
    is_quick_to_read(Path::new(path)).then(|| read_own_file(bookmark))??.ok()
}

/// The bookmark's copy in the place of a file that is there but has errors, until that is mended.
pub fn stand_in(bookmark: &Bookmark, error: LoadError) -> Option<Loaded> {
    let SavedOrigin::Path { path, .. } = &bookmark.origin else { return None };
    let path = Path::new(path);
    let copy = own_copy(bookmark).ok().filter(|_| path.exists())?;
    let file = bookmark.in_file.as_ref().map_or(path.into(), |it| file_within(path, &it.file));
    let copy =
        copy.standing_in_for(Source::Path(path.into()), &shown(&file), bookmark.tilt_limit());
    Some(Loaded::from(copy).broken_by(error))
}

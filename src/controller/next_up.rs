//! Which level comes next, for Continue, for each entry of Unfinished, and in a list.

use super::{
    Controller, Origin, Task,
    bookmarks::{find_bundled, read_small_file, read_source},
    locate::successor,
    open_pack::Loaded,
};
use crate::{
    generate::{Difficulty, Kind},
    solve::{Answer, Cancel, Cancelled, to_the_end},
    source::{BUNDLED, Source},
    store::{Bookmark, Index, Saver},
};

pub enum NextUp {
    /// With its file, if that has been read and no longer has the level.
    Bookmark(Box<Bookmark>, Option<Box<Loaded>>),
    Level(Box<Loaded>, usize),
    Endless(Kind, Difficulty),
    /// Every bundled level is solved.
    Nothing,
}

impl NextUp {
    /// The level may have been moved or renamed since the bookmark was made, so it is looked up.
    fn at(bookmark: Bookmark) -> NextUp {
        if let Some((loaded, index)) = find_bundled(&bookmark) {
            return NextUp::Level(Box::new(loaded), index);
        }
        match read_small_file(&bookmark).map(Box::new) {
            Some(file) if let Some(index) = file.position(&bookmark) => NextUp::Level(file, index),
            file => NextUp::Bookmark(Box::new(bookmark), file),
        }
    }

    pub fn label(self) -> String {
        match self {
            NextUp::Bookmark(bookmark, _) => bookmark.label,
            NextUp::Level(loaded, index) => loaded.label(index),
            NextUp::Endless(kind, difficulty) => Origin::Endless(kind, difficulty).place(),
            NextUp::Nothing => "all is solved".into(),
        }
    }
}

impl Controller {
    /// What Continue leads to, or nothing for a player who has not begun.
    pub fn next_up(&self) -> Option<Task<String>> {
        let (bookmark, saver) = (self.saver.index().bookmark?, self.saver.clone());
        if is_open(&bookmark, &saver) && !bookmark.is_in_pack_or_file() {
            return Some(Task::ready(bookmark.label));
        }
        Some(self.worker.request(move |cancel| {
            Ok(match next_up(&saver, cancel)? {
                // The level has left its file, which Continue opens all the same.
                NextUp::Bookmark(old, Some(loaded)) => successor(loaded.collection(), &old)
                    .map_or(loaded.collection().title.clone(), |index| loaded.label(index)),
                next => next.label(),
            })
        }))
    }
}

/// Where one of the unfinished bookmarks leads. In a pack that is in no file, it goes on past a win.
pub fn left_off(bookmark: &Bookmark, saver: &Saver, cancel: &Cancel) -> Answer<NextUp> {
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

/// The level on which a list or map opens.
pub fn place_in(loaded: &Loaded, saver: &Saver) -> usize {
    let last = last_played(loaded, &saver.index());
    to_the_end(|cancel| going_on(loaded, last, saver, cancel)).or(last).unwrap_or(0)
}

fn last_played(loaded: &Loaded, index: &Index) -> Option<usize> {
    let all = index.bookmark.iter().chain(&index.places).chain(&index.unfinished);
    let mut own = all.filter(|bookmark| loaded.is_source_of(bookmark));
    own.find_map(|it| loaded.position(it).or_else(|| successor(loaded.collection(), it)))
}

/// The level that was played `last` if that is under way, or else the next that is not solved.
fn going_on(loaded: &Loaded, last: Option<usize>, saver: &Saver, cancel: &Cancel) -> Answer<usize> {
    match last {
        Some(level) if saver.level(loaded.key(level)).is_begun() => Ok(last),
        _ => loaded.unsolved(last.unwrap_or(0), saver, cancel),
    }
}

/// Whether the bookmarked level is unsolved, or is being played again.
fn is_open(bookmark: &Bookmark, saver: &Saver) -> bool {
    let record = saver.level(bookmark.level);
    !record.wins.is_solved() || record.attempt.cursor > 0
}

/// Looks for a level to play in the bookmark's own source, then in those that were played before
/// it, and then in the bundled packs.
pub fn next_up(saver: &Saver, cancel: &Cancel) -> Result<NextUp, Cancelled> {
    let index = saver.index();
    if let Some(bookmark) = &index.bookmark {
        if is_open(bookmark, saver) {
            return Ok(NextUp::at(bookmark.clone()));
        } else if let Origin::Endless(kind, difficulty) = Origin::of(&bookmark.origin) {
            return Ok(NextUp::Endless(kind, difficulty));
        }
    }
    let next_in = |loaded: Loaded| -> Answer<NextUp> {
        let level = going_on(&loaded, last_played(&loaded, &index), saver, cancel)?;
        Ok(level.map(|level| NextUp::Level(Box::new(loaded), level)))
    };
    for place in index.bookmark.iter().chain(&index.places) {
        if saver.level(place.level).is_begun() {
            return Ok(NextUp::at(place.clone()));
        } else if let Some(Ok(loaded)) = read_source(place)
            && let Some(next) = next_in(loaded)?
        {
            return Ok(next);
        }
    }
    for loaded in (0..BUNDLED.len()).flat_map(|pack| Loaded::read(&Source::Bundled(pack), None)) {
        if let Some(next) = next_in(loaded)? {
            return Ok(next);
        }
    }
    Ok(NextUp::Nothing)
}

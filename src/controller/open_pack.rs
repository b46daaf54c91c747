//! The levels that are open, shared by their list and the game, and kept fresh from disk.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use super::{
    Chapter, Controller, Score, Task, Totals,
    chapters::{chapters, ending, path_length},
    labels::{label_in, place},
    locate,
    pack_copy::text_to_copy,
    successor::{Choice, Version, successor},
};
use crate::{
    rules::{Level, Limit},
    solve::{Answer, Cancel},
    source::{BUNDLED, Collection, Item, LoadError, Source, Stamps, Watch, file_within, last_part},
    store::{Bookmark, LevelKey, SavedOrigin, Saver, Wins},
};

pub type SharedPack = Rc<RefCell<OpenPack>>;

/// One for each level, in order.
type Keys = Arc<[LevelKey]>;

const GONE: &str = "The file is gone, so its last version stays.";

/// A notice names no more skipped files than this.
const MOST_NAMED: usize = 5;

pub struct OpenPack {
    controller: Controller,
    collection: Collection,
    keys: Keys,
    chapters: Vec<Chapter>,
    /// The level that is chosen or being played.
    current: usize,
    /// The level that the player chose. While the file lacks it, `current` only stands in for it.
    chosen: Choice,
    /// Why the file as it is now could not replace the version that is open.
    pub broken: Option<LoadError>,
    /// The file that a pasted or shared pack has been kept as.
    pub(super) kept_as: Option<PathBuf>,
    /// The level whose newest version is incomplete. The others' wait only while it is the current one.
    held_back_by: Option<usize>,
    /// Whether the last look found no file, and the player has yet to be told.
    may_be_gone: bool,
    stamps: Stamps,
    watch: Option<Watch>,
    reloading: Option<Task<Reload>>,
}

/// A source as the worker reads it.
pub struct Loaded {
    collection: Collection,
    keys: Keys,
    stamps: Stamps,
    watch: Option<Watch>,
    /// Why these levels only stand in for those of the source.
    broken: Option<LoadError>,
}

struct Reload {
    stamps: Stamps,
    watch: Option<Watch>,
    /// This is `None` if no file that matters has changed.
    fresh: Option<Result<(Collection, Keys), LoadError>>,
}

impl Loaded {
    /// The watch begins before the reading, so that no change can fall between the two.
    pub(super) fn read(source: &Source, limit: Option<Limit>) -> Result<Loaded, LoadError> {
        let (stamps, watch) = begin_watching(source);
        let collection = source.load_to_play(limit)?;
        Ok(Loaded { keys: keys(&collection), collection, stamps, watch, broken: None })
    }

    pub(super) fn broken_by(self, error: LoadError) -> Loaded {
        Loaded { broken: Some(error), ..self }
    }

    pub(super) fn position(&self, bookmark: &Bookmark) -> Option<usize> {
        locate::position(&self.collection, &self.keys, bookmark)
    }

    /// Whether the bookmark was made in these levels, or in an earlier version of their file.
    pub(super) fn is_source_of(&self, bookmark: &Bookmark) -> bool {
        match (&bookmark.origin, &self.collection.source) {
            (SavedOrigin::Pack { name, .. }, source @ Source::Bundled(_)) => *name == source.name(),
            (SavedOrigin::Path { path, .. }, Source::Path(own)) => {
                absolute(own).as_ref() == Some(path)
            }
            (SavedOrigin::Loose, _) => {
                self.collection.is_fleeting && self.keys.contains(&bookmark.level)
            }
            _ => false,
        }
    }

    pub(super) fn key(&self, index: usize) -> LevelKey {
        self.keys[index]
    }

    pub(super) fn collection(&self) -> &Collection {
        &self.collection
    }

    /// The first level with an attempt.
    pub(super) fn begun(&self, saver: &Saver, cancel: &Cancel) -> Answer<usize> {
        for (index, &key) in self.keys.iter().enumerate() {
            cancel.check()?;
            if saver.level(key).is_begun() {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The first complete, unsolved level at or after `from`, wrapping round to the start.
    /// Bonus rooms come last, and only those that are on the map. After a bonus room, the search
    /// begins at the start of its chapter.
    pub(super) fn unsolved(&self, from: usize, saver: &Saver, cancel: &Cancel) -> Answer<usize> {
        let (end, chapters) = (path_length(&self.collection), chapters(&self.collection));
        let aside = chapters.iter().find(|chapter| chapter.bonus_rooms.contains(&from));
        let from = aside.map_or(from, |chapter| chapter.levels.start);
        for index in (from..end).chain(0..from.min(end)) {
            cancel.check()?;
            if self.collection.items[index].entry.level.is_ok()
                && !saver.level(self.keys[index]).wins.is_solved()
            {
                return Ok(Some(index));
            }
        }
        if end == self.keys.len() {
            return Ok(None);
        }
        let scores = read_scores(&self.collection, saver);
        Ok(chapters.iter().find_map(|each| each.open_rooms(&scores).next()))
    }

    pub(super) fn label(&self, index: usize) -> String {
        label_in(&self.collection, index)
    }
}

impl From<Collection> for Loaded {
    fn from(collection: Collection) -> Loaded {
        let (stamps, watch) = begin_watching(&collection.source);
        Loaded { keys: keys(&collection), collection, stamps, watch, broken: None }
    }
}

/// A path as a bookmark has it.
fn absolute(path: &Path) -> Option<String> {
    std::path::absolute(path).ok()?.into_os_string().into_string().ok()
}

fn begin_watching(source: &Source) -> (Stamps, Option<Watch>) {
    match source {
        Source::Path(path) if !source.is_fleeting() => {
            let watch = Watch::new(path);
            (Stamps::of(path), Some(watch))
        }
        _ => (Stamps::default(), None),
    }
}

pub(super) fn read_scores(collection: &Collection, saver: &Saver) -> Vec<Score> {
    let read = |item: &Item| {
        Score::read(saver, LevelKey::of(&item.entry.draft), item.entry.level.clone().ok())
    };
    collection.items.iter().map(read).collect()
}

fn keys(collection: &Collection) -> Keys {
    collection.items.iter().map(|item| LevelKey::of(&item.entry.draft)).collect()
}

impl OpenPack {
    pub(super) fn open(controller: &Controller, loaded: Loaded, current: usize) -> SharedPack {
        let Loaded { collection, keys, stamps, watch, broken } = loaded;
        let pack = OpenPack {
            controller: controller.clone(),
            chosen: Version::Source(&collection, &keys).choice(current),
            chapters: chapters(&collection),
            collection,
            keys,
            current,
            broken,
            kept_as: None,
            held_back_by: None,
            may_be_gone: false,
            watch: watch.filter(|_| !stamps.is_empty()),
            stamps,
            reloading: None,
        };
        pack.tell_of_problems();
        Rc::new(RefCell::new(pack))
    }

    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    pub fn items(&self) -> &[Item] {
        &self.collection.items
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn scores(&self) -> Task<Vec<Score>> {
        self.controller.scores(&self.keys, self.items())
    }

    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    pub fn chapter_of(&self, level: usize) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.has(level))
    }

    /// How many levels come before the bonus rooms.
    pub fn path_length(&self) -> usize {
        path_length(&self.collection)
    }

    pub fn is_bonus_room(&self, level: usize) -> bool {
        level >= self.path_length()
    }

    /// The stars that a level waits for, if it is a bonus room that is not on the map yet.
    pub fn price(&self, level: usize, scores: &[Score]) -> Option<usize> {
        self.chapter_of(level)?.price(level, scores)
    }

    /// The stars that the current level needs to have for one more bonus room to be on the map.
    pub(super) fn stars_for_room(&self) -> Option<usize> {
        let chapter = self.chapter_of(self.current)?;
        if chapter.bonus_rooms.is_empty() || self.is_bonus_room(self.current) {
            return None;
        }
        // The winning key waits for this, so only the chapter's own records are read from the disk.
        let score = |(index, &key): (usize, &LevelKey)| match chapter.has(index) {
            true => Score::read(
                &self.controller.saver,
                key,
                self.items()[index].entry.level.clone().ok(),
            ),
            false => Score::new(key, None, &Wins::default()),
        };
        let scores: Vec<Score> = self.keys.iter().enumerate().map(score).collect();
        Some(usize::from(scores[self.current].stars()) + chapter.stars_to_next_room(&scores)?)
    }

    pub fn totals(&self, scores: &[Score]) -> Totals {
        Totals::of_path(scores, self.path_length())
    }

    /// What is said after the last level, if this is the Journey.
    pub fn ending(&self) -> Option<&'static str> {
        ending(&self.collection)
    }

    /// Whether the current level is the last of its chapter, or of a pack with several.
    pub fn is_at_an_end(&self) -> bool {
        let chapter = |level| self.chapter_of(level).map(|chapter| chapter.index);
        self.keys.len() > 1
            && !self.is_bonus_room(self.current)
            && self.neighbour(true).is_none_or(|next| chapter(next) != chapter(self.current))
    }

    /// The bundled pack after this one.
    pub fn sequel(&self) -> Option<Source> {
        let Source::Bundled(index) = self.collection.source else { return None };
        (index + 1 < BUNDLED.len()).then_some(Source::Bundled(index + 1))
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// Whether the level that the player chose has left the file, and the current one is another.
    pub fn has_stand_in(&self) -> bool {
        self.chosen.key != self.keys[self.current]
    }

    pub fn item(&self) -> &Item {
        &self.collection.items[self.current]
    }

    pub fn level(&self) -> Result<Level, LoadError> {
        self.item().level().cloned()
    }

    /// Whether its levels are in no file that the player could open again.
    pub fn is_unkept(&self) -> bool {
        self.collection.is_fleeting && self.kept_as.is_none()
    }

    pub fn choose(&mut self, index: usize) {
        (self.current, self.chosen) =
            (index, Version::Source(&self.collection, &self.keys).choice(index));
    }

    /// The nearest complete level after the current one, or before it. A bonus room has none.
    pub fn neighbour(&self, forwards: bool) -> Option<usize> {
        let complete = |&index: &usize| self.collection.items[index].entry.level.is_ok();
        if self.is_bonus_room(self.current) {
            None
        } else if forwards {
            (self.current + 1..self.path_length()).find(complete)
        } else {
            (0..self.current).rfind(complete)
        }
    }

    /// Such as `Portal 3/24`.
    pub fn place(&self, index: usize) -> String {
        place(&self.collection, index)
    }

    /// The file of the current level, which may be one of a folder's, while it is there.
    pub fn current_file(&self) -> Option<PathBuf> {
        let Source::Path(path) = &self.collection.source else { return None };
        Some(file_within(path, &self.item().file)).filter(|file| file.is_file())
    }

    pub(super) fn saved_origin(&self) -> SavedOrigin {
        let limit = self.collection.limit.map(|limit| limit.to_string());
        let (path, limit) = match &self.collection.source {
            source @ Source::Bundled(_) => return SavedOrigin::Pack { name: source.name(), limit },
            Source::Path(path) if self.watch.is_some() => (Some(path.as_path()), limit),
            // The limit was written into that file.
            _ => (self.kept_as.as_deref(), None),
        };
        path.and_then(absolute).map_or(SavedOrigin::Loose, |path| SavedOrigin::Path { path, limit })
    }

    /// Has the worker read the source again, if it has changed on disk.
    pub fn look_for_changes(&mut self) {
        if self.reloading.is_some() {
            return;
        } else if self.held_back_by.take_if(|level| *level != self.current).is_some() {
            self.stamps = Stamps::default();
        } else if !self.watch.as_mut().is_some_and(Watch::has_stirred) {
            if std::mem::take(&mut self.may_be_gone) {
                self.controller.tell(GONE.into());
            }
            return;
        }
        let (source, limit, known) =
            (self.collection.source.clone(), self.collection.limit, self.stamps.clone());
        self.reloading = Some(self.controller.worker.request(move |_| {
            let (stamps, watch) = begin_watching(&source);
            // Many editors take the file away for a moment as they save.
            let has_changed = stamps != known && !stamps.is_empty();
            let with_keys = |collection: Collection| {
                let keys = keys(&collection);
                (collection, keys)
            };
            Ok(Reload {
                fresh: has_changed.then(|| source.load_to_play(limit).map(with_keys)),
                stamps,
                watch,
            })
        }));
    }

    /// Takes in what the worker has read, and says whether the source had changed. While `playing`,
    /// the current level must still be complete.
    pub fn take_changes(&mut self, playing: bool) -> bool {
        let Some(reload) = self.reloading.as_mut().and_then(Task::take) else { return false };
        (self.reloading, self.watch) = (None, reload.watch);
        self.may_be_gone = reload.stamps.is_empty();
        if !self.may_be_gone {
            self.controller.withdraw(GONE);
        }
        let Some(fresh) = reload.fresh else { return false };
        (self.stamps, self.held_back_by) = (reload.stamps, None);
        self.broken = fresh.and_then(|(fresh, keys)| self.replace(fresh, keys, playing)).err();
        true
    }

    fn replace(&mut self, fresh: Collection, keys: Keys, playing: bool) -> Result<(), LoadError> {
        let was_open =
            |error: &&LoadError| self.items().iter().any(|item| *item.file == error.file);
        if let Some(error) = fresh.skipped.iter().find(was_open) {
            return Err(error.clone());
        }
        let (old, new) =
            (Version::Source(&self.collection, &self.keys), Version::Source(&fresh, &keys));
        let (current, is_the_chosen) = successor(old, self.current, &self.chosen, new);
        if playing {
            fresh.items[current].level().inspect_err(|_| self.held_back_by = Some(self.current))?;
        }
        self.chapters = chapters(&fresh);
        (self.collection, self.keys, self.current) = (fresh, keys, current);
        if is_the_chosen {
            self.choose(current);
        }
        if playing {
            self.tell_of_problems();
        }
        Ok(())
    }

    fn tell_of_problems(&self) {
        let (collection, controller) = (&self.collection, &self.controller);
        if let Some((file, note)) = collection.encoding_notes.first() {
            controller.tell(format!("In {}, {}.", last_part(file), note.cause));
        }
        controller.tell_of_warnings(collection.warnings.iter().map(|(_, warning)| warning));
        let skipped =
            collection.skipped.iter().map(|error| &error.file).chain(&collection.binaries);
        let mut names: Vec<String> = skipped.map(|file| last_part(file).into()).collect();
        if names.len() > MOST_NAMED {
            let more = names.drain(MOST_NAMED - 1..).count();
            names.push(format!("and {more} more"));
        }
        if !names.is_empty() {
            controller.tell(format!("Skipped {}. `cakewalk check` says why.", names.join(", ")));
        }
        if self.is_unkept() && text_to_copy(collection).is_none() {
            controller
                .tell("This is too large for Continue to bring back whole. Keep it first.".into());
        }
        if let Some(error) = self.watch.as_ref().and_then(Watch::failure) {
            controller.tell(format!("Changes to the folder's files may go unseen: {error}."));
        }
    }
}

//! The levels that are open, shared by their list and the play screen, and kept fresh from disk.

use std::{cell::RefCell, fs, path::Path, rc::Rc, time::SystemTime};

use crate::{
    source::{Collection, Item, LoadError, Source, list_folder},
    store::{LevelKey, Whence},
};

pub type SharedShelf = Rc<RefCell<Shelf>>;

pub struct Shelf {
    pub collection: Collection,
    pub keys: Vec<LevelKey>,
    /// The level that is chosen or being played.
    pub current: usize,
    /// Why the file as it is now could not replace the version that is open.
    pub broken: Option<LoadError>,
    stamps: Vec<(SystemTime, u64)>,
}

impl Shelf {
    pub fn new(collection: Collection) -> SharedShelf {
        let (keys, stamps) = (keys(&collection), stamps(&collection.source));
        Rc::new(RefCell::new(Shelf { collection, keys, current: 0, broken: None, stamps }))
    }

    pub fn item(&self) -> &Item {
        &self.collection.items[self.current]
    }

    /// The nearest complete level after the current one, or before it.
    pub fn neighbour(&self, forwards: bool) -> Option<usize> {
        let complete = |&index: &usize| self.collection.items[index].entry.level.is_ok();
        if forwards {
            (self.current + 1..self.keys.len()).find(complete)
        } else {
            (0..self.current).rfind(complete)
        }
    }

    /// Such as `Portal 3/24`.
    pub fn place(&self, index: usize) -> String {
        match self.keys.len() {
            1 => self.collection.title.clone(),
            count => format!("{} {}/{count}", self.collection.title, index + 1),
        }
    }

    pub fn whence(&self) -> Whence {
        let limit = self.collection.limit.map(|limit| limit.to_string());
        let absolute =
            |path: &Path| std::path::absolute(path).ok()?.into_os_string().into_string().ok();
        match &self.collection.source {
            source @ Source::Bundled(_) => Whence::Pack { name: source.name(), limit },
            Source::Path(path) if !self.stamps.is_empty() => {
                absolute(path).map_or(Whence::Loose, |path| Whence::Path { path, limit })
            }
            _ => Whence::Loose,
        }
    }

    /// Reads the source again if it has changed on disk, and says whether it had. While `playing`,
    /// the current level must still be complete.
    pub fn refresh(&mut self, playing: bool) -> bool {
        let stamps = stamps(&self.collection.source);
        // Many editors take the file away for a moment as they save.
        if stamps == self.stamps || stamps.is_empty() {
            return false;
        }
        self.stamps = stamps;
        self.broken = self.reload(playing).err();
        true
    }

    fn reload(&mut self, playing: bool) -> Result<(), LoadError> {
        let fresh = self.collection.source.load(self.collection.limit)?;
        let was_open =
            |error: &&LoadError| self.collection.items.iter().any(|item| *item.file == error.file);
        if let Some(error) = fresh.skipped.iter().find(was_open) {
            return Err(error.clone());
        }
        let keys = keys(&fresh);
        let title = &self.item().entry.draft.title;
        let likeness = |index: usize| {
            let same_title = !title.is_empty() && fresh.items[index].entry.draft.title == *title;
            (
                keys[index] == self.keys[self.current],
                same_title,
                std::cmp::Reverse(index.abs_diff(self.current)),
            )
        };
        let current = (0..keys.len()).max_by_key(|&index| likeness(index)).unwrap_or_default();
        if playing {
            fresh.items[current].level()?;
        }
        (self.collection, self.keys, self.current) = (fresh, keys, current);
        Ok(())
    }
}

pub fn keys(collection: &Collection) -> Vec<LevelKey> {
    collection.items.iter().map(|item| LevelKey::of(&item.entry.draft)).collect()
}

/// Empty for a source that cannot be read again, such as a pipe.
fn stamps(source: &Source) -> Vec<(SystemTime, u64)> {
    let Source::Path(path) = source else { return Vec::new() };
    let stamp = |path| {
        fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .and_then(|file| Some((file.modified().ok()?, file.len())))
    };
    list_folder(path).unwrap_or_else(|_| vec![path.clone()]).into_iter().filter_map(stamp).collect()
}

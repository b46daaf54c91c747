//! What the menus list: packs with their progress, folders, and rescued work.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Controller, Task, editing::stem_for, open_pack};
use crate::{
    edit::Workbook,
    format::Heading,
    rules::{Draft, Level},
    solve,
    source::{BUNDLED, Source, last_part, list_folder, read_file, shown},
    store::{LevelFile, LevelKey, Record, Rescued, Saver, unused_path},
};

/// Larger files are not read only to be listed.
const MOST_BYTES_TO_TOTAL: u64 = 1 << 20;

/// What a list shows of one level's record.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub best_moves: Option<u32>,
    pub stars: u8,
    pub is_begun: bool,
}

impl Score {
    fn of(record: &Record) -> Score {
        Score {
            best_moves: record.best.as_ref().map(|best| best.moves()),
            stars: record.best.as_ref().map_or(0, |best| best.stars),
            is_begun: record.attempt.is_some(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Totals {
    pub levels: usize,
    pub solved: usize,
    pub stars: usize,
}

impl Totals {
    pub fn of(scores: &[Score]) -> Totals {
        Totals {
            levels: scores.len(),
            solved: scores.iter().filter(|score| score.best_moves.is_some()).count(),
            stars: scores.iter().map(|score| usize::from(score.stars)).sum(),
        }
    }
}

pub struct ListedPack {
    pub source: Source,
    pub title: String,
    pub blurb: &'static str,
    /// Nothing for a pack that is too large to read, and an error for one that cannot be.
    pub totals: Option<Result<Totals, ()>>,
}

pub struct Folder {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

impl Controller {
    /// The first of the editor's drafts, with the name of what it belongs to.
    pub fn rescued(&self) -> Option<(Rescued, String)> {
        let rescued = Rescued::first(&self.dirs)?;
        let name = rescued.home().map_or("a new pack".into(), |file| shown(file.path()));
        Some((rescued, name))
    }

    pub fn discard(&self, rescued: &Rescued) {
        rescued.discard();
    }

    pub fn scores(&self, keys: Arc<[LevelKey]>) -> Task<Vec<Score>> {
        let (saver, mut scores) = (self.saver.clone(), Vec::new());
        self.worker.request(move |cancel| {
            for &key in &keys[scores.len()..] {
                cancel.check()?;
                scores.push(Score::of(&saver.level(key)));
            }
            Ok(std::mem::take(&mut scores))
        })
    }

    /// Finds each level's par in turn, and leaves it with the level.
    pub fn find_pars(&self, levels: Vec<Level>) -> Task<()> {
        self.worker.request(move |cancel| {
            levels.iter().try_for_each(|level| solve::par(level, cancel).map(drop))
        })
    }

    /// The bundled packs, and then the player's own.
    pub fn packs(&self) -> Task<Vec<ListedPack>> {
        let (saver, folder) = (self.saver.clone(), self.dirs.levels());
        self.worker.request(move |cancel| {
            let mut packs = Vec::new();
            for (index, pack) in BUNDLED.iter().enumerate() {
                packs.push(listed(Source::Bundled(index), true, pack.blurb, &saver));
            }
            for path in list_folder(&folder).unwrap_or_default() {
                cancel.check()?;
                let is_small = path
                    .metadata()
                    .is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES_TO_TOTAL);
                packs.push(listed(Source::Path(path), is_small, "yours", &saver));
            }
            Ok(packs)
        })
    }

    /// Saves levels in the player's folder, unless they are there already, and gives its name.
    pub fn keep(&self, heading: Heading, drafts: Vec<Draft>) -> Result<String, String> {
        let title = if let [only] = &drafts[..]
            && !only.title.is_empty()
        {
            &only.title
        } else {
            &heading.title
        };
        let (stem, book) = (stem_for(title), Workbook::of_pack(heading, drafts));
        let name = |path: &Path| last_part(&shown(path)).to_owned();
        let is_copy = |path: &PathBuf| {
            name(path).starts_with(&stem)
                && read_file(path).is_ok_and(|file| book.bytes().is_ok_and(|bytes| **file == bytes))
        };
        if let Some(path) = list_folder(&self.dirs.levels()).into_iter().flatten().find(is_copy) {
            return Ok(name(&path));
        }
        let path = unused_path(&self.dirs.levels(), &stem, "txt");
        LevelFile::new(&path)
            .save_book(&book)
            .map(|()| name(&path))
            .map_err(|refusal| refusal.to_string())
    }

    pub fn working_folder(&self) -> io::Result<PathBuf> {
        std::env::current_dir()
    }

    pub fn folder(&self, path: &Path) -> Task<io::Result<Folder>> {
        let path = path.to_owned();
        self.worker.request(move |_| {
            Ok(list_folder(&path).map(|paths| {
                let (folders, files) = paths.into_iter().partition(|path| path.is_dir());
                Folder { folders, files }
            }))
        })
    }
}

fn listed(source: Source, is_small: bool, blurb: &'static str, saver: &Saver) -> ListedPack {
    let mut title = last_part(&source.name()).to_owned();
    let totals = is_small.then(|| {
        let collection = source.load(None).map_err(drop)?;
        let keys = open_pack::keys(&collection);
        let scores: Vec<Score> = keys.iter().map(|&key| Score::of(&saver.level(key))).collect();
        title = collection.title;
        Ok(Totals::of(&scores))
    });
    ListedPack { source, title, blurb, totals }
}

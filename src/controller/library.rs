//! What the menus list: packs with their progress, folders, and rescued work.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Controller, Task, Totals, chapters::path_length, open_pack};
use crate::{
    rules::Level,
    solve::{self, Solver},
    source::{BUNDLED, Source, is_quick_to_read, last_part, list_folder},
    store::{Rescued, Saver},
};

/// Unsaved work from the editor.
#[derive(Clone)]
pub struct ListedDraft {
    pub draft: Rescued,
    /// The file that it belongs to, unless it is a new pack.
    pub file: Option<PathBuf>,
    pub age: Duration,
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
    /// The drafts that no window is working on, newest first.
    pub fn drafts(&self) -> Vec<ListedDraft> {
        let listed = |draft: Rescued| ListedDraft {
            file: draft.home().map(|file| file.path().into()),
            age: draft.written().and_then(|time| time.elapsed().ok()).unwrap_or_default(),
            draft,
        };
        Rescued::all(&self.dirs).into_iter().map(listed).collect()
    }

    pub fn discard(&self, rescued: &Rescued) {
        rescued.discard();
    }

    /// Tries each level at a glance, and then searches those in full that are marked. What it finds of
    /// par is left with the level.
    pub fn find_pars(&self, levels: Vec<(Level, bool)>) -> Task<()> {
        // The solver in hand outlasts an interruption, and its memory is freed before the next.
        let unseen = levels.clone().into_iter().filter(|(level, _)| level.rough_par().is_none());
        let in_full = levels.into_iter().filter(|&(_, in_full)| in_full);
        let glances = unseen.map(|(level, _)| solve::at_a_glance(&level));
        let mut solvers = glances.chain(in_full.map(|(level, _)| Solver::new(&level))).peekable();
        self.worker.request(move |cancel| {
            while let Some(solver) = solvers.peek() {
                solver.par(cancel)?;
                solvers.next();
            }
            Ok(())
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
                let is_small = path.is_file() && is_quick_to_read(&path);
                packs.push(listed(Source::Path(path), is_small, "yours", &saver));
            }
            Ok(packs)
        })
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
        let scores = open_pack::read_scores(&collection, saver);
        let totals = Totals::of_path(&scores, path_length(&collection));
        title = collection.title;
        Ok(totals)
    });
    ListedPack { source, title, blurb, totals }
}

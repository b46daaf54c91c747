//! A pack in the editor: its file, its draft, and what the solver makes of the current level.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    rc::Rc,
    sync::{Arc, OnceLock},
};

use super::{
    Controller, HelpMark, KeptWin, Origin, Task, Trial,
    edited_file::{EditedFile, FileNews},
    file_names::{self, names_a_folder, stem_for},
    successor::{Version, successor},
    survey::{Finding, Survey},
};
use crate::{
    edit::{Appraisal, Critique, Workbook, appraise, criticise},
    format::{Heading, Import, Pack, Sheet, code_in_paste},
    rules::{Action, Draft, Flaw, Level, Solution, State, count_moves, notation},
    solve::Solver,
    source::{LoadError, Source, file_name, shown},
    store::{
        Dirs, Drafter, FileLoss, LevelFile, LevelKey, Rescued, SaveRefusal, Sighting, unused_path,
    },
};

/// A suggested name leaves room for a number and an extension within the usual 255 bytes.
const MOST_STEM_BYTES: usize = 240;

/// What the editor opens on.
#[derive(Clone)]
pub enum Work {
    New,
    /// A file, which need not exist, and the level in it if one is asked for.
    File(PathBuf, Option<usize>),
    /// A level, and its pack and author.
    CopyOf(Draft, Heading),
    CopyOfPack(Heading, Vec<Sheet>),
    Rescued(Rescued),
}

impl Work {
    /// What FILE on the command line means: a file, one in the level folder, a bundled pack, a share
    /// code, or else a file that is yet to be.
    pub fn named(name: &Path, dirs: &Dirs) -> Result<Work, LoadError> {
        if let Some(path) = dirs.own_level(name) {
            return Ok(Work::File(path, None));
        }
        match Source::resolve(name.as_os_str()) {
            Ok(source @ (Source::Bundled(_) | Source::Code(_))) => {
                let collection = source.load(None)?;
                Ok(Work::CopyOfPack(collection.heading(), collection.sheets()))
            }
            _ => Ok(Work::File(name.into(), None)),
        }
    }
}

/// Why a file is not reloaded.
pub enum ReloadRefusal {
    NoLevel,
    Errors(LoadError),
}

pub struct Editing {
    pub book: Workbook,
    controller: Controller,
    /// Until the first save, a new pack has none.
    file: Option<EditedFile>,
    drafter: Drafter,
    /// What the current level and the heading will be, once text that is being typed is entered.
    pub typed: Option<(Draft, Heading)>,
    /// The workbook's count of edits and what was typed when its draft was written, while it has a draft.
    drafted: Option<(u64, Option<(Draft, Heading)>)>,
    /// The number is the revision of the workbook that was appraised.
    appraisal: Option<(u64, Task<Appraisal>)>,
    /// That of the level that is being appraised, once the worker has found it complete.
    solver: Arc<OnceLock<Solver>>,
    /// The latest test play.
    trial: Option<Rc<Trial>>,
    /// Asked for once the appraisal has found a route.
    critique: Option<Task<Option<Critique>>>,
    pub survey: Survey,
    /// The levels that it was opened on. Seeing the route of one is help, as it is in play.
    opened: BTreeSet<LevelKey>,
    /// The revision of the workbook whose route was last shown.
    route_shown: Option<u64>,
}

impl Editing {
    /// A file that has a draft opens with it, on the first level that is changed. Also says what
    /// was wrong with the file, if not all of it could be read.
    pub fn open(controller: &Controller, work: Work) -> (Editing, Option<LoadError>) {
        let (rescued, level) = match &work {
            Work::File(path, level) => {
                let is_its_own = |draft: &Rescued| draft.home().is_some_and(|it| it.is_at(path));
                (Rescued::all(&controller.dirs).into_iter().find(is_its_own), *level)
            }
            Work::Rescued(draft) => (Some(draft.clone()), None),
            _ => (None, None),
        };
        let (file, mut book, error) = match rescued.clone().map_or(work, Work::Rescued) {
            Work::New => (None, Workbook::of_drafts(Vec::new()), None),
            Work::CopyOf(draft, from) => (None, Workbook::of_copy(draft, &from), None),
            Work::CopyOfPack(heading, sheets) => (None, Workbook::of_pack(heading, sheets), None),
            Work::File(path, _) => {
                let (file, book, error) = LevelFile::open(&path);
                if let Some(note) = &file.encoding_note {
                    controller.tell(format!("In {}, {note}.", file_name(&path)));
                }
                controller.tell_of_warnings(&file.warnings);
                (Some(file), book, error)
            }
            Work::Rescued(draft) => (draft.home(), draft.workbook(), None),
        };
        let first_changed = || {
            let (_, saved, _) = LevelFile::open(rescued.as_ref().and(file.as_ref())?.path());
            book.first_unlike(&saved)
        };
        book.select(level.or_else(first_changed).unwrap_or(0));
        let editing = Editing {
            typed: None,
            drafted: rescued.is_some().then(|| (book.edits(), None)),
            drafter: Drafter::new(&controller.dirs, rescued, controller.reporter.clone()),
            controller: controller.clone(),
            opened: keys(&book).collect(),
            route_shown: None,
            book,
            file: file.map(EditedFile::new),
            appraisal: None,
            solver: Arc::default(),
            trial: None,
            critique: None,
            survey: Survey::default(),
        };
        (editing, error)
    }

    /// Reads the file as it is now. Undo brings back what was open, of which there may be no other copy.
    pub fn reload(&mut self) -> Result<(), ReloadRefusal> {
        if matches!(
            self.look_at_file().loss,
            Some(FileLoss::Gone | FileLoss::Blank | FileLoss::OnlyBegun)
        ) {
            return Err(ReloadRefusal::NoLevel);
        }
        let Some(known) = self.file() else { return Ok(()) };
        let (file, book, error) = LevelFile::open(known.path());
        error.map(ReloadRefusal::Errors).map_or(Ok(()), Err)?;
        let [old_keys, new_keys] = [&self.book, &book].map(|it| Vec::from_iter(keys(it)));
        let (old, new) = (Version::Book(&self.book, &old_keys), Version::Book(&book, &new_keys));
        let current = self.book.current();
        let (current, _) = successor(old, current, &old.choice(current), new);
        self.opened.extend(new_keys);
        self.book.take_from(&book, current);
        self.settle_in(file, false);
        Ok(())
    }

    fn file(&self) -> Option<&LevelFile> {
        Some(self.file.as_ref()?.known_to(self.book.version()))
    }

    pub fn is_saved(&self) -> bool {
        self.book.is_saved() && !self.is_last_copy()
    }

    /// Whether its file has been deleted, emptied, broken or overwritten.
    pub fn is_last_copy(&self) -> bool {
        !matches!(self.file_news(), FileNews::AsItWas | FileNews::Changed)
    }

    pub fn file_news(&self) -> FileNews {
        self.file.as_ref().map_or(FileNews::AsItWas, |file| file.news)
    }

    /// What other programs have done to the file since it was read or saved here.
    pub fn look_at_file(&mut self) -> Sighting {
        match self.file.as_mut().map(|file| file.look(self.book.version())) {
            // The other program has made the same change.
            Some(Sighting { changed: Some(theirs), loss: None }) if theirs.holds(&self.book) => {
                self.settle_in(theirs, true);
                Sighting::default()
            }
            sighting => sighting.unwrap_or_default(),
        }
    }

    /// The same in short, and only if the file has been touched since the last call.
    pub fn poll_file(&mut self) -> Option<FileNews> {
        self.file.as_mut()?.has_stirred().then(|| self.look_at_file())?;
        Some(self.file_news())
    }

    /// Tells the save that the current level's route is on the screen, if there is one to show.
    pub fn note_route_shown(&mut self) {
        if self.solution().is_some_and(|(_, solution)| solution.best().is_some()) {
            self.note_help();
        }
    }

    /// The same for the author's own route.
    pub fn note_solution_shown(&mut self) {
        if !self.book.draft().solution.is_empty() {
            self.note_help();
        }
    }

    fn note_help(&mut self) {
        let revision = self.book.revision();
        if self.route_shown.replace(revision) != Some(revision)
            && let Some(key) = self.unchanged_level()
        {
            HelpMark { controller: self.controller.clone(), key, is_saved: true }.note();
        }
    }

    /// The level and its origin, for a test play of it.
    pub fn trial(&mut self) -> Result<(Level, Origin), Flaw> {
        let solver = match self.current_solver() {
            Some(solver) => solver.clone(),
            None => Solver::new(&Level::new(self.book.draft().clone())?),
        };
        let (level, is_unchanged) = (solver.level().clone(), self.unchanged_level().is_some());
        let trial = self.trial.insert(Rc::new(Trial { is_unchanged, solver, kept: None.into() }));
        Ok((level, Origin::Trial(trial.clone())))
    }

    /// After a test play: makes the win that was kept the level's solution, if one was.
    pub fn end_trial(&mut self) -> Option<KeptWin> {
        let trial = self.trial.take()?;
        let (route, old) = (trial.kept.take()?, trial.solver.level().author_route().ok().flatten());
        let moves = count_moves(&route);
        let shorter = old.map(|old| count_moves(&old)).filter(|&old| old < moves);
        if shorter.is_none() {
            self.book.replace(Draft { solution: notation(&route), ..self.book.draft().clone() });
        }
        Some(KeptWin { moves, shorter })
    }

    fn current_solver(&self) -> Option<&Solver> {
        self.appraisal.as_ref().filter(|(revision, _)| *revision == self.book.revision())?;
        self.solver.get()
    }

    /// The level with the best that is known of it, also while the search goes on.
    pub fn solution(&self) -> Option<(&Level, Solution<Vec<Action>>)> {
        match self.appraisal() {
            Some(Appraisal::Open { level, solution, .. }) => Some((level, solution.clone())),
            Some(Appraisal::Incomplete(_) | Appraisal::Hopeless(_)) => None,
            None => {
                let solver = self.current_solver()?;
                Some((solver.level(), solver.progress(&State::start(solver.level()))?.solution))
            }
        }
    }

    fn unchanged_level(&self) -> Option<LevelKey> {
        Some(LevelKey::of(self.book.draft())).filter(|key| self.opened.contains(key))
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(EditedFile::path)
    }

    /// Whether the menu lists its file.
    pub fn is_listed(&self) -> bool {
        self.path().is_some_and(|path| self.controller.lists(path))
    }

    pub fn appraisal(&self) -> Option<&Appraisal> {
        self.appraisal.as_ref().filter(|(revision, _)| *revision == self.book.revision())?.1.get()
    }

    /// How much of its budget the search for par has spent, in percent.
    pub fn progress(&self) -> u8 {
        self.appraisal.as_ref().map_or(0, |(_, task)| task.percent())
    }

    pub fn critique(&self) -> Option<&Critique> {
        self.appraisal().and(self.critique.as_ref())?.get()?.as_ref()
    }

    /// Asks for what the next frame needs.
    pub fn update(&mut self) {
        // Undo or redo has passed a reload.
        if self.file.as_ref().is_some_and(|file| file.version != self.book.version()) {
            self.look_at_file();
        }
        let revision = self.book.revision();
        if self.appraisal.as_ref().is_none_or(|(appraised, _)| *appraised != revision) {
            self.solver = Arc::default();
            let (draft, solver) = (self.book.draft().clone(), self.solver.clone());
            let task =
                self.controller.worker.request(move |cancel| appraise(&draft, &solver, cancel));
            (self.appraisal, self.critique) = (Some((revision, task)), None);
            self.controller.worker.settle();
        }
        if let (Some(Appraisal::Open { .. }), Some(solver), None) =
            (self.appraisal(), self.solver.get(), &self.critique)
        {
            let solver = solver.clone();
            self.critique =
                Some(self.controller.worker.request(move |cancel| criticise(&solver, cancel)));
        }
    }

    /// What the list says of a level. The current one's par is known before the survey has found it.
    pub fn finding(&self, level: usize) -> Option<Finding> {
        match self.appraisal().filter(|_| level == self.book.current()) {
            Some(Appraisal::Incomplete(_)) => Some(None),
            Some(Appraisal::Hopeless(_)) => Some(Some(Solution::Impossible)),
            Some(Appraisal::Open { solution, .. }) => Some(Some(solution.moves())),
            None => self.survey.finding(level),
        }
    }

    /// Asks for the pars of the levels around the current one.
    pub fn update_survey(&mut self) {
        self.survey.update(&self.book, &self.controller.worker);
    }

    /// Adds the levels of a pasted file or code, and says how many they are, or what is wrong.
    pub fn paste(&mut self, text: &str) -> Result<usize, String> {
        let code = code_in_paste(text);
        let bytes = code.as_deref().unwrap_or(text).as_bytes();
        let pack = Pack::read(bytes)
            .map_err(|problems| format!("line {}: {}", problems[0].line, problems[0].cause))?;
        self.book.add_pack(Import::new(bytes, &pack, &[]))?;
        if code.is_some() {
            self.controller.tell_of_other_codes(text);
        }
        self.controller.tell_of_warnings(&pack.warnings);
        Ok(pack.entries.len())
    }

    /// Brings the draft up to date with the unsaved work, or removes it if there is none.
    pub fn keep_draft(&mut self) {
        let is_unsaved = !self.is_saved() || self.typed.is_some();
        let unsaved = is_unsaved.then(|| (self.book.edits(), self.typed.clone()));
        match (std::mem::replace(&mut self.drafted, unsaved.clone()), unsaved) {
            (before, now) if before == now => {}
            (_, Some((_, typed))) => {
                self.drafter.keep(self.book.snapshot_with(typed), self.file().cloned())
            }
            (_, None) => self.drafter.discard(),
        }
    }

    /// Returns once the draft is on disk.
    pub fn flush_draft(&mut self) {
        self.keep_draft();
        self.drafter.flush();
    }

    /// Saves to the pack's own file, if it has one.
    pub fn save(&mut self) -> Option<Result<(), SaveRefusal>> {
        let file = self.file()?.clone();
        Some(self.save_to(file))
    }

    /// The name may be that of its own file, to try that again.
    pub fn save_as(&mut self, path: &Path) -> Result<(), SaveRefusal> {
        if names_a_folder(path) {
            return Err(SaveRefusal::Folder);
        } else if let Some(file) = path.ancestors().skip(1).find(|above| above.is_file()) {
            return Err(SaveRefusal::UnderFile(file_name(file)));
        } else if let Some(folder) = file_names::unexpanded_folder(path) {
            return Err(SaveRefusal::NoFolder(file_name(folder)));
        }
        let own = self.file().cloned().filter(|file| file.is_at(path) && path.exists());
        self.save_to(own.unwrap_or_else(|| LevelFile::new(path)))
    }

    pub fn save_to(&mut self, mut file: LevelFile) -> Result<(), SaveRefusal> {
        file.save_book(&self.book)?;
        self.settle_in(file, true);
        Ok(())
    }

    /// The file holds what is open.
    fn settle_in(&mut self, file: LevelFile, is_written: bool) {
        let file = match &self.file {
            Some(old) => old.holding(self.book.version(), file),
            None => EditedFile::new(file),
        };
        self.file.insert(file).is_written = is_written;
        self.let_go();
    }

    /// The work needs no more protection: it is saved, or the player has given it up.
    pub fn let_go(&mut self) {
        if let Some(file) = &mut self.file {
            file.news = FileNews::AsItWas;
        }
        self.book.set_saved(true);
        self.keep_draft();
    }

    pub fn path_for(&self, name: &str) -> PathBuf {
        file_names::path_for(name, &self.controller.dirs.levels())
    }

    /// A name that is free in the level folder, after that of a file or else the level's title.
    pub fn free_name(&self, instead_of: Option<&Path>) -> String {
        let stem = instead_of.and_then(Path::file_stem).map(|stem| shown(stem.as_ref()));
        let titles = [&self.book.heading().title, &self.book.draft().title];
        let title = titles.into_iter().find(|title| !title.is_empty()).map_or("", String::as_str);
        let stem = stem.unwrap_or_else(|| stem_for(title));
        let stem = &stem[..stem.floor_char_boundary(MOST_STEM_BYTES)];
        let free = |stem: &str| unused_path(&self.controller.dirs.levels(), stem, "txt");
        // A copy that has the name of its file would be taken for it.
        let is_own = |path: &PathBuf| path.file_name() == self.path().and_then(Path::file_name);
        let free = Some(free(stem))
            .filter(|it| !is_own(it))
            .unwrap_or_else(|| free(&format!("{stem}-copy")));
        free.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn keys(book: &Workbook) -> impl Iterator<Item = LevelKey> {
    book.sheets().iter().map(|sheet| LevelKey::of(&sheet.draft))
}

/// The draft is written however the game ends: by a signal, a closed terminal or a panic.
impl Drop for Editing {
    fn drop(&mut self) {
        self.poll_file();
        self.keep_draft();
    }
}

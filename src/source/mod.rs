//! From a file, folder, pack name, share code or standard input to levels.

mod bundled;
#[cfg(test)]
mod campaign_tests;
#[cfg(target_os = "linux")]
mod huge_page;
mod input;

use std::{
    ffi::OsStr,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use bundled::BUNDLED;
use input::Bytes;
pub use input::{list_folder, read_file};

use crate::{
    format::{Contest, Entry, Pack, Problem, share, text::clean},
    rules::{Level, Limit},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Stdin,
    Path(PathBuf),
    /// An index into [`BUNDLED`].
    Bundled(usize),
    Code(String),
}

/// One file of a source, or why it cannot be read.
pub type Input = Result<(String, Bytes), LoadError>;

impl Source {
    /// What a SOURCE on the command line means.
    pub fn resolve(word: &OsStr) -> Result<Source, LoadError> {
        let text = word.to_string_lossy();
        if word == "-" {
            Ok(Source::Stdin)
        } else if Path::new(word).exists() {
            Ok(Source::Path(word.into()))
        } else if let Some(source) = Source::bundled(&text) {
            Ok(source)
        } else if share::is_code(&text) {
            Ok(Source::Code(text.into_owned()))
        } else {
            let packs = BUNDLED.map(|pack| pack.name).join(", ");
            Err(LoadError::new(
                &clean(&text),
                format!("no such file, folder or pack (the packs are {packs})"),
            ))
        }
    }

    pub fn bundled(name: &str) -> Option<Source> {
        BUNDLED.iter().position(|pack| pack.name == name).map(Source::Bundled)
    }

    pub fn name(&self) -> String {
        match self {
            Source::Stdin => "<stdin>".into(),
            Source::Path(path) => shown(path),
            Source::Bundled(index) => BUNDLED[*index].name.into(),
            Source::Code(_) => "share code".into(),
        }
    }

    /// The name and bytes of each file, read one at a time.
    pub fn inputs(&self) -> Box<dyn Iterator<Item = Input>> {
        let named = |name: String, bytes: Result<Bytes, String>| match bytes {
            Ok(bytes) => Ok((name, bytes)),
            Err(cause) => Err(LoadError::new(&name, cause)),
        };
        let file = move |path: PathBuf| {
            named(shown(&path), read_file(&path).map_err(|error| error.to_string()))
        };
        let bytes = match self {
            Source::Path(path) if path.is_dir() => match input::level_files(path) {
                Ok(files) if files.is_empty() => Err("the folder has no level file in it".into()),
                Ok(files) => return Box::new(files.into_iter().map(file)),
                Err(error) => Err(error.to_string()),
            },
            Source::Path(path) => return Box::new([file(path.clone())].into_iter()),
            Source::Stdin => input::read_stdin().map_err(|error| error.to_string()),
            Source::Bundled(index) => Ok(Box::new(BUNDLED[*index].text.as_bytes()) as Bytes),
            Source::Code(code) => share::decode(code)
                .map(|bytes| Box::new(bytes) as Bytes)
                .map_err(|error| error.to_string()),
        };
        Box::new([named(self.name(), bytes)].into_iter())
    }

    /// Fails only if no file of the source can be used.
    pub fn load(&self, limit: Option<Limit>) -> Result<Collection, LoadError> {
        let mut collection = Collection::new(self.clone(), limit);
        for input in self.inputs() {
            let read = |(name, bytes): (String, Bytes)| match Pack::read(&bytes) {
                Ok(pack) => Ok((name, pack)),
                Err(problems) => Err(LoadError::of_problems(&name, &problems)),
            };
            match input.and_then(read) {
                Ok((name, pack)) => collection.add(&name, pack),
                Err(error) => collection.skipped.push(error),
            }
        }
        if collection.items.is_empty() {
            let reports = collection.skipped.into_iter().flat_map(|error| error.reports).collect();
            return Err(LoadError { file: self.name(), reports });
        }
        Ok(collection)
    }
}

/// A path as text that is safe to show.
pub fn shown(path: &Path) -> String {
    clean(&path.to_string_lossy())
}

/// The file's own name, from a path that [`shown`] gave.
pub fn last_part(path: &str) -> &str {
    path.rsplit(std::path::is_separator).find(|part| !part.is_empty()).unwrap_or(path)
}

/// The levels of a source, in order.
#[derive(Debug)]
pub struct Collection {
    pub source: Source,
    /// The limit that replaced those of its levels.
    pub limit: Option<Limit>,
    pub title: String,
    pub author: String,
    pub items: Vec<Item>,
    /// The file and the problem.
    pub warnings: Vec<(Arc<str>, Problem)>,
    /// The files of a folder that could not be used.
    pub skipped: Vec<LoadError>,
}

#[derive(Debug)]
pub struct Item {
    pub file: Arc<str>,
    pub contest: Option<Contest>,
    /// Its number within its file.
    pub case: usize,
    pub entry: Entry,
}

impl Item {
    pub fn level(&self) -> Result<&Level, LoadError> {
        self.entry.level.as_ref().map_err(|problems| LoadError::of_problems(&self.file, problems))
    }
}

impl Collection {
    fn new(source: Source, limit: Option<Limit>) -> Collection {
        let title = match &source {
            Source::Path(path) => last_part(&shown(path)).into(),
            Source::Code(_) => "Shared level".into(),
            Source::Stdin | Source::Bundled(_) => "Levels".into(),
        };
        let (author, items, warnings, skipped) = Default::default();
        Collection { source, limit, title, author, items, warnings, skipped }
    }

    fn add(&mut self, name: &str, mut pack: Pack) {
        if let Some(limit) = self.limit {
            pack.replace_limit(limit);
        }
        let is_whole_source = name == self.source.name();
        if is_whole_source {
            self.author = pack.author;
            if !pack.title.is_empty() {
                self.title = pack.title;
            }
        }
        let file = Arc::<str>::from(name);
        self.warnings.extend(pack.warnings.into_iter().map(|warning| (file.clone(), warning)));
        let items = pack.entries.into_iter().zip(1..);
        self.items.extend(items.map(|(entry, case)| Item {
            file: file.clone(),
            contest: pack.contest,
            case,
            entry,
        }));
    }
}

/// Why a file cannot be used, worded for the player.
#[derive(Clone, Debug)]
pub struct LoadError {
    pub file: String,
    pub reports: Vec<String>,
}

impl LoadError {
    pub fn new(file: &str, cause: impl fmt::Display) -> LoadError {
        LoadError { file: file.into(), reports: vec![format!("{file}: error: {cause}")] }
    }

    pub fn of_problems(file: &str, problems: &[Problem]) -> LoadError {
        LoadError {
            file: file.into(),
            reports: problems.iter().map(|problem| problem.report(file, "error")).collect(),
        }
    }
}

/// Shows the first few reports. `check` is there for all of them.
impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, rest) = self.reports.split_at(self.reports.len().min(3));
        f.write_str(&first.join("\n"))?;
        match rest.len() {
            0 => Ok(()),
            more => write!(f, "\nand {more} more, which `cakewalk check` lists"),
        }
    }
}

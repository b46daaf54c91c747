//! From a file, folder, pack name, share code or standard input to levels.

mod bundled;
#[cfg(test)]
mod campaign_tests;
#[cfg(target_os = "linux")]
mod huge_page;
mod input;
#[cfg(test)]
mod journey_tests;
mod load_error;
#[cfg(test)]
mod tests;
mod watch;

use std::{
    ffi::OsStr,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use bundled::{BUNDLED, JOURNEY};
pub use input::{Bytes, is_aside, is_quick_to_read, list_folder, read_file};
pub use load_error::LoadError;
pub use watch::{Stamps, Watch};

use crate::{
    format::{
        Contest, Entry, Heading, MAX_BYTES, MAX_LEVELS, Pack, Problem, Sheet, decode, share,
        text::clean, with_line_feeds,
    },
    rules::{Level, Limit},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Stdin,
    Path(PathBuf),
    /// An index into [`BUNDLED`].
    Bundled(usize),
    Code(String),
    /// A level file that was pasted.
    Text(String),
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
        } else if let [code, others @ ..] = &share::all_in(&text)[..] {
            let several = || LoadError::new("share code", "there are several; give one at a time");
            others.is_empty().then(|| Source::Code(code.clone())).ok_or_else(several)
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
            Source::Text(_) => "pasted text".into(),
        }
    }

    /// The one file that all its levels are in, if the editor can open it.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Source::Path(path) if path.is_file() => Some(path),
            _ => None,
        }
    }

    /// Whether its levels are gone once the game is closed.
    pub fn is_fleeting(&self) -> bool {
        match self {
            Source::Stdin | Source::Code(_) | Source::Text(_) => true,
            Source::Path(path) => input::is_stream(path),
            Source::Bundled(_) => false,
        }
    }

    /// The files to read.
    pub fn files(&self) -> Result<Files, LoadError> {
        let failure = |cause: &dyn fmt::Display| LoadError::new(&self.name(), cause);
        let read = |path: PathBuf| match read_file(&path) {
            Ok(bytes) => Ok((shown(&path), bytes)),
            Err(cause) => Err(LoadError::new(&shown(&path), cause)),
        };
        let bytes: Bytes = match self {
            Source::Path(path) if path.is_dir() => {
                let contents = input::sort_folder(path).map_err(|error| failure(&error))?;
                if contents.texts.is_empty() {
                    return Err(failure(&"the folder has no level file in it"));
                }
                return Ok(Files {
                    inputs: Box::new(contents.texts.into_iter().map(read)),
                    bytes: contents.bytes,
                    binaries: contents.binaries.iter().map(|path| shown(path)).collect(),
                });
            }
            Source::Path(path) => read(path.clone())?.1,
            Source::Stdin => input::read_stdin().map_err(|error| failure(&error))?,
            Source::Bundled(index) => Box::new(BUNDLED[*index].text.as_bytes()),
            Source::Text(text) => Box::new(text.clone().into_bytes()),
            Source::Code(code) => Box::new(share::decode(code).map_err(|error| failure(&error))?),
        };
        Ok(Files {
            bytes: bytes.len() as u64,
            inputs: Box::new([Ok((self.name(), bytes))].into_iter()),
            binaries: Vec::new(),
        })
    }

    /// Fails only if no file of the source can be used, or together they pass the limits of one.
    pub fn load(&self, limit: Option<Limit>) -> Result<Collection, LoadError> {
        self.read(limit, 0)
    }

    /// The same, with the [text](Item::text) that a player may want to keep.
    pub fn load_to_play(&self, limit: Option<Limit>) -> Result<Collection, LoadError> {
        self.read(limit, MOST_BYTES_TO_HOLD)
    }

    fn read(&self, limit: Option<Limit>, most_bytes_to_hold: u64) -> Result<Collection, LoadError> {
        let Files { inputs, bytes, binaries } = self.files()?;
        let too_large = || LoadError::new(&self.name(), "the limit for a folder is 256 MiB in all");
        if bytes > MAX_BYTES as u64 {
            return Err(too_large());
        }
        // Terminals end the lines of a paste with CR.
        let text_of = |file: &[u8]| {
            (bytes <= most_bytes_to_hold).then(|| with_line_feeds(&decode(file).text).into())
        };
        // A file that holds a share code is larger than it looks.
        let mut cells = 0;
        let mut collection = Collection { binaries, ..Collection::new(self.clone(), limit) };
        for input in inputs {
            let read = |(name, bytes): (String, Bytes)| match Pack::salvage(&name, &bytes) {
                (pack, errors) if errors.is_empty() => Ok((name, text_of(&bytes), pack)),
                (pack, errors) => Err(LoadError::of_file(&name, &pack, errors)),
            };
            match input.and_then(read) {
                Ok((name, text, pack)) => {
                    cells +=
                        pack.entries.iter().map(|entry| entry.draft.grid.area()).sum::<usize>();
                    collection.add(&name, text, pack)
                }
                Err(error) => collection.skipped.push(error),
            }
            if cells > MAX_BYTES {
                return Err(too_large());
            } else if collection.items.len() > MAX_LEVELS {
                let cause = "the limit for a folder is 100,000 levels in all";
                return Err(LoadError::new(&self.name(), cause));
            }
        }
        if collection.items.is_empty() {
            return Err(LoadError::of_all(&self.name(), collection.skipped));
        }
        if collection.items[0].file != self.name().into() {
            collection.author = collection.common_author().unwrap_or_default();
        }
        Ok(collection)
    }
}

/// A pack that is larger was written by a program, and a second copy would only cost memory.
const MOST_BYTES_TO_HOLD: u64 = 16 << 20;

pub struct Files {
    /// The name and bytes of each file, read one at a time.
    pub inputs: Box<dyn Iterator<Item = Input>>,
    bytes: u64,
    /// The names of a folder's files that are not text, which are left unread.
    pub binaries: Vec<String>,
}

/// A path as text that is safe to show.
pub fn shown(path: &Path) -> String {
    clean(&path.to_string_lossy())
}

/// The file's own name, from a path that [`shown`] gave.
pub fn last_part(path: &str) -> &str {
    path.rsplit(std::path::is_separator).find(|part| !part.is_empty()).unwrap_or(path)
}

/// The file's own name, as text that is safe to show.
pub fn file_name(path: &Path) -> String {
    last_part(&shown(path)).into()
}

/// The path of one of a source's files: that file in a folder, or else the source itself.
pub fn file_within(source: &Path, file: &str) -> PathBuf {
    if source.is_dir() { source.join(last_part(file)) } else { source.into() }
}

/// Ten files' worth. A folder's further warnings would only cost memory.
const MOST_WARNINGS: usize = 100_000;

/// The levels of a source, in order.
#[derive(Debug)]
pub struct Collection {
    pub source: Source,
    /// Whether the source [was so](Source::is_fleeting) when it was read.
    pub is_fleeting: bool,
    /// The limit that replaced those of its levels.
    pub limit: Option<Limit>,
    pub title: String,
    /// Whether the title is its own, and not only where it came from.
    is_named: bool,
    pub author: String,
    pub items: Vec<Item>,
    /// The file and the problem.
    pub warnings: Vec<(Arc<str>, Problem)>,
    /// The files whose encoding was guessed, each with the note that names it.
    pub encoding_notes: Vec<(Arc<str>, Problem)>,
    /// The files of a folder that could not be used.
    pub skipped: Vec<LoadError>,
    /// The files of a folder that are not text.
    pub binaries: Vec<String>,
}

#[derive(Debug)]
pub struct Item {
    pub file: Arc<str>,
    /// The text of its file, with the comments, credits and limits that it came with.
    pub text: Option<Arc<str>>,
    /// That of its file, which may be one of a folder's.
    heading: Arc<Heading>,
    pub contest: Option<Contest>,
    /// Its number within its file.
    pub case: usize,
    pub entry: Entry,
}

impl Item {
    /// The pack and the author that a copy of it has to name.
    pub fn credit(&self) -> Heading {
        let author = self.entry.author.as_ref().unwrap_or(&self.heading.author).clone();
        Heading { title: self.heading.title.clone(), author }
    }

    pub fn level(&self) -> Result<&Level, LoadError> {
        self.entry.level.as_ref().map_err(|problems| LoadError::of_problems(&self.file, problems))
    }
}

impl Collection {
    fn new(source: Source, limit: Option<Limit>) -> Collection {
        let title = match &source {
            // `.` and `..` are no names.
            Source::Path(path) if path.file_name().is_none() => {
                file_name(&path.canonicalize().unwrap_or(path.clone()))
            }
            Source::Path(path) => file_name(path),
            Source::Code(_) => "Shared level".into(),
            Source::Text(_) => "Pasted".into(),
            Source::Stdin | Source::Bundled(_) => "Levels".into(),
        };
        Collection {
            is_fleeting: source.is_fleeting(),
            source,
            limit,
            title,
            is_named: false,
            author: String::new(),
            items: Vec::new(),
            warnings: Vec::new(),
            encoding_notes: Vec::new(),
            skipped: Vec::new(),
            binaries: Vec::new(),
        }
    }

    /// Its levels, to be taken for those of a `source` whose `file` cannot be read for now.
    pub fn standing_in_for(
        mut self,
        source: Source,
        file: &str,
        limit: Option<Limit>,
    ) -> Collection {
        self.items.iter_mut().for_each(|item| item.file = file.into());
        Collection { items: self.items, author: self.author, ..Collection::new(source, limit) }
    }

    /// The author that all of a folder's levels name.
    fn common_author(&self) -> Option<String> {
        let mut authors = self.items.iter().map(|item| item.credit().author);
        authors.next().filter(|first| authors.all(|other| other == *first))
    }

    pub fn heading(&self) -> Heading {
        let title = if self.is_named { self.title.clone() } else { String::new() };
        Heading { title, author: self.author.clone() }
    }

    pub fn title_and_author(&self) -> String {
        match self.author.as_str() {
            "" => self.title.clone(),
            author => format!("{}, by {author}", self.title),
        }
    }

    /// Its levels, of which each names its author unless that is the collection's.
    pub fn sheets(&self) -> Vec<Sheet> {
        let sheet = |item: &Item| {
            let (mut sheet, author) = (Sheet::new(item.entry.draft.clone()), item.credit().author);
            if author != self.author {
                sheet.credit(&author);
            }
            sheet
        };
        self.items.iter().map(sheet).collect()
    }

    #[cfg(test)]
    pub fn drafts(&self) -> Vec<crate::rules::Draft> {
        self.items.iter().map(|item| item.entry.draft.clone()).collect()
    }

    fn add(&mut self, name: &str, text: Option<Arc<str>>, mut pack: Pack) {
        if let Some(limit) = self.limit {
            pack.replace_limit(limit);
        }
        pack.warnings.extend(pack.failed_solutions());
        let heading = Arc::new(pack.heading());
        let is_whole_source = name == self.source.name();
        if is_whole_source {
            self.author = pack.author;
            if !pack.title.is_empty() {
                (self.title, self.is_named) = (pack.title, true);
            }
        }
        let file = Arc::<str>::from(name);
        self.encoding_notes.extend(pack.encoding_note.map(|note| (file.clone(), note)));
        let room = MOST_WARNINGS - self.warnings.len();
        self.warnings
            .extend(pack.warnings.into_iter().take(room).map(|warning| (file.clone(), warning)));
        let items = pack.entries.into_iter().zip(1..);
        self.items.extend(items.map(|(entry, case)| Item {
            file: file.clone(),
            text: text.clone(),
            heading: heading.clone(),
            contest: pack.contest,
            case,
            entry,
        }));
    }
}

//! From SOURCE, `--level` and `--limit` to the levels that a command works on.

use std::{
    ffi::OsStr,
    io::{self, IsTerminal},
    ops::Range,
};

use super::{Failure, Verdict, args::Selection, tell};
use crate::{
    format::{NOT_TEXT, text::counted},
    rules::{Action, Level, Limit},
    source::{Collection, LoadError, Source, shown},
    store::Dirs,
};

impl Selection {
    pub(super) fn load(&self) -> Result<Collection, Failure> {
        self.load_by(Source::load)
    }

    /// Loads the source, and tells of its warnings and of the files that were skipped.
    pub(super) fn load_by(
        &self,
        load: fn(&Source, Option<Limit>) -> Result<Collection, LoadError>,
    ) -> Result<Collection, Failure> {
        let source = self.source.as_deref().map_or(Ok(Source::Stdin), source)?;
        if source == Source::Stdin && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl+Z and Enter" } else { "Ctrl+D" };
            tell(format_args!(
                "Waiting for a level: paste or type it, and end it with {end} on a line of its own."
            ));
        }
        let collection = load(&source, self.limit.tilts)?;
        for (file, note) in &collection.encoding_notes {
            tell(note.report(file, "note"));
        }
        for (file, warning) in &collection.warnings {
            tell(warning.report(file, "warning"));
        }
        for error in &collection.skipped {
            tell(format_args!("{error}\nskipped {}", error.file));
        }
        collection.binaries.iter().for_each(|name| tell_of_binary(name));
        Ok(collection)
    }

    /// A result that lacks the levels of a file must not pass for a whole one.
    pub(super) fn verdict_on(&self, collection: &Collection) -> Verdict {
        let is_whole = collection.skipped.is_empty() || self.level.is_some();
        if is_whole { Verdict::Yes } else { Verdict::BadInput }
    }

    /// The indices of the chosen levels.
    pub(super) fn range(&self, collection: &Collection) -> Result<Range<usize>, Failure> {
        let count = collection.items.len();
        match self.level.map(|level| level as usize) {
            None => Ok(0..count),
            Some(level) if level <= count => Ok(level - 1..level),
            Some(level) => Err(Failure::new(format_args!(
                "there is no level {level}: {} has {}",
                collection.source.name(),
                counted(count, "level")
            ))),
        }
    }

    /// For commands that work on exactly one level.
    pub(super) fn load_one(&self) -> Result<Level, Failure> {
        Ok(self.one_of(&self.load()?)?.1)
    }

    /// With its index.
    pub(super) fn one_of(&self, collection: &Collection) -> Result<(usize, Level), Failure> {
        let range = self.range(collection)?;
        match &collection.items[range.clone()] {
            [item] => Ok((range.start, item.level()?.clone())),
            items => Err(Failure::new(format_args!(
                "{} has {} levels: choose one with --level N",
                collection.source.name(),
                items.len()
            ))),
        }
    }
}

/// What a SOURCE means. One of the player's own files is named, since the word may have been meant for another.
pub(super) fn source(word: &OsStr) -> Result<Source, LoadError> {
    Source::resolve(word).or_else(|error| {
        let path = Dirs::find().own_level(word.as_ref()).ok_or(error)?;
        tell(format_args!("note: reading {}", shown(&path)));
        Ok(Source::Path(path))
    })
}

pub(super) fn tell_of_binary(name: &str) {
    tell(format_args!("skipped {name}: {NOT_TEXT}"));
}

pub(super) fn actions(flag: &str, level: &Level, text: &str) -> Result<Vec<Action>, Failure> {
    level.mode().read_route(text).map_err(|error| Failure::new(format_args!("{flag}: {error}")))
}

/// `Level 3 (Switchback)`, from the level's index.
pub(super) fn label(index: usize, level: &Level) -> String {
    match level.title() {
        "" => format!("Level {}", index + 1),
        title => format!("Level {} ({title})", index + 1),
    }
}

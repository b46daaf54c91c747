//! The file that the editor has open, and what other programs do to it meanwhile.
//!
//! Each reload begins a new version of the workbook, and undo goes back to the one before. Saving that
//! would overwrite what was reloaded, so each version remembers the file as it knew it.

use std::path::Path;

use crate::{
    source::Watch,
    store::{FileLoss, LevelFile, Sighting},
};

#[derive(Clone, Copy, PartialEq)]
pub enum FileNews {
    Changed,
    Gone,
    Emptied,
    Broken,
    /// Changed, after the editor had saved to it.
    Overwritten,
    AsItWas,
}

pub struct EditedFile {
    /// By version. Those past the end have `latest`.
    earlier: Vec<LevelFile>,
    latest: LevelFile,
    watch: Watch,
    /// The watch begins just after the file is read or saved, and misses a change in between.
    is_first_look_due: bool,
    /// Whether the editor has saved to it since it was last read.
    pub is_written: bool,
    /// What the last look has found.
    pub news: FileNews,
    /// The version that the news is for.
    pub version: usize,
}

impl EditedFile {
    pub fn new(file: LevelFile) -> EditedFile {
        let watch = Watch::new(file.path());
        EditedFile {
            earlier: Vec::new(),
            latest: file,
            watch,
            is_first_look_due: true,
            is_written: false,
            news: FileNews::AsItWas,
            version: 0,
        }
    }

    pub fn path(&self) -> &Path {
        self.latest.path()
    }

    pub fn known_to(&self, version: usize) -> &LevelFile {
        self.earlier.get(version).unwrap_or(&self.latest)
    }

    /// The file after this version has been read from it or saved to it.
    pub fn holding(&self, version: usize, file: LevelFile) -> EditedFile {
        let earlier = (0..version).map(|it| self.known_to(it).clone());
        EditedFile {
            earlier: earlier.filter(|it| it.path() == file.path()).collect(),
            version,
            ..EditedFile::new(file)
        }
    }

    /// Whether another program may have touched it since the last call. It is cheap enough to ask often.
    pub fn has_stirred(&mut self) -> bool {
        let has_changed = |file: &LevelFile| file.look().changed.is_some();
        let is_first = std::mem::take(&mut self.is_first_look_due);
        self.watch.has_stirred() || is_first && has_changed(self.known_to(self.version))
    }

    /// Reads it again, and notes what has become of it.
    pub fn look(&mut self, version: usize) -> Sighting {
        self.version = version;
        let file = self.known_to(version);
        let sighting = file.look();
        self.news = match sighting {
            Sighting { loss: Some(FileLoss::Gone), .. } if file.is_new() => FileNews::AsItWas,
            Sighting { loss: Some(FileLoss::Gone), .. } => FileNews::Gone,
            Sighting { loss: Some(FileLoss::Errors), .. } if !file.is_new() => FileNews::Broken,
            Sighting { loss: Some(_), .. } if !file.is_new() => FileNews::Emptied,
            Sighting { changed: None, .. } => FileNews::AsItWas,
            _ if self.is_written => FileNews::Overwritten,
            _ => FileNews::Changed,
        };
        sighting
    }
}

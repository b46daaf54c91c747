//! Saving, and leaving without losing work.

use std::path::{Path, PathBuf};

use super::{Editor, dialog::Dialog};
use crate::{
    source::shown,
    store::{LevelFile, Rescued, unused_path},
    tui::{
        context::Context,
        look::Ink,
        screen::Nav,
        widgets::{Field, List},
    },
};

/// What follows once the work is saved or given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Stay,
    Back,
    Quit,
}

impl Then {
    fn nav(self) -> Nav {
        match self {
            Then::Stay => Nav::Stay,
            Then::Back => Nav::Pop,
            Then::Quit => Nav::Quit,
        }
    }
}

impl Editor {
    pub(super) fn leave(&mut self, then: Then) -> Nav {
        if self.book.is_saved() {
            return then.nav();
        }
        self.dialog = Some(Dialog::Leave(List::default(), then));
        Nav::Stay
    }

    pub(super) fn save(&mut self, then: Then, context: &Context) -> Nav {
        match self.file.clone() {
            Some(file) => self.save_to(file, then, context),
            None => self.ask_for_name(then, context),
        }
    }

    /// A bare name goes into the player's level folder.
    pub(super) fn save_as(&mut self, name: &str, then: Then, context: &Context) -> Nav {
        let mut path = match (name.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ if name.contains(std::path::is_separator) => PathBuf::from(name),
            _ => context.dirs.levels().join(name),
        };
        if path.extension().is_none() && !path.is_dir() {
            path.set_extension("txt");
        }
        self.save_to(LevelFile::new(&path), then, context)
    }

    fn save_to(&mut self, mut file: LevelFile, then: Then, context: &Context) -> Nav {
        if let Err(refusal) = file.save(&self.book.bytes()) {
            return self.offer_name(Some(file.path()), format!("{refusal} "), then, context);
        }
        let listed = file.path().parent() == Some(&context.dirs.levels());
        self.say(
            Ink::Good,
            format!(
                "Saved {}{}",
                shown(file.path()),
                if listed { ", which is listed under Levels." } else { "" }
            ),
        );
        self.file = Some(file);
        self.let_go(then)
    }

    /// The work needs no more protection: it is saved, or the player has given it up.
    pub(super) fn let_go(&mut self, then: Then) -> Nav {
        self.book.set_saved(true);
        self.forget_rescued();
        then.nav()
    }

    pub(super) fn forget_rescued(&mut self) {
        self.rescued.take().into_iter().for_each(Rescued::discard);
    }

    pub(super) fn ask_for_name(&mut self, then: Then, context: &Context) -> Nav {
        let path = self.file.as_ref().map(|file| file.path().to_owned());
        self.offer_name(path.as_deref(), String::new(), then, context)
    }

    fn offer_name(
        &mut self,
        instead_of: Option<&Path>,
        reason: String,
        then: Then,
        context: &Context,
    ) -> Nav {
        let title = self.book.draft().title.to_lowercase();
        let words: Vec<_> = title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(6)
            .collect();
        let stem = instead_of
            .and_then(Path::file_stem)
            .map_or(words.join("-"), |stem| shown(stem.as_ref()));
        let free = unused_path(
            &context.dirs.levels(),
            if stem.is_empty() { "my-levels" } else { &stem },
            "txt",
        );
        let field = Field::suggesting(&free.file_name().unwrap_or_default().to_string_lossy());
        self.dialog = Some(Dialog::SaveAs { field, reason, then });
        Nav::Stay
    }
}

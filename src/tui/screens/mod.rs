//! One module a screen.

mod browser;
mod code_entry;
mod editor;
mod files;
mod generated;
mod help;
mod menu;
mod open;
mod packs;
mod play;
mod replay;
mod rescue;
mod review;
mod settings;
mod share;
mod step_list;
mod title;

use std::path::PathBuf;

pub use help::Help;
use jiff::civil::Date;
#[cfg(test)]
pub use play::Play;
pub use title::Title;

use super::{context::Context, screen::Screen, shelf::Shelf};
use crate::source::Collection;

/// What the game opens on.
pub enum Start {
    Title,
    /// With no index, the list opens, unless there is only one level.
    Levels(Collection, Option<usize>),
    /// With no date, today's.
    Daily(Option<Date>),
    Editor(Option<PathBuf>),
}

impl Start {
    /// The screens to stack on the title screen.
    pub(super) fn screens(self, context: &mut Context) -> Vec<Box<dyn Screen>> {
        let asks_about_drafts = matches!(self, Start::Title | Start::Editor(_));
        let mut screens = match self {
            Start::Title => Vec::new(),
            Start::Levels(collection, index) => open::shelf(Shelf::new(collection), index, context),
            Start::Daily(date) => vec![Box::new(generated::daily(date, context)) as _],
            Start::Editor(path) => vec![Box::new(editor::Editor::open(path.as_deref())) as _],
        };
        match rescue::offer(context) {
            Some(offer) if asks_about_drafts => screens.push(Box::new(offer)),
            Some(_) => {
                context.notify("Unsaved work from the editor is waiting in the main menu.".into())
            }
            None => {}
        }
        screens
    }
}

//! Why something could not be opened.

use super::Menu;
use crate::{
    source::LoadError,
    tui::{effect::Effect, widgets::Choice},
};

pub fn failure_menu(error: &LoadError) -> Menu<()> {
    notice(&format!("Cannot open {}", error.file), error)
}

/// Its file is open, and the other levels play.
pub fn incomplete_level_menu(error: &LoadError) -> Menu<()> {
    notice("This level is incomplete", error)
}

fn notice(title: &str, error: &LoadError) -> Menu<()> {
    Menu::fixed(title, error.to_string(), || vec![Choice::new("Back", "", |_| Effect::Pop)])
}

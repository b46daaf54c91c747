//! Why something could not be opened.

use super::Menu;
use crate::{
    source::LoadError,
    tui::{effect::Effect, widgets::Choice},
};

pub fn failure_menu(error: &LoadError) -> Menu<()> {
    let title = format!("Cannot open {}", error.file);
    Menu::fixed(&title, error.to_string(), || vec![Choice::new("Back", "", |_| Effect::Pop)])
}

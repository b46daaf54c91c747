//! Menus that tell of something, and ask what to do about it.

use super::Menu;
use crate::{
    controller::Work,
    source::LoadError,
    store::Rescued,
    tui::{
        effect::{Destination, Effect},
        widgets::Choice,
    },
};

pub fn failure_menu(error: &LoadError) -> Menu<()> {
    let title = format!("Cannot open {}", error.file);
    Menu::fixed(&title, error.to_string(), || vec![Choice::new("Back", "", |_| Effect::Pop)])
}

/// Offers back the editor's work from a run that ended without saving it.
pub fn rescue_menu(rescued: Rescued, name: &str) -> Menu<()> {
    let text = format!("The editor was closed with unsaved work on {name}.");
    Menu::fixed("Unsaved work", text, move || {
        let (to_restore, to_discard) = (rescued.clone(), rescued.clone());
        vec![
            Choice::new("Restore", "open it in the editor", move |_| {
                Effect::Replace(Destination::Editor(Work::Rescued(to_restore.clone())))
            }),
            Choice::new("Later", "it stays in the main menu", |_| Effect::Pop),
            Choice::new("Discard", "delete it for good", move |context| {
                context.controller.discard(&to_discard);
                Effect::Pop
            }),
        ]
    })
}

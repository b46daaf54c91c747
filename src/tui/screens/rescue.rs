//! Offers back the editor's work from a terminal that closed.

use super::{
    editor::Editor,
    menu::{Choice, Menu},
};
use crate::{
    source::shown,
    store::Rescued,
    tui::{context::Context, screen::Nav},
};

pub fn offer(context: &Context) -> Option<Menu> {
    let rescued = Rescued::all(&context.dirs).into_iter().next()?;
    let name = rescued.home().map_or("a new pack".into(), |file| shown(file.path()));
    Some(Menu::new(
        "Unsaved work",
        format!("The editor was closed with unsaved work on {name}."),
        move |_| {
            let (to_restore, to_discard) = (rescued.clone(), rescued.clone());
            vec![
                Choice::new("Restore", "open it in the editor", move |_| {
                    Nav::replace(Editor::restore(to_restore.clone()))
                }),
                Choice::new("Later", "it stays in the main menu", |_| Nav::Pop),
                Choice::new("Discard", "delete it for good", move |_| {
                    to_discard.clone().discard();
                    Nav::Pop
                }),
            ]
        },
    ))
}

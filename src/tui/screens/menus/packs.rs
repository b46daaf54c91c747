//! The menu of packs: the bundled ones, then the player's own.

use std::path::Path;

use super::Menu;
use crate::{
    controller::{Controller, ListedPack, Request},
    tui::{effect::Destination, look, widgets::Choice},
};

pub fn packs_menu() -> Menu<Vec<ListedPack>> {
    let text = "No level is locked. What you save in the editor is listed here too.";
    Menu::new("Levels", text, Controller::packs, |packs| packs.into_iter().map(choice).collect())
}

fn choice(ListedPack { source, title, blurb, totals }: ListedPack) -> Choice {
    let state = match totals {
        Some(Ok(totals)) => look::totals(totals),
        Some(Err(())) => "has an error".into(),
        None => String::new(),
    };
    let file = source.file().map(Path::to_owned);
    let choice = Choice::to(title, format!("{state:29}{blurb}"), move || {
        Destination::Open(Request::Source(source.clone(), None))
    });
    match file {
        Some(file) => choice.editable(file),
        None => choice,
    }
}

//! The way back to levels that were begun and left.

use super::Menu;
use crate::{
    controller::{Controller, Unfinished},
    tui::{effect::Destination, widgets::Choice},
};

pub fn unfinished_menu() -> Menu<Vec<Unfinished>> {
    let choice = |Unfinished { label, detail, request }| {
        let label = if label.is_empty() { "A shared level".into() } else { label };
        Choice::to(label, detail, move || Destination::Open(request.clone()))
    };
    let text = "What you left in the middle waits here, the latest first.";
    Menu::new("Unfinished", text, Controller::unfinished, move |levels| {
        levels.into_iter().map(choice).collect()
    })
}

//! The way back to levels that were begun and left.

use super::Menu;
use crate::{
    controller::{Controller, Unfinished},
    tui::{
        effect::{Destination, Effect},
        widgets::Choice,
    },
};

pub fn unfinished_menu() -> Menu<Vec<Unfinished>> {
    let choice = |level: Unfinished| {
        let request = level.request();
        Choice::to(&level.label, &level.detail, move || Destination::Open(request.clone()))
            .forgettable(move || Destination::Forget(level.clone().into()))
    };
    let text = "What you left in the middle waits here, the latest first.";
    Menu::new("Unfinished", text, Controller::unfinished, move |levels| {
        levels.into_iter().map(choice).collect()
    })
}

pub fn forget_menu(level: Unfinished) -> Menu<()> {
    let cost = match level.is_fleeting() {
        true => "It is in no file, so you may not find it again.",
        false => "Your moves stay, for when you open it again.",
    };
    Menu::fixed("Unfinished", format!("Take {} off the list? {cost}", level.label), move || {
        let level = level.clone();
        vec![
            Choice::new("Leave it", "", |_| Effect::Pop),
            Choice::new("Forget it", "", move |context| {
                context.controller.forget(&level);
                Effect::Pop
            }),
        ]
    })
}

//! Keeping a pasted or shared level among one's own.

use crate::{
    format::Heading,
    rules::Draft,
    tui::{context::Context, effect::Effect},
};

pub fn keep(heading: Heading, drafts: Vec<Draft>, context: &Context) -> Effect {
    Effect::Notify(match context.controller.keep(heading, drafts) {
        Ok(name) => format!("Kept as {name}, which is listed under Levels."),
        Err(refusal) => refusal,
    })
}

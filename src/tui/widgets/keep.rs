//! Keeping a pasted or shared level among one's own.

use crate::{
    edit::Workbook,
    tui::{context::Context, effect::Effect},
};

pub fn keep(book: &Workbook, context: &Context) -> Effect {
    Effect::Notify(match context.controller.keep(book) {
        Ok(name) => format!("Kept as {name}, which is listed under Levels."),
        Err(refusal) => refusal,
    })
}

//! Asks before quitting loses progress that could not be saved.

use super::Menu;
use crate::tui::{
    context::Context,
    effect::Effect,
    keys::Command,
    screen::{Input, Screen},
    view::View,
    widgets::Choice,
};

pub struct Unsaved(Menu<()>);

impl Unsaved {
    pub fn new(cause: &str) -> Unsaved {
        let text = format!("{cause} If that changes, it saves and quits.");
        Unsaved(Menu::fixed("Your progress is not saved", text, || {
            vec![
                Choice::new("Play on", "", |_| Effect::Pop),
                Choice::new("Quit anyway", "lose the latest moves and wins", |_| {
                    Effect::QuitAnyway
                }),
            ]
        }))
    }
}

impl Screen for Unsaved {
    fn draw(&self, view: &mut View) {
        self.0.draw(view);
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        match input {
            Input::Command(Command::Quit) => Some(Effect::QuitAnyway),
            // A level that opened over this question would hide it.
            Input::Paste(_) => Some(Effect::Stay),
            _ => self.0.handle(input, context),
        }
    }

    fn update(&mut self, context: &Context) -> Effect {
        match context.controller.why_unsaved() {
            Some(_) => self.0.update(context),
            None => Effect::QuitAnyway,
        }
    }
}

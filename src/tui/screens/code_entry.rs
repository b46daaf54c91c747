//! Typing or pasting a share code.

use ratatui::text::Line;

use super::open;
use crate::{
    format::{share, text::sentence},
    source::Source,
    tui::{
        context::Context,
        keys::Command,
        look::Ink,
        screen::{Nav, Screen},
        view::{Tip, View, take_rows},
        widgets::Field,
    },
};

/// A code pasted into any menu opens at once, also with the rest of a shared result around it.
pub fn pasted(text: &str, context: &mut Context) -> Nav {
    share::find(text).map_or(Nav::Stay, |code| open::source(&Source::Code(code), None, context))
}

#[derive(Default)]
pub struct CodeEntry {
    field: Field,
    error: String,
}

impl Screen for CodeEntry {
    fn draw(&mut self, view: &mut View) {
        view.frame("", "Enter a code", Line::default(), &[]);
        let tips = [Tip::Key(Command::Confirm, "play"), Tip::Key(Command::Back, "back")];
        let mut area =
            view.dialog("Share code", "Paste or type a code. It begins with cw1:", 3, &tips);
        self.field.draw(view, take_rows(&mut area, 1));
        view.text(area, Ink::Bad, &self.error);
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        if command != Command::Confirm {
            return None;
        }
        let code = share::find(self.field.text()).unwrap_or_default();
        if let Err(error) = share::decode(&code) {
            self.error = sentence(error);
            return Some(Nav::Stay);
        }
        Some(match open::source(&Source::Code(code), None, context) {
            Nav::Push(screens) => Nav::Replace(screens),
            other => other,
        })
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.field)
    }
}

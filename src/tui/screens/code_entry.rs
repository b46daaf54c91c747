//! Typing or pasting a share code.

use ratatui::text::Line;

use crate::{
    controller::Request,
    format::{code_in_paste, share, text::sentence},
    source::Source,
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::Ink,
        screen::{Input, Screen},
        view::{Tip, View, take_rows},
        widgets::{Field, open_pasted},
    },
};

#[derive(Default)]
pub struct CodeEntry {
    field: Field,
    error: String,
}

impl Screen for CodeEntry {
    fn draw(&self, view: &mut View) {
        view.frame("", "Enter a code", Line::default(), &[]);
        let tips = [Tip::Key(Command::Confirm, "play"), Tip::Key(Command::Back, "back")];
        let mut area =
            view.dialog("Share code", "Paste or type a code. It begins with cw1:", 3, &tips);
        self.field.draw(view, take_rows(&mut area, 1));
        view.text(area, Ink::Bad, &self.error);
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        // One line of text could not hold a grid.
        if let Input::Paste(text) = input
            && text.trim().contains(['\n', '\r'])
            && code_in_paste(text).is_none()
        {
            return Some(Effect::All(vec![Effect::Pop, open_pasted(text, context)?]));
        }
        let Input::Command(Command::Confirm) = input else {
            return self.field.handle(input).then_some(Effect::Stay);
        };
        let code = share::find(self.field.text()).unwrap_or_default();
        if let Err(error) = share::decode(&code) {
            self.error = sentence(error);
            return Some(Effect::Stay);
        }
        context.controller.tell_of_other_codes(self.field.text());
        Some(Effect::Replace(Destination::Open(Request::Source(Source::Code(code), None))))
    }
}

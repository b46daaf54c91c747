//! The moment in which a level is made, or a large file is read.

use ratatui::{layout::Constraint, text::Line};

use crate::{
    controller::{Opening, Origin, Request},
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::Ink,
        screen::{Input, Needs, PROGRESS, Screen},
        view::{Tip, View},
    },
};

pub struct Waiting {
    opening: Opening,
    place: String,
    words: &'static str,
}

impl Waiting {
    pub fn new(request: Request, context: &Context) -> Waiting {
        let (place, words) = match request {
            Request::Endless(kind, difficulty) | Request::NewEndless(kind, difficulty) => {
                (Origin::Endless(kind, difficulty).place(), "Baking a level…")
            }
            Request::Daily(_) => (String::new(), "Baking a level…"),
            Request::Source(..) | Request::Continue | Request::Resume(_) => {
                (String::new(), "Reading…")
            }
        };
        Waiting { opening: Opening::new(&context.controller, request), place, words }
    }
}

impl Screen for Waiting {
    fn draw(&self, view: &mut View) {
        let body = view.frame(&self.place, "", Line::default(), &[Tip::Key(Command::Back, "back")]);
        let progress = self.opening.percent();
        let words =
            if progress == 0 { self.words.into() } else { format!("{} {progress}%", self.words) };
        let words = Line::from(view.theme.span(Ink::Dim, words)).centered();
        view.line(body.centered_vertically(Constraint::Length(1)), words);
    }

    fn handle(&mut self, _: Input, _: &Context) -> Option<Effect> {
        None
    }

    fn needs(&self, context: &Context) -> Needs {
        Needs { next_frame: Some(context.now + PROGRESS), ..Needs::default() }
    }

    fn update(&mut self, _: &Context) -> Effect {
        self.opening
            .finish()
            .map_or(Effect::Stay, |opened| Effect::Replace(Destination::Opened(opened)))
    }
}

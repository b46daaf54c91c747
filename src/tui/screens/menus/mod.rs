//! Screens of some text and a list of things to choose.

mod drafts;
mod endless;
mod failure;
mod files;
mod more;
mod packs;
mod unfinished;
mod unsaved;

pub use drafts::{drafts_menu, rescue_menu};
pub use endless::{difficulty_menu, kind_menu};
pub use failure::{failure_menu, incomplete_level_menu};
pub use files::folder_menu;
pub use more::more_menu;
pub use packs::packs_menu;
use ratatui::{
    layout::{Constraint, Margin},
    text::Line,
};
pub use unfinished::{forget_menu, unfinished_menu};
pub use unsaved::Unsaved;

use crate::{
    controller::{Controller, Task},
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::Ink,
        screen::{Input, Screen},
        view::{Tip, View, take_rows},
        widgets::{Choice, Choices, wrapped},
    },
};

type Finder<T> = Box<dyn Fn(&Controller) -> Task<T>>;

/// `T` is what the worker finds for it to list.
pub struct Menu<T> {
    title: String,
    text: String,
    /// Called each time that the menu comes to the top, so that totals and folders are fresh.
    request: Finder<T>,
    build: Box<dyn Fn(T) -> Vec<Choice>>,
    finding: Option<Task<T>>,
    choices: Choices,
}

impl Menu<()> {
    fn fixed(
        title: &str,
        text: impl Into<String>,
        build: impl Fn() -> Vec<Choice> + 'static,
    ) -> Menu<()> {
        Menu::new(title, text, |_| Task::ready(()), move |()| build())
    }
}

impl<T> Menu<T> {
    fn new(
        title: &str,
        text: impl Into<String>,
        request: impl Fn(&Controller) -> Task<T> + 'static,
        build: impl Fn(T) -> Vec<Choice> + 'static,
    ) -> Menu<T> {
        Menu {
            title: title.into(),
            text: text.into(),
            request: Box::new(request),
            build: Box::new(build),
            finding: None,
            choices: Choices::default(),
        }
    }
}

impl<T: 'static> Screen for Menu<T> {
    fn draw(&self, view: &mut View) {
        let has_none = self.choices.len() == 0 && self.finding.is_none();
        let mut tips = Vec::new();
        if !has_none {
            tips.extend([Tip::Group(Command::Go, "choose"), Tip::Key(Command::Confirm, "open")]);
        }
        tips.extend(self.choices.tip());
        tips.extend([Tip::Key(Command::Back, "back"), Tip::Key(Command::Help, "help")]);
        let body = view.frame("", &self.title, Line::default(), &tips).inner(Margin::new(2, 1));
        let width = body.width.min(76);
        let text = wrapped(&self.text, width).len().min(body.height.into()) as u16;
        let list = self.choices.len().min(body.height.into()) as u16;
        let mut area =
            body.centered(Constraint::Length(width), Constraint::Length((text + 1 + list).max(14)));
        let for_text = (text + 1).min(area.height.saturating_sub(list.min(3)));
        view.text(take_rows(&mut area, for_text), Ink::Text, &self.text);
        if list == 0 {
            let words = if has_none { "  There are none." } else { "  Reading…" };
            view.text(area, Ink::Dim, words);
        }
        self.choices.draw(view, area);
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        if let Input::Shown | Input::SaveChanged = input {
            self.finding = Some((self.request)(&context.controller));
            return Some(Effect::Stay);
        }
        self.choices.handle(input, context)
    }

    fn update(&mut self, _: &Context) -> Effect {
        if let Some(found) = self.finding.as_mut().and_then(Task::take) {
            self.finding = None;
            self.choices.set((self.build)(found));
        }
        Effect::Stay
    }
}

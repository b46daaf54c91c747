//! A screen of some text and a list of things to choose.

use ratatui::{
    layout::{Constraint, Margin, Rect},
    text::Line,
};
use unicode_width::UnicodeWidthStr;

use super::code_entry;
use crate::tui::{
    context::Context,
    keys::Command,
    look::Ink,
    screen::{Nav, Screen},
    view::{Tip, View, take_rows},
    widgets::{List, padded, wrapped},
};

pub struct Choice {
    label: String,
    detail: String,
    action: Box<dyn Fn(&mut Context) -> Nav>,
}

impl Choice {
    pub fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        action: impl Fn(&mut Context) -> Nav + 'static,
    ) -> Choice {
        Choice { label: label.into(), detail: detail.into(), action: Box::new(action) }
    }
}

#[derive(Default)]
pub struct Choices {
    pub items: Vec<Choice>,
    list: List,
}

impl Choices {
    pub fn draw(&mut self, view: &mut View, area: Rect) {
        let (theme, room) = (view.theme, usize::from(area.width).saturating_sub(List::MARGINS));
        let widest = |part: fn(&Choice) -> &str| {
            self.items.iter().map(|choice| part(choice).width()).max().unwrap_or(0)
        };
        let labels = widest(|choice| &choice.label)
            .min(room.saturating_sub(widest(|choice| &choice.detail) + 2).max(room / 2));
        self.list.draw(view, area, self.items.len(), |index| {
            let Choice { label, detail, .. } = &self.items[index];
            Line::from(vec![
                theme.span(Ink::Text, padded(label, labels) + "  "),
                theme.span(Ink::Dim, padded(detail, room.saturating_sub(labels + 2))),
            ])
        });
    }

    pub fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        match command {
            Command::Confirm => Some(self.pick(self.list.chosen, context)),
            _ => self.list.command(command, self.items.len()).then_some(Nav::Stay),
        }
    }

    pub fn pick(&mut self, item: usize, context: &mut Context) -> Nav {
        self.list.chosen = item;
        self.items.get(item).map_or(Nav::Stay, |choice| (choice.action)(context))
    }
}

type Builder = Box<dyn Fn(&Context) -> Vec<Choice>>;

pub struct Menu {
    title: String,
    text: String,
    /// Run each time that the menu comes to the top, so that totals and folders are fresh.
    build: Builder,
    choices: Choices,
}

impl Menu {
    pub fn new(
        title: &str,
        text: impl Into<String>,
        build: impl Fn(&Context) -> Vec<Choice> + 'static,
    ) -> Menu {
        Menu {
            title: title.into(),
            text: text.into(),
            build: Box::new(build),
            choices: Choices::default(),
        }
    }

    pub fn message(title: &str, text: String) -> Menu {
        Menu::new(title, text, |_| vec![Choice::new("Back", "", |_| Nav::Pop)])
    }
}

impl Screen for Menu {
    fn draw(&mut self, view: &mut View) {
        let tips = [
            Tip::Group(Command::Go, "choose"),
            Tip::Key(Command::Confirm, "open"),
            Tip::Key(Command::Back, "back"),
            Tip::Key(Command::Help, "help"),
        ];
        let body = view.frame("", &self.title, Line::default(), &tips).inner(Margin::new(2, 1));
        let width = body.width.min(76);
        let text = wrapped(&self.text, width).len().min(body.height.into()) as u16;
        let list = self.choices.items.len().min(body.height.into()) as u16;
        let mut area =
            body.centered(Constraint::Length(width), Constraint::Length((text + 1 + list).max(14)));
        let for_text = (text + 1).min(area.height.saturating_sub(list.min(3)));
        view.text(take_rows(&mut area, for_text), Ink::Text, &self.text);
        self.choices.draw(view, area);
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Option<Nav> {
        self.choices.command(command, context)
    }

    fn pick(&mut self, item: usize, context: &mut Context) -> Nav {
        self.choices.pick(item, context)
    }

    fn enter(&mut self, context: &mut Context) {
        self.choices.items = (self.build)(context);
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Nav {
        code_entry::pasted(text, context)
    }
}

//! A list of things to choose, each with what it leads to.

use std::{cmp::Reverse, path::PathBuf};

use ratatui::{layout::Rect, text::Line};
use unicode_width::UnicodeWidthStr;

use super::{List, padded};
use crate::{
    controller::{Request, Work},
    format::code_in_paste,
    source::Source,
    tui::{
        context::Context,
        effect::{Destination, Effect},
        keys::Command,
        look::Ink,
        screen::Input,
        text::abridged,
        view::{Tip, View},
    },
};

pub struct Choice {
    label: String,
    detail: String,
    effect: Box<dyn Fn(&Context) -> Effect>,
    other_use: Option<OtherUse>,
}

/// What a key other than Enter does with a choice.
struct OtherUse {
    command: Command,
    name: &'static str,
    destination: Box<dyn Fn() -> Destination>,
}

impl Choice {
    pub fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        effect: impl Fn(&Context) -> Effect + 'static,
    ) -> Choice {
        Choice {
            label: label.into(),
            detail: detail.into(),
            effect: Box::new(effect),
            other_use: None,
        }
    }

    /// One that opens another screen over this one.
    pub fn to(
        label: impl Into<String>,
        detail: impl Into<String>,
        destination: impl Fn() -> Destination + 'static,
    ) -> Choice {
        Choice::new(label, detail, move |_| Effect::Push(destination()))
    }

    /// The player can take it off the list, by way of this question.
    pub fn forgettable(self, question: impl Fn() -> Destination + 'static) -> Choice {
        let destination = Box::new(question);
        Choice {
            other_use: Some(OtherUse { command: Command::Undo, name: "forget", destination }),
            ..self
        }
    }

    /// It stands for this file, which the player can open in the editor.
    pub fn editable(self, file: PathBuf) -> Choice {
        let destination = Box::new(move || Destination::Editor(Work::File(file.clone(), None)));
        Choice {
            other_use: Some(OtherUse { command: Command::EditCopy, name: "edit", destination }),
            ..self
        }
    }
}

#[derive(Default)]
pub struct Choices {
    items: Vec<Choice>,
    list: List,
}

impl Choices {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    fn other_use(&self) -> Option<&OtherUse> {
        self.items.get(self.list.chosen)?.other_use.as_ref()
    }

    /// For the key bar: what else can be done with the chosen one.
    pub fn tip(&self) -> Option<Tip> {
        self.other_use().map(|it| Tip::Key(it.command, it.name))
    }

    /// What was chosen stays so, wherever it now stands.
    pub fn set(&mut self, items: Vec<Choice>) {
        let (old, index) = (self.items.get(self.list.chosen), self.list.chosen);
        let likeness = |&at: &usize| {
            let namesake = old.filter(|old| old.label == items[at].label);
            (namesake.map(|old| old.detail == items[at].detail), Reverse(at.abs_diff(index)))
        };
        self.list.chosen = (0..items.len()).max_by_key(likeness).unwrap_or(0);
        self.items = items;
    }

    pub fn draw(&self, view: &mut View, area: Rect) {
        let (theme, room) = (view.theme, usize::from(area.width).saturating_sub(List::MARGINS));
        let widest = |part: fn(&Choice) -> &str| {
            self.items.iter().map(|choice| part(choice).width()).max().unwrap_or(0)
        };
        let labels = widest(|choice| &choice.label)
            .min(room.saturating_sub(widest(|choice| &choice.detail) + 2).max(room / 2));
        self.list.draw(view, area, self.items.len(), |index| {
            let Choice { label, detail, .. } = &self.items[index];
            let labels = if detail.is_empty() { room.saturating_sub(2) } else { labels };
            let column = |text, width| padded(&abridged(text, width), width);
            Line::from(vec![
                theme.span(Ink::Text, column(label, labels) + "  "),
                theme.span(Ink::Dim, column(detail, room.saturating_sub(labels + 2))),
            ])
        });
    }

    pub fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        match input {
            Input::Pick(item) => self.list.chosen = item,
            Input::Command(Command::Confirm) => {}
            Input::Command(command)
                if let Some(other) = self.other_use()
                    && other.command == command =>
            {
                return Some(Effect::Push((other.destination)()));
            }
            Input::Command(command) => {
                return self.list.command(command, self.items.len()).then_some(Effect::Stay);
            }
            Input::Paste(text) => return open_pasted(text, context),
            _ => return None,
        }
        self.items.get(self.list.chosen).map(|choice| (choice.effect)(context))
    }
}

/// A level or a code that is pasted into any menu opens at once, a code also with the rest of a
/// shared result around it.
pub fn open_pasted(text: &str, context: &Context) -> Option<Effect> {
    let code = code_in_paste(text).inspect(|_| context.controller.tell_of_other_codes(text));
    let source = code.map_or_else(|| Source::Text(text.into()), Source::Code);
    (!text.trim().is_empty())
        .then_some(Effect::Push(Destination::Open(Request::Source(source, None))))
}

//! One line of text being typed.

use crossterm::event::{Event, KeyEvent};
use ratatui::{
    layout::Rect,
    style::Modifier,
    text::Span,
    widgets::{Paragraph, Widget},
};
use tui_input::{Input, InputRequest, backend::crossterm::to_input_request};

use crate::{
    format::text::is_unprintable,
    tui::{keys::Key, look::Ink, screen, view::View},
};

/// More than the share code of any level that one would paste.
const MOST_CHARS: usize = 20_000;

#[derive(Default)]
pub struct Field {
    input: Input,
    /// Typing replaces a suggestion, and any other key makes it text to edit.
    is_suggestion: bool,
}

impl Field {
    pub fn new(text: &str) -> Field {
        Field { input: Input::new(text.into()), is_suggestion: false }
    }

    pub fn suggesting(text: &str) -> Field {
        Field { is_suggestion: true, ..Field::new(text) }
    }

    fn drop_suggestion(&mut self) {
        if self.is_suggestion {
            *self = Field::default();
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Says whether the input is one that edits text.
    pub fn handle(&mut self, input: screen::Input) -> bool {
        match input {
            screen::Input::Key(key) => self.key(key),
            screen::Input::Paste(text) => {
                self.paste(text);
                true
            }
            _ => false,
        }
    }

    fn key(&mut self, key: Key) -> bool {
        let request = to_input_request(&Event::Key(KeyEvent::new(key.code, key.modifiers)));
        if let Some(request) = request
            .filter(|request| !matches!(request, InputRequest::InsertChar(c) if is_unprintable(*c)))
        {
            if matches!(request, InputRequest::InsertChar(_)) {
                self.drop_suggestion();
            }
            self.is_suggestion = false;
            self.input.handle(request);
        }
        request.is_some()
    }

    fn paste(&mut self, text: &str) {
        self.drop_suggestion();
        let cursor = self.input.cursor();
        let pasted = text
            .trim()
            .chars()
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .filter(|&c| !is_unprintable(c));
        let before: String =
            self.text().chars().take(cursor).chain(pasted.take(MOST_CHARS)).collect();
        let after: String = self.text().chars().skip(cursor).collect();
        self.input = Input::new(before.clone() + &after).with_cursor(before.chars().count());
    }

    pub fn draw(&self, view: &mut View, area: Rect) {
        let area = Rect { height: area.height.min(1), ..area };
        let scroll = self.input.visual_scroll(usize::from(area.width.saturating_sub(1)));
        view.fill(area, Ink::Bar);
        Paragraph::new(Span::styled(
            self.text(),
            view.theme.on(Ink::Text, if self.is_suggestion { Ink::Select } else { Ink::Bar }),
        ))
        .scroll((0, scroll as u16))
        .render(area, view.buffer);
        let cursor = Rect {
            x: area.x.saturating_add(self.input.visual_cursor().saturating_sub(scroll) as u16),
            width: 1,
            ..area
        };
        view.buffer.set_style(cursor.intersection(area), Modifier::REVERSED);
        view.point_at(cursor);
    }
}

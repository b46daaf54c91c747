//! A list with one item chosen, which scrolls and takes the mouse.

use std::cell::Cell;

use ratatui::{layout::Rect, text::Line};

use crate::{
    grid::Dir,
    tui::{
        keys::Command,
        look::Ink,
        view::{Click, View},
    },
};

#[derive(Default)]
pub struct List {
    pub chosen: usize,
    /// The first item that was last drawn, and how many were.
    shown: Cell<(usize, usize)>,
}

impl List {
    /// The columns that the pointer, the scroll bar and their gaps take from each row.
    pub const MARGINS: usize = 4;

    pub fn at(self, chosen: usize) -> List {
        List { chosen, ..self }
    }

    /// Says whether the command is one that moves in a list.
    pub fn command(&mut self, command: Command, count: usize) -> bool {
        let (last, page) = (count.saturating_sub(1), self.shown.get().1.max(1));
        self.chosen = match command {
            Command::Go(Dir::Up) => self.chosen.checked_sub(1).unwrap_or(last),
            Command::Go(Dir::Down) if self.chosen >= last => 0,
            Command::Go(Dir::Down) => self.chosen + 1,
            Command::Previous => self.chosen.saturating_sub(page),
            Command::Next => last.min(self.chosen + page),
            _ => return false,
        };
        true
    }

    /// Each item that was last drawn in `area`, with its row.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let (first, count) = self.shown.get();
        (first..first + count).zip(area.rows())
    }

    pub fn draw(
        &self,
        view: &mut View,
        area: Rect,
        count: usize,
        item: impl Fn(usize) -> Line<'static>,
    ) {
        let rows = usize::from(area.height).min(count);
        let chosen = self.chosen.min(count.saturating_sub(1));
        let first =
            self.shown.get().0.min(chosen).max((chosen + 1).saturating_sub(rows)).min(count - rows);
        self.shown.set((first, rows));
        let shown = first..first + rows;
        view.on_click(Rect::ZERO, Click::ARROWS);
        for (index, row) in self.rows(area) {
            let (mut line, chosen) = (item(index), index == chosen);
            let text = Rect { width: row.width.saturating_sub(1), ..row };
            line.spans.insert(0, if chosen { "▸ " } else { "  " }.into());
            view.line(text, line);
            if chosen {
                view.point_at(row);
                view.buffer
                    .set_style(text, view.theme.emphasised(view.theme.on(Ink::Text, Ink::Select)));
            }
            if rows < count {
                let on_thumb = shown.contains(&((index - first) * count / rows))
                    || index - first == first * rows / count;
                view.line(
                    row,
                    Line::from(view.theme.span(Ink::Dim, if on_thumb { "┃" } else { "│" }))
                        .right_aligned(),
                );
            }
            view.on_click(row, Click::Item(index));
        }
    }
}

//! What keys and the mouse do to the level.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{
    Editor,
    dialog::{Dialog, Property},
};
use crate::{
    edit,
    grid::Tile,
    rules::{Level, Mode},
    tui::{
        context::Context,
        keys::Command,
        look::Ink,
        screen::Nav,
        screens::play::{Origin, Play},
        widgets::List,
    },
};

impl Editor {
    /// Says whether the command is one of the editor's.
    pub(super) fn use_tool(&mut self, command: Command) -> bool {
        if !matches!(command, Command::Draw(_)) {
            self.book.end_stroke();
        }
        let (draft, cursor, current) = (self.book.draft(), self.cursor, self.book.current());
        match command {
            Command::Go(dir) => self.cursor = cursor.step(dir),
            Command::Draw(dir) => {
                self.book.paint([cursor, cursor.step(dir)], self.brush);
                self.cursor = cursor.step(dir);
            }
            Command::Paint | Command::Confirm => self.book.paint([cursor], self.brush),
            Command::Erase => self.book.paint([cursor], Tile::Floor),
            Command::Fill if draft.mode.pieces().contains(&self.brush) => {
                self.book.paint([cursor], self.brush)
            }
            Command::Fill => self.book.replace(edit::filled(draft, cursor, self.brush)),
            Command::Brush(index) => {
                self.brush = *draft.mode.tiles().get(index).unwrap_or(&self.brush)
            }
            Command::Resize(dir) => {
                let (down, right) = dir.delta();
                let (rows, cols) =
                    (draft.grid.rows() as i32 + down, draft.grid.cols() as i32 + right);
                self.book.replace(edit::resized(draft, rows as usize, cols as usize));
            }
            Command::SetMode => {
                let mode = Mode::ALL[(draft.mode as usize + 1) % Mode::ALL.len()];
                self.book.replace(edit::converted(draft, mode));
                self.say(
                    Ink::Dim,
                    format!("Now a {mode} level. Undo brings back any tiles that changed."),
                );
            }
            Command::SetTitle => self.dialog = Some(Dialog::property(Property::Title, draft)),
            Command::SetNote => self.dialog = Some(Dialog::property(Property::Note, draft)),
            Command::SetLimit if draft.mode == Mode::Marbles => {
                self.dialog = Some(Dialog::property(Property::Limit, draft))
            }
            Command::SetLimit => self.say(Ink::Dim, "Only a marbles level has a tilt limit."),
            Command::ShowRoute => self.shows_route ^= true,
            Command::Switch => self.dialog = Some(Dialog::Levels(List::default().at(current))),
            Command::AddLevel => {
                if let Err(limit) = self.book.add(edit::blank(draft.mode)) {
                    self.say(Ink::Warn, format!("No level is added: {limit}."));
                }
            }
            Command::CopyLevel => match self.book.add(draft.clone()) {
                Ok(()) => self.say(Ink::Dim, "This is the copy."),
                Err(limit) => self.say(Ink::Warn, format!("No copy is made: {limit}.")),
            },
            Command::Previous => self.book.select(current.saturating_sub(1)),
            Command::Next => self.book.select(current + 1),
            Command::Undo | Command::Redo => {
                let (done, verb) = if command == Command::Undo {
                    (self.book.undo(), "undo")
                } else {
                    (self.book.redo(), "redo")
                };
                if !done {
                    self.say(Ink::Dim, format!("Nothing to {verb}."));
                }
            }
            _ => return false,
        }
        true
    }

    /// Says whether the event was on the board.
    pub(super) fn use_mouse(&mut self, event: MouseEvent) -> bool {
        let (MouseEventKind::Down(button) | MouseEventKind::Drag(button)) = event.kind else {
            return false;
        };
        if matches!(event.kind, MouseEventKind::Down(_)) {
            self.book.end_stroke();
            (self.dragged, self.message) = (None, None);
        }
        let Some(pos) = self.viewport.cell_at(Position::new(event.column, event.row)) else {
            self.dragged = None;
            return false;
        };
        let tile = if button == MouseButton::Left { self.brush } else { Tile::Floor };
        self.book.paint(edit::line(self.dragged.replace(pos).unwrap_or(pos), pos), tile);
        self.cursor = pos;
        true
    }

    pub(super) fn try_level(&mut self, context: &mut Context) -> Nav {
        match Level::new(self.book.draft().clone()) {
            Ok(level) => Nav::push(Play::new(level, Origin::Trial, context)),
            Err(flaw) => {
                self.say(Ink::Warn, format!("Not yet: {flaw}."));
                Nav::Stay
            }
        }
    }
}

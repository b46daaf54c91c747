//! What the mouse does on the board.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Editor;
use crate::{
    edit,
    grid::{Pos, Tile},
    tui::keys::Command,
};

/// What a button that is held down is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// With the cell that it last painted, unless it is off the board.
    Drawing(Option<Pos>),
    Selecting,
    /// With the cell that it holds, counted from the selection's top left.
    Moving {
        grip: Pos,
    },
}

impl Editor {
    /// Says whether the event was on the board.
    pub(super) fn use_mouse(&mut self, event: MouseEvent) -> bool {
        let (MouseEventKind::Down(button) | MouseEventKind::Drag(button)) = event.kind else {
            return false;
        };
        let viewport = self.viewport.borrow().clone();
        let under = viewport.cell_at(Position::new(event.column, event.row));
        // After a resize the pointer is over a cell that it was never moved to.
        let framing = (viewport.area, viewport.size);
        if std::mem::replace(&mut self.framing, framing) != framing {
            self.drag = None;
        }
        let is_press = matches!(event.kind, MouseEventKind::Down(_));
        if is_press {
            self.editing.book.end_stroke();
            self.message = None;
            self.drag = self.anchor.is_none().then_some(Drag::Drawing(None));
        }
        match (self.drag, under) {
            (Some(Drag::Drawing(_)), None) => self.drag = Some(Drag::Drawing(None)),
            (Some(Drag::Drawing(last)), Some(pos)) => {
                self.draw_line(button, last.unwrap_or(pos), pos)
            }
            (Some(Drag::Selecting), Some(pos)) => self.cursor = pos,
            (Some(Drag::Moving { grip }), Some(pos)) => {
                self.move_selection(Pos::new(pos.row - grip.row, pos.col - grip.col))
            }
            (None, Some(pos)) if is_press => self.press_while_selecting(button, pos),
            // A key or a resize has ended the drag, or it is off the board.
            _ => {}
        }
        under.is_some()
    }

    fn press_while_selecting(&mut self, button: MouseButton, pos: Pos) {
        // A selection begins as one cell, and a drag from there is meant to stretch it.
        let held = self.selection().filter(|area| area.contains(pos) && area.size() != (1, 1));
        match (button, held.map(|area| area.top_left())) {
            (MouseButton::Left, Some(corner)) => {
                let grip = Pos::new(pos.row - corner.row, pos.col - corner.col);
                self.drag = Some(Drag::Moving { grip });
            }
            (MouseButton::Left, None) => {
                (self.anchor, self.cursor, self.lifted) = (Some(pos), pos, None);
                self.drag = Some(Drag::Selecting);
            }
            (_, Some(_)) => _ = self.use_selection(Command::Erase),
            (_, None) => {
                self.drop_selection();
                self.draw_line(button, pos, pos);
            }
        }
    }

    fn draw_line(&mut self, button: MouseButton, from: Pos, to: Pos) {
        let brush = if button == MouseButton::Left { self.brush } else { Tile::Floor.into() };
        self.paint(edit::line(from, to), brush);
        (self.cursor, self.drag) = (to, Some(Drag::Drawing(Some(to))));
    }
}

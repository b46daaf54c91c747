//! Clicks on the board: on a floor cell to walk there, and on a wall to fire at it.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Play;
use crate::{
    play::{Aim, Page, aim_at},
    rules::{Action, Status},
    tui::{context::Context, look::Ink},
};

impl Play {
    /// Nothing, if it is no click on the board.
    pub(super) fn click(&mut self, event: MouseEvent, context: &Context) -> Option<()> {
        let MouseEventKind::Down(button) = event.kind else { return None };
        let target = self.viewport.borrow().cell_at(Position::new(event.column, event.row))?;
        if self.game.status() != Status::Playing {
            return None;
        }
        // The cell was pointed at on a board that is not there yet.
        if self.page.take().is_some_and(Page::looks_ahead) {
            return Some(());
        }
        let colour = if button == MouseButton::Left {
            self.next_colour()
        } else {
            self.next_colour().other()
        };
        (self.message, self.aiming) = (None, None);
        match aim_at(self.game.level(), self.game.state(), target) {
            Aim::Walk(steps) => {
                for dir in steps {
                    self.act(Action::Move(dir), context);
                }
            }
            Aim::Fire(dir) => self.fire(colour, dir, context),
            Aim::OutOfSight => self.say(Ink::Warn, "No shot: that wall is not in sight."),
            Aim::OutOfReach => {
                self.say(Ink::Warn, "No move: no walk that pushes nothing leads there.")
            }
            Aim::Nobody => self.say(Ink::Dim, "Marbles go only where the board is tilted."),
        }
        Some(())
    }
}

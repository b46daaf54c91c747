//! The layer of the hint: arrows, beams, and numbers that match the list beside the board.

use super::Painter;
use crate::{
    grid::{Dir, Pos, Tile},
    play::{Step, StepKind},
    rules::{Event, Roll, Side, State},
    tui::look::{Ink, arrow, tint},
};

/// Only so many steps get a number on the board, where there is room for one digit.
const NUMBERED_STEPS: usize = 9;

/// The next stretch, which stands out, ends with the first jump if that is among so many steps.
const STRETCH_STEPS: usize = 5;

pub const RED_STOP: char = '○';
pub const BLUE_STOP: char = '◇';

impl Painter<'_> {
    pub(super) fn route(&mut self) {
        let steps = self.scene.route;
        let jump = steps
            .iter()
            .take(STRETCH_STEPS)
            .position(|step| matches!(step.kind, StepKind::Jump(_)));
        for step in steps.iter().take(NUMBERED_STEPS).rev() {
            if let [(dir, Event::Shot { from, colour, side })] = step.events[..] {
                self.beam(Self::path(from, side.front, dir), dir, tint(colour).text);
            }
        }
        if let Some(&(dir, Event::Step { to, .. })) =
            steps.last().and_then(|step| step.events.last())
        {
            self.mark(to, arrow(dir), Ink::Route);
        }
        // Later steps go first, so that where the route crosses itself the earlier one shows.
        for (index, step) in steps.iter().enumerate().rev() {
            self.step(
                step,
                index + 1,
                if index <= jump.unwrap_or(0) { Ink::Route } else { Ink::RouteFar },
            );
        }
        if let Some(slip) = self.scene.slip {
            self.slip(slip);
        }
    }

    fn step(&mut self, step: &Step, number: usize, ink: Ink) {
        let digit = char::from_digit(number as u32, 10).filter(|_| number <= NUMBERED_STEPS);
        for &(dir, event) in step.events.iter().rev() {
            match (event, digit) {
                (Event::Step { from, .. }, _) => self.mark(from, arrow(dir), ink),
                (Event::Jump { entry, .. }, _) => {
                    self.mark(entry.front, arrow(dir), ink);
                    if let Some(digit) = digit.filter(|_| self.is_clear(entry.front)) {
                        let (x, y) = self.middle(entry.front);
                        self.canvas.glyph((x + 1, y), digit, ink);
                    }
                }
                (Event::Shot { colour, side, .. }, Some(digit))
                    if !self.would_hide_a_portal(side) =>
                {
                    self.canvas.badge(
                        self.strip_middle(side),
                        &format!("{digit}{}", arrow(dir)),
                        tint(colour).fill,
                    );
                }
                (Event::Tilt { red, blue }, _) if number == 1 => {
                    self.roll(blue, dir, BLUE_STOP, Ink::BlueText, Ink::Blue);
                    self.roll(red, dir, RED_STOP, Ink::Red, Ink::Red);
                }
                (Event::Tilt { red: Some(roll), .. }, Some(digit)) => {
                    self.mark(roll.to, digit, ink)
                }
                _ => {}
            }
        }
    }

    fn would_hide_a_portal(&self, side: Side) -> bool {
        let on_its_wall = |(_, state): (_, &State)| {
            state.portals().sides().any(|held| held.wall() == side.wall())
        };
        self.canvas.scale == 1 && self.scene.game.is_some_and(on_its_wall)
    }

    fn roll(&mut self, roll: Option<Roll>, dir: Dir, stop: char, ink: Ink, fill: Ink) {
        let Some(roll) = roll.filter(|roll| roll.from != roll.to) else { return };
        Self::path(roll.from, roll.to, dir).for_each(|pos| self.mark(pos, arrow(dir), ink));
        self.canvas.badge(self.middle(roll.to), &format!("{stop}1"), fill);
    }

    fn slip(&mut self, step: &Step) {
        let place = match step.events[..] {
            [(_, Event::Step { to, .. })] => self.middle(to),
            [(_, Event::Jump { exit, .. })] => self.middle(exit.front),
            [(_, Event::Shot { side, .. })] => self.strip_middle(side),
            [(_, Event::Tilt { red: Some(roll), .. })] => self.middle(roll.to),
            _ => return,
        };
        self.canvas.badge(place, "??", Ink::Red);
    }

    pub(super) fn beam(&mut self, cells: impl Iterator<Item = Pos>, dir: Dir, ink: Ink) {
        let scale = self.canvas.scale;
        for pos in cells {
            let ((left, top), (x, y)) = (self.corner(pos), self.middle(pos));
            match dir.is_vertical() {
                _ if !self.is_clear(pos) => {}
                true => (top..top + scale).for_each(|y| self.canvas.glyph((x, y), '╎', ink)),
                false => (left..left + 2 * scale).for_each(|x| self.canvas.glyph((x, y), '╌', ink)),
            }
        }
    }

    fn mark(&mut self, pos: Pos, glyph: char, ink: Ink) {
        if self.is_clear(pos) {
            self.canvas.glyph(self.middle(pos), glyph, ink);
        }
    }

    /// Whether a mark on the cell would be in view and hide no goal.
    fn is_clear(&self, pos: Pos) -> bool {
        self.viewport.shows(pos)
            && !matches!(self.scene.draft.grid.get(pos), Tile::Cake | Tile::Hole | Tile::Wall)
    }
}

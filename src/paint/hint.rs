//! The layer of the hint: arrows, beams, and numbers that match the list beside the board.

use super::{Ink, Painter, arrow, tint};
use crate::{
    grid::{Dir, Pos},
    rules::Side,
    scene::{Emphasis, Ground, Mark, Spot, Thing},
};

pub const RED_STOP: char = '○';
pub const BLUE_STOP: char = '◇';

fn ink(emphasis: Emphasis) -> Ink {
    match emphasis {
        Emphasis::Next => Ink::Route,
        Emphasis::Later => Ink::RouteFar,
    }
}

fn digit(number: usize) -> char {
    char::from_digit(number as u32, 10).unwrap_or('+')
}

impl Painter<'_> {
    pub(super) fn hint(&mut self) {
        for mark in &self.scene.marks {
            match *mark {
                Mark::Beam { from, side, colour } => {
                    self.beam(from.line_to(side.front, side.dir), side.dir, tint(colour).text)
                }
                Mark::Arrow { at, dir, emphasis } => self.mark(at, arrow(dir), ink(emphasis)),
                Mark::Jump { entry, number, emphasis } => {
                    self.mark(entry.front, arrow(entry.dir), ink(emphasis));
                    if let Some(number) = number.filter(|_| self.is_clear(entry.front)) {
                        let (x, y) = self.middle(entry.front);
                        self.canvas.glyph((x + 1, y), digit(number), ink(emphasis));
                    }
                }
                Mark::Shot { side, .. } if self.would_hide_a_portal(side) => {}
                Mark::Shot { side, colour, number } => {
                    let text = format!("{number}{}", arrow(side.dir));
                    self.canvas.badge(self.strip_middle(side), &text, tint(colour).fill);
                }
                Mark::Roll { marble, roll, dir } => {
                    let (stop, ink, fill) = match marble {
                        Thing::Blue => (BLUE_STOP, Ink::BlueText, Ink::Blue),
                        _ => (RED_STOP, Ink::Red, Ink::Red),
                    };
                    for pos in roll.from.line_to(roll.to, dir) {
                        self.mark(pos, arrow(dir), ink);
                    }
                    self.canvas.badge(self.middle(roll.to), &format!("{stop}1"), fill);
                }
                Mark::Stop { at, number, emphasis } => self.mark(at, digit(number), ink(emphasis)),
                Mark::Slip(Spot::Cell(pos)) => self.canvas.badge(self.middle(pos), "??", Ink::Red),
                Mark::Slip(Spot::Side(side)) => {
                    self.canvas.badge(self.strip_middle(side), "??", Ink::Red)
                }
            }
        }
    }

    fn would_hide_a_portal(&self, side: Side) -> bool {
        self.canvas.scale == 1
            && self.scene.portals.iter().any(|portal| portal.side.wall() == side.wall())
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
        self.viewport.shows(pos) && {
            let cell = self.scene.cell(pos);
            cell.thing.is_none() && matches!(cell.ground, Ground::Floor | Ground::Pit)
        }
    }
}

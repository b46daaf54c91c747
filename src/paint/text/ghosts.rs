//! The outline of a piece, where the hint has it stop.

use super::Painter;
use crate::{
    grid::Pos,
    paint::pen_inks,
    scene::{Ground, Mark, Pen, Thing},
};

impl Painter<'_> {
    /// Whether it is drawn after the pieces and the letters, since they would hide it.
    pub(super) fn is_ghost_above(&self, at: Pos, pen: Pen) -> bool {
        let is_built_on =
            matches!(self.scene.cell(at).ground, Ground::Button { .. } | Ground::Door { .. });
        let is_lost = pen.is_bold && is_built_on && !self.viewport.has_roomy_tiles();
        self.scene.covers_ghost(at, pen) || is_lost && pen.of != Thing::Player
    }

    pub(super) fn ghost(&mut self, at: Pos, pen: Pen) {
        let ((left, top), size) = (self.viewport.corner(at), self.size);
        let (thing, (ink, fill)) = (pen.of, pen_inks(pen));
        let is_round = matches!(thing, Thing::Red | Thing::Blue);
        let brackets = match thing {
            Thing::Red => "()",
            Thing::Blue => "<>",
            _ => "[]",
        };
        let y = self.viewport.middle(at).1;
        if self.is_ghost_above(at, pen) {
            // They stand on either side of the tile, and leave what is there in view.
            self.canvas.badge((left - 1, y), &brackets[..1], fill);
            return self.canvas.badge((left + size, y), &brackets[1..], fill);
        } else if !self.viewport.has_roomy_tiles() {
            return self.canvas.text((left, y), brackets, ink);
        }
        // A ring round a button would pass for a marble that lies on it.
        let is_on_button = matches!(self.scene.cell(at).ground, Ground::Button { .. });
        if is_round && pen.is_bold && self.has_blocks() && size > 4 && !is_on_button {
            return self.disc((left, top), size, size - 2 * (size / 8).max(1), ink);
        }
        let is_its_number =
            |mark: &Mark| matches!(*mark, Mark::Numbers { at: cell, .. } if cell == at);
        if !pen.is_bold && self.scene.marks.iter().any(is_its_number) {
            return;
        }
        let corners = match (is_round, pen.is_bold) {
            (true, _) if self.has_blocks() => "╭╮╰╯",
            (true, _) => r"/\\/",
            (false, false) => "┌┐└┘",
            (false, true) => "┏┓┗┛",
        };
        let (right, top, bottom) = (left + size - 1, (top + 1) & !1, ((top + size) & !1) - 1);
        let places = [(left, top), (right, top), (left, bottom), (right, bottom)];
        for (symbol, place) in corners.chars().zip(places) {
            self.canvas.glyph(place, symbol, ink);
        }
    }
}

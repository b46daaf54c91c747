//! The outline of a piece, where the hint has it stop.

use super::{Painter, traces::trace};
use crate::{
    grid::Pos,
    paint::pen_inks,
    scene::{Ground, Mark, Pen, Thing},
};

impl Painter<'_> {
    /// Whether it is drawn after the pieces and the letters, since they would hide it.
    pub(super) fn is_ghost_above(&self, at: Pos, pen: Pen) -> bool {
        let is_crowded_out =
            !self.viewport.has_roomy_tiles() && trace(self.scene.cell(at).ground).is_some();
        self.scene.covers_ghost(at, pen) || is_crowded_out && pen.is_bold && pen.of != Thing::Player
    }

    /// Whether the tile has brackets at its edges, and one column between them.
    pub(super) fn is_tightly_bracketed(&self, cell: Pos) -> bool {
        let is_its_ghost = |mark: &Mark| match *mark {
            Mark::Ghost { at, pen } => at == cell && self.is_ghost_below(at, pen),
            _ => false,
        };
        self.size == 3 && self.scene.marks.iter().any(is_its_ghost)
    }

    /// The player has none, since a letter and an arrow show where they come out.
    pub(super) fn is_ghost_below(&self, at: Pos, pen: Pen) -> bool {
        pen.of != Thing::Player && !self.is_ghost_above(at, pen)
    }

    /// Brackets on either side of the tile, which leave what is there in view.
    pub(super) fn ghost_above(&mut self, at: Pos, pen: Pen) {
        let ((left, _), (_, y)) = (self.viewport.corner(at), self.viewport.middle(at));
        let ((open, close), (_, fill)) = (brackets(pen.of).split_at(1), pen_inks(pen));
        self.canvas.badge((left - 1, y), open, fill);
        self.canvas.badge((left + self.size, y), close, fill);
    }

    pub(super) fn ghost_below(&mut self, at: Pos, pen: Pen) {
        let ((left, top), size) = (self.viewport.corner(at), self.size);
        let (ink, _) = pen_inks(pen);
        if !self.viewport.has_roomy_tiles() {
            let (_, y) = self.viewport.middle(at);
            for (symbol, x) in brackets(pen.of).chars().zip([left, left + size - 1]) {
                self.canvas.glyph((x, y), symbol, ink);
            }
            return;
        }
        let is_round = matches!(pen.of, Thing::Red | Thing::Blue);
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

fn brackets(thing: Thing) -> &'static str {
    match thing {
        Thing::Red => "()",
        Thing::Blue => "<>",
        _ => "[]",
    }
}

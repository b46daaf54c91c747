//! The layer of things that move: the player, the marbles and the editor's cursor.

use super::{Ink, Painter, Sprite};
use crate::scene::Fate;

impl Painter<'_> {
    pub(super) fn figures(&mut self) {
        for figure in &self.scene.figures {
            let corner = self.viewport.corner_of(figure.place);
            match figure.fate {
                Some(Fate::Burnt) => self.canvas.fill_cell(corner, Ink::Flame),
                // The cake is eaten, and a way out loses its arrows.
                Some(Fate::Fed) => self.canvas.fill_cell(corner, Ink::Floor),
                Some(Fate::Escaped) => self.canvas.fill_cell(corner, Ink::Exit),
                None => {}
            }
            self.canvas.stamp(corner, Sprite::of_thing(figure.thing));
        }
    }

    /// Brackets that leave the tile between them in view.
    pub(super) fn cursor(&mut self) {
        let Some((left, top)) = self.scene.cursor.map(|pos| self.corner(pos)) else { return };
        let scale = self.canvas.scale;
        let (left, right) =
            if scale == 1 { (left - 1, left + 2) } else { (left, left + 2 * scale - 1) };
        for y in [top, top + scale - 1] {
            self.canvas.badge((left, y), "[", Ink::Yellow);
            self.canvas.badge((right, y), "]", Ink::Yellow);
        }
    }
}

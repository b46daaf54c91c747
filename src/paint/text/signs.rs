//! What lies over everything else: the editor's cursor, and the sign to a goal out of view.

use super::Painter;
use crate::paint::{Ink, compass};

impl Painter<'_> {
    /// Brackets that leave the tile between them in view.
    pub(super) fn cursor(&mut self) {
        let Some((left, top)) = self.scene.cursor.map(|pos| self.viewport.corner(pos)) else {
            return;
        };
        let (left, right) =
            if self.size == 2 { (left - 1, left + 2) } else { (left, left + self.size - 1) };
        for y in [top, top + self.size - 2] {
            self.canvas.badge((left, y), "[", Ink::Yellow);
            self.canvas.badge((right, y), "]", Ink::Yellow);
        }
    }

    pub(super) fn compass(&mut self) {
        if let Some(sign) = compass::sign(self.scene, self.viewport) {
            self.canvas.badge((sign.column, 2 * sign.row), &sign.text, sign.fill);
        }
    }
}

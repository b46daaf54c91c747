//! What lies over everything else: sparks, the editor's cursor, and the sign to a goal out of view.

use super::Painter;
use crate::{
    paint::{Ink, compass, spark_ink, tint},
    scene::Effect,
};

impl Painter<'_> {
    pub(super) fn effects(&mut self) {
        for effect in &self.scene.effects {
            match *effect {
                Effect::Beam { from, to, dir, colour } => {
                    if from != to {
                        self.beam(from.step(dir), to, dir, tint(colour).text)
                    }
                }
                Effect::Spark { centre, turn, radius, kind } => {
                    let (x, y) = self.viewport.middle(centre);
                    let ((sin, cos), reach) =
                        ((turn * std::f32::consts::TAU).sin_cos(), radius * self.size as f32);
                    let at = (x + (reach * cos).round() as i32, y + (reach * sin).round() as i32);
                    self.canvas.glyph(at, '✦', spark_ink(kind));
                }
            }
        }
    }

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

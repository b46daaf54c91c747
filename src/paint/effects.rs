//! The layer of what shows only for a moment: shots in flight, and sparks.

use super::{Ink, Painter, tint};
use crate::scene::{Effect, Spark};

const CONFETTI: [Ink; 4] = [Ink::Icing, Ink::YellowText, Ink::BlueText, Ink::Route];

impl Painter<'_> {
    pub(super) fn effects(&mut self) {
        for effect in &self.scene.effects {
            match *effect {
                Effect::Beam { from, to, dir, colour } => {
                    self.beam(from.line_to(to, dir), dir, tint(colour).text)
                }
                Effect::Spark { centre, turn, radius, kind } => {
                    let ink = match kind {
                        Spark::Portal(colour) => tint(colour).text,
                        Spark::Confetti(number) => CONFETTI[number as usize % CONFETTI.len()],
                    };
                    let ((x, y), (sin, cos)) =
                        (self.middle(centre), (turn * std::f32::consts::TAU).sin_cos());
                    let rows = radius * self.canvas.scale as f32;
                    let at =
                        (x + (2.0 * rows * cos).round() as i32, y + (rows * sin).round() as i32);
                    self.canvas.glyph(at, '✦', ink);
                }
            }
        }
    }
}

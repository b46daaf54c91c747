//! Shots in flight, and sparks.

use super::Painter;
use crate::{
    paint::{spark_ink, tint},
    scene::{Effect, Spark},
};

impl Painter<'_> {
    /// A spark takes a whole character, so over the portals and pieces it would hide what set it off.
    pub(super) fn effects_below(&mut self) {
        self.scene.effects.iter().filter(|it| is_below(it)).for_each(|it| self.effect(it));
    }

    pub(super) fn effects_above(&mut self) {
        self.scene.effects.iter().filter(|it| !is_below(it)).for_each(|it| self.effect(it));
    }

    fn effect(&mut self, effect: &Effect) {
        match *effect {
            Effect::Beam { from, to, .. } if from == to => {}
            Effect::Beam { from, to, dir, colour } => {
                self.beam(from.step(dir), to, dir, tint(colour).text)
            }
            Effect::Spark { centre, turn, radius, kind } => {
                let (sin, cos) = (turn * std::f32::consts::TAU).sin_cos();
                // A whole ring is a blot on small tiles. Its corners leave the piece's way clear.
                let is_corner = sin.abs().min(cos.abs()) > 0.5;
                if is_corner || !is_below(effect) || self.viewport.has_roomy_tiles() {
                    let ((x, y), reach) = (self.viewport.middle(centre), radius * self.size as f32);
                    let at = (x + (reach * cos).round() as i32, y + (reach * sin).round() as i32);
                    self.canvas.glyph(at, '✦', spark_ink(kind));
                }
            }
        }
    }
}

fn is_below(effect: &Effect) -> bool {
    matches!(effect, Effect::Spark { kind: Spark::Portal(_) | Spark::Dust, .. })
}

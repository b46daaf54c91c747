//! The layer of things that move: the player, the marbles and the editor's cursor.

use super::Painter;
use crate::{
    grid::Tile,
    rules::{Event, Loss, Pieces, Status},
    tui::look::{Ink, Sprite},
};

impl Painter<'_> {
    pub(super) fn pieces(&mut self) {
        let Some((level, state)) = self.scene.game else { return };
        match (state.pieces, self.motion.and_then(|moment| moment.travel)) {
            (_, Some((Event::Tilt { red, blue }, done))) => {
                let longest = [red, blue]
                    .iter()
                    .flatten()
                    .map(|roll| roll.from.distance(roll.to))
                    .max()
                    .unwrap_or(0);
                for (roll, sprite) in [(blue, Sprite::Blue), (red, Sprite::Red)] {
                    let Some(roll) = roll else { continue };
                    // Both roll at one speed, so the one with less far to go stops first.
                    let share = (done * done * longest as f32
                        / roll.from.distance(roll.to).max(1) as f32)
                        .min(1.0);
                    let (from, to) = (self.corner(roll.from), self.corner(roll.to));
                    let between =
                        |from: i32, to: i32| from + ((to - from) as f32 * share).round() as i32;
                    self.canvas.stamp((between(from.0, to.0), between(from.1, to.1)), sprite);
                }
            }
            (Pieces::Marbles(marbles), _) => {
                for (pos, sprite) in [(marbles.blue, Sprite::Blue), (marbles.red, Sprite::Red)] {
                    match (pos, level.piece(Tile::Hole)) {
                        (Some(pos), _) => self.canvas.stamp(self.corner(pos), sprite),
                        // Blue is what the player must see if both dropped.
                        (None, Some(hole)) if sprite == Sprite::Blue || marbles.blue.is_some() => {
                            self.canvas.stamp(self.corner(hole), sprite)
                        }
                        _ => {}
                    }
                }
            }
            (Pieces::Portal { player, .. } | Pieces::Fire { player }, _) => {
                let corner = self.corner(player);
                if state.status == Status::Lost(Loss::Caught) {
                    self.canvas.fill_cell(corner, Ink::Flame);
                } else if state.status == Status::Won {
                    // The cake is eaten, and a way out loses its arrows.
                    let is_outside = !level.grid().contains(player);
                    self.canvas.fill_cell(corner, if is_outside { Ink::Exit } else { Ink::Floor });
                }
                self.canvas.stamp(corner, Sprite::Player);
            }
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

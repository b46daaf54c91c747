//! The layer of things that stay where they are: floor, walls, pits, fire, goals and ways out.

use super::{Ink, Painter, Sprite};
use crate::{
    grid::{Dir, Pos},
    scene::{Cell, Ground, Heat},
};

/// Boards with more cells than this mostly scroll. Their floor has larger squares, so that a step
/// changes half as much of the screen.
const LARGE: usize = 64 * 64;

impl Painter<'_> {
    pub(super) fn terrain(&mut self) {
        for pos in self.viewport.cells() {
            match self.scene.cell(pos) {
                Cell { ground: Ground::Void, .. } => {}
                Cell { ground: Ground::WayOut(dir), .. } => {
                    self.canvas.way_out(self.corner(pos), dir)
                }
                cell => self.cell(pos, cell),
            }
        }
    }

    fn cell(&mut self, pos: Pos, Cell { ground, thing, heat }: Cell) {
        let corner @ (left, top) = self.corner(pos);
        let (scale, beat) = (self.canvas.scale, self.scene.beat);
        let square = if self.scene.area() > LARGE { 4 } else { 1 };
        let is_even = (pos.row / square + pos.col / square) % 2 == 0;
        self.canvas.fill_cell(corner, if is_even { Ink::Floor } else { Ink::FloorAlt });
        match heat {
            Heat::Burning => {
                let flickers = (pos.row + pos.col + beat) % 2 == 1 && (scale > 1 || beat > 0);
                return self
                    .canvas
                    .stamp(corner, if flickers { Sprite::Flicker } else { Sprite::Flame });
            }
            Heat::Glowing => self.canvas.stamp(corner, Sprite::Ember),
            Heat::Cold => {}
        }
        match thing.map(Sprite::of_thing).or(Sprite::of_ground(ground)) {
            Some(sprite) => self.canvas.stamp(corner, sprite),
            None if heat == Heat::Cold && !self.is_chequered => {
                self.canvas.stamp(corner, Sprite::Floor)
            }
            None => {}
        }
        let faces_the_viewer =
            || matches!(self.scene.cell(pos.step(Dir::Down)).ground, Ground::Floor | Ground::Pit);
        if ground == Ground::Wall
            && scale > 1
            && self.canvas.sprites.has_pixels()
            && faces_the_viewer()
        {
            for x in left..left + 2 * scale {
                self.canvas.pixel(x, 2 * (top + scale) - 1, Ink::WallEdge);
            }
        }
    }
}

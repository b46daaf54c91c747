//! The layer of things that stay where they are: floor, walls, pits, fire, goals and ways out.

use super::Painter;
use crate::{
    grid::{Dir, Pos, Tile},
    rules::Mode,
    tui::look::{Ink, Sprite},
};

/// Boards with more cells than this mostly scroll. Their floor has larger squares, so that a step
/// changes half as much of the screen.
const LARGE: usize = 64 * 64;

impl Painter<'_> {
    pub(super) fn terrain(&mut self) {
        let draft = self.scene.draft;
        for pos in self.viewport.cells() {
            if draft.mode == Mode::Fire && !draft.grid.contains(pos) {
                self.way_out(pos);
            } else {
                self.tile(pos, draft.grid.get(pos));
            }
        }
    }

    fn tile(&mut self, pos: Pos, tile: Tile) {
        let corner @ (left, top) = self.corner(pos);
        let scale = self.canvas.scale;
        let burns = |later| match self.scene.game {
            Some((level, state)) => level.flames().burns(pos, state.moves + later),
            None => tile == Tile::Fire,
        };
        let (burning, glowing) = (burns(0), burns(1));
        let square = if self.scene.draft.grid.area() > LARGE { 4 } else { 1 };
        let is_even = (pos.row / square + pos.col / square) % 2 == 0;
        self.canvas.fill_cell(corner, if is_even { Ink::Floor } else { Ink::FloorAlt });
        if burning {
            let beat = self.motion.map_or(0, |moment| moment.beat);
            return self.canvas.stamp(
                corner,
                [Sprite::Flame, Sprite::Flicker]
                    [(pos.row + pos.col + beat) as usize % 2 * usize::from(scale > 1 || beat > 0)],
            );
        } else if glowing {
            self.canvas.stamp(corner, Sprite::Ember);
        }
        match tile {
            Tile::Start | Tile::Red | Tile::Blue if self.scene.game.is_none() => {
                self.canvas.stamp(corner, Sprite::of(tile))
            }
            Tile::Wall | Tile::Dull | Tile::Pit | Tile::Cake | Tile::Hole => {
                self.canvas.stamp(corner, Sprite::of(tile))
            }
            _ if !glowing && !self.is_chequered => self.canvas.stamp(corner, Sprite::Floor),
            _ => {}
        }
        let faces_the_viewer =
            tile == Tile::Wall && !self.scene.draft.grid.get(pos.step(Dir::Down)).is_wall();
        if faces_the_viewer && scale > 1 && self.canvas.sprites.has_pixels() {
            (left..left + 2 * scale)
                .for_each(|x| self.canvas.pixel(x, 2 * (top + scale) - 1, Ink::WallEdge));
        }
    }

    fn way_out(&mut self, outside: Pos) {
        let (grid, game) = (&self.scene.draft.grid, self.scene.game);
        let is_open = |pos| {
            grid.get(pos).is_ground()
                && !game.is_some_and(|(level, state)| level.flames().burns(pos, state.moves))
        };
        if let Some(dir) = Dir::ALL.into_iter().find(|dir| is_open(outside.step(dir.opposite()))) {
            self.canvas.way_out(self.corner(outside), dir);
        }
    }
}

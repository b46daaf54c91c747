//! What stays in view of a cell when a piece, a flame or a number fills its tile.

use super::{Painter, Sprite, Tiles};
use crate::{
    grid::Pos,
    paint::Ink,
    scene::{Cell, Ground, Heat, Thing},
};

/// The sign and the fill of ground that has been built on the floor.
pub fn trace(ground: Ground) -> Option<(&'static str, Ink)> {
    match ground {
        Ground::Button { .. } => Some(("_", Ink::Door)),
        Ground::Door { .. } => Some(("H", Ink::Door)),
        Ground::Grille => Some(("%", Ink::Grille)),
        _ => None,
    }
}

impl Painter<'_> {
    /// A door that something holds open is drawn again over it.
    pub(super) fn door_posts(&mut self, tiles: &dyn Tiles, pos: Pos, cell: Cell, holder: Thing) {
        self.canvas.set_circuit(cell.circuit);
        if self.size > 2 {
            return tiles.ground(self, pos, cell.ground);
        }
        // Half of the player would be too little to find, and a letter takes a piece's spare half.
        if holder != Thing::Player && cell.circuit.is_none() {
            let corner = self.viewport.corner(pos);
            self.canvas.fill(corner, (1, 2), Ink::Floor);
            tiles.stamp(self, corner, Sprite::OpenDoor, 0.5)
        }
    }

    /// A flame of pixels has gaps, but one of characters has none.
    pub(super) fn ground_under_flame(&mut self, pos: Pos, ground: Ground) {
        if let Some((sign, fill)) = trace(ground).filter(|_| !self.has_blocks()) {
            let (left, top) = self.viewport.corner(pos);
            self.canvas.badge((left + self.size - 1, top + self.size - 2), sign, fill);
        }
    }

    /// They take the first column of characters that would hide them all.
    pub(super) fn embers_over(&mut self, tiles: &dyn Tiles, pos: Pos, cell: Cell) {
        if cell.heat == Heat::Glowing && !self.has_blocks() {
            let corner = self.viewport.corner(pos);
            self.canvas.fill(corner, (1, self.size), Ink::Ember);
            tiles.stamp(self, corner, Sprite::Ember, 1.0 / self.size as f32);
        }
    }
}

//! A far better lower bound: the exact distance of every board in an easier game.
//!
//! In that game the cubes, pits and doors are as they really are, but there is no fire, and any side
//! leads to any other with no shot. That alone would let the player jump past every door. So the
//! *hidden* sides lead nowhere until one of them has been in sight.
//!
//! The table belongs to the level, and serves every search in it. It takes a byte for each board, so
//! it is made only where the cubes are few or the room is small.

mod fill;
mod layouts;
mod puller;
mod pulls;
mod rolls;
mod rows;
mod shape;

pub use fill::{Filling, Progress, filling};
pub use shape::Shape;

use super::{
    graph::{Distance, FAR},
    moves::Position,
};
use crate::rules::kernel::Cubes;

pub struct Table {
    shape: Shape,
    /// A row for each layout and layer. It holds one more than the distance, or 0 for none.
    distances: Vec<u8>,
    /// What 0 stands for. A distance too long for a byte is cut short, which leaves it a bound.
    beyond: Distance,
}

impl Table {
    pub fn new(shape: Shape, distances: Vec<u8>, is_cut_short: bool) -> Table {
        Table { shape, distances, beyond: if is_cut_short { u8::MAX.into() } else { FAR } }
    }

    pub fn bytes(&self) -> u64 {
        self.shape.bytes()
    }

    #[inline]
    pub fn layout(&self, cubes: &Cubes) -> usize {
        self.shape.layouts.number(cubes)
    }

    /// Nothing, for a position that lies past the end of the table.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        layout: usize,
    ) -> Option<Distance> {
        let shape = &self.shape;
        let layer = usize::from(!(shape.hidden.resized() & at.open).is_empty());
        let player = at.board.world.player;
        if layer == shape.layers || !shape.cells.has(player) {
            return None;
        }
        let column = usize::from(shape.columns[player as usize]);
        let byte = self.distances[shape.row(layout, layer) * shape.width + column];
        Some(byte.checked_sub(1).map_or(self.beyond, Distance::from))
    }
}

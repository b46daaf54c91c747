//! A far better lower bound: the exact distance of every board in an easier game.
//!
//! In that game the cubes, pits and doors are as they really are, but there is no fire, and any side
//! is an entry with no shot. In a level's first table any side is an exit too, but for those behind
//! doors, which have to be seen. In the fine one that may follow it, every exit has to be seen
//! ([`layers`]). That is much nearer the truth, and many times as large.
//!
//! The table belongs to the level, and serves every search in it. It takes a byte for each board, so
//! it is made only where the cubes are few or the room is small.

mod fill;
mod layers;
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
        let (shape, player) = (&self.shape, at.board.world.player);
        if !shape.cells.has(player) {
            return None;
        }
        let bytes = &self.distances[shape.row(layout, 0) * shape.width..];
        let column = usize::from(shape.columns[player as usize]);
        // This turns 0 into the largest byte, so that any distance is less.
        let distance = |layer| bytes[usize::from(layer) * shape.width + column].wrapping_sub(1);
        let mut least = distance(0);
        for side in (at.open & shape.to_be_seen.resized()).iter() {
            least = least.min(distance(shape.layer_of[side as usize]?));
        }
        Some(if least == u8::MAX { self.beyond } else { least.into() })
    }
}

//! A table that has been filled, and how it is read.

use crate::{
    rules::kernel::{Cell, Cubes},
    solve::machinery::{
        graph::{Distance, FAR},
        moves::Position,
        table::shape::Shape,
    },
};

pub struct Table {
    /// A row for each layout and layer. It holds one more than the distance, or 0 for none.
    distances: Vec<u8>,
    /// What 0 stands for. A distance too long for a byte is cut short, which leaves it a bound.
    beyond: Distance,
}

impl Table {
    pub fn new(distances: Vec<u8>, is_cut_short: bool) -> Table {
        Table { distances, beyond: if is_cut_short { u8::MAX.into() } else { FAR } }
    }

    /// The rows of a layout, and those after them.
    #[inline]
    pub fn rows(&self, shape: &Shape, layout: usize) -> &[u8] {
        &self.distances[shape.row(layout, 0) * shape.width..]
    }

    /// The distance that the first of these rows has for the player's cell.
    #[inline]
    pub fn read(&self, shape: &Shape, rows: &[u8], cell: Cell) -> Distance {
        let byte = rows[usize::from(shape.columns[cell as usize])];
        byte.checked_sub(1).map_or(self.beyond, Distance::from)
    }

    /// A row that holds the least distances of all the layouts that pass the test.
    pub fn least_of(&self, shape: &Shape, test: impl Fn(&Cubes) -> bool) -> Vec<u8> {
        let mut least = vec![0u8; shape.width];
        for (layout, _) in shape.layouts.all().iter().enumerate().filter(|(_, it)| test(it)) {
            for (least, &byte) in least.iter_mut().zip(self.rows(shape, layout)) {
                // This turns 0 into the largest byte, so that any distance is less.
                *least = least.wrapping_sub(1).min(byte.wrapping_sub(1)).wrapping_add(1);
            }
        }
        least
    }

    /// For a position that the shape holds, if its pieces were those of this layout.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        shape: &Shape,
        layout: usize,
        at: &Position<WORDS>,
    ) -> Distance {
        let (rows, player) = (self.rows(shape, layout), at.board.world.player);
        match self.read(shape, rows, player) {
            plain if (at.open & shape.to_be_seen.resized()).is_empty() => plain,
            plain => plain.min(self.read(shape, &rows[shape.width..], player)),
        }
    }
}

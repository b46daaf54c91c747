//! A table that has been filled, and how it is read.

use super::{layers::Layer, shape::Shape};
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes},
    },
    solve::machinery::{
        graph::{Distance, FAR},
        moves::Position,
    },
};

pub struct Table {
    pub shape: Shape,
    /// A row for each layout and layer. It holds one more than the distance, or 0 for none.
    distances: Vec<u8>,
    /// What 0 stands for. A distance too long for a byte is cut short, which leaves it a bound.
    beyond: Distance,
}

impl Table {
    pub fn new(shape: Shape, distances: Vec<u8>, is_cut_short: bool) -> Table {
        Table { shape, distances, beyond: if is_cut_short { u8::MAX.into() } else { FAR } }
    }

    /// The rows of a layout, and those after them.
    #[inline]
    pub fn rows(&self, layout: usize) -> &[u8] {
        &self.distances[self.shape.row(layout, 0) * self.shape.width..]
    }

    /// The least distance that a layout's rows have for the player's cell, in any of these layers.
    #[inline]
    pub fn read(&self, rows: &[u8], cell: Cell, layers: impl Iterator<Item = Layer>) -> Distance {
        let column = usize::from(self.shape.columns[cell as usize]);
        // This turns 0 into the largest byte, so that any distance is less.
        let distance = |layer| rows[usize::from(layer) * self.shape.width + column].wrapping_sub(1);
        let least = layers.map(distance).fold(u8::MAX, u8::min);
        if least == u8::MAX { self.beyond } else { least.into() }
    }

    /// Rows that hold the least distances of all the layouts that pass the test.
    pub fn least_of(&self, test: impl Fn(&Cubes) -> bool) -> Vec<u8> {
        let mut least = vec![0u8; self.shape.layers * self.shape.width];
        for (layout, _) in self.shape.layouts.all().iter().enumerate().filter(|(_, it)| test(it)) {
            for (least, &byte) in least.iter_mut().zip(self.rows(layout)) {
                *least = least.wrapping_sub(1).min(byte.wrapping_sub(1)).wrapping_add(1);
            }
        }
        least
    }

    /// The layers that a position is in, unless it lies past the end of the table.
    #[inline]
    fn layers<const WORDS: usize>(&self, at: &Position<WORDS>) -> Option<Bits<1>> {
        let shape = &self.shape;
        let sides = (at.open & shape.to_be_seen.resized()).iter();
        let mut layers = sides.map(|side| shape.layer_of[side as usize]);
        let first = shape.cells.has(at.board.world.player).then_some(Bits::from([1]))?;
        layers.try_fold(first, |all, layer| Some(all.with(layer?)))
    }

    /// For the table of a whole level. Nothing, for a position that lies past its end.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        layout: usize,
    ) -> Option<Distance> {
        let layers = self.layers(at)?.iter().map(|layer| layer as Layer);
        Some(self.read(self.rows(layout), at.board.world.player, layers))
    }

    /// For the table of a stage. Nothing, for a position that is not in it.
    pub fn least_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        lookups: &mut u64,
    ) -> Option<Distance> {
        let (stage, world, layers) = (&self.shape.stage, &at.board.world, self.layers(at)?);
        if stage.exit_doors.has(world.player) || !stage.is_intact(&world.cubes) {
            return None;
        }
        let mut least = FAR;
        self.shape.each_choice(&world.cubes, |layout| {
            let layers = layers.iter().map(|layer| layer as Layer);
            least = least.min(self.read(self.rows(layout), world.player, layers));
            *lookups += 1;
        });
        Some(least)
    }
}

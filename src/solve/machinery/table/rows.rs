//! One distance of the search back from the goal, for a run of the table's rows.
//!
//! It takes all the player's cells of one layout at once, as a set. Steps and jumps stay within
//! that row of the table, and only a push that is taken back leads to another.

use std::{hint::black_box, mem::take};

use super::{
    puller::{Found, Puller},
    pulls::Pulls,
    shape::Shape,
};
use crate::{
    rules::{Bits, kernel::Cubes},
    solve::machinery::map::Map,
};

#[derive(Clone, Copy)]
pub struct Row<const W: usize> {
    pub cubes: Cubes,
    /// The cells that the player can stand on, and that have no distance yet.
    pub left: Bits<W>,
    /// Those of them that are in this set have the present distance.
    pub due: Bits<W>,
}

/// Some rows that follow each other, from a multiple of 64.
pub struct Rows<'a, const W: usize> {
    pub first: usize,
    pub rows: &'a mut [Row<W>],
    /// A bit for each row that has cells due.
    pub busy: &'a mut [u64],
    pub distances: &'a mut [u8],
}

/// What one thread keeps to itself.
pub struct Filler<const W: usize> {
    pulls: Pulls<W>,
    doors: Bits<W>,
    /// The boards of the next distance that it has found in other rows.
    pub found: Vec<Found>,
    /// How many boards it has given their distance.
    pub boards: u64,
}

impl<'a, const W: usize> Rows<'a, W> {
    /// The rows of so many words of `busy`, and the rest.
    pub fn split(self, words: usize, width: usize) -> (Self, Self) {
        let (first, count) = (self.first, self.rows.len().min(64 * words));
        let (rows, busy) = (self.rows.split_at_mut(count), self.busy.split_at_mut(words));
        let distances = self.distances.split_at_mut(count * width);
        (
            Rows { first, rows: rows.0, busy: busy.0, distances: distances.0 },
            Rows { first: first + count, rows: rows.1, busy: busy.1, distances: distances.1 },
        )
    }
}

impl<const W: usize> Filler<W> {
    pub fn new(map: &Map, shape: &Shape) -> Self {
        let doors = shape.cells.iter().filter(|&cell| map.is_door(cell)).collect();
        Filler { pulls: Pulls::new(map, shape), doors, found: Vec::new(), boards: 0 }
    }

    /// Gives the cells that are due the byte of their distance.
    pub fn fill(&mut self, map: &Map, shape: &Shape, mut part: Rows<W>, byte: u8) {
        let lookouts: Bits<W> =
            shape.lookouts_by_door.iter().fold(shape.lookouts, |all, &cells| all | cells).resized();
        for word in 0..part.busy.len() {
            let mut rest = take(&mut part.busy[word]);
            // Reading the rows in a loop of its own lets the waits for memory overlap.
            Bits::<1>::from([rest]).for_each(|bit| {
                let index = 64 * word + bit as usize;
                black_box((part.rows[index].cubes, part.rows[index].due.is_empty()));
            });
            // The second layer of a layout goes first, since a lookout leads there at no cost.
            while let Some(bit) = rest.checked_ilog2() {
                let index = 64 * word + bit as usize;
                let cells = self.fill_row(map, shape, &mut part, index, byte);
                rest ^= 1 << bit;
                if shape.layout_and_layer(index).1 == 1 && !(cells & lookouts).is_empty() {
                    let below = &mut part.rows[index - 1];
                    below.due |= cells & shape.lookouts(map, &below.cubes);
                    rest |= 1 << (bit - 1);
                }
            }
        }
    }

    /// Also finds the boards one move before them. It gives the cells that it has filled in.
    #[inline]
    fn fill_row(
        &mut self,
        map: &Map,
        shape: &Shape,
        part: &mut Rows<W>,
        index: usize,
        byte: u8,
    ) -> Bits<W> {
        let (layout, layer) = shape.layout_and_layer(part.first + index);
        let Row { cubes, left, due } = &mut part.rows[index];
        let cells = *due & *left;
        if cells.is_empty() {
            return cells;
        }
        *left = *left - cells;
        *due = one_move_before(map, shape, layer, cells - self.doors);
        (cells & self.doors).for_each(|door| {
            let doormen = shape.doormen(map, cubes, map.terrain().door(door).unwrap_or_default());
            *due |= one_move_before(map, shape, layer, Bits::NONE.with(door)) & doormen;
        });
        part.busy[index / 64] |= u64::from(!(*due & *left).is_empty()) << (index % 64);
        let (bytes, mut count) = (&mut part.distances[index * shape.width..], 0);
        cells.for_each(|cell| {
            bytes[usize::from(shape.columns[cell as usize])] = byte;
            count += 1;
        });
        self.boards += count;
        let mut puller = Puller { map, shape, layer, found: &mut self.found };
        let has_room = (layout as u64) < shape.layouts.count_with_room();
        self.pulls.take_back(&mut puller, cubes, has_room, &cells);
        cells
    }
}

/// The cells from which a step or a jump may lead to these.
#[inline(always)]
fn one_move_before<const W: usize>(
    map: &Map,
    shape: &Shape,
    layer: usize,
    cells: Bits<W>,
) -> Bits<W> {
    let has_jumped = !(cells & shape.exits[layer].resized()).is_empty();
    let entries = if has_jumped { shape.exits[1].resized() } else { Bits::NONE };
    cells.spread(map.terrain().stride()) | entries
}

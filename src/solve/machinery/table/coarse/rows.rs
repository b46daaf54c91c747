//! One distance of the search back from the goal, for a run of the table's rows.
//!
//! It takes all the player's cells of one layout at once, as a set. Steps and jumps stay within
//! that row of the table, and only a push that is taken back leads to another.

use std::{hint::black_box, mem::take};

use super::puller::{Found, RowPuller, Whereabouts};
use crate::{
    rules::{Bits, kernel::Cubes},
    solve::machinery::{
        map::Map,
        table::{pulls::Pulls, shape::Shape},
    },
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
    sent: [Vec<Bits<W>>; 2],
    doors: Bits<W>,
    /// The fronts of the sides that are not of layer 0.
    fronts_to_be_seen: Bits<W>,
    /// The boards of the next distance that it has found in other rows.
    pub found: Vec<Found>,
    /// More of those, as the player's cells in each row. It is empty unless the list has outgrown it.
    pub folded: Vec<Bits<W>>,
    /// How many boards of layer 0 it has given their distance.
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
        let fronts = shape.exits[1..].iter().fold(Bits::NONE, |all, fronts| all | fronts.resized());
        let rows_with_room = shape.layouts.count_with_room() as usize * shape.layers;
        Filler {
            pulls: Pulls::new(map, shape),
            sent: [(); 2].map(|()| vec![Bits::NONE; rows_with_room]),
            doors,
            fronts_to_be_seen: fronts,
            found: Vec::new(),
            folded: Vec::new(),
            boards: 0,
        }
    }

    /// Gives the cells that are due the byte of their distance.
    pub fn fill(&mut self, map: &Map, shape: &Shape, mut part: Rows<W>, byte: u8) {
        for word in 0..part.busy.len() {
            let mut rest = take(&mut part.busy[word]);
            // Reading the rows in a loop of its own lets the waits for memory overlap.
            Bits::<1>::from([rest]).for_each(|bit| {
                let index = 64 * word + bit as usize;
                black_box((part.rows[index].cubes, part.rows[index].due.is_empty()));
            });
            // Layer 0 of a layout goes last, since a lookout leads from there to the others at no cost.
            while let Some(bit) = rest.checked_ilog2() {
                let index = 64 * word + bit as usize;
                let cells = self.fill_row(map, shape, &mut part, index, byte);
                rest ^= 1 << bit;
                if let (_, layer @ 1..) = shape.layout_and_layer(index) {
                    let first = &mut part.rows[index - usize::from(layer)];
                    let lookouts = shape.lookouts(map, &first.cubes, layer, cells);
                    first.due |= lookouts;
                    rest |= u64::from(!lookouts.is_empty()) << (bit - u32::from(layer));
                }
            }
            if self.found.len() as u64 > W as u64 * shape.rows() {
                self.fold(shape);
            }
        }
    }

    /// A marble that may stop anywhere finds each board over and over, and the list would fill the memory.
    fn fold(&mut self, shape: &Shape) {
        self.folded.resize(shape.rows() as usize, Bits::NONE);
        for Found { row, player } in self.found.drain(..) {
            let cells = &mut self.folded[row as usize];
            match player {
                Whereabouts::On(cell) => cells.insert(cell),
                Whereabouts::AtEntry(layer) => {
                    *cells |= shape.entries[usize::from(layer)].resized()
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
        // An open side is worth noting only where it does better than having none.
        let unbeaten = part.rows[index - usize::from(layer)].left;
        let Row { cubes, left, due } = &mut part.rows[index];
        let cells = *due & *left & unbeaten;
        if cells.is_empty() {
            return cells;
        }
        let (stride, own_exits) =
            (map.terrain().stride(), shape.exits[usize::from(layer)].resized());
        let (plain, doors) = (cells - self.doors, cells & self.doors);
        let entries = shape.entries[0].resized().kept_if(!(plain & own_exits).is_empty());
        (*left, *due) = ((*left & unbeaten) - cells, plain.spread(stride) | entries);
        doors.for_each(|door| {
            *due |= shape.finding_open(map, (door, cubes), Bits::NONE.with(door).spread(stride));
        });
        part.busy[index / 64] |= u64::from(!(*due & *left).is_empty()) << (index % 64);
        let (bytes, mut count) = (&mut part.distances[index * shape.width..], 0);
        cells.for_each(|cell| {
            bytes[usize::from(shape.columns[cell as usize])] = byte;
            count += 1;
        });
        self.boards += if layer == 0 { count } else { 0 };
        let mut puller =
            RowPuller { map, shape, layer, found: &mut self.found, sent: &mut self.sent };
        // A jump that comes from another layer, or out into a doorway, is taken back by itself.
        let others = if layer == 0 { self.fronts_to_be_seen } else { shape.entries[0].resized() };
        (cells & others | doors).for_each(|cell| {
            let door = doors.has(cell).then_some((cell, *cubes));
            for &exit in &shape.sides_at[cell as usize] {
                match puller.passage(exit) {
                    Some(passage) if passage.from != layer || door.is_some() => {
                        puller.jump(layout, passage, door)
                    }
                    _ => {}
                }
            }
        });
        self.pulls.take_back((map, shape), &mut puller, (layout, cubes), &cells);
        cells
    }
}

//! The boards that the search has reached, and how they are read.

use std::ops::Range;

use super::{
    groups::{ALWAYS, Groups, NOTHING, Needs},
    pairs::Pairs,
    stairs::{Stair, Stairs},
};
use crate::{
    rules::kernel::{Cell, Cubes, World},
    solve::machinery::{
        graph::{Distance, FAR},
        table::shape::Shape,
    },
};

/// Adding an entry takes about the time of a move, and adding a pair that of so many.
const PAIR_WORK: u64 = 3;

/// The place of an [`Entry`]. Place 0 has one that ends every list, and that serves no player.
type Place = u32;

/// A player on this cell wins in so many moves, if they have a side open that is among `needs`.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub needs: Needs,
    pub distance: Distance,
    pub cell: u16,
    /// The entry of the same board with the next shorter distance, which fewer sides serve.
    shorter: Place,
}

pub struct Table {
    pub groups: Groups,
    /// By layout: its pushes from the focus, and its row. Those not reached share row 0.
    pub pushes: Vec<u8>,
    row_of: Vec<u32>,
    /// By row, its pieces.
    pub rows: Vec<Cubes>,
    /// By row and column, the board's last entry.
    last: Vec<Place>,
    entries: Vec<Entry>,
    pub pairs: Pairs,
    /// Every board is in the table whose distance and pushes together are below this.
    pub reach: Distance,
}

impl Table {
    pub fn new(shape: &Shape, groups: Groups) -> Table {
        Table {
            groups,
            pushes: Vec::with_capacity(shape.layouts.count() as usize),
            row_of: vec![0; shape.layouts.count() as usize],
            rows: vec![Cubes::NONE],
            last: vec![0; shape.width],
            entries: vec![Entry::default()],
            pairs: Pairs::new(),
            reach: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        (5 * self.row_of.len()
            + 16 * self.rows.len()
            + 4 * self.last.len()
            + 16 * self.entries.len()) as u64
            + self.pairs.bytes()
    }

    /// Gives a layout a row, unless it has one.
    #[inline]
    pub fn add_row(&mut self, shape: &Shape, layout: usize, cubes: Cubes) {
        if self.row_of[layout] == 0 {
            self.row_of[layout] = self.rows.len() as u32;
            self.rows.push(cubes);
            self.last.resize(self.last.len() + shape.width, 0);
        }
    }

    #[inline]
    pub fn row(&self, layout: usize) -> usize {
        self.row_of[layout] as usize
    }

    #[inline]
    pub fn board(shape: &Shape, row: usize, cell: Cell) -> usize {
        row * shape.width + usize::from(shape.columns[cell as usize])
    }

    /// The groups for which a board has a distance.
    #[inline]
    pub fn known(&self, shape: &Shape, row: usize, cell: Cell) -> Needs {
        self.entries[self.last[Table::board(shape, row, cell)] as usize].needs
    }

    /// `needs` must have all that are known, and `distance` must be longer than theirs.
    #[inline]
    pub fn add(
        &mut self,
        shape: &Shape,
        (row, cell): (usize, Cell),
        needs: Needs,
        distance: Distance,
    ) {
        debug_assert!(needs == NOTHING || needs & ALWAYS == 0, "every player meets this need");
        let last = &mut self.last[Table::board(shape, row, cell)];
        let shorter = std::mem::replace(last, self.entries.len() as Place);
        self.entries.push(Entry { needs, distance, cell: cell as u16, shorter });
    }

    /// That of adding all that it has.
    pub fn work(&self) -> u64 {
        u64::from(self.end()) + PAIR_WORK * u64::from(self.pairs.end())
    }

    /// The place of the next entry to be added.
    #[inline]
    pub fn end(&self) -> Place {
        self.entries.len() as Place
    }

    #[inline]
    pub fn at(&self, places: Range<Place>) -> &[Entry] {
        &self.entries[places.start as usize..places.end as usize]
    }

    /// Those of one board, from the longest distance to the shortest.
    #[inline]
    pub fn entries(&self, shape: &Shape, row: usize, cell: Cell) -> impl Iterator<Item = &Entry> {
        let last = &self.entries[self.last[Table::board(shape, row, cell)] as usize];
        std::iter::successors(Some(last), |entry| Some(&self.entries[entry.shorter as usize]))
            .take_while(|entry| entry.needs != 0)
    }

    /// The groups for which one of these rows has this distance on a cell, or a shorter one.
    #[inline]
    pub fn served(
        &self,
        shape: &Shape,
        (rows, cell): (&[usize], Cell),
        distance: Distance,
    ) -> Needs {
        let best = |&row: &usize| self.entries(shape, row, cell).find(|it| it.distance <= distance);
        rows.iter().filter_map(best).fold(0, |all, entry| all | entry.needs)
    }

    /// The distance for a player who has these groups, if the search has got to it.
    #[inline]
    pub fn found(&self, shape: &Shape, layout: usize, cell: Cell, open: Needs) -> Option<Distance> {
        let row = self.row(layout);
        let entries = self.entries(shape, row, cell).take_while(|entry| entry.needs & open != 0);
        let pairs = self.pairs.of(Table::board(shape, row, cell)).filter(|it| it.0.is_met(open));
        entries.map(|entry| entry.distance).chain(pairs.map(|(_, distance)| distance)).min()
    }

    #[inline]
    pub fn distance(&self, shape: &Shape, layout: usize, cell: Cell, open: Needs) -> Distance {
        self.found(shape, layout, cell, open).unwrap_or_else(|| self.beyond(layout))
    }

    /// Adds the distances that have been found for one board, for a player who can have none but the
    /// groups `in_reach`. Of a pair, only the entry is then asked for.
    #[inline]
    pub fn read(
        &self,
        shape: &Shape,
        (row, cell): (usize, Cell),
        in_reach: Needs,
        stairs: &mut Stairs,
    ) {
        for &Entry { needs, distance, .. } in self.entries(shape, row, cell) {
            stairs.add(Stair { needs, distance });
        }
        for (pair, distance) in self.pairs.of(Table::board(shape, row, cell)) {
            if pair.is_met(in_reach) {
                stairs.add(Stair { needs: pair.entry(), distance });
            }
        }
    }

    /// Whether the search has gone far enough to be a good bound on this board: more than `margin` past
    /// its distance with the best side open. To wait for its own distance would take several times the
    /// work, and save the proof little.
    pub fn reaches(&self, shape: &Shape, world: &World, margin: Distance) -> bool {
        let in_reach = !self.groups.of_open(&shape.to_be_seen) | ALWAYS;
        let sum = |layout| {
            let distance = self.found(shape, layout, world.player, in_reach);
            distance.map_or(FAR, |distance| distance + Distance::from(self.pushes[layout]))
        };
        self.reach == FAR || shape.least(&world.cubes, 0, &mut 0, sum) + margin < self.reach
    }

    /// No board of this layout that the search has yet to find has a shorter distance.
    #[inline]
    pub fn beyond(&self, layout: usize) -> Distance {
        match self.reach {
            FAR => FAR,
            reach => reach.saturating_sub(self.pushes[layout].into()),
        }
    }
}

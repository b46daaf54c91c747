//! One distance of the search back from the goal, for all the player's cells of one layout.

use super::{
    distances::Table,
    due::{Due, Row},
    groups::{ALWAYS, NOTHING, Needs},
    puller::{Asks, LayoutPuller, Sent},
    queue::{Found, Queue, Whereabouts},
};
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes, Piece},
    },
    solve::machinery::{
        graph::Distance,
        map::Map,
        table::{pulls::Pulls, shape::Shape},
    },
};

pub struct Visitor<const W: usize> {
    pulls: Pulls<W>,
    asks: Asks,
    sent: Sent,
    /// By row of the table.
    rows: Vec<Row<W>>,
    due: Due<W>,
    /// By cell, the needs of the entries that this visit has added.
    added: Vec<Needs>,
    /// The rows that have a piece less than the one of this visit.
    fewer: Vec<usize>,
}

impl<const W: usize> Visitor<W> {
    pub fn new(map: &Map, shape: &Shape, asks: Asks) -> Self {
        Visitor {
            pulls: Pulls::new(map, shape),
            asks,
            sent: Sent::new(),
            rows: vec![Row { left: Bits::NONE, exits: 0 }],
            due: Due::new(map, shape),
            added: vec![0; map.terrain().size()],
            fewer: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        (self.rows.len() * 8 * (W + 1) + self.sent.len() * (2 * self.added.len() + 48)) as u64
    }

    /// Adds the boards that were found for one row, and finds those a move before them.
    #[inline]
    pub fn visit(
        &mut self,
        (map, shape): (&Map, &Shape),
        (table, queue): (&mut Table, &mut Queue),
        distance: Distance,
        found: &[Found],
    ) {
        let layout = found[0].layout as usize;
        let row = table.row(layout);
        let (cubes, first, first_pair) = (table.rows[row], table.end(), table.pairs.end());
        if row == self.rows.len() {
            self.rows.push(Row { left: shape.free_cells(&cubes), exits: 0 });
        }
        self.due.gather((map, shape), table, (&cubes, &mut self.rows[row]), found);
        self.fewer.clear();
        let fewer = spared(map, shape, &cubes).map(|it| table.row(shape.layouts.number(&it)));
        self.fewer.extend(fewer);
        let mut cells = self.add_entries((map, shape), table, row, distance);
        self.add_pairs(shape, table, row, distance);
        for pair in &self.due.pairs {
            if !cells.has(pair.cell) {
                cells.insert(pair.cell);
                self.added[usize::from(pair.cell)] = 0;
            }
        }
        let distance = distance + 1;
        let mut go_on = |player| {
            queue.push(distance, table.pushes[layout], Found { layout: layout as u32, player })
        };
        if first < table.end() {
            go_on(Whereabouts::Before(first..table.end()));
        }
        if first_pair < table.pairs.end() {
            go_on(Whereabouts::BeforePairs(first_pair..table.pairs.end()));
        }
        if !cells.is_empty() {
            let (after, pairs, asks) = (&self.added, &self.due.pairs, self.asks);
            let sent = &mut self.sent;
            let mut puller =
                LayoutPuller { map, shape, table, after, pairs, asks, distance, queue, sent };
            self.pulls.take_back((map, shape), &mut puller, (layout, &cubes), &cells);
        }
    }

    /// Adds those that are due and new, and gives their cells.
    #[inline]
    fn add_entries(
        &mut self,
        (map, shape): (&Map, &Shape),
        table: &mut Table,
        row: usize,
        distance: Distance,
    ) -> Bits<W> {
        let (cubes, left, mut cells) = (table.rows[row], &mut self.rows[row].left, Bits::NONE);
        self.due.drain(|cell, due| {
            if !left.has(cell) {
                return;
            }
            let known = table.known(shape, row, cell);
            let served = table.served(shape, (&self.fewer, cell), distance);
            if served == NOTHING {
                return left.remove(cell);
            }
            let needs = match due & !known & !served {
                0 => return,
                new if new & ALWAYS != 0 => NOTHING,
                new if table.groups.sees((map, shape), &cubes, cell, new) => NOTHING,
                new => new | known,
            };
            if needs == NOTHING {
                left.remove(cell);
            }
            table.add(shape, (row, cell), needs, distance);
            self.added[cell as usize] = needs;
            cells.insert(cell);
        });
        cells
    }

    /// Adds those that are due and new, and keeps no others. A side that serves by itself beats a pair.
    #[inline]
    fn add_pairs(&mut self, shape: &Shape, table: &mut Table, row: usize, distance: Distance) {
        self.due.pairs.retain_mut(|pair| {
            let (cell, board) = (pair.cell(), Table::board(shape, row, pair.cell()));
            let known =
                table.known(shape, row, cell) | table.served(shape, (&self.fewer, cell), distance);
            if known & pair.entry() != 0 {
                return false;
            }
            let earlier = table.pairs.of(board).filter(|(it, _)| it.entry == pair.entry);
            pair.exits &= !earlier.fold(known, |all, (it, _)| all | it.exits);
            if pair.exits != 0 {
                table.pairs.add(board, *pair, distance);
            }
            pair.exits != 0
        });
    }
}

/// These pieces less one that has no job, for each such piece. A table that leaves pieces out is read
/// for every choice of them, so it need not hold a board that does no better than one with fewer.
fn spared(map: &Map, shape: &Shape, cubes: &Cubes) -> impl Iterator<Item = Cubes> {
    let is_idle = |(cell, piece): (Cell, Piece)| {
        let circuit = map.terrain().tile(cell).circuit();
        piece != Piece::Sunk && circuit.is_none_or(|circuit| shape.stage.holds_open(circuit))
    };
    let pieces = cubes.iter().enumerate().filter(|_| shape.leaves_pieces_out());
    pieces.filter(move |&(_, piece)| is_idle(piece)).map(|(index, _)| cubes.without(index))
}

//! One distance of the search back from the goal, for all the player's cells of one layout.

use std::mem::take;

use super::{
    distances::{Entry, Table},
    groups::{Groups, NOTHING, Needs},
    puller::{LayoutPuller, Sent},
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
    sent: Sent,
    doors: Bits<W>,
    grilles: Bits<W>,
    /// By row of the table.
    rows: Vec<Row<W>>,
    due: Due<W>,
    /// By cell, the needs of the entries that this visit has added.
    added: Vec<Needs>,
    /// The rows that have a piece less than the one of this visit.
    fewer: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Row<const W: usize> {
    /// The cells that the player can stand on, and that have no distance yet for a player with no side.
    left: Bits<W>,
    /// The groups out of which a jump has been taken back to every entry.
    exits: Needs,
}

/// The boards of one layout that have the present distance, unless they have a shorter one.
struct Due<const W: usize> {
    cells: Bits<W>,
    /// By cell.
    needs: Vec<Needs>,
    /// What is needed in front of any side.
    at_entries: Needs,
}

impl<const W: usize> Due<W> {
    #[inline]
    fn add(&mut self, cell: Cell, needs: Needs) {
        self.cells.insert(cell);
        self.needs[cell as usize] |= needs;
    }

    /// Takes back a jump. It leaves only its own two sides open, so one must be needed `then`.
    #[inline]
    fn add_jump(&mut self, groups: &Groups, exit: Needs, then: Needs) {
        if exit & then != 0 {
            self.at_entries |= exit;
        } else if exit & self.at_entries == 0 {
            groups.each_front(then, |cell| self.add(cell, exit));
        }
    }
}

impl<const W: usize> Visitor<W> {
    pub fn new(map: &Map, shape: &Shape) -> Self {
        let (terrain, size) = (map.terrain(), map.terrain().size());
        Visitor {
            pulls: Pulls::new(map, shape),
            sent: Sent::new(),
            doors: shape.cells.iter().filter(|&cell| map.is_door(cell)).collect(),
            grilles: shape.cells.iter().filter(|&cell| terrain.closes_portals(cell)).collect(),
            rows: vec![Row { left: Bits::NONE, exits: 0 }],
            due: Due { cells: Bits::NONE, needs: vec![0; size], at_entries: 0 },
            added: vec![0; size],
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
        let (cubes, first) = (table.rows[row], table.end());
        if row == self.rows.len() {
            self.rows.push(Row { left: shape.free_cells(&cubes), exits: 0 });
        }
        self.gather((map, shape), table, row, found);
        let fewer = &mut self.fewer;
        fewer.clear();
        fewer.extend(spared(map, shape, &cubes).map(|it| table.row(shape.layouts.number(&it))));
        let (Row { left, .. }, mut cells) = (&mut self.rows[row], Bits::NONE);
        std::mem::replace(&mut self.due.cells, Bits::NONE).for_each(|cell| {
            let due = take(&mut self.due.needs[cell as usize]);
            if !left.has(cell) || due != NOTHING && self.grilles.has(cell) {
                return;
            }
            let known = table.known(shape, row, cell);
            let served =
                fewer.iter().fold(0, |all, &row| all | table.served(shape, (row, cell), distance));
            if served == NOTHING {
                return left.remove(cell);
            }
            let needs = match due & !known & !served {
                0 => return,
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
        if !cells.is_empty() {
            let (distance, player) = (distance + 1, Whereabouts::Before(first..table.end()));
            queue.push(distance, table.pushes[layout], Found { layout: layout as u32, player });
            let (after, sent) = (&self.added, &mut self.sent);
            let mut puller = LayoutPuller { map, shape, table, after, distance, queue, sent };
            self.pulls.take_back((map, shape), &mut puller, (layout, &cubes), &cells);
        }
    }

    /// Makes the boards that were found due.
    #[inline]
    fn gather(&mut self, (map, shape): (&Map, &Shape), table: &Table, row: usize, found: &[Found]) {
        let (groups, Row { left, exits }) = (&table.groups, self.rows[row]);
        self.due.at_entries = exits;
        for Found { player, .. } in found {
            match *player {
                Whereabouts::On { cell, needs } => self.due.add(cell.into(), needs),
                Whereabouts::AtEntry { exit, then } => self.due.add_jump(groups, 1 << exit, then),
                Whereabouts::Before(ref places) => {
                    for entry in table.at(places.clone()) {
                        self.add_walks((map, shape), groups, (&table.rows[row], &left), entry);
                    }
                }
            }
        }
        let new = self.due.at_entries & !exits;
        if new != 0 {
            (left & shape.entries[0].resized()).for_each(|cell| self.due.add(cell, new));
            self.rows[row].exits |= new;
        }
    }

    /// Takes back each step and jump onto an entry's cell that pushes nothing, from those that are `left`.
    #[inline]
    fn add_walks(
        &mut self,
        (map, shape): (&Map, &Shape),
        groups: &Groups,
        (cubes, left): (&Cubes, &Bits<W>),
        entry: &Entry,
    ) {
        let (cell, needs) = (Cell::from(entry.cell), entry.needs);
        let stride = map.terrain().stride();
        let exits = shape.sides_at[cell as usize].iter().map(|&exit| groups.of(exit));
        if self.doors.has(cell) {
            let finding_open = |cells| shape.finding_open::<W>(map, (cell, cubes), cells);
            let beside = Bits::NONE.with(cell).spread(stride);
            finding_open(beside).for_each(|from| self.due.add(from, needs));
            for exit in exits {
                finding_open(groups.entries(shape, exit, needs))
                    .for_each(|at| self.due.add(at, exit));
            }
        } else {
            let beside = [cell.wrapping_sub(stride), cell.wrapping_sub(1), cell + 1, cell + stride];
            beside
                .into_iter()
                .filter(|&from| left.has(from))
                .for_each(|at| self.due.add(at, needs));
            exits.for_each(|exit| self.due.add_jump(groups, exit, needs));
        }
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

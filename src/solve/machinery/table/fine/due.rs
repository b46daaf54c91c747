//! Works out, from what was found for one layout, which of its boards have the present distance.

use std::mem::take;

use super::{
    distances::{Entry, Table},
    groups::{Groups, NOTHING, Needs},
    pairs::Pair,
    queue::{Found, Whereabouts},
};
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes},
    },
    solve::machinery::{map::Map, table::shape::Shape},
};

/// How far the search has got with one layout.
#[derive(Clone, Copy)]
pub struct Row<const W: usize> {
    /// The cells that the player can stand on, and that have no distance yet for a player with no side.
    pub left: Bits<W>,
    /// The groups out of which a jump has been taken back to every entry.
    pub exits: Needs,
}

/// The boards of one layout that have the present distance, unless they have a shorter one.
pub struct Due<const W: usize> {
    doors: Bits<W>,
    grilles: Bits<W>,
    cells: Bits<W>,
    /// By cell.
    needs: Vec<Needs>,
    /// What is needed in front of any side.
    at_entries: Needs,
    /// No two have the same cell and entry.
    pub pairs: Vec<Pair>,
}

impl<const W: usize> Due<W> {
    pub fn new(map: &Map, shape: &Shape) -> Self {
        Due {
            doors: shape.cells.iter().filter(|&cell| map.is_door(cell)).collect(),
            grilles: shape
                .cells
                .iter()
                .filter(|&cell| map.terrain().closes_portals(cell))
                .collect(),
            cells: Bits::NONE,
            needs: vec![0; map.terrain().size()],
            at_entries: 0,
            pairs: Vec::new(),
        }
    }

    /// Makes the boards that were found due.
    #[inline]
    pub fn gather(
        &mut self,
        (map, shape): (&Map, &Shape),
        table: &Table,
        (cubes, row): (&Cubes, &mut Row<W>),
        found: &[Found],
    ) {
        let (groups, left) = (&table.groups, row.left);
        self.at_entries = row.exits;
        self.pairs.clear();
        for Found { player, .. } in found {
            match *player {
                Whereabouts::On { cell, needs } => self.add(cell.into(), needs),
                Whereabouts::WithPair { cell, entry, exits } => {
                    self.pairs.push(Pair { cell, entry, exits })
                }
                Whereabouts::AtEntry { exit, then } => self.add_jump(groups, 1 << exit, then),
                Whereabouts::Before(ref places) => {
                    for entry in table.at(places.clone()) {
                        self.add_walks((map, shape), groups, (cubes, &left), entry);
                    }
                }
                Whereabouts::BeforePairs(ref places) => {
                    for pair in table.pairs.at(places.clone()) {
                        let stands = self.stands((map, shape), cubes, pair.cell()) & left;
                        stands.for_each(|at| self.pairs.push(Pair { cell: at as u16, ..pair }));
                    }
                }
            }
        }
        let new = self.at_entries & !row.exits;
        if new != 0 {
            (left & shape.entries[0].resized()).for_each(|cell| self.add(cell, new));
            row.exits |= new;
        }
        if !self.pairs.is_empty() {
            self.sift_pairs(left, |cell, needs| groups.sees((map, shape), cubes, cell, needs));
        }
    }

    /// Gives `visit` each cell with what is needed there, and forgets it. Nobody on a grille has a side.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(Cell, Needs)) {
        std::mem::replace(&mut self.cells, Bits::NONE).for_each(|cell| {
            let needs = take(&mut self.needs[cell as usize]);
            if needs == NOTHING || !self.grilles.has(cell) {
                visit(cell, needs);
            }
        });
    }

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
        (self.stands((map, shape), cubes, cell) & *left).for_each(|from| self.add(from, needs));
        for exit in shape.sides_at[cell as usize].iter().map(|&exit| groups.of(exit)) {
            if self.doors.has(cell) {
                let entries = groups.entries::<W>(shape, exit, needs);
                shape.finding_open(map, (cell, cubes), entries).for_each(|at| self.add(at, exit));
            } else {
                self.add_jump(groups, exit, needs);
            }
        }
    }

    /// The cells from which the player can step onto this one, if they are free.
    #[inline]
    fn stands(&self, (map, shape): (&Map, &Shape), cubes: &Cubes, cell: Cell) -> Bits<W> {
        let here = Bits::NONE.with(cell);
        let beside = here.spread(map.terrain().stride()) - here;
        if self.doors.has(cell) { shape.finding_open(map, (cell, cubes), beside) } else { beside }
    }

    /// Joins the pairs that are alike. Where one of their sides is in sight, only the other is needed.
    fn sift_pairs(&mut self, left: Bits<W>, sees: impl Fn(Cell, Needs) -> bool) {
        let (mut pairs, left) = (take(&mut self.pairs), left - self.grilles);
        pairs.retain(|pair| left.has(pair.cell));
        pairs.sort_unstable_by_key(|pair| (pair.cell, pair.entry));
        pairs.dedup_by(|pair, kept| {
            let is_alike = (pair.cell, pair.entry) == (kept.cell, kept.entry);
            if is_alike {
                kept.exits |= pair.exits;
            }
            is_alike
        });
        pairs.retain(|pair| {
            let sides = [(pair.entry(), pair.exits), (pair.exits, pair.entry())];
            let seen = sides.into_iter().find(|&(side, _)| sees(pair.cell(), side));
            seen.inspect(|&(_, other)| self.add(pair.cell(), other)).is_none()
        });
        self.pairs = pairs;
    }
}

//! How far a shot must be carried: the walk to the nearest cell beside a wall that takes a portal.
//!
//! With fire, that cell must be reached before it burns. Fire moves as fast as the player and over
//! the same ground, so if the end of a shortest walk is safe, all of it is. Each cell therefore
//! keeps a list of *offers*: walks of rising length, each open until a later move than the last.

use std::cell::{Cell, OnceCell};

use crate::{
    grid::{Dir, Grid, Tile},
    rules::{Level, NEVER, distances},
};

pub struct Carries<'a> {
    grid: &'a Grid,
    ignition: Option<&'a [u32]>,
    /// Whether all that is not ground takes portals.
    is_classic: bool,
    /// How many more cells may be looked at for carries, before the table is the cheaper way.
    looks: Cell<usize>,
    /// Built when first needed, which in a tight maze is never.
    table: OnceCell<Table>,
}

enum Table {
    /// The steps to the nearest wall, which is one more than the carry.
    ToWalls(Vec<u16>),
    Distances(Vec<u32>),
    Offers {
        offers: Vec<Offer>,
        longest: Vec<u32>,
    },
}

#[derive(Clone, Copy)]
struct Offer {
    cell: u32,
    length: u32,
    /// The walk must start before this move.
    closes: u32,
    /// The same cell's next shorter offer. An index past the end means none.
    shorter: u32,
}

impl<'a> Carries<'a> {
    pub fn new(level: &'a Level, ignition: Option<&'a [u32]>) -> Carries<'a> {
        let is_classic = !level.tiles().has(Tile::Pit) && !level.tiles().has(Tile::Dull);
        Carries::over(level.grid(), is_classic, ignition)
    }

    pub fn over(grid: &'a Grid, is_classic: bool, ignition: Option<&'a [u32]>) -> Carries<'a> {
        let looks = Cell::new(if is_classic && ignition.is_none() { grid.area() } else { 0 });
        Carries { grid, ignition, is_classic, looks, table: OnceCell::new() }
    }

    /// The shortest carry for a player who is safe on `cell` after `moves` moves.
    pub fn length(&self, cell: usize, moves: u32) -> Option<u32> {
        if self.table.get().is_none()
            && let Some(length) = self.nearby(cell)
        {
            return Some(length);
        }
        match self.table.get_or_init(|| self.build()) {
            Table::ToWalls(steps) => Some(u32::from(steps[cell]) - 1),
            Table::Distances(distances) => Some(distances[cell]).filter(|&length| length != NEVER),
            Table::Offers { offers, longest } => {
                let offer = |index: u32| offers.get(index as usize);
                std::iter::successors(offer(longest[cell]), |longer| offer(longer.shorter))
                    .take_while(|offer| moves < offer.closes)
                    .last()
                    .map(|offer| offer.length)
            }
        }
    }

    /// The first step of that carry, unless it has none.
    pub fn first_step(&self, cell: usize, moves: u32) -> Option<Dir> {
        let rest = self.length(cell, moves)?.checked_sub(1)?;
        Dir::ALL.into_iter().find(|&dir| {
            let next = self.grid.next(cell, dir);
            self.grid.tiles()[next].is_walkable()
                && self.ignition.is_none_or(|ignition| moves + 1 < ignition[next])
                && self.length(next, moves + 1) == Some(rest)
        })
    }

    /// A carry that is short enough to be found by looking around, ring by ring.
    fn nearby(&self, cell: usize) -> Option<u32> {
        if is_beside_wall(self.grid, cell) {
            return Some(0);
        }
        let (tiles, stride) = (self.grid.tiles(), self.grid.stride());
        let has_wall = |ring: &usize| {
            (0..=*ring).any(|rows| {
                let (above, below, cols) =
                    (cell - rows * stride, cell + rows * stride, ring - rows);
                [above - cols, above + cols, below - cols, below + cols]
                    .iter()
                    .any(|&at| tiles[at] == Tile::Wall)
            })
        };
        let is_affordable = |ring: &usize| {
            self.looks.update(|looks| looks.saturating_sub(4 * ring));
            self.looks.get() > 0
        };
        (2..).take_while(is_affordable).find(has_wall).map(|ring| ring as u32 - 1)
    }

    #[cold]
    fn build(&self) -> Table {
        let (grid, tiles) = (self.grid, self.grid.tiles());
        let ends = (0..tiles.len())
            .filter(|&cell| tiles[cell].is_walkable() && is_beside_wall(grid, cell));
        let Some(ignition) = self.ignition else {
            return if self.is_classic {
                Table::ToWalls(steps_to_walls(grid))
            } else {
                Table::Distances(distances(grid, ends, Tile::is_walkable))
            };
        };
        let mut offers: Vec<Offer> = Vec::new();
        let mut longest = vec![u32::MAX; tiles.len()];
        let mut add = |offers: &mut Vec<Offer>, cell: usize, length, closes| {
            let shorter = longest[cell];
            if closes > offers.get(shorter as usize).map_or(0, |offer| offer.closes) {
                longest[cell] = offers.len() as u32;
                offers.push(Offer { cell: cell as u32, length, closes, shorter });
            }
        };
        ends.for_each(|cell| add(&mut offers, cell, 0, ignition[cell]));
        // The list of offers is also the queue of a breadth-first search.
        let mut head = 0;
        while let Some(&Offer { cell, length, closes, .. }) = offers.get(head) {
            head += 1;
            for next in Dir::ALL.map(|dir| grid.next(cell as usize, dir)) {
                if tiles[next].is_walkable() {
                    add(&mut offers, next, length + 1, closes - 1);
                }
            }
        }
        Table::Offers { offers, longest }
    }
}

fn is_beside_wall(grid: &Grid, cell: usize) -> bool {
    Dir::ALL
        .into_iter()
        .fold(false, |any, dir| any | grid.tiles()[grid.next(cell, dir)].takes_portals())
}

/// Nothing but a wall can be in the way to the nearest wall, so sweeps can stand in for a search.
fn steps_to_walls(grid: &Grid) -> Vec<u16> {
    let stride = grid.stride();
    let far = |tile: &Tile| if tile.stops_shots() { 0 } else { Grid::MAX_SIDE as u16 };
    let mut steps: Vec<u16> = grid.tiles().iter().map(far).collect();
    let mut relax = |from: usize, to: usize| {
        let rows = [from, to].map(|row| row * stride..(row + 1) * stride);
        let [from, to] = steps.get_disjoint_mut(rows).expect("they are two rows of the grid");
        to.iter_mut().zip(from).for_each(|(to, from)| *to = (*from + 1).min(*to));
    };
    (1..=grid.rows()).for_each(|row| relax(row - 1, row));
    (1..=grid.rows()).rev().for_each(|row| relax(row + 1, row));
    let along = |last: u16, steps: &mut u16| {
        *steps = (last + 1).min(*steps);
        *steps
    };
    for row in steps.chunks_mut(stride) {
        row.iter_mut().fold(0, along);
        row.iter_mut().rfold(0, along);
    }
    steps
}

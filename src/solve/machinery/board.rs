//! A board in a few bytes, and the fires that boards refer to by number.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::map::{Cell, Map};
use crate::rules::{Cells, MAX_CUBES, Machinery};

/// The cubes' cells in rising order, so that boards that differ only in which cube is where are one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cubes([Cell; MAX_CUBES]);

/// Added to the cell of a cube that has filled a pit.
const SUNK: Cell = 1 << 15;
const ABSENT: Cell = Cell::MAX;

impl Cubes {
    pub fn of(map: &Map, machinery: &Machinery) -> Cubes {
        let standing = machinery.cubes.iter().map(|pos| map.cell(pos));
        let sunk = machinery.filled.iter().map(|pos| map.cell(pos) | SUNK);
        let mut cells = standing.chain(sunk);
        Cubes(std::array::from_fn(|_| cells.next().unwrap_or(ABSENT)))
    }

    #[inline]
    pub fn stands_on(&self, cell: Cell) -> bool {
        self.0.iter().fold(false, |any, &cube| any | (cube == cell))
    }

    #[inline]
    pub fn has_filled(&self, cell: Cell) -> bool {
        self.stands_on(cell | SUNK)
    }

    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().copied().take_while(|&cube| cube < SUNK)
    }

    pub fn sunk(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().filter(|&&cube| cube >= SUNK && cube != ABSENT).map(|cube| cube & !SUNK)
    }

    #[inline]
    pub fn moved(mut self, from: Cell, to: Cell, sinks: bool) -> Cubes {
        for cube in self.0.iter_mut().filter(|cube| **cube == from) {
            *cube = if sinks { to | SUNK } else { to };
        }
        self.0.sort_unstable();
        self
    }
}

impl Hash for Cubes {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.0.iter().rfold(0, |bits, &cube| bits << 16 | u128::from(cube)));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub cubes: Cubes,
    pub player: Cell,
    pub fire: FireId,
}

pub type FireId = u32;
pub const NO_FIRE: FireId = 0;

pub struct Fires {
    fires: Vec<Cells>,
    index: HashTable<FireId>,
    hasher: DefaultHashBuilder,
}

impl Fires {
    pub fn new() -> Fires {
        let mut fires = Fires {
            fires: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        };
        fires.number(Cells::default());
        fires
    }

    pub fn get(&self, id: FireId) -> &Cells {
        &self.fires[id as usize]
    }

    pub fn number(&mut self, fire: Cells) -> FireId {
        let Fires { fires, index, hasher } = self;
        let is_it = |&id: &FireId| fires[id as usize] == fire;
        let entry =
            index.entry(hasher.hash_one(fire), is_it, |&id| hasher.hash_one(fires[id as usize]));
        let id = *entry.or_insert(fires.len() as FireId).get();
        if id as usize == fires.len() {
            fires.push(fire);
        }
        id
    }

    pub fn count(&self) -> usize {
        self.fires.len()
    }
}

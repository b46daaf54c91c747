//! Where a level's cubes are, in sixteen bytes.

use std::hash::{Hash, Hasher};

use super::{Cell, MAX_CELLS};

pub const MAX_CUBES: usize = 8;

/// Added to the cell of a cube that has filled a pit.
const SUNK: u16 = 1 << 15;
const ABSENT: u16 = u16::MAX;

/// The cells in rising order, so that it makes no difference which cube is where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cubes([u16; MAX_CUBES]);

impl Cubes {
    pub const NONE: Cubes = Cubes([ABSENT; MAX_CUBES]);

    #[inline]
    pub fn stands_on(&self, cell: Cell) -> bool {
        self.has(cell, 0)
    }

    #[inline]
    pub fn has_filled(&self, cell: Cell) -> bool {
        self.has(cell, SUNK)
    }

    /// It compares with no early exit, which the compiler vectorises.
    #[inline]
    fn has(&self, cell: Cell, flag: u16) -> bool {
        (cell as usize) < MAX_CELLS
            && self.0.iter().fold(false, |any, &cube| any | (cube == cell as u16 | flag))
    }

    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().copied().take_while(|&cube| cube < SUNK).map(Cell::from)
    }

    #[inline]
    pub fn sunk(&self) -> impl Iterator<Item = Cell> {
        self.iter().filter(|&(_, is_sunk)| is_sunk).map(|(cell, _)| cell)
    }

    /// Each cube's cell, and whether it has sunk there. Those that stand come first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Cell, bool)> {
        let cubes = self.0.iter().take_while(|&&cube| cube != ABSENT);
        cubes.map(|&cube| (Cell::from(cube & !SUNK), cube >= SUNK))
    }

    /// Without the cube that [`Cubes::iter`] gives at this index.
    #[inline]
    pub fn without(mut self, index: usize) -> Cubes {
        for place in index..MAX_CUBES {
            self.0[place] = self.0.get(place + 1).copied().unwrap_or(ABSENT);
        }
        self
    }

    /// With one more, which must not be one too many.
    #[inline]
    pub fn with(self, cell: Cell, is_sunk: bool) -> Cubes {
        self.replaced(MAX_CUBES - 1, cell, is_sunk)
    }

    /// A cube must stand on `from`.
    #[inline]
    pub fn moved(self, from: Cell, to: Cell, sinks: bool) -> Cubes {
        let index = self.0.iter().position(|&cube| Cell::from(cube) == from);
        index.map_or(self, |index| self.replaced(index, to, sinks))
    }

    #[inline]
    fn replaced(mut self, mut index: usize, cell: Cell, is_sunk: bool) -> Cubes {
        let cube = cell as u16 | if is_sunk { SUNK } else { 0 };
        while index > 0 && self.0[index - 1] > cube {
            (self.0[index], index) = (self.0[index - 1], index - 1);
        }
        while index + 1 < MAX_CUBES && self.0[index + 1] < cube {
            (self.0[index], index) = (self.0[index + 1], index + 1);
        }
        self.0[index] = cube;
        self
    }
}

impl Hash for Cubes {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.0.iter().rfold(0, |bits, &cube| bits << 16 | u128::from(cube)));
    }
}

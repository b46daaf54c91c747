//! Where a level's cubes are, in sixteen bytes. A marble is a cube that keeps going.

use std::hash::{Hash, Hasher};

use super::Cell;

/// Cubes and marbles together.
pub const MAX_CUBES: usize = 8;

/// Its value is added to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Piece {
    Cube = 0,
    Marble = 1 << 14,
    /// A cube that has filled a pit.
    Sunk = 1 << 15,
}

const ABSENT: u16 = u16::MAX;
const CELL_BITS: u16 = Piece::Marble as u16 - 1;

impl Piece {
    pub const ALL: [Piece; 3] = [Piece::Cube, Piece::Marble, Piece::Sunk];

    /// Its place in [`Piece::ALL`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self as u16 >> 14)
    }
}

/// They are kept by kind and then by cell, so that it makes no difference which one is where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cubes([u16; MAX_CUBES]);

impl Cubes {
    pub const NONE: Cubes = Cubes([ABSENT; MAX_CUBES]);

    /// Whether a cube or a marble is there.
    #[inline]
    pub fn stands_on(&self, cell: Cell) -> bool {
        self.any(cell, |code| code & !(Piece::Marble as u16) == cell as u16)
    }

    #[inline]
    pub fn has(&self, cell: Cell, piece: Piece) -> bool {
        self.any(cell, |code| code == cell as u16 | piece as u16)
    }

    #[inline]
    pub fn has_filled(&self, cell: Cell) -> bool {
        self.has(cell, Piece::Sunk)
    }

    /// It compares with no early exit, which the compiler vectorises.
    #[inline]
    fn any(&self, cell: Cell, test: impl Fn(u16) -> bool) -> bool {
        cell < CELL_BITS.into() && self.0.iter().fold(false, |any, &code| any | test(code))
    }

    /// The cells of the cubes and the marbles.
    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = Cell> {
        let standing = self.0.iter().take_while(|&&code| code < Piece::Sunk as u16);
        standing.map(|&code| Cell::from(code & CELL_BITS))
    }

    #[inline]
    pub fn sunk(&self) -> impl Iterator<Item = Cell> {
        self.iter().filter(|&(_, piece)| piece == Piece::Sunk).map(|(cell, _)| cell)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Piece)> {
        let codes = self.0.iter().take_while(|&&code| code != ABSENT);
        codes
            .map(|&code| (Cell::from(code & CELL_BITS), Piece::ALL[usize::from(code >> 14).min(2)]))
    }

    /// Without the one that [`Cubes::iter`] gives at this index.
    #[inline]
    pub fn without(mut self, index: usize) -> Cubes {
        for place in index..MAX_CUBES {
            self.0[place] = self.0.get(place + 1).copied().unwrap_or(ABSENT);
        }
        self
    }

    /// With one more, which must not be one too many.
    #[inline]
    pub fn with(self, cell: Cell, piece: Piece) -> Cubes {
        self.replaced(MAX_CUBES - 1, cell as u16 | piece as u16)
    }

    /// The one that stands on `from` becomes `piece` on `to`, or else is gone.
    #[inline]
    pub fn moved(self, from: Cell, to: Cell, piece: Option<Piece>) -> Cubes {
        let index = self.standing().position(|cell| cell == from);
        let code = piece.map_or(ABSENT, |piece| to as u16 | piece as u16);
        index.map_or(self, |index| self.replaced(index, code))
    }

    #[inline]
    fn replaced(mut self, mut index: usize, code: u16) -> Cubes {
        while index > 0 && self.0[index - 1] > code {
            (self.0[index], index) = (self.0[index - 1], index - 1);
        }
        while index + 1 < MAX_CUBES && self.0[index + 1] < code {
            (self.0[index], index) = (self.0[index + 1], index + 1);
        }
        self.0[index] = code;
        self
    }
}

impl FromIterator<(Cell, Piece)> for Cubes {
    #[inline]
    fn from_iter<T: IntoIterator<Item = (Cell, Piece)>>(pieces: T) -> Cubes {
        pieces.into_iter().fold(Cubes::NONE, |cubes, (cell, piece)| cubes.with(cell, piece))
    }
}

impl Hash for Cubes {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.0.iter().rfold(0, |bits, &code| bits << 16 | u128::from(code)));
    }
}

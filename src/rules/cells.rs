//! A set of cells of a level with machinery, as a word for each row.

use crate::grid::Pos;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells([u32; Cells::SIDE]);

impl Cells {
    /// The most rows, and the most columns.
    pub const SIDE: usize = 32;

    /// Nothing outside the square is in any set.
    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        let row = self.0.get(pos.row as usize).copied().unwrap_or(0);
        row.checked_shr(pos.col as u32).is_some_and(|bits| bits & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        self.0[pos.row as usize] |= 1 << pos.col;
    }

    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        if self.has(pos) {
            self.0[pos.row as usize] ^= 1 << pos.col;
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Cells::default()
    }

    pub fn union(&self, other: &Cells) -> Cells {
        Cells(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub fn without(&self, other: &Cells) -> Cells {
        Cells(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// The fire after a move: it goes out wherever there is no `fuel`, and then spreads to fuel.
    pub fn spread(&self, fuel: &Cells) -> Cells {
        let mut lit = [0; Cells::SIDE + 2];
        for row in 0..Cells::SIDE {
            lit[row + 1] = self.0[row] & fuel.0[row];
        }
        Cells(std::array::from_fn(|row| {
            let [above, here, below] = [lit[row], lit[row + 1], lit[row + 2]];
            (above | below | here | here << 1 | here >> 1) & fuel.0[row]
        }))
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        let rows = (0..).zip(self.0).filter(|&(_, bits)| bits != 0);
        rows.flat_map(|(row, bits)| {
            (0..32).filter(move |col| bits >> col & 1 == 1).map(move |col| Pos::new(row, col))
        })
    }
}

impl FromIterator<Pos> for Cells {
    fn from_iter<T: IntoIterator<Item = Pos>>(cells: T) -> Cells {
        let mut set = Cells::default();
        for pos in cells {
            set.insert(pos);
        }
        set
    }
}

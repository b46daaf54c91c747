//! A set of cells as one word a row, so that a pattern is looked for everywhere at once.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::grid::{Dir, Grid, Tile};

/// More than any spec allows. It has room for 32 columns.
const ROWS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mask([u32; ROWS]);

impl Mask {
    pub fn of(grid: &Grid, test: impl Fn(Tile) -> bool) -> Mask {
        let mut rows = [0; ROWS];
        for (row, bits) in rows.iter_mut().enumerate().take(grid.rows()) {
            *bits = grid.row(row).iter().rfold(0, |bits, &tile| bits << 1 | u32::from(test(tile)));
        }
        Mask(rows)
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// The cells whose neighbour towards `dir` is in the set.
    #[inline]
    pub fn seen(self, dir: Dir) -> Mask {
        let row = |row: usize| self.0.get(row).copied().unwrap_or(0);
        Mask(std::array::from_fn(|at| match dir {
            Dir::Up => row(at.wrapping_sub(1)),
            Dir::Down => row(at + 1),
            Dir::Left => row(at) << 1,
            Dir::Right => row(at) >> 1,
        }))
    }

    /// The cells with a neighbour in the set.
    pub fn beside(self) -> Mask {
        self.seen(Dir::Up) | self.seen(Dir::Down) | self.seen(Dir::Left) | self.seen(Dir::Right)
    }

    /// The cells in the middle of three by three that are all in the set.
    pub fn core(self) -> Mask {
        let wide = self & self.seen(Dir::Left) & self.seen(Dir::Right);
        wide & wide.seen(Dir::Up) & wide.seen(Dir::Down)
    }

    /// The cells of the set that are joined, within it, to one of `seeds`.
    pub fn joined_to(self, seeds: Mask) -> Mask {
        let grow = |&part: &Mask| Some(self & (part | part.beside())).filter(|&more| more != part);
        std::iter::successors(Some(self & seeds), grow).last().unwrap_or(self)
    }

    #[inline]
    fn zip(self, other: Mask, join: impl Fn(u32, u32) -> u32) -> Mask {
        Mask(std::array::from_fn(|row| join(self.0[row], other.0[row])))
    }
}

impl BitAnd for Mask {
    type Output = Mask;

    fn bitand(self, other: Mask) -> Mask {
        self.zip(other, u32::bitand)
    }
}

impl BitOr for Mask {
    type Output = Mask;

    fn bitor(self, other: Mask) -> Mask {
        self.zip(other, u32::bitor)
    }
}

impl BitXor for Mask {
    type Output = Mask;

    fn bitxor(self, other: Mask) -> Mask {
        self.zip(other, u32::bitxor)
    }
}

impl Sub for Mask {
    type Output = Mask;

    fn sub(self, other: Mask) -> Mask {
        self.zip(other, |kept, taken| kept & !taken)
    }
}

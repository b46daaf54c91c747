//! The queue of a breadth-first search over cells, read one move at a time. It takes half the
//! instructions of a `VecDeque`, which along a corridor is much of the work.

use std::ops::Range;

/// Spent cells are cleared away once there are this many.
const SPENT: usize = 1024;

pub struct Queue {
    cells: Vec<u32>,
    taken: usize,
}

impl Queue {
    pub fn starting_at(cell: usize) -> Queue {
        Queue { cells: vec![cell as u32], taken: 0 }
    }

    /// The places of the cells that were added since the last call.
    #[inline(always)]
    pub fn next_round(&mut self) -> Range<usize> {
        if self.taken >= SPENT {
            self.cells.drain(..std::mem::take(&mut self.taken));
        }
        std::mem::replace(&mut self.taken, self.cells.len())..self.cells.len()
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> usize {
        self.cells[place] as usize
    }

    #[inline(always)]
    pub fn push(&mut self, cell: usize) {
        self.cells.push(cell as u32);
    }
}

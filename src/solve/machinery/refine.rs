//! The fine tables of one search, each with more work in it than the last. They are filled beside
//! the proof, since nothing tells beforehand which of the two a level needs more of.

use super::{
    estimate::Bounds,
    moves::Position,
    table::{Fine, FineFill},
};
use crate::solve::Budget;

/// The first table mostly ends the search, so it gets so many times the work of all else.
const FIRST_SHARE: u64 = 4;

pub struct Refiner {
    next: Next,
    /// Whether the search has a table that reaches its start.
    pub is_focused: bool,
    pub work: u64,
}

enum Next {
    /// It is to get so much effort.
    Unplanned(u64),
    Filling(Box<FineFill>),
    None,
}

impl Next {
    fn after(fine: &Fine) -> Next {
        fine.next_effort().map_or(Next::None, Next::Unplanned)
    }
}

impl Refiner {
    /// `fine` is the table that the search begins with.
    pub fn new<const WORDS: usize>(fine: Option<&Fine>, start: &Position<WORDS>) -> Refiner {
        let fine = fine.filter(|fine| fine.reaches(start));
        let next = fine.map_or(Next::Unplanned(0), Next::after);
        Refiner { next, is_focused: fine.is_some(), work: 0 }
    }

    pub fn stop(&mut self) {
        self.next = Next::None;
    }

    /// Frees the memory of the table that is being filled.
    pub fn begin_again(&mut self) {
        if let Next::Filling(fill) = &self.next {
            self.next = Next::Unplanned(fill.effort());
        }
    }

    pub fn bytes(&self) -> u64 {
        if let Next::Filling(fill) = &self.next { fill.bytes() } else { 0 }
    }

    /// `others` is the work that the search has done since its last table.
    pub fn is_due(&self, others: u64) -> bool {
        let share = if self.is_focused { others / 2 } else { others.saturating_mul(FIRST_SHARE) };
        match &self.next {
            Next::Unplanned(_) => share > 0,
            Next::Filling(fill) => fill.work().max(fill.least_work()) < share,
            Next::None => false,
        }
    }

    /// Does a slice of work on the next table, and gives it once it is filled.
    pub fn advance<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        start: &Position<WORDS>,
        budget: Budget,
    ) -> Option<Fine> {
        let mut fill = match std::mem::replace(&mut self.next, Next::None) {
            Next::None => return None,
            Next::Unplanned(effort) => {
                self.next =
                    Next::Filling(FineFill::new(&bounds.map, start, effort, budget)?.into());
                return None;
            }
            Next::Filling(fill) => fill,
        };
        let before = fill.work();
        let goes_on = fill.advance(&bounds.map, &bounds.quick);
        self.work += 1 + fill.work() - before;
        if goes_on {
            self.next = Next::Filling(fill);
            return None;
        }
        let fine = fill.finish();
        if fine.reaches(start) {
            (self.next, self.is_focused) = (Next::after(&fine), true);
        }
        Some(fine)
    }
}

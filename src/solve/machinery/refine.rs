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
    Unplanned,
    Filling(Box<FineFill>),
    None,
}

impl Refiner {
    pub fn new<const WORDS: usize>(fine: Option<&Fine>, start: &Position<WORDS>) -> Refiner {
        let is_focused = fine.is_some_and(|fine| fine.reaches(start));
        Refiner { next: Next::Unplanned, is_focused, work: 0 }
    }

    pub fn stop(&mut self) {
        self.next = Next::None;
    }

    pub fn bytes(&self) -> u64 {
        if let Next::Filling(fill) = &self.next { fill.bytes() } else { 0 }
    }

    /// `others` is the work that the search has done since its last table.
    pub fn is_due(&self, others: u64) -> bool {
        let share =
            if self.is_focused { others / 4 * 3 } else { others.saturating_mul(FIRST_SHARE) };
        match &self.next {
            Next::Unplanned => share > 0,
            Next::Filling(fill) => fill.work().max(fill.least_work()) < share,
            Next::None => false,
        }
    }

    /// Does a slice of work on the table that is to follow `last`, and gives it once it is filled.
    pub fn advance<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        (last, start): (Option<&Fine>, &Position<WORDS>),
        budget: Budget,
    ) -> Option<Fine> {
        match std::mem::replace(&mut self.next, Next::None) {
            Next::None => {}
            Next::Unplanned => {
                let effort = last.filter(|_| self.is_focused).map_or(Some(0), Fine::next_effort);
                let fill = FineFill::new(&bounds.map, start, effort?, budget)?;
                self.next = Next::Filling(Box::new(fill));
            }
            Next::Filling(mut fill) => {
                let before = fill.work();
                let goes_on = fill.advance(&bounds.map, &bounds.quick);
                self.work += 1 + fill.work() - before;
                if !goes_on {
                    let fine = fill.finish();
                    self.is_focused = fine.reaches(start);
                    self.next = if self.is_focused { Next::Unplanned } else { Next::None };
                    return Some(fine);
                }
                self.next = Next::Filling(fill);
            }
        }
        None
    }
}

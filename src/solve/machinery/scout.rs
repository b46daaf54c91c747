//! Looks for a short route where the tables are too hopeful to steer by.
//!
//! To be a bound, a table has to let a piece that it leaves out brake a marble anywhere. Few routes
//! use such a brake, so a table without them leads far straighter to the goal. It is no bound, and
//! never leaves this file: all that the scout gives is routes.

use super::{
    astar::Verdict,
    estimate::{Bounds, Tables},
    handicap::Handicap,
    moves::{Move, Position},
    proof::Proof,
    table::FineFill,
};
use crate::{rules::State, solve::Budget};

/// It gives up after this part of the budget.
const SHARE: u64 = 32;

pub struct Scout<const WORDS: usize> {
    state: State,
    handicap: Handicap,
    budget: Budget,
    next: Next<WORDS>,
    pub work: u64,
}

enum Next<const WORDS: usize> {
    Unplanned,
    Filling(Box<FineFill>),
    /// With the bytes of its table.
    Searching(Box<Proof<WORDS>>, u64),
    None,
}

impl<const WORDS: usize> Scout<WORDS> {
    pub fn new(bounds: &Bounds, state: &State, handicap: Handicap, budget: Budget) -> Self {
        let budget = Budget { work: budget.work / SHARE, bytes: budget.bytes / SHARE };
        let next = if bounds.map.has_marbles() { Next::Unplanned } else { Next::None };
        Scout { state: state.clone(), handicap, budget, next, work: 0 }
    }

    pub fn goes_on(&self) -> bool {
        !matches!(self.next, Next::None)
    }

    pub fn stop(&mut self) {
        self.next = Next::None;
    }

    pub fn bytes(&self) -> u64 {
        match &self.next {
            Next::Unplanned | Next::None => 0,
            Next::Filling(fill) => fill.bytes(),
            Next::Searching(search, table) => search.bytes() + table,
        }
    }

    /// Does about so much `work` in search of a route with fewer moves than `upper`.
    pub fn advance(
        &mut self,
        bounds: &Bounds,
        start: &Position<WORDS>,
        upper: u32,
        work: u64,
    ) -> Option<Vec<Move>> {
        let mut route = None;
        self.next = match std::mem::replace(&mut self.next, Next::None) {
            _ if self.work >= self.budget.work => Next::None,
            Next::None => Next::None,
            Next::Unplanned => FineFill::new(&bounds.map, start, 0, self.budget)
                .and_then(FineFill::without_unseen_brakes)
                .map_or(Next::None, |fill| Next::Filling(fill.into())),
            Next::Filling(fill) => self.fill(bounds, fill),
            Next::Searching(search, _) if search.at_least >= upper => Next::None,
            Next::Searching(mut search, table) => {
                let left = Budget { work: self.budget.work - self.work, ..self.budget };
                let before = search.work();
                let verdict = search.advance(bounds, upper, work, left);
                self.work += search.work() - before;
                match verdict {
                    Verdict::NoneShorter => return None,
                    Verdict::Shorter(found) => route = Some(found),
                    Verdict::Open => {}
                }
                Next::Searching(search, table)
            }
        };
        route
    }

    fn fill(&mut self, bounds: &Bounds, mut fill: Box<FineFill>) -> Next<WORDS> {
        let goes_on = fill.advance(&bounds.map, &bounds.quick);
        self.work = fill.work();
        if goes_on {
            return Next::Filling(fill);
        }
        let table = fill.finish();
        let bytes = table.bytes();
        let tables = Tables { fine: Some(table.into()), ..Tables::default() };
        Next::Searching(Proof::new(bounds, &tables, &self.state, self.handicap).into(), bytes)
    }
}

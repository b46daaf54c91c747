//! The best lower bound that a level has so far: the table once it is filled, and else the quick one.

use super::{
    bound::{Bound, Matchings, Pushes},
    graph::Distance,
    map::Map,
    moves::Position,
    table::{Chain, Detail, Plan},
};
use crate::{
    rules::{Level, State, kernel::Cubes},
    solve::Budget,
};

/// What is worked out once for a level, and serves every search in it.
pub struct Bounds {
    pub map: Map,
    quick: Bound,
    table: Option<Chain>,
    /// How many tables have been filled. Each is a better bound than the one before.
    pub tables: u8,
    next: Next,
    budget: Budget,
}

/// Looking in the fine table reads a row for each open side, which is as dear as so many moves.
const FINE_LOOKUP_WORK: u64 = 3;

/// How far the next table has come.
enum Next {
    Unplanned,
    None,
    Planned(Plan),
}

/// What a bound needs to know of the cubes: their row in the table, or else the pushes to come.
#[derive(Clone, Copy)]
pub struct Layout {
    number: usize,
    pushes: Pushes,
}

impl Bounds {
    pub fn new(level: &Level, budget: Budget) -> Bounds {
        let map = Map::new(level, &State::start(level));
        Bounds {
            quick: Bound::new(&map),
            map,
            table: None,
            tables: 0,
            next: Next::Unplanned,
            budget,
        }
    }

    #[inline]
    pub fn table(&self) -> Option<&Chain> {
        self.table.as_ref()
    }

    /// The work that a better table takes, if the budget has room for one.
    pub fn price_of_table(&mut self) -> Option<u64> {
        if let Next::Unplanned = self.next {
            let bytes = self.budget.bytes.saturating_sub(self.table().map_or(0, Chain::bytes));
            // A second table has to leave work for the first, and for the proof.
            let work =
                if self.table.is_some() { self.budget.work / 5 * 3 } else { self.budget.work };
            let detail = if self.table.is_some() { Detail::Fine } else { Detail::Coarse };
            let plan = Plan::within(&self.map, Budget { work, bytes }, detail);
            self.next = plan.map_or(Next::None, Next::Planned);
        }
        match &self.next {
            Next::Planned(plan) => Some(plan.price),
            Next::Unplanned | Next::None => None,
        }
    }

    /// Fills a slice of the table that has been priced, and says how much of it is done, in percent.
    pub fn fill_table(&mut self) -> u64 {
        let Next::Planned(plan) = &mut self.next else { return 0 };
        let table = match plan.advance(&self.map, &self.quick) {
            Ok(table) => table,
            Err(percent) => return percent,
        };
        (self.table, self.tables) = (Some(table), self.tables + 1);
        self.next = if self.tables == 1 { Next::Unplanned } else { Next::None };
        100
    }

    /// Makes the next table one of stages, though one for the whole level would be cheap.
    #[cfg(test)]
    pub fn plan_stages(&mut self, budget: Budget, detail: Detail) {
        self.next = Plan::in_stages(&self.map, budget, detail).map_or(Next::None, Next::Planned);
    }

    /// At least 1 unless the board is won, and `FAR` or more if it cannot be.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        layout: Layout,
        lookups: &mut u64,
    ) -> Distance {
        match self.table() {
            Some(table) => table
                .moves_left(at, layout.number, lookups)
                .unwrap_or_else(|| self.quick.walk(at.board.world.player)),
            None => self.quick.moves_left(at, &layout.pushes),
        }
    }
}

/// Finds layouts for one search, which must not outlast the filling of the table.
#[derive(Default)]
pub struct Estimator {
    matchings: Matchings,
    fine_lookups: u64,
    stage_lookups: u64,
    /// Most moves push nothing, so the next position mostly has the same cubes.
    last: Option<(Cubes, Layout)>,
}

impl Estimator {
    pub fn work(&self) -> u64 {
        self.matchings.work + FINE_LOOKUP_WORK * self.fine_lookups + self.stage_lookups / 2
    }

    pub fn bytes(&self) -> u64 {
        self.matchings.bytes()
    }

    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        at: &Position<WORDS>,
        layout: Layout,
    ) -> Distance {
        self.fine_lookups += u64::from(bounds.tables > 1);
        bounds.moves_left(at, layout, &mut self.stage_lookups)
    }

    #[inline]
    pub fn layout(&mut self, bounds: &Bounds, cubes: &Cubes) -> Layout {
        match self.last {
            Some((last, layout)) if last == *cubes => layout,
            _ => {
                let layout = self.look_up(bounds, cubes);
                self.last = Some((*cubes, layout));
                layout
            }
        }
    }

    #[inline]
    pub fn look_up(&mut self, bounds: &Bounds, cubes: &Cubes) -> Layout {
        match bounds.table() {
            Some(table) => Layout { number: table.layout(cubes), pushes: Pushes::default() },
            None => Layout {
                number: 0,
                pushes: bounds.quick.pushes(&bounds.map, cubes, &mut self.matchings),
            },
        }
    }
}

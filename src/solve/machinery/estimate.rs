//! The best lower bound that a search has so far: the quick one until it has tables.

use std::{cell::OnceCell, sync::Arc};

use super::{
    bound::{Bound, Matchings, Pushes},
    earlier::EarlierProofs,
    graph::{Distance, FAR},
    handicap::Handicap,
    map::{MOST_SIDE_WORDS, Map},
    moves::{Moves, Position},
    table::{Coarse, CoarseFill, Fine, FineFill, Plan},
};
use crate::{
    rules::{Level, State, kernel::Cubes},
    solve::Budget,
};

/// A fine table that is filled ahead of any hint gets at most this part of the budget's work.
const WIDE_SHARE: u64 = 8;

/// What is worked out once for a level, and serves every search in it.
pub struct Bounds {
    pub map: Map,
    pub quick: Bound,
    /// Of the fine tables that its searches have filled, it keeps the largest.
    pub tables: Tables,
    pub proofs: EarlierProofs,
    /// Those of the coarse tables that the budget has room for.
    plans: OnceCell<Vec<Plan>>,
    coarse_fill: Option<CoarseFill>,
    wide_fill: Option<FineFill>,
    pub budget: Budget,
}

#[derive(Clone, Default)]
pub struct Tables {
    pub coarse: Vec<Arc<Coarse>>,
    pub fine: Option<Arc<Fine>>,
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.coarse.is_empty() && self.fine.is_none()
    }

    /// The bytes of a search's tables together with those of its level, which it may share.
    pub fn bytes_with(&self, level: &Tables) -> u64 {
        let is_own = |own: &&Arc<Fine>| level.fine.as_ref().is_none_or(|it| !Arc::ptr_eq(own, it));
        let fine = self.fine.iter().filter(is_own).chain(&level.fine).map(|fine| fine.bytes());
        fine.chain(level.coarse.iter().map(|coarse| coarse.bytes())).sum()
    }
}

impl Bounds {
    #[cfg(test)]
    pub fn new(level: &Level, budget: Budget) -> Bounds {
        Bounds::with_handicap(level, Handicap::None, budget)
    }

    /// These serve only searches that have the same handicap.
    pub fn with_handicap(level: &Level, handicap: Handicap, budget: Budget) -> Bounds {
        let mut map = Map::new(level, &State::start(level));
        map.handicap = handicap;
        let (tables, proofs, plans, coarse_fill, wide_fill) = Default::default();
        Bounds {
            quick: Bound::new(&map),
            map,
            tables,
            proofs,
            plans,
            coarse_fill,
            wide_fill,
            budget,
        }
    }

    fn next_plan(&self) -> Option<&Plan> {
        self.plans
            .get_or_init(|| Plan::coarse(&self.map, self.budget))
            .get(self.tables.coarse.len())
    }

    /// The work that the next coarse table takes, if there is one to fill.
    pub fn price_of_coarse(&self) -> Option<u64> {
        self.next_plan().map(Plan::price)
    }

    /// Fills a slice of that table, and says how much of it is done, in percent.
    pub fn fill_coarse(&mut self) -> u64 {
        let fill = self.coarse_fill.take().or_else(|| self.next_plan().map(CoarseFill::new));
        let Some(mut fill) = fill else { return 100 };
        match fill.advance(&self.map, &self.quick) {
            Ok(table) => self.tables.coarse.push(Arc::new(table)),
            Err(percent) => {
                self.coarse_fill = Some(fill);
                return percent;
            }
        }
        100
    }

    pub fn offer(&mut self, fine: Arc<Fine>) {
        if self.tables.fine.as_ref().is_none_or(|kept| kept.work < fine.work) {
            self.tables.fine = Some(fine);
        }
    }

    /// Does a slice of work on tables that serve a player who strays from the start, with about
    /// so much `work` for each. It says whether there is more to do.
    pub fn prepare(&mut self, work: u64) -> bool {
        let work = work.min(self.budget.work / WIDE_SHARE);
        if self.price_of_coarse().is_some_and(|price| price <= work) {
            self.fill_coarse();
            return true;
        }
        let is_worth_it = |last: &Fine| last.next_effort().is_some_and(|next| next <= work);
        if self.wide_fill.is_none() && self.tables.fine.as_deref().is_some_and(is_worth_it) {
            let budget = Budget { work: 2 * work, bytes: self.budget.bytes / 2 };
            self.wide_fill = self.fine_fill(&State::start(&self.map.level), work, budget);
        }
        let Some(mut fill) = self.wide_fill.take() else { return false };
        if fill.advance(&self.map, &self.quick) {
            self.wide_fill = Some(fill);
        } else {
            self.offer(Arc::new(fill.finish()));
        }
        self.wide_fill.is_some()
    }

    pub fn fine_fill(&self, focus: &State, effort: u64, budget: Budget) -> Option<FineFill> {
        let start: Position<MOST_SIDE_WORDS> =
            Moves::new(Handicap::None).position(&self.map, focus);
        FineFill::new(&self.map, &start, effort, budget)
    }

    /// Makes the coarse table one of stages, though one for the whole level would be cheap.
    #[cfg(test)]
    pub fn plan_stages(&mut self, budget: Budget) {
        let plan = Plan::in_stages(&self.map, |it| it.fits(budget), |it| it.fits(budget));
        self.plans = Vec::from_iter(plan).into();
    }
}

/// Reads the bounds for one search.
pub struct Estimator {
    pub tables: Tables,
    matchings: Matchings,
    lookups: u64,
    /// Most moves push nothing, so the next position mostly has the same cubes.
    last: Option<(Cubes, Pushes)>,
}

impl Estimator {
    pub fn new(tables: &Tables) -> Estimator {
        let (matchings, lookups, last) = Default::default();
        Estimator { tables: tables.clone(), matchings, lookups, last }
    }

    pub fn work(&self) -> u64 {
        self.matchings.work + self.lookups / 2
    }

    pub fn bytes(&self) -> u64 {
        self.matchings.bytes()
    }

    /// At least 1 unless the board is won, and `FAR` or more if it cannot be.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        at: &Position<WORDS>,
    ) -> Distance {
        self.no_less_than(0, bounds, at)
    }

    /// The same if it is more than `allowed`, or if the board cannot be won. That takes far less reading.
    #[inline]
    pub fn moves_left_over<const WORDS: usize>(
        &mut self,
        allowed: u32,
        bounds: &Bounds,
        at: &Position<WORDS>,
    ) -> Option<Distance> {
        let floor = allowed.min(u32::from(FAR - 1)) as Distance;
        Some(self.no_less_than(floor, bounds, at)).filter(|&left| left > floor)
    }

    #[inline]
    fn no_less_than<const WORDS: usize>(
        &mut self,
        floor: Distance,
        bounds: &Bounds,
        at: &Position<WORDS>,
    ) -> Distance {
        if !self.tables.is_empty() {
            return self.by_tables(floor.max(bounds.quick.walk(at.board.world.player)), at);
        }
        let cubes = at.board.world.cubes;
        let pushes = match self.last {
            Some((last, pushes)) if last == cubes => pushes,
            _ => bounds.quick.pushes(&bounds.map, &cubes, &mut self.matchings),
        };
        self.last = Some((cubes, pushes));
        bounds.quick.moves_left(at, &pushes).max(floor)
    }

    /// It stands apart so that the quick bound, which is all that most searches use, is small enough to inline.
    #[inline(never)]
    fn by_tables<const WORDS: usize>(&mut self, floor: Distance, at: &Position<WORDS>) -> Distance {
        let (Tables { coarse, fine }, lookups) = (&self.tables, &mut self.lookups);
        // The fine table is mostly the better bound, so it raises the floor for the others.
        let floor = fine.as_ref().map_or(floor, |it| it.moves_left(at, floor, lookups));
        coarse.iter().fold(floor, |floor, it| it.moves_left(at, floor, lookups))
    }
}

//! The tables in which every side has to be seen, for the boards near a short route.
//!
//! A board has one distance for a player who has no side open, and shorter ones for a player who
//! *needs* to have one of some sides open. Going back, a jump makes its exit needed, and the need
//! ends where that side is in sight. So the table knows of the detours to see a side, of the cubes
//! that hide one, and of grilles. A send needs two sides, which the better tables keep as [`pairs`].
//!
//! The search back from the goal is an A* towards a [`focus`], which takes boards in order of their
//! distance plus the pushes that bring the pieces there. It stops soon after it has found the focus,
//! with a small part of the boards. Any other board has a larger sum than all of those, which is a
//! bound on its distance too.

mod distances;
mod due;
mod fill;
mod focus;
mod groups;
mod handover;
mod pairs;
mod puller;
mod queue;
mod stairs;
mod visit;

use std::sync::Arc;

use distances::Table;
use fill::{Filling, filling};
use focus::Focus;
use puller::Asks;

use super::{plan::Plan, shape::Shape};
use crate::solve::{
    Budget,
    machinery::{bound::Bound, graph::Distance, map::Map, moves::Position},
};

/// Each table gets at least so much work, in which that of a small room is nearly filled.
const LEAST_EFFORT: u64 = 50_000;

/// The first tables ask for one side of a send, which mostly ends the search, unless there are so many
/// stages. What each of them falls short by adds up.
const MANY_STAGES: usize = 4;

/// A table that another ends in goes so many moves past its focus, since that is only a guess. Each
/// move more takes about half as much work again.
const MARGIN: Distance = 1;

/// A table of more pieces is short of reach already, and gains nothing by being more exact.
const SMALL: usize = 2;

/// A table that follows more pieces than this for later stages gets too little way to be of use.
const FEW_PIECES: usize = 3;

/// Every layout is looked at before the search begins. So many take the time of a move, and each
/// needs so many bytes, with as much again left for the search.
const LAYOUTS_A_MOVE: u64 = 4;
const BYTES_A_LAYOUT: u64 = 42;

/// A table for each shape of a plan, but for the stages that lie behind its focus.
pub struct Fine {
    plan: Plan,
    /// The goal's comes first.
    tables: Vec<Table>,
    /// The work that it took.
    pub work: u64,
    /// Each table got this much work, and more if it had yet to reach its focus.
    effort: u64,
    /// Whether more work would make it no better, for want of boards or of room.
    is_final: bool,
}

/// Tables that are yet to be filled, or partly so.
pub struct FineFill {
    done: Fine,
    /// Those of the stages that are still to begin. The next comes last.
    foci: Vec<Focus>,
    /// The table that is being filled, and the work done on it.
    filling: Option<(Box<dyn Filling>, u64)>,
    asks: Asks,
    budget: Budget,
    is_cut_short: bool,
}

impl Fine {
    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(Table::bytes).sum()
    }

    /// No less than `floor`. `lookups` counts the layouts that it reads.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        floor: Distance,
        lookups: &mut u64,
    ) -> Distance {
        let mut most = floor;
        for (shape, table) in
            self.plan.with(&self.tables).rev().filter(|(shape, _)| shape.holds(at))
        {
            let (world, open) = (&at.board.world, table.groups.of_open(&at.open));
            let distance = |layout| table.distance(shape, layout, world.player, open);
            most = shape.least(&world.cubes, most, lookups, distance);
            // The next table ignores this stage's doors, but knows where the pieces really are.
            if !shape.stage.loses_track() {
                break;
            }
        }
        most
    }

    /// Whether it is a good bound at this position.
    pub fn reaches<const WORDS: usize>(&self, at: &Position<WORDS>) -> bool {
        let own = self.plan.0.iter().rev().rposition(|shape| shape.holds(at));
        let table = own.and_then(|own| self.plan.with(&self.tables).nth(own));
        table.is_some_and(|(shape, table)| table.reaches(shape, &at.board.world, 0))
    }

    /// The effort for tables that would be a better bound, if there can be any.
    pub fn next_effort(&self) -> Option<u64> {
        (!self.is_final).then_some(self.work.max(self.effort) * 3 / 2)
    }
}

impl FineFill {
    /// Nothing, if there is no room, or the position lies past the last stage.
    pub fn new<const WORDS: usize>(
        map: &Map,
        start: &Position<WORDS>,
        effort: u64,
        budget: Budget,
    ) -> Option<FineFill> {
        let (is_later, effort) = (effort > LEAST_EFFORT, effort.max(LEAST_EFFORT));
        let most = budget.work.min(budget.bytes / BYTES_A_LAYOUT);
        let plan = best_plan(map, is_later, effort, most)?;
        let first = plan.0.iter().position(|shape| shape.holds(start))?;
        let asks_for_both = is_later || plan.0.len() - first >= MANY_STAGES;
        let has_best_plan = effort >= most || plan.0.iter().all(|shape| !shape.stage.loses_track());
        let is_final = asks_for_both && has_best_plan;
        Some(FineFill {
            foci: Focus::all(map, &plan.0[first..], start.board.world),
            done: Fine { plan, tables: Vec::new(), work: 0, effort, is_final },
            filling: None,
            asks: if asks_for_both { Asks::Both } else { Asks::One },
            budget,
            is_cut_short: false,
        })
    }

    /// Makes tables that have yet to begin into a guess, and no bound. Nothing, if they would be the same.
    pub fn without_unseen_brakes(mut self) -> Option<FineFill> {
        let shapes = Arc::get_mut(&mut self.done.plan.0)?;
        let would_differ = shapes.iter().rev().take(self.foci.len()).any(Shape::has_unseen_brakes);
        shapes.iter_mut().for_each(|shape| shape.ignores_unseen_brakes = true);
        would_differ.then_some(self)
    }

    /// The work that it takes to begin, for which it waits until that is its share.
    pub fn least_work(&self) -> u64 {
        self.done.plan.layouts() / LAYOUTS_A_MOVE
    }

    pub fn effort(&self) -> u64 {
        self.done.effort
    }

    pub fn work(&self) -> u64 {
        self.done.work
    }

    pub fn bytes(&self) -> u64 {
        self.done.bytes() + self.filling.as_ref().map_or(0, |(fill, _)| fill.bytes())
    }

    /// Fills a slice, and says whether there is more to do.
    pub fn advance(&mut self, map: &Map, bound: &Bound) -> bool {
        let plan = self.done.plan.clone();
        let shape = plan.after(&self.done.tables);
        let next = plan.with(&self.done.tables).next_back();
        let asks = if shape.layouts.most() > SMALL { Asks::One } else { self.asks };
        let begin = || Some((filling(map, shape, self.foci.pop()?, asks, next), 0));
        let Some((mut fill, before)) = self.filling.take().or_else(begin) else { return false };
        let work = before + fill.advance(map, bound, shape, next);
        // A table leaves half of what there is for those of the stages before it.
        let share =
            |all: u64, used: u64| all.saturating_sub(used) >> u8::from(!self.foci.is_empty());
        let has_room = fill.bytes() < share(self.budget.bytes, self.done.bytes())
            && work < share(self.budget.work, self.done.work - before);
        self.done.work += work - before;
        let margin = if self.foci.is_empty() { 0 } else { MARGIN };
        let wants_more = || work < self.done.effort || !fill.has_focus(shape, margin);
        if has_room && !fill.is_full() && wants_more() {
            self.filling = Some((fill, work));
            return true;
        }
        self.is_cut_short |= !has_room;
        self.done.is_final &= fill.is_full();
        let Some(table) = fill.into_table() else { return false };
        self.done.tables.push(table);
        !self.foci.is_empty()
    }

    pub fn finish(self) -> Fine {
        Fine { is_final: self.done.is_final || self.is_cut_short, ..self.done }
    }
}

/// The best plan for tables of `cheap` layouts each, or where that cannot be, of `most`.
fn best_plan(map: &Map, is_later: bool, cheap: u64, most: u64) -> Option<Plan> {
    let fits = |it: &Shape| it.layouts.count() <= most;
    let is_small = |it: &Shape| fits(it) && it.layouts.most() <= SMALL;
    // At first a table holds no more pieces than it would for its room alone.
    let pieces = |it: &Shape| match is_later {
        true => FEW_PIECES,
        false => it.stage.own_pieces(map).clamp(1, FEW_PIECES),
    };
    // Where a marble may stop anywhere, pieces that are followed for later stages add little but work.
    let is_in_vain = |it: &Shape| is_later && it.has_unseen_brakes() && !it.stage.loses_track();
    let is_cheap = |it: &Shape| {
        fits(it)
            && it.layouts.count() <= cheap
            && it.layouts.most() <= pieces(it)
            && !is_in_vain(it)
    };
    // One table is the better bound, since a stage's takes the doors behind it to stay open.
    let whole = is_later.then(|| Plan::whole(map, is_small)).flatten();
    whole.or_else(|| Plan::in_stages(map, is_cheap, fits)).or_else(|| Plan::whole(map, fits))
}

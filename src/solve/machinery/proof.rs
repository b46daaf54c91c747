//! The exact search. It begins as an [`AStar`], which goes straight to the goal where the bound is
//! nearly right. Among many sides, one that a table does not end at once would spend its time on the
//! open sets of a few boards. So there it goes on as ever wider [`Sweep`]s.

use super::{
    astar::{AStar, Verdict},
    earlier::Proven,
    estimate::{Bounds, Tables},
    handicap::Handicap,
    sweep::Sweep,
};
use crate::{rules::State, solve::Budget};

const FIRST_WIDTH: u64 = 50;

/// A slightly wider sweep often finds a shorter route. Once one has not, the best is mostly shortest,
/// and only a sweep that drops no board can prove it.
const WIDER_FOR_A_ROUTE: u64 = 4;
const WIDER_FOR_THE_PROOF: u64 = 32;

/// A sweep is lost once it is this far past twice the bound.
const PATIENCE: u32 = 30;

pub struct Proof<const WORDS: usize> {
    state: State,
    handicap: Handicap,
    engine: Engine<WORDS>,
    tables: Tables,
    /// Whether the A* has had a slice of work with a table.
    has_tried_tables: bool,
    /// Whether the last sweep has found no shorter route than the best, so that only the proof is left.
    is_settled: bool,
    /// That of the searches that are over.
    past_work: u64,
    /// No route is shorter, unless it was known already.
    pub at_least: u32,
}

enum Engine<const WORDS: usize> {
    AStar(Box<AStar<WORDS>>),
    Sweep(Box<Sweep<WORDS>>),
}

impl<const WORDS: usize> Proof<WORDS> {
    pub fn new(bounds: &Bounds, tables: &Tables, state: &State, handicap: Handicap) -> Self {
        let first = AStar::new(bounds, tables, state, handicap);
        Proof {
            state: state.clone(),
            handicap,
            at_least: first.at_least,
            engine: Engine::AStar(first.into()),
            tables: tables.clone(),
            has_tried_tables: false,
            is_settled: false,
            past_work: 0,
        }
    }

    /// Goes on with a better bound. With a much better one, a narrow sweep may find a shorter route.
    pub fn use_tables(&mut self, bounds: &Bounds, tables: &Tables, is_much_better: bool) {
        self.tables = tables.clone();
        match &mut self.engine {
            Engine::AStar(search) => search.use_tables(tables),
            Engine::Sweep(_) if is_much_better && !self.is_settled => {
                self.begin_sweep(bounds, FIRST_WIDTH)
            }
            Engine::Sweep(sweep) => sweep.use_tables(tables),
        }
    }

    pub fn work(&self) -> u64 {
        match &self.engine {
            Engine::AStar(search) => self.past_work + search.work(),
            Engine::Sweep(sweep) => self.past_work + sweep.work(),
        }
    }

    pub fn bytes(&self) -> u64 {
        match &self.engine {
            Engine::AStar(search) => search.bytes(),
            Engine::Sweep(sweep) => sweep.bytes(),
        }
    }

    /// Does about so much `work` in search of a route with fewer moves than `upper`. `left` is all that it can ever have.
    pub fn advance(&mut self, bounds: &Bounds, upper: u32, work: u64, left: Budget) -> Verdict {
        match &mut self.engine {
            Engine::AStar(_) if self.has_tried_tables && bounds.map.has_many_sides() => {
                self.begin_sweep(bounds, FIRST_WIDTH);
                Verdict::Open
            }
            Engine::AStar(search) => {
                let verdict = search.advance(bounds, upper, work);
                (self.at_least, self.has_tried_tables) = (search.at_least, !self.tables.is_empty());
                verdict
            }
            Engine::Sweep(sweep) => {
                sweep.limit_to((upper - 1).min(2 * self.at_least + PATIENCE));
                let Some(outcome) = sweep.advance(bounds, work) else { return Verdict::Open };
                let Some(at_least) = outcome.at_least else { return Verdict::NoneShorter };
                self.at_least = self.at_least.max(at_least);
                let best = outcome.route.as_ref().map_or(upper, |route| route.len() as u32);
                // The sweep that ends the proof is kept, for later searches to learn from.
                if self.at_least >= best {
                    return outcome.route.map_or(Verdict::NoneShorter, Verdict::Shorter);
                }
                self.is_settled = outcome.route.is_none() && upper < u32::MAX;
                let wider = if self.is_settled { WIDER_FOR_THE_PROOF } else { WIDER_FOR_A_ROUTE };
                // A sweep that runs out proves nothing.
                let fits = (left.work / sweep.work()).min(left.bytes / sweep.bytes());
                let width = sweep.width.saturating_mul(wider.min(fits).max(2));
                self.begin_sweep(bounds, width);
                outcome.route.map_or(Verdict::Open, Verdict::Shorter)
            }
        }
    }

    /// What later searches can learn from it, given that no route has fewer moves than `at_least`.
    pub fn into_proven(self, at_least: u32) -> Option<Proven> {
        match self.engine {
            Engine::AStar(_) => None,
            Engine::Sweep(sweep) => Some(sweep.into_proven(at_least)),
        }
    }

    fn begin_sweep(&mut self, bounds: &Bounds, width: u64) {
        let sweep = Sweep::new(&bounds.map, &self.tables, &self.state, self.handicap, width);
        (self.past_work, self.engine) = (self.work(), Engine::Sweep(sweep.into()));
    }
}

//! One search from one position of a Sokoban level, which can be run a slice at a time.
//!
//! It shares its budget between the proof, a search for any route, and the level's tables of groups.
//! What it does next depends only on the work done.

use super::{
    dead::deadlock,
    floor::{Floor, Position},
    frontier::{Aids, Aim, Frontier},
    groups::Groups,
    known::KnownRoutes,
    weights::{Pushes, Weights},
};
use crate::{
    grid::Dir,
    rules::{Action, Colour, Level, Solution, State, Status},
    solve::{Budget, method::Method},
};

/// A millisecond of work, or less.
const SLICE: u64 = 20_000;

/// The proof has this much work to itself, which is enough for most small levels.
const HEAD_START: u64 = 500_000;

/// With more boxes than this a proof comes at once or never, so the search gets a part of the budget's work.
const MANY_BOXES: usize = 24;
const MANY_BOXES_SHARE: u64 = 8;

/// The words of layouts are numbered in 32 bits.
const MOST_BYTES: u64 = 30 << 30;

/// The search for any route, and a table, may each take this part of the bytes.
const SIDE_SHARE: u64 = 4;

/// What is worked out once for a level, and serves every search in it.
pub struct Sokoban {
    level: Level,
    budget: Budget,
    floor: Floor,
    pushes: Pushes,
    groups: Option<Groups>,
    /// The next larger table, while it is being filled.
    filling: Option<Groups>,
    known: KnownRoutes,
}

pub struct Search {
    start: Position,
    /// Nothing, if it was plain from the start what wins or that nothing does.
    weights: Option<Weights>,
    /// Each is gone once it has no more room or use.
    proof: Option<Frontier>,
    scout: Option<Frontier>,
    work: Work,
    at_least: u32,
    best: Option<Vec<Dir>>,
    is_proven: bool,
}

#[derive(Default)]
struct Work {
    proof: u64,
    scout: u64,
    tables: u64,
}

impl Search {
    fn upper(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.len() as u32)
    }

    fn is_decided(&self) -> bool {
        self.is_proven || self.at_least >= self.upper()
    }

    fn work(&self) -> u64 {
        self.work.proof + self.work.scout + self.work.tables
    }
}

impl Sokoban {
    fn aids<'a>(&'a self, weights: &'a Weights) -> Aids<'a> {
        Aids { floor: &self.floor, weights, groups: self.groups.as_ref(), known: &self.known }
    }

    /// Fills a slice of the next table, once the search has done as much work as that can take.
    fn fill_table(&mut self, work: &mut Work) -> bool {
        let size = self.groups.as_ref().map_or(2, |groups| groups.size + 1);
        let price = Groups::price(&self.floor, size, self.budget.bytes / SIDE_SHARE);
        if self.filling.is_none() && price.is_some_and(|price| price <= work.proof + work.scout) {
            self.filling = Some(Groups::new(&self.floor, size));
        }
        let Some(table) = &mut self.filling else { return false };
        work.tables += table.fill(&self.floor, SLICE);
        if table.is_filled() {
            self.groups = self.filling.take();
        }
        true
    }

    /// Says whether there was anything to do.
    fn work_on(&mut self, search: &mut Search) -> bool {
        if self.fill_table(&mut search.work) {
            return true;
        }
        let upper = search.upper();
        let Search { weights, proof, scout, work, at_least, best, is_proven, .. } = search;
        let Some(aids) = weights.as_ref().map(|weights| self.aids(weights)) else { return false };
        let scout_room = self.budget.bytes / SIDE_SHARE;
        let proof_room = self.budget.bytes - scout_room - aids.groups.map_or(0, Groups::bytes);
        scout.take_if(|scout| best.is_some() || scout.bytes() > scout_room);
        proof.take_if(|proof| proof.bytes() > proof_room);
        let is_scouts_turn = proof.is_none() || work.proof > HEAD_START + 2 * work.scout;
        let (frontier, spent, is_exact) = match (scout, proof) {
            (Some(scout), _) if is_scouts_turn => (scout, &mut work.scout, false),
            (_, Some(proof)) => (proof, &mut work.proof, true),
            (_, None) => return false,
        };
        if let Some(route) = frontier.advance(aids, upper, SLICE.min(self.budget.work)) {
            *best = Some(route);
        } else if frontier.is_exhausted() {
            *is_proven = true;
        }
        *spent = frontier.work;
        if is_exact {
            *at_least = frontier.at_least().max(*at_least);
        }
        true
    }
}

impl Method for Sokoban {
    type Search = Search;

    fn new(level: &Level, budget: Budget) -> Sokoban {
        let floor = Floor::new(level);
        let share = if floor.goals.len() > MANY_BOXES { MANY_BOXES_SHARE } else { 1 };
        Sokoban {
            level: level.clone(),
            budget: Budget { work: budget.work / share, bytes: budget.bytes.min(MOST_BYTES) },
            pushes: Pushes::new(&floor),
            floor,
            groups: None,
            filling: None,
            known: KnownRoutes::default(),
        }
    }

    fn add_route(&mut self, state: &State, route: &[Action]) {
        self.known.add(&self.level, &self.floor, state, route);
    }

    fn search(&self, state: &State) -> Search {
        let start = self.floor.position(&self.level, state);
        // In a level that begins with every box on a goal, a step wins, and the search tries only pushes.
        let wins = |&dir: &Dir| {
            state
                .step(&self.level, Action::Move(dir))
                .is_ok_and(|(end, _)| end.status == Status::Won)
        };
        let best = Dir::ALL.into_iter().find(wins).map(|dir| vec![dir]);
        let is_plain = best.is_some() || deadlock(&self.level, state).is_some();
        let weights =
            (!is_plain).then(|| Weights::new(&self.floor, &self.pushes, &start.boxes)).flatten();
        let frontier = |aim| weights.as_ref().map(|it| Frontier::new(self.aids(it), &start, aim));
        let (proof, scout) = (frontier(Aim::Shortest), frontier(Aim::AnyRoute));
        let at_least = proof.as_ref().map_or(1, |proof| proof.at_least().max(1));
        let (work, is_proven) = (Work::default(), weights.is_none());
        Search { start, weights, proof, scout, work, at_least, best, is_proven }
    }

    fn learn(&self, search: &mut Search, at_least: u32) {
        search.at_least = search.at_least.max(at_least);
        if let Some(weights) = &search.weights {
            let mut first = Frontier::new(self.aids(weights), &search.start, Aim::AnyRoute);
            let route = first.advance(self.aids(weights), search.upper(), 1);
            search.best = route.or(search.best.take());
        }
    }

    fn advance(&mut self, search: &mut Search) -> bool {
        let has_more =
            |search: &Search, budget: Budget| !search.is_decided() && search.work() < budget.work;
        let goes_on =
            has_more(search, self.budget) && self.work_on(search) && has_more(search, self.budget);
        if !goes_on {
            (search.proof, search.scout) = (None, None);
        }
        goes_on
    }

    fn moves(search: &Search) -> Solution<u32> {
        match search.best.as_ref().map(|best| best.len() as u32) {
            best if search.is_decided() => best.into(),
            best => Solution::Undecided { at_least: search.at_least, best },
        }
    }

    fn route(&self, search: &Search, _: &State, _: Colour) -> Vec<Action> {
        search.best.iter().flatten().map(|&dir| Action::Move(dir)).collect()
    }

    fn work(search: &Search) -> u64 {
        search.work()
    }
}

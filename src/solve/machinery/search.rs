//! One search from one position, which can be run a slice at a time and asked what it knows.
//!
//! It runs the proof, ever wider beams, the scout and the flood, and fills tables, as the [`schedule`](super::schedule) says.

use std::sync::Arc;

use super::{
    astar::Verdict,
    beam::{Beam, Finding},
    earlier::EarlierProofs,
    estimate::{Bounds, Estimator, Tables},
    flood::{Flood, Reach},
    graph::{Distance, FAR},
    guide::Guide,
    handicap::Handicap,
    hopeless::is_hopeless,
    known::KnownRoutes,
    map::MOST_SIDE_WORDS,
    moves::{Move, Moves, Position},
    proof::Proof,
    refine::Refiner,
    schedule::{Standing, Task, Work},
    scout::Scout,
};
use crate::{
    rules::{Solution, State},
    solve::Budget,
};

/// A few milliseconds of work.
const SLICE: u64 = 100_000;

/// The beams may take this part of the budget's bytes, and the tables leave half of that to the proof.
const BEAM_SHARE: u64 = 4;

/// The proofs of earlier searches may keep this part of them, until a later one needs the room.
const EARLIER_SHARE: u64 = 3;

/// A table that raises the bound by so much is worth beginning the sweeps again.
const MUCH_BETTER: Distance = 4;

pub trait Search: Send {
    /// Does a slice of work, and says whether there is more to do.
    fn advance(&mut self, bounds: &mut Bounds, known: &KnownRoutes) -> bool;

    /// Takes in the routes that are known.
    fn learn(&mut self, bounds: &Bounds, known: &KnownRoutes);

    /// Takes in a bound that was proven elsewhere.
    fn raise(&mut self, at_least: u32);

    /// Frees its memory. It keeps what it knows, and does no more.
    fn stop(&mut self);

    fn solution(&self) -> Solution<&[Move]>;

    /// How much of the budget's work is done.
    fn work(&self) -> u64;
}

/// `state` must be one in which the game goes on.
pub fn search(
    bounds: &Bounds,
    state: &State,
    handicap: Handicap,
    budget: Budget,
) -> Box<dyn Search> {
    // Nearly every level has few enough sides for a set of them to be a word or two.
    match (bounds.map.sides.len() + usize::from(bounds.map.no_portal.is_some())).div_ceil(64) {
        ..=1 => Box::new(Run::<1>::new(bounds, state, handicap, budget)),
        2 => Box::new(Run::<2>::new(bounds, state, handicap, budget)),
        3..=5 => Box::new(Run::<5>::new(bounds, state, handicap, budget)),
        _ => Box::new(Run::<MOST_SIDE_WORDS>::new(bounds, state, handicap, budget)),
    }
}

struct Run<const WORDS: usize> {
    state: State,
    start: Position<WORDS>,
    handicap: Handicap,
    budget: Budget,
    tables: Tables,
    refiner: Refiner,
    /// Nothing once it has no more room, until there is a better table.
    proof: Option<Proof<WORDS>>,
    beam: Option<Beam<WORDS>>,
    guide: Option<Guide>,
    scout: Scout<WORDS>,
    /// Nothing once it has reached the goal, has no more room, or a route is known.
    flood: Option<Flood<WORDS>>,
    /// How many beams there have been, unless a wider one has no room or would do no better.
    turn: Option<usize>,
    work: Work,
    at_least: u32,
    best: Option<Vec<Move>>,
    is_proven: bool,
    is_over: bool,
}

impl<const WORDS: usize> Run<WORDS> {
    fn new(bounds: &Bounds, state: &State, handicap: Handicap, budget: Budget) -> Self {
        let proof = Proof::new(bounds, &bounds.tables, state, handicap);
        let start = Moves::new(handicap).position(&bounds.map, state);
        Run {
            state: state.clone(),
            start,
            handicap,
            budget,
            tables: bounds.tables.clone(),
            refiner: Refiner::new(bounds.tables.fine.as_deref(), &start),
            at_least: proof.at_least,
            proof: Some(proof),
            beam: None,
            guide: None,
            scout: Scout::new(bounds, state, handicap, budget),
            flood: Some(Flood::new(&bounds.map, state, handicap)),
            turn: Some(0),
            work: Work::default(),
            best: None,
            is_proven: false,
            is_over: false,
        }
    }

    fn upper(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.len() as u32)
    }

    fn is_decided(&self) -> bool {
        self.is_proven || self.at_least >= self.upper()
    }

    /// Says whether there was anything to do.
    fn work_on(&mut self, bounds: &mut Bounds, known: &KnownRoutes) -> bool {
        // Another search may have filled it.
        if self.tables.coarse.len() < bounds.tables.coarse.len() {
            self.work.past_coarse += std::mem::take(&mut self.work.coarse);
            self.use_tables(
                bounds,
                Tables { fine: self.tables.fine.clone(), ..bounds.tables.clone() },
            );
            return true;
        }
        let standing = Standing {
            bounds,
            refiner: &self.refiner,
            work: self.work,
            most_work: self.budget.work,
            has_route: self.best.is_some(),
            knows_routes: !known.is_empty(),
            is_far_off: self.upper() > self.at_least * 3 / 2,
            has_tables: !self.tables.is_empty(),
            has_proof: self.proof.is_some(),
            has_beams: self.beam.is_some() || self.turn.is_some(),
            has_flood: self.flood.is_some(),
            has_scout: self.scout.goes_on(),
        };
        match standing.next_task() {
            Some(Task::Proof) => self.advance_proof(bounds),
            Some(Task::Beam) => self.advance_beam(bounds, known),
            Some(Task::Scout) => self.advance_scout(bounds),
            Some(Task::Flood) => self.advance_flood(bounds),
            Some(Task::Fine) => self.advance_fine(bounds),
            Some(Task::Coarse(price)) => self.advance_coarse(bounds, price),
            None => return false,
        }
        true
    }

    /// The bytes that are left for the proof or for a new table.
    fn room(&self, bounds: &Bounds) -> u64 {
        let shared = self.budget.bytes - self.budget.bytes / BEAM_SHARE;
        let taken = self.tables.bytes_with(&bounds.tables)
            + bounds.proofs.bytes()
            + self.refiner.bytes()
            + self.scout.bytes()
            + self.flood.as_ref().map_or(0, Flood::bytes);
        shared.saturating_sub(taken).max(self.budget.bytes / BEAM_SHARE / 2)
    }

    fn advance_coarse(&mut self, bounds: &mut Bounds, price: u64) {
        // A large table needs the room of all else.
        if price > self.budget.work / 10 {
            bounds.proofs = EarlierProofs::default();
            (self.proof, self.beam, self.guide) = (None, None, None);
            self.refiner.begin_again();
            if self.tables.bytes_with(&bounds.tables) > self.budget.bytes / BEAM_SHARE {
                (self.tables.fine, bounds.tables.fine, self.refiner.is_focused) =
                    (None, None, false);
            }
        }
        self.work.coarse = (price * bounds.fill_coarse() / 100).max(1);
    }

    fn advance_fine(&mut self, bounds: &mut Bounds) {
        let for_proof = self.proof.as_ref().map_or(0, |proof| 2 * proof.bytes());
        let bytes =
            self.room(bounds).saturating_sub(for_proof.max(self.budget.bytes / BEAM_SHARE / 2));
        let work = (self.budget.work - self.work()) / 2;
        let budget = Budget { work, bytes: bytes.min(bounds.budget.bytes) };
        let Some(fine) = self.refiner.advance(bounds, &self.start, budget).map(Arc::new) else {
            return;
        };
        self.work.before_table = self.work.proof + self.work.beams;
        let tables = Tables { fine: Some(fine.clone()), ..self.tables.clone() };
        // A table that ran out of room, or that holds more pieces, may be the worse bound.
        if self.bound(bounds, &tables) >= self.bound(bounds, &self.tables) {
            bounds.offer(fine);
            self.use_tables(bounds, tables);
        }
    }

    fn bound(&self, bounds: &Bounds, tables: &Tables) -> Distance {
        Estimator::new(tables).moves_left(bounds, &self.start)
    }

    fn use_tables(&mut self, bounds: &Bounds, tables: Tables) {
        let (before, bound) = (self.bound(bounds, &self.tables), self.bound(bounds, &tables));
        let is_much_better = bound >= before + MUCH_BETTER;
        match bound {
            FAR.. => self.is_proven = true,
            at_least => self.raise(at_least.into()),
        }
        match &mut self.proof {
            Some(proof) => proof.use_tables(bounds, &tables, is_much_better),
            None => self.proof = Some(Proof::new(bounds, &tables, &self.state, self.handicap)),
        }
        (self.tables, self.beam, self.turn) = (tables, None, Some(0));
        self.work.before_table = self.work.proof + self.work.beams;
    }

    fn advance_proof(&mut self, bounds: &mut Bounds) {
        let (upper, is_first, room) = (self.upper(), self.work.proof == 0, self.room(bounds));
        // The tables and the beams take the other half.
        let left = Budget { work: (self.budget.work - self.work()) / 2, bytes: room };
        let Some(proof) = &mut self.proof else { return };
        let before = proof.work();
        let verdict = proof.advance(bounds, upper, SLICE.min(self.budget.work), left);
        self.work.proof += proof.work() - before;
        self.at_least = self.at_least.max(proof.at_least.min(upper));
        match verdict {
            Verdict::Shorter(route) => self.best = Some(route),
            Verdict::NoneShorter => self.is_proven = true,
            Verdict::Open
                if is_first && is_hopeless(&bounds.map.level, &self.state, self.handicap) =>
            {
                self.is_proven = true
            }
            Verdict::Open if proof.bytes() <= room => {}
            Verdict::Open if bounds.proofs.is_empty() => self.proof = None,
            Verdict::Open => bounds.proofs = EarlierProofs::default(),
        }
    }

    /// Hands the proof that its route is shortest on to later searches.
    fn leave_proof(&mut self, bounds: &mut Bounds) {
        // Each search numbers the fires for itself, so no other could read its boards.
        let is_of_use = self.handicap == Handicap::None && !bounds.map.level.flames().is_lit();
        let is_shortest = self.is_decided() && self.best.is_some();
        let proof = self.proof.take().filter(|_| is_of_use && is_shortest);
        if let Some(proven) = proof.and_then(|proof| proof.into_proven(self.upper())) {
            bounds.proofs.add(proven, bounds.budget.bytes / EARLIER_SHARE);
        }
    }

    fn advance_scout(&mut self, bounds: &Bounds) {
        let route = self.scout.advance(bounds, &self.start, self.upper(), SLICE);
        (self.best, self.work.scout) = (route.or(self.best.take()), self.scout.work);
    }

    fn advance_flood(&mut self, bounds: &Bounds) {
        let Some(mut flood) = self.flood.take().filter(|_| self.best.is_none()) else { return };
        let reach = flood.advance(bounds, SLICE);
        self.work.flood = flood.work();
        let has_room = flood.bytes() < self.budget.bytes / BEAM_SHARE / 2;
        match reach {
            Reach::Spreading => self.flood = has_room.then_some(flood),
            Reach::Goal(route) => self.best = route,
            Reach::NoGoal => self.is_proven = true,
        }
    }

    fn advance_beam(&mut self, bounds: &Bounds, known: &KnownRoutes) {
        let upper = self.upper();
        let beam = self.beam.get_or_insert_with(|| {
            let turn = self.turn.unwrap_or(0);
            self.turn = Some(turn + 1);
            Beam::new(bounds, &self.tables, &self.state, self.handicap, turn)
        });
        let guide =
            self.guide.get_or_insert_with(|| Guide::new(&bounds.map, &self.start.board.world));
        let before = beam.work() + guide.work();
        let finding = beam.advance(bounds, guide, known, upper, SLICE);
        self.work.beams += 1 + beam.work() + guide.work() - before;
        match finding {
            Finding::Route(route) => self.best = Some(route),
            Finding::End { was_too_narrow } => {
                (self.beam, self.turn) = (None, self.turn.filter(|_| was_too_narrow))
            }
            Finding::NothingYet
                if beam.bytes() + guide.bytes() > self.budget.bytes / BEAM_SHARE =>
            {
                (self.beam, self.guide, self.turn) = (None, None, None)
            }
            Finding::NothingYet => {}
        }
    }
}

impl<const WORDS: usize> Search for Run<WORDS> {
    fn advance(&mut self, bounds: &mut Bounds, known: &KnownRoutes) -> bool {
        let has_more = |run: &Self| !run.is_decided() && run.work() < run.budget.work;
        let goes_on = !self.is_over && has_more(self) && self.work_on(bounds, known);
        if !goes_on || !has_more(self) {
            self.leave_proof(bounds);
            self.stop();
        }
        !self.is_over
    }

    fn learn(&mut self, bounds: &Bounds, known: &KnownRoutes) {
        // Each set of rules numbers the fires for itself, so it needs a position of its own.
        let mut rules = Moves::new(self.handicap);
        let start = rules.position::<WORDS>(&bounds.map, &self.state);
        if let Some(route) = known.rest(&bounds.map, &mut rules, &start, self.upper()) {
            self.best = Some(route.into());
        }
    }

    fn raise(&mut self, at_least: u32) {
        self.at_least = self.at_least.max(at_least);
    }

    fn stop(&mut self) {
        (self.proof, self.beam, self.guide, self.flood) = (None, None, None, None);
        (self.tables, self.is_over) = (Tables::default(), true);
        self.refiner.stop();
        self.scout.stop();
    }

    fn solution(&self) -> Solution<&[Move]> {
        match self.best.as_deref() {
            best if self.is_decided() => best.into(),
            best => Solution::Undecided { at_least: self.at_least, best },
        }
    }

    fn work(&self) -> u64 {
        self.work.total(&self.refiner)
    }
}

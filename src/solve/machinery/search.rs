//! One search from one position, which can be run a slice at a time and asked what it knows.
//!
//! It shares its budget between the proof, ever wider beams, the flood, and filling tables. What it
//! does next depends only on the work done, so neither pauses nor the machine change its answer.

use std::sync::Arc;

use super::{
    beam::{Beam, Finding},
    estimate::{Bounds, Estimator, Tables},
    flood::{Flood, Reach},
    graph::{Distance, FAR},
    guide::Guide,
    hopeless::is_hopeless,
    known::KnownRoutes,
    map::MOST_SIDE_WORDS,
    moves::{Handicap, Move, Moves, Position},
    proof::{Proof, Verdict},
    refine::Refiner,
};
use crate::{
    rules::{Solution, State},
    solve::Budget,
};

/// A few milliseconds of work.
const SLICE: u64 = 100_000;

/// The proof and the tables have this much work to themselves, which is enough for nearly every
/// level made to be played.
const HEAD_START: u64 = 3_000_000;

/// With fewer sides than this, a board has few open sets, and most jumps lead where a coarse table
/// says. The proof then mostly ends by itself or with that, and fine tables wait for the head start.
const MANY_SIDES: usize = 16;

/// The beams may take this part of the budget's bytes, and the tables leave half of that to the proof.
const BEAM_SHARE: u64 = 4;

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

#[derive(Default)]
struct Work {
    proof: u64,
    beams: u64,
    flood: u64,
    /// That on the coarse table that is being filled, and on earlier ones.
    coarse: u64,
    past_coarse: u64,
    /// What the proof and the beams had done when the last table came.
    before_table: u64,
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
        let since_table = match self.proof {
            Some(_) => self.work.proof + self.work.beams - self.work.before_table,
            None if self.best.is_none() && self.has_beams() => self.work.beams,
            None => u64::MAX,
        };
        let wait = if has_few_sides(bounds) { HEAD_START } else { 0 };
        if let Some(price) = self.price_of_coarse(bounds) {
            self.advance_coarse(bounds, price);
        } else if self.wants_flood() {
            self.advance_flood(bounds);
        } else if self.wants_route(known) {
            self.advance_beam(bounds, known);
        } else if self.refiner.is_due(since_table.saturating_sub(wait)) {
            self.advance_fine(bounds);
        } else if self.wants_beam() {
            self.advance_beam(bounds, known);
        } else if self.proof.is_some() {
            self.advance_proof(bounds);
        } else {
            return false;
        }
        true
    }

    /// Nothing, unless the coarse table is due. Among many sides it is a poor bound, but still the
    /// cheapest proof that nothing wins. There it waits until fine tables or beams have found no way.
    fn price_of_coarse(&self, bounds: &Bounds) -> Option<u64> {
        let spent = self.work() - self.work.coarse;
        // Most searches end in their first slice, and need not even plan a table.
        let price = (spent > 0).then(|| bounds.price_of_coarse())??;
        let has_tried = self.work.beams >= HEAD_START || !self.has_beams();
        let is_due = match self.best {
            None if has_tried => spent >= price / 4,
            // Some route comes first, unless the table is quick.
            None if has_few_sides(bounds) => spent >= price / 2 && price < HEAD_START,
            None => spent >= 2 * price && !self.refiner.is_focused,
            Some(_) => spent >= price / 2 && has_few_sides(bounds),
        };
        let has_begun = self.work.coarse > 0;
        (has_begun || is_due && spent + price < self.budget.work).then_some(price)
    }

    fn has_beams(&self) -> bool {
        self.beam.is_some() || self.turn.is_some()
    }

    /// Some route comes before all else, once the head start is over.
    fn wants_route(&self, known: &KnownRoutes) -> bool {
        let Work { proof, beams, .. } = self.work;
        // Beams that a table steers soon find a route if there is one, so the proof may well be needed.
        let most = if self.tables.is_empty() { u64::MAX } else { 4 * HEAD_START + proof / 2 };
        let share = most.min(3 * proof);
        let is_due = match known.is_empty() {
            true => proof + self.refiner.work > HEAD_START && beams < HEAD_START.max(share),
            // A way back to a known route is quickly found.
            false => proof > 0 && beams < proof.max(HEAD_START / 8),
        };
        is_due && self.best.is_none() && self.has_beams()
    }

    /// Where the beams are slow to find any route, there may well be none.
    fn wants_flood(&self) -> bool {
        let share = if self.has_beams() { self.work.beams } else { u64::MAX };
        self.flood.is_some() && self.work.flood + HEAD_START / 4 < share
    }

    /// A shorter route spares the proof some work, and is the answer if that runs out.
    fn wants_beam(&self) -> bool {
        let Work { proof, beams, .. } = self.work;
        let share = if self.tables.is_empty() { proof } else { proof / 8 };
        self.has_beams() && (self.proof.is_none() || self.best.is_some() && beams < share)
    }

    /// The bytes that are left for the proof or for a new table.
    fn room(&self, bounds: &Bounds) -> u64 {
        let shared = self.budget.bytes - self.budget.bytes / BEAM_SHARE;
        let taken = self.tables.bytes_with(&bounds.tables) + self.refiner.bytes();
        shared.saturating_sub(taken).max(self.budget.bytes / BEAM_SHARE / 2)
    }

    fn advance_coarse(&mut self, bounds: &mut Bounds, price: u64) {
        // A large table needs the room of all else.
        if price > self.budget.work / 10 {
            (self.proof, self.beam, self.guide) = (None, None, None);
            self.refiner.begin_again();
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
        match self.bound(bounds, &tables) {
            FAR.. => self.is_proven = true,
            at_least => self.raise(at_least.into()),
        }
        match &mut self.proof {
            Some(proof) => proof.use_tables(&tables),
            None => self.proof = Some(Proof::new(bounds, &tables, &self.state, self.handicap)),
        }
        (self.tables, self.beam, self.turn) = (tables, None, Some(0));
        self.work.before_table = self.work.proof + self.work.beams;
    }

    fn advance_proof(&mut self, bounds: &Bounds) {
        let (upper, is_first, room) = (self.upper(), self.work.proof == 0, self.room(bounds));
        let Some(proof) = &mut self.proof else { return };
        let before = proof.work();
        let verdict = proof.advance(bounds, upper, SLICE.min(self.budget.work));
        self.work.proof += proof.work() - before;
        self.at_least = self.at_least.max(proof.at_least.min(upper));
        match verdict {
            Verdict::Shortest(route) => (self.best, self.is_proven) = (Some(route), true),
            Verdict::NoneShorter => self.is_proven = true,
            Verdict::Open
                if is_first && is_hopeless(&bounds.map.level, &self.state, self.handicap) =>
            {
                self.is_proven = true
            }
            Verdict::Open if proof.bytes() > room => self.proof = None,
            Verdict::Open => {}
        }
    }

    fn advance_flood(&mut self, bounds: &Bounds) {
        let Some(mut flood) = self.flood.take().filter(|_| self.best.is_none()) else { return };
        let reach = flood.advance(&bounds.map, SLICE);
        (self.work.flood, self.is_proven) = (flood.work(), reach == Reach::NoGoal);
        let has_room = flood.bytes() < self.budget.bytes / BEAM_SHARE / 2;
        self.flood = (reach == Reach::Spreading && has_room).then_some(flood);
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

fn has_few_sides(bounds: &Bounds) -> bool {
    bounds.map.sides.len() < MANY_SIDES
}

impl<const WORDS: usize> Search for Run<WORDS> {
    fn advance(&mut self, bounds: &mut Bounds, known: &KnownRoutes) -> bool {
        let has_more = |run: &Self| !run.is_decided() && run.work() < run.budget.work;
        let goes_on = !self.is_over && has_more(self) && self.work_on(bounds, known);
        if !goes_on || !has_more(self) {
            self.stop();
        }
        !self.is_over
    }

    fn learn(&mut self, bounds: &Bounds, known: &KnownRoutes) {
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
    }

    fn solution(&self) -> Solution<&[Move]> {
        match self.best.as_deref() {
            best if self.is_decided() => best.into(),
            best => Solution::Undecided { at_least: self.at_least, best },
        }
    }

    fn work(&self) -> u64 {
        let Work { proof, beams, flood, coarse, past_coarse, .. } = self.work;
        proof + beams + flood + coarse + past_coarse + self.refiner.work
    }
}

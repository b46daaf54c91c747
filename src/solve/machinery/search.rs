//! One search from one position, which can be run a slice at a time and asked what it knows.
//!
//! It shares its budget between the proof, ever wider beams, and filling the level's table. What it
//! does next depends only on the work done, so neither pauses nor the machine change its answer.

use super::{
    beam::{Beam, Finding},
    estimate::Bounds,
    guide::Guide,
    hopeless::is_hopeless,
    known::KnownRoutes,
    map::MOST_SIDE_WORDS,
    moves::{Handicap, Move, Moves},
    proof::{Proof, Verdict},
    table::Chain,
};
use crate::{
    rules::{Board, Solution, State},
    solve::Budget,
};

/// A few milliseconds of work.
const SLICE: u64 = 100_000;

/// The proof has this much work to itself, which is enough for nearly every level made to be played.
const HEAD_START: u64 = 3_000_000;

/// A proof that is still so many moves short of the best route will not end soon by itself.
const WIDE_GAP: u32 = 8;

/// The beams may take this part of the budget's bytes.
const BEAM_SHARE: u64 = 4;

pub trait Search: Send {
    /// Does a slice of work, and says whether there is more to do.
    fn advance(&mut self, bounds: &mut Bounds, known: &KnownRoutes) -> bool;

    /// Takes in the routes that are known, and a bound that was proven elsewhere.
    fn learn(&mut self, bounds: &Bounds, known: &KnownRoutes, at_least: u32);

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
    handicap: Handicap,
    budget: Budget,
    /// Nothing while the table is being filled, or once it has no more room.
    proof: Option<Proof<WORDS>>,
    /// How many tables the level had when the proof began.
    tables: u8,
    beam: Option<Beam<WORDS>>,
    guide: Option<Guide>,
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
    /// All that was done before the present table. The rest is what has been done since.
    before: u64,
    proof: u64,
    beams: u64,
    table: u64,
}

impl Work {
    fn total(&self) -> u64 {
        self.before + self.proof + self.beams + self.table
    }
}

impl<const WORDS: usize> Run<WORDS> {
    fn new(bounds: &Bounds, state: &State, handicap: Handicap, budget: Budget) -> Self {
        let proof = Proof::new(bounds, state, handicap);
        Run {
            state: state.clone(),
            handicap,
            budget,
            at_least: proof.at_least,
            proof: Some(proof),
            tables: bounds.tables,
            beam: None,
            guide: None,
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

    /// The table is filled once the search has done a part of what that costs, so that a level which
    /// does not need it pays little. Some route comes first, unless the table is quick.
    fn wants_table(&self, price: u64) -> bool {
        let has_tried = self.best.is_some() || self.work.beams >= HEAD_START || price < HEAD_START;
        let is_far_off = self.upper().saturating_sub(self.at_least) >= WIDE_GAP;
        let since = self.work.proof + self.work.beams;
        let is_due = match self.tables {
            0 => since >= price / 2 || is_far_off && since >= 3 * HEAD_START,
            _ => since >= price / 4,
        };
        // Once begun it is finished, since the proof has made room for it.
        let has_begun = self.proof.is_none() && self.beam.is_none();
        (has_begun || is_due && has_tried) && self.work.before + since + price < self.budget.work
    }

    fn wants_beam(&self, known: &KnownRoutes) -> bool {
        let Work { proof, beams, .. } = self.work;
        let head_start = if self.tables > 0 { HEAD_START / 8 } else { HEAD_START };
        let is_due = match self.best {
            _ if self.proof.is_none() => true,
            // A way back to a known route is quickly found.
            None if !known.is_empty() => proof > 0 && beams < proof.max(head_start / 8),
            None => proof > head_start && beams < 3 * proof,
            Some(_) if self.tables > 0 => proof > head_start && 8 * beams < proof,
            Some(_) => beams < proof,
        };
        is_due && (self.beam.is_some() || self.turn.is_some())
    }

    /// Says whether there was anything to do.
    fn work_on(&mut self, bounds: &mut Bounds, known: &KnownRoutes) -> bool {
        // The proof begins again once there is a better table, whichever search has filled it.
        if self.tables != bounds.tables {
            (self.tables, self.beam, self.turn) = (bounds.tables, None, Some(0));
            self.proof = Some(Proof::new(bounds, &self.state, self.handicap));
            self.work = Work { before: self.work.total(), ..Work::default() };
        }
        // Most searches end in their first slice, and need not even plan a table.
        let price = (self.work.proof > 0).then(|| bounds.price_of_table());
        match price.flatten() {
            Some(price) if self.wants_table(price) => {
                (self.proof, self.beam, self.guide) = (None, None, None);
                self.work.table = price * bounds.fill_table() / 100;
            }
            _ if self.wants_beam(known) => self.advance_beam(bounds, known),
            _ if self.proof.is_some() => self.advance_proof(bounds),
            _ => return false,
        }
        true
    }

    fn advance_proof(&mut self, bounds: &Bounds) {
        let (upper, is_first) = (self.upper(), self.work.proof == 0);
        let Some(proof) = &mut self.proof else { return };
        let before = proof.work();
        let verdict = proof.advance(bounds, upper, SLICE.min(self.budget.work));
        self.work.proof += proof.work() - before;
        self.at_least = self.at_least.max(proof.at_least.min(upper));
        let table = bounds.table().map_or(0, Chain::bytes).min(self.budget.bytes / 2);
        let room = self.budget.bytes - self.budget.bytes / BEAM_SHARE - table;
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

    fn advance_beam(&mut self, bounds: &Bounds, known: &KnownRoutes) {
        let upper = self.upper();
        let beam = self.beam.get_or_insert_with(|| {
            let turn = self.turn.unwrap_or(0);
            self.turn = Some(turn + 1);
            Beam::new(bounds, &self.state, self.handicap, turn)
        });
        let guide = self.guide.get_or_insert_with(|| {
            Guide::new(&bounds.map, &Board::new(&bounds.map.level, &self.state).world)
        });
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
        let has_more = |run: &Self| !run.is_decided() && run.work.total() < run.budget.work;
        self.is_over =
            self.is_over || !(has_more(self) && self.work_on(bounds, known) && has_more(self));
        if self.is_over {
            (self.proof, self.beam, self.guide) = (None, None, None);
        }
        !self.is_over
    }

    fn learn(&mut self, bounds: &Bounds, known: &KnownRoutes, at_least: u32) {
        let mut rules = Moves::new(self.handicap);
        let start = rules.position::<WORDS>(&bounds.map, &self.state);
        if let Some(route) = known.rest(&bounds.map, &mut rules, &start, self.upper()) {
            self.best = Some(route.into());
        }
        self.at_least = self.at_least.max(at_least);
    }

    fn solution(&self) -> Solution<&[Move]> {
        match self.best.as_deref() {
            best if self.is_decided() => best.into(),
            best => Solution::Undecided { at_least: self.at_least, best },
        }
    }

    fn work(&self) -> u64 {
        self.work.total()
    }
}

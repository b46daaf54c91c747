//! Which part of a search gets the next slice of work. That depends only on the work done, so neither
//! pauses nor the machine change the answer.

use super::{estimate::Bounds, refine::Refiner};

/// The proof and the tables have this much work to themselves, which is enough for nearly every
/// level made to be played.
const HEAD_START: u64 = 3_000_000;

/// The scout begins when the proof has done so much work, and then gets so many times what that does.
const BEFORE_SCOUT: u64 = 500_000;
const SCOUT_SHARE: u64 = 4;

/// Among few sides the flood keeps up with the proof and the beams for so much work. That mostly ends
/// it in a level of three or four pieces, and with more it seldom ends at all.
const EVEN_FLOOD: u64 = 24_000_000;

#[derive(Clone, Copy, Default)]
pub struct Work {
    pub proof: u64,
    pub beams: u64,
    pub scout: u64,
    pub flood: u64,
    /// That on the coarse table that is being filled, and on earlier ones.
    pub coarse: u64,
    pub past_coarse: u64,
    /// What the proof and the beams had done when the last table came.
    pub before_table: u64,
}

impl Work {
    pub fn total(self, refiner: &Refiner) -> u64 {
        let searches = self.proof + self.beams + self.scout + self.flood;
        searches + self.coarse + self.past_coarse + refiner.work
    }
}

pub enum Task {
    Proof,
    Beam,
    Scout,
    Flood,
    Fine,
    /// With the work that the whole table takes.
    Coarse(u64),
}

/// Where a search stands.
pub struct Standing<'a> {
    pub bounds: &'a Bounds,
    pub refiner: &'a Refiner,
    pub work: Work,
    pub most_work: u64,
    /// Whether it has a route from its own start, and whether any is known from elsewhere.
    pub has_route: bool,
    pub knows_routes: bool,
    /// Whether its route is half as long again as the bound.
    pub is_far_off: bool,
    pub has_tables: bool,
    /// Whether each of these can go on.
    pub has_proof: bool,
    pub has_beams: bool,
    pub has_scout: bool,
    pub has_flood: bool,
}

impl Standing<'_> {
    /// Nothing, once there is nothing left to do.
    pub fn next_task(&self) -> Option<Task> {
        match self.price_of_coarse() {
            Some(price) => Some(Task::Coarse(price)),
            None if self.wants_scout() => Some(Task::Scout),
            None if self.wants_flood() => Some(Task::Flood),
            None if self.wants_route() => Some(Task::Beam),
            None if self.wants_fine() => Some(Task::Fine),
            None if self.wants_shorter_route() => Some(Task::Beam),
            None => self.has_proof.then_some(Task::Proof),
        }
    }

    /// The proof then mostly ends by itself or with a coarse table, and fine ones wait for the head start.
    fn has_few_sides(&self) -> bool {
        !self.bounds.map.has_many_sides()
    }

    /// Sweeps find shorter routes than beams do, and sooner.
    fn sweeps(&self) -> bool {
        self.has_proof && self.has_tables && !self.has_few_sides()
    }

    /// Nothing, unless a coarse table is due. Among many sides it is a poor bound, but still a
    /// cheap proof that nothing wins. There it waits until beams have found no way.
    fn price_of_coarse(&self) -> Option<u64> {
        let spent = self.work.total(self.refiner) - self.work.coarse;
        // Most searches end in their first slice, and need not even plan a table.
        let price = (spent > 0).then(|| self.bounds.price_of_coarse())??;
        let has_tried = self.work.beams >= HEAD_START || !self.has_beams;
        let is_due = match self.has_route {
            true => spent >= price / 2 && self.has_few_sides(),
            false if has_tried => spent >= price / 4,
            // Some route comes first, unless the table is quick.
            false => spent >= price / 2 && price < HEAD_START && self.has_few_sides(),
        };
        let has_begun = self.work.coarse > 0;
        (has_begun || is_due && spent + price < self.most_work).then_some(price)
    }

    /// Among many sides it mostly finds the best route long before the proof does.
    fn wants_scout(&self) -> bool {
        let share = self.work.proof.saturating_sub(BEFORE_SCOUT) * SCOUT_SHARE;
        self.has_scout && self.sweeps() && self.work.scout < share
    }

    /// Where no route is found for long, there may well be none, or only one that no guess leads to.
    fn wants_flood(&self) -> bool {
        let Work { proof, beams, .. } = self.work;
        let share = if self.sweeps() {
            proof / 4
        } else if !self.has_beams {
            u64::MAX
        } else if self.has_few_sides() {
            (proof + beams).min(EVEN_FLOOD).max(beams / 2)
        } else {
            beams / 2
        };
        self.has_flood && self.work.flood + HEAD_START / 8 < share
    }

    /// Some route comes before the proof and its tables, once the head start is over.
    fn wants_route(&self) -> bool {
        let Work { proof, beams, .. } = self.work;
        // Beams that a table steers soon find a route if there is one, so the proof may well be needed.
        let most = if self.has_tables { 4 * HEAD_START + proof / 2 } else { u64::MAX };
        let share = most.min(proof).max(HEAD_START);
        let is_due = match self.knows_routes {
            false if self.sweeps() => beams < proof / 8,
            false => proof + self.refiner.work > HEAD_START && beams < share,
            // A way back to a known route is quickly found.
            true => proof > 0 && beams < proof.max(HEAD_START / 8),
        };
        is_due && !self.has_route && self.has_beams
    }

    fn wants_fine(&self) -> bool {
        let Work { proof, beams, before_table, .. } = self.work;
        let others = match self.has_proof {
            true => proof + beams - before_table,
            false if !self.has_route && self.has_beams => beams,
            false => u64::MAX,
        };
        self.refiner.is_due(others.saturating_sub(if self.has_few_sides() {
            HEAD_START
        } else {
            0
        }))
    }

    /// It spares the proof some work, and is the answer if that runs out.
    fn wants_shorter_route(&self) -> bool {
        let Work { proof, beams, .. } = self.work;
        let share = if self.sweeps() {
            proof / 16
        } else if self.has_tables && !self.is_far_off {
            proof / 8
        } else {
            proof
        };
        self.has_beams && (!self.has_proof || self.has_route && beams < share)
    }
}

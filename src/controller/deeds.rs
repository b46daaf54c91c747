//! What the player did in their best wins, counted for the ending.

use super::Score;
use crate::rules::{Movement, Trick};

pub struct Deeds {
    pub moves: usize,
    pub shots: usize,
    pub jumps: usize,
    /// Each trick that was used, and how often.
    pub tricks: Vec<(Trick, usize)>,
}

impl Deeds {
    pub fn of(scores: &[Score]) -> Deeds {
        let events = Vec::from_iter(scores.iter().flat_map(Score::best_events));
        let movements = || events.iter().map(|event| event.movement);
        let shots = movements().filter(|done| matches!(done, Movement::Shot { .. })).count();
        let uses = |&trick| (trick, events.iter().filter(|event| event.tricks.has(trick)).count());
        Deeds {
            moves: events.len() - shots,
            shots,
            jumps: movements().filter(|done| matches!(done, Movement::Jump { .. })).count(),
            tricks: Trick::ALL.iter().map(uses).filter(|&(_, count)| count > 0).collect(),
        }
    }
}

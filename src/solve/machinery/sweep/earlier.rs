//! What the sweeps of earlier searches prove for a later one, which would else do the same work again.
//!
//! If no route from some start has fewer than 50 moves, and a position was reached from there in 20,
//! then no route from that position has fewer than 30. Among several rooms that is far better than
//! a table's bound, and a player who strays soon comes back to such positions.

use super::boards::Boards;
use crate::{
    rules::Bits,
    solve::machinery::{
        map::SideId,
        moves::{Board, Position},
    },
};

/// Each one more costs a lookup for every passage.
const MOST_KEPT: usize = 4;

/// A sweep's boards, whatever the size of its sets of sides.
trait Reached: Send {
    fn has(&self, board: &Board, pair: [SideId; 2], moves: u32) -> bool;
    fn bytes(&self) -> u64;
}

impl<const WORDS: usize> Reached for Boards<WORDS> {
    fn has(&self, board: &Board, [one, other]: [SideId; 2], moves: u32) -> bool {
        let sides = Bits::NONE.with(one).with(other);
        self.find(board).is_some_and(|id| self.has_pair_within(id, &sides, moves))
    }

    fn bytes(&self) -> u64 {
        Boards::bytes(self)
    }
}

/// The positions that one search has reached, and the moves that no route from its start beats.
pub struct Proven {
    reached: Box<dyn Reached>,
    at_least: u32,
}

impl Proven {
    pub(super) fn new<const WORDS: usize>(boards: Boards<WORDS>, at_least: u32) -> Proven {
        Proven { reached: Box::new(boards.without_steps()), at_least }
    }
}

#[derive(Default)]
pub struct EarlierProofs(Vec<Proven>);

impl EarlierProofs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|it| it.reached.bytes()).sum()
    }

    /// The largest are kept, as far as they fit in so many bytes.
    pub fn add(&mut self, proven: Proven, most_bytes: u64) {
        if proven.reached.bytes() <= most_bytes {
            self.0.push(proven);
        }
        while self.0.len() > MOST_KEPT || self.bytes() > most_bytes {
            let smallest = (0..self.0.len()).min_by_key(|&it| self.0[it].reached.bytes());
            self.0.remove(smallest.unwrap_or(0));
        }
    }

    /// Whether every route from a position after a passage takes more than so many moves.
    /// `lookups` counts the proofs that are read.
    #[inline]
    pub fn rule_out<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        moves: u32,
        lookups: &mut u64,
    ) -> bool {
        let mut sides = at.open.iter().map(|side| side as SideId);
        let Some(pair) = sides.next().zip(sides.next()) else { return false };
        self.0.iter().filter(|it| it.at_least > moves).any(|Proven { reached, at_least }| {
            *lookups += 1;
            reached.has(&at.board, pair.into(), at_least - moves - 1)
        })
    }
}

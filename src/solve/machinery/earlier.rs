//! What the sweeps of earlier searches prove for a later one, which would else do the same work again.
//!
//! If no route from some start has fewer than 50 moves, and a position was reached from there in 20,
//! then no route from that position has fewer than 30. Among several rooms that is far better than
//! a table's bound, and a player who strays soon comes back to such positions.

use super::{
    map::SideId,
    moves::{Board, Position},
};

/// Each one more costs a lookup for every passage.
const MOST_KEPT: usize = 4;

/// A sweep's boards, whatever the size of its sets of sides.
pub trait Reached: Send {
    /// Whether it had these two sides open together on a board within so many moves.
    fn has(&self, board: &Board, pair: [SideId; 2], moves: u32) -> bool;

    fn bytes(&self) -> u64;
}

/// The positions that one search has reached, and the moves that no route from its start beats.
pub struct Proven {
    pub reached: Box<dyn Reached>,
    pub at_least: u32,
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

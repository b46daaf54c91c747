//! Which positions a sweep goes on from, and how short a route can be through any of the others.

use std::cmp::Reverse;

use super::boards::{Boards, NodeId};
use crate::solve::machinery::{
    estimate::{Bounds, Estimator, Tables},
    graph::{Distance, FAR},
    moves::Position,
};

/// After a full layer, a position that is so many moves worse than its last will hardly be in the next.
const SLACK: u32 = 1;

pub struct Cutoff {
    pub estimator: Estimator,
    /// No longer route is looked for.
    pub limit: u32,
    /// The same, while the layers are full.
    crowded_limit: u32,
    /// The fewest moves of a route through anything that has been cut off, if there can be one.
    pub least_cut: Option<u32>,
    /// Those in earlier proofs.
    lookups: u64,
}

impl Cutoff {
    pub fn new(tables: &Tables) -> Cutoff {
        let estimator = Estimator::new(tables);
        Cutoff { estimator, limit: u32::MAX, crowded_limit: u32::MAX, least_cut: None, lookups: 0 }
    }

    /// Whether to go on from a position that is reached in so many moves.
    #[inline]
    pub fn admits<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        at: &Position<WORDS>,
        moves: u32,
    ) -> bool {
        let allowed = self.allowed(moves);
        let Some(left) = self.estimator.moves_left_over(allowed, bounds, at) else { return true };
        self.cut(moves, left);
        false
    }

    /// Whether earlier searches leave any hope for a passage that ends after so many moves.
    #[inline]
    pub fn admits_passage<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        at: &Position<WORDS>,
        moves: u32,
    ) -> bool {
        let allowed = self.allowed(moves);
        let is_too_far = bounds.proofs.rule_out(at, allowed, &mut self.lookups);
        if is_too_far {
            self.cut_at(moves + allowed + 1);
        }
        !is_too_far
    }

    pub fn work(&self) -> u64 {
        self.estimator.work() + self.lookups
    }

    /// Keeps the `width` nodes of a layer that are nearest the goal. Of two that are as near, the one
    /// with more open sides can do more.
    pub fn narrow<const WORDS: usize>(
        &mut self,
        (bounds, boards): (&Bounds, &Boards<WORDS>),
        (layer, moves): (&mut Vec<NodeId>, u32),
        width: usize,
    ) {
        self.crowded_limit = u32::MAX;
        if layer.len() <= width {
            return;
        }
        let rank = |&id: &NodeId| {
            let at = Position { board: boards.node(id).board, open: boards.node(id).open };
            (self.estimator.moves_left(bounds, &at), Reverse(at.open.len()), id)
        };
        let mut ranks: Vec<_> = layer.iter().map(rank).collect();
        let (kept, &mut (left, ..), _) = ranks.select_nth_unstable(width);
        *layer = kept.iter().map(|&(.., id)| id).collect();
        // Selecting leaves them in an order that may differ between versions of Rust.
        layer.sort_unstable();
        self.cut(moves, left);
        self.crowded_limit = moves + u32::from(left) + SLACK;
    }

    /// The most moves that a route may still take after so many.
    #[inline]
    fn allowed(&self, moves: u32) -> u32 {
        self.limit.min(self.crowded_limit).saturating_sub(moves)
    }

    #[inline]
    fn cut(&mut self, moves: u32, left: Distance) {
        if left < FAR {
            self.cut_at(moves + u32::from(left));
        }
    }

    /// Notes that a route of so many moves may have been cut off.
    #[inline]
    fn cut_at(&mut self, total: u32) {
        self.least_cut = Some(self.least_cut.map_or(total, |least| least.min(total)));
    }
}

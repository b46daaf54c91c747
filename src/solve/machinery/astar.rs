//! The search that takes positions in order of their moves plus a lower bound on the moves to
//! come, so the first win that it meets is a shortest, and it can say at any time how short none is.

use super::{
    estimate::{Bounds, Estimator, Tables},
    graph::FAR,
    handicap::Handicap,
    moves::{Move, Position},
    tree::{Branch, Tree},
};
use crate::rules::State;

pub struct AStar<const WORDS: usize> {
    tree: Tree<WORDS>,
    estimator: Estimator,
    queue: Queue,
    /// Those that were queued by an older bound, and are looked at again when their turn comes.
    stale: Queue,
    /// No route is shorter, unless it was known already.
    pub at_least: u32,
}

pub enum Verdict {
    Open,
    Shorter(Vec<Move>),
    NoneShorter,
}

/// Branches, by the least that a route through them can take in all.
#[derive(Default)]
struct Queue {
    buckets: Vec<Vec<Branch>>,
    len: u64,
}

impl Queue {
    #[inline]
    fn push(&mut self, total: u32, branch: Branch) {
        if self.buckets.len() <= total as usize {
            self.buckets.resize_with(total as usize + 1, Vec::new);
        }
        self.buckets[total as usize].push(branch);
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self, total: u32) -> Option<Branch> {
        let bucket = self.buckets.get_mut(total as usize)?;
        let branch = bucket.pop();
        match branch {
            Some(_) => self.len -= 1,
            None => *bucket = Vec::new(),
        }
        branch
    }
}

impl<const WORDS: usize> AStar<WORDS> {
    pub fn new(bounds: &Bounds, tables: &Tables, state: &State, handicap: Handicap) -> Self {
        let (tree, mut estimator) =
            (Tree::new(&bounds.map, state, handicap), Estimator::new(tables));
        let (at_least, mut queue) = (estimator.moves_left(bounds, &tree.start), Queue::default());
        if at_least < FAR {
            queue.push(at_least.into(), Branch::ROOT);
        }
        AStar { tree, estimator, queue, stale: Queue::default(), at_least: at_least.into() }
    }

    /// Goes on with a better bound, and keeps what it has done.
    pub fn use_tables(&mut self, tables: &Tables) {
        self.estimator.tables = tables.clone();
        for (total, bucket) in (0..).zip(std::mem::take(&mut self.queue).buckets) {
            bucket.into_iter().for_each(|branch| self.stale.push(total, branch));
        }
    }

    pub fn work(&self) -> u64 {
        self.tree.work() + self.estimator.work()
    }

    pub fn bytes(&self) -> u64 {
        self.tree.bytes() + self.estimator.bytes() + (self.queue.len + self.stale.len) * 8
    }

    /// Does about so much work in search of a route with fewer moves than `upper`.
    pub fn advance(&mut self, bounds: &Bounds, upper: u32, work: u64) -> Verdict {
        let (map, end) = (&bounds.map, self.work() + work);
        while self.work() < end {
            let AStar { tree, estimator, queue, stale, at_least } = self;
            let total = *at_least;
            if total >= upper || queue.len + stale.len == 0 {
                return Verdict::NoneShorter;
            }
            let mut enqueue = |queue: &mut Queue, branch, at: &Position<WORDS>, moves: u32| {
                let sum = match estimator.moves_left_over(total.saturating_sub(moves), bounds, at) {
                    None => total,
                    Some(FAR..) => return,
                    Some(left) => moves + u32::from(left),
                };
                if sum < upper {
                    queue.push(sum, branch);
                }
            };
            let Some(branch) = queue.pop(total) else {
                match stale.pop(total).map(|branch| (branch, tree.follow(map, branch))) {
                    Some((branch, Some((at, moves)))) => enqueue(queue, branch, &at, moves),
                    Some((_, None)) => {}
                    None => *at_least += 1,
                }
                continue;
            };
            let Some((_, moves)) = tree.grow(map, branch, usize::MAX) else { continue };
            let mut win = None;
            tree.expand(map, |branch, after| match map.terrain().is_won(&after.board.world) {
                // The bound is at least 1 before the goal, so no route through the queue is shorter.
                true => win = Some(branch),
                false => enqueue(queue, branch, after, moves + 1),
            });
            if let Some(branch) = win {
                self.at_least = moves + 1;
                return Verdict::Shorter(self.tree.route(branch));
            }
        }
        Verdict::Open
    }
}

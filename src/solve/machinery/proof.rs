//! The exact search. It takes positions in order of their moves plus a lower bound on the moves to
//! come, so the first win that it meets is a shortest, and it can say at any time how short none is.

use super::{
    estimate::{Bounds, Estimator},
    graph::FAR,
    moves::{Handicap, Move},
    tree::{Branch, Tree},
};
use crate::rules::State;

pub struct Proof<const WORDS: usize> {
    tree: Tree<WORDS>,
    estimator: Estimator,
    /// By the least that a route through them can take in all.
    queue: Vec<Vec<Branch>>,
    queued: u64,
    /// No route is shorter, unless it was known already.
    pub at_least: u32,
}

pub enum Verdict {
    Open,
    Shortest(Vec<Move>),
    NoneShorter,
}

impl<const WORDS: usize> Proof<WORDS> {
    pub fn new(bounds: &Bounds, state: &State, handicap: Handicap) -> Self {
        let (tree, mut estimator) = (Tree::new(&bounds.map, state, handicap), Estimator::default());
        let layout = estimator.layout(bounds, &tree.start.board.world.cubes);
        let at_least = bounds.moves_left(&tree.start, layout, &mut 0);
        let mut queue = Vec::new();
        if at_least < FAR {
            queue.resize(at_least.into(), Vec::new());
            queue.push(vec![Branch::ROOT]);
        }
        Proof { tree, estimator, queue, queued: 1, at_least: at_least.into() }
    }

    pub fn work(&self) -> u64 {
        self.tree.work() + self.estimator.work()
    }

    pub fn bytes(&self) -> u64 {
        self.tree.bytes() + self.estimator.bytes() + self.queued * 8
    }

    /// Does about so much work in search of a route with fewer moves than `upper`.
    pub fn advance(&mut self, bounds: &Bounds, upper: u32, work: u64) -> Verdict {
        let (map, end) = (&bounds.map, self.work() + work);
        while self.work() < end {
            let total = self.at_least;
            let Some(bucket) = self.queue.get_mut(total as usize).filter(|_| total < upper) else {
                return Verdict::NoneShorter;
            };
            let Some(branch) = bucket.pop() else {
                (*bucket, self.at_least) = (Vec::new(), total + 1);
                continue;
            };
            self.queued -= 1;
            let Some((at, moves)) = self.tree.grow(map, branch, usize::MAX) else { continue };
            let Proof { tree, estimator, queue, queued, .. } = self;
            let (cubes, mut win) = (at.board.world.cubes, None);
            let layout = estimator.layout(bounds, &cubes);
            tree.expand(map, |branch, after| {
                let world = &after.board.world;
                // The bound is at least 1 before the goal, so no route through the queue is shorter.
                if map.terrain().is_won(world) {
                    return win = Some(branch);
                }
                let layout = if world.cubes == cubes {
                    layout
                } else {
                    estimator.look_up(bounds, &world.cubes)
                };
                let left = estimator.moves_left(bounds, after, layout);
                let sum = total.max(moves + 1 + u32::from(left));
                if left < FAR && sum < upper {
                    if queue.len() <= sum as usize {
                        queue.resize_with(sum as usize + 1, Vec::new);
                    }
                    queue[sum as usize].push(branch);
                    *queued += 1;
                }
            });
            if let Some(branch) = win {
                return Verdict::Shortest(self.tree.route(branch));
            }
        }
        Verdict::Open
    }
}

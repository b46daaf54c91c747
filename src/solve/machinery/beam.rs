//! The search for some route. Move by move, it keeps only the positions that look best.

use super::{
    estimate::{Bounds, Estimator, Tables},
    graph::FAR,
    guide::Guide,
    handicap::Handicap,
    known::KnownRoutes,
    moves::Move,
    tree::{Branch, Tree},
};
use crate::rules::State;

/// A board may take so many places in one layer, each with other open sides.
const CROWD: usize = 2;

/// A table counts for so much beside the guess.
const TABLE_WEIGHT: u32 = 2;

const FIRST_WIDTH: usize = 100;

/// A beam that has come no nearer for so many moves is lost.
const PATIENCE: u32 = 60;

/// What says which positions look best. Each suits other rooms, so with a table beams take turns.
#[derive(Clone, Copy)]
enum Steering {
    Guess,
    Table,
    Both,
}

pub struct Beam<const WORDS: usize> {
    tree: Tree<WORDS>,
    estimator: Estimator,
    width: usize,
    steering: Steering,
    /// The branches of this layer with the best last, how many of them are kept, and the next layer.
    layer: Vec<(u32, Branch)>,
    kept: usize,
    was_full: bool,
    next: Vec<(u32, Branch)>,
    /// The best score so far, and how many layers ago it was.
    record: (u32, u32),
}

pub enum Finding {
    NothingYet,
    Route(Vec<Move>),
    /// It has lost its way, or found all that it can.
    End {
        was_too_narrow: bool,
    },
}

impl<const WORDS: usize> Beam<WORDS> {
    /// Each beam is twice as wide as the one before it, of which there have been `turn`.
    pub fn new(
        bounds: &Bounds,
        tables: &Tables,
        state: &State,
        handicap: Handicap,
        turn: usize,
    ) -> Self {
        Beam {
            tree: Tree::new(&bounds.map, state, handicap),
            estimator: Estimator::new(tables),
            width: FIRST_WIDTH << turn,
            steering: match tables.is_empty() {
                true => Steering::Guess,
                false => [Steering::Table, Steering::Both][turn % 2],
            },
            layer: vec![(0, Branch::ROOT)],
            kept: 0,
            was_full: false,
            next: Vec::new(),
            record: (u32::MAX, 0),
        }
    }

    pub fn work(&self) -> u64 {
        self.tree.work() + self.estimator.work()
    }

    pub fn bytes(&self) -> u64 {
        self.tree.bytes()
            + self.estimator.bytes()
            + (self.layer.len() + self.next.len()) as u64 * 12
    }

    /// Does about so much work in search of a route with fewer moves than `upper`.
    pub fn advance(
        &mut self,
        bounds: &Bounds,
        guide: &mut Guide,
        known: &KnownRoutes,
        upper: u32,
        work: u64,
    ) -> Finding {
        let (map, end) = (&bounds.map, self.work() + guide.work() + work);
        while self.work() + guide.work() < end {
            let Some((_, branch)) = self.layer.pop().filter(|_| self.kept < self.width) else {
                if !self.begin_layer() {
                    return Finding::End { was_too_narrow: self.was_full };
                }
                continue;
            };
            let Some((at, moves)) = self.tree.grow(map, branch, CROWD) else { continue };
            self.kept += 1;
            self.was_full |= self.kept == self.width;
            let Beam { tree, estimator, next, steering, .. } = self;
            let mut win = None;
            tree.expand(map, |branch, after| {
                let world = &after.board.world;
                if map.terrain().is_won(world) {
                    return win = Some(branch);
                }
                let left = estimator.moves_left(bounds, after);
                if left < FAR && moves + 1 + u32::from(left) < upper {
                    let mut guess = || u32::from(guide.guess(map, after));
                    let guess = match steering {
                        Steering::Guess => guess(),
                        Steering::Table => left.into(),
                        Steering::Both => guess() + TABLE_WEIGHT * u32::from(left),
                    };
                    // Of two that look as good, the one with more open sides can do more.
                    next.push((guess << 8 | 255u32.saturating_sub(after.open.len()), branch));
                }
            });
            if let Some(branch) = win.filter(|_| moves + 1 < upper) {
                return Finding::Route(tree.route(branch));
            }
            if let Some(rest) = known.rest(map, &mut tree.rules, &at, upper.saturating_sub(moves)) {
                return Finding::Route([&tree.route(branch), rest].concat());
            }
        }
        Finding::NothingYet
    }

    /// Says whether the beam goes on.
    fn begin_layer(&mut self) -> bool {
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.kept = 0;
        self.tree.rules.work += self.layer.len() as u64;
        self.layer.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        let Some(&(best, _)) = self.layer.last() else { return false };
        let (record, age) = self.record;
        self.record = if best >> 8 < record { (best >> 8, 0) } else { (record, age + 1) };
        self.record.1 < PATIENCE
    }
}

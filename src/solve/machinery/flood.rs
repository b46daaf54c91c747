//! Proves that nothing wins, by reaching every board with all its open sets thrown into one.
//!
//! A larger set allows every move that a smaller one does, so this reaches each board that can really
//! be reached. It takes a board a few times where the proof takes it hundreds of times, and unlike a
//! table it has every piece, the fire and the handicap as they are.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::{
    handicap::Handicap,
    map::Map,
    moves::{Board, Moves, Position},
};
use crate::{
    grid::Dir,
    rules::{Bits, State},
};

/// Looking a board up is about as dear as so many moves.
const LOOKUP_WORK: u64 = 1;

pub struct Flood<const WORDS: usize> {
    rules: Moves,
    boards: HashMap<Board, Sides<WORDS>>,
    /// The boards that have sides with which they have yet to be tried.
    queue: VecDeque<Board>,
}

#[derive(Clone, Copy)]
struct Sides<const WORDS: usize> {
    open: Bits<WORDS>,
    /// Those that were open when its moves were last tried. It is `None` until then.
    tried: Option<Bits<WORDS>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reach {
    Spreading,
    /// That proves nothing, since the sides of a passage may never be open together.
    Goal,
    NoGoal,
}

impl<const WORDS: usize> Flood<WORDS> {
    pub fn new(map: &Map, state: &State, handicap: Handicap) -> Self {
        let mut rules = Moves::new(handicap);
        let Position { board, open } = rules.position(map, state);
        let boards = [(board, Sides { open, tried: None })].into_iter().collect();
        Flood { rules, boards, queue: [board].into() }
    }

    pub fn work(&self) -> u64 {
        self.rules.work
    }

    pub fn bytes(&self) -> u64 {
        (self.boards.len() * (64 + 32 * WORDS) + self.queue.len() * 24) as u64 + self.rules.bytes()
    }

    /// Does about so much work.
    pub fn advance(&mut self, map: &Map, work: u64) -> Reach {
        let (end, mut afters) = (self.work() + work, Vec::new());
        while self.work() < end {
            let Some(board) = self.queue.pop_front() else { return Reach::NoGoal };
            let Some(sides) = self.boards.get_mut(&board) else { continue };
            let (open, old) = (sides.open, sides.tried.replace(sides.open).unwrap_or(Bits::NONE));
            let tried = |entry| old.kept_if(old.has(entry));
            let from = Position { board, open };
            self.rules.expand(map, &from, (Dir::Up, true), tried, |_, after| afters.push(*after));
            for after in afters.drain(..) {
                if map.terrain().is_won(&after.board.world) {
                    return Reach::Goal;
                }
                self.add(self.rules.look_around(map, after));
            }
        }
        Reach::Spreading
    }

    fn add(&mut self, Position { board, open }: Position<WORDS>) {
        self.rules.work += LOOKUP_WORK;
        let sides = self.boards.entry(board).or_insert_with(|| {
            self.queue.push_back(board);
            Sides { open, tried: None }
        });
        if sides.tried == Some(sides.open) && !sides.open.has_all(&open) {
            self.queue.push_back(board);
        }
        sides.open |= open;
    }
}

//! The boards that a sweep has reached, the moves that led there, and how soon each side was open.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::lists::{List, Lists};
use crate::{
    grid::Dir,
    rules::Bits,
    solve::machinery::{
        earlier::Reached,
        map::SideId,
        moves::{Board, Move},
    },
};

pub type NodeId = u32;

pub struct Node<const WORDS: usize> {
    pub board: Board,
    pub in_sight: Bits<WORDS>,
    /// Every side that has been open here, on one route or another.
    pub open: Bits<WORDS>,
    /// The moves after which the last of them was. The `stairs` are for fewer.
    open_after: u32,
    /// Whether a passage has left two sides open here that are both out of sight.
    pub has_hidden_pair: bool,
    stairs: List,
    steps: List,
    passages: List,
}

/// Each of these sides is open on a board after so many moves, or fewer.
struct Stair<const WORDS: usize> {
    moves: u32,
    open: Bits<WORDS>,
}

/// A move onto a board that goes through no portal.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: NodeId,
    pub dir: Dir,
    /// The side before which it stops a marble.
    pub stop: Option<SideId>,
}

/// A way onto a board that leaves these sides open together.
#[derive(Clone, Copy)]
pub struct Passage<const WORDS: usize> {
    /// Nothing, at the start.
    pub from: Option<(NodeId, Move)>,
    pub sides: Bits<WORDS>,
    pub moves: u32,
}

#[derive(Default)]
pub struct Boards<const WORDS: usize> {
    nodes: Vec<Node<WORDS>>,
    ids: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
    stairs: Lists<Stair<WORDS>>,
    steps: Lists<Step>,
    passages: Lists<Passage<WORDS>>,
}

impl<const WORDS: usize> Boards<WORDS> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// It goes by counts, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        let with_sides = self.stairs.len() + self.passages.len();
        (self.nodes.len() * (56 + 16 * WORDS)
            + with_sides * (24 + 8 * WORDS)
            + self.steps.len() * 16) as u64
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node<WORDS> {
        &self.nodes[id as usize]
    }

    #[inline]
    pub fn find(&self, board: &Board) -> Option<NodeId> {
        self.ids.find(self.hasher.hash_one(board), |&id| self.node(id).board == *board).copied()
    }

    /// It has first been reached in so many moves.
    pub fn add(&mut self, board: Board, in_sight: Bits<WORDS>, moves: u32) -> NodeId {
        let Boards { nodes, ids, hasher, .. } = self;
        let id = nodes.len() as NodeId;
        nodes.push(Node {
            board,
            in_sight,
            open: in_sight,
            open_after: moves,
            has_hidden_pair: false,
            stairs: List::EMPTY,
            steps: List::EMPTY,
            passages: List::EMPTY,
        });
        ids.insert_unique(hasher.hash_one(board), id, |&id| {
            hasher.hash_one(nodes[id as usize].board)
        });
        id
    }

    /// Notes that these sides are open on a board. No earlier call may have had more moves.
    #[inline]
    pub fn open(&mut self, id: NodeId, sides: Bits<WORDS>, moves: u32) {
        let node = &mut self.nodes[id as usize];
        if node.open_after < moves {
            self.stairs.add(&mut node.stairs, Stair { moves: node.open_after, open: node.open });
        }
        (node.open, node.open_after) = (node.open | sides, moves);
    }

    /// Nothing, unless the board is reached in so many moves.
    #[inline]
    pub fn open_within(&self, id: NodeId, moves: u32) -> Option<Bits<WORDS>> {
        let node = self.node(id);
        if node.open_after <= moves {
            return Some(node.open);
        }
        self.stairs.of(node.stairs).find(|it| it.moves <= moves).map(|it| it.open)
    }

    pub fn add_step(&mut self, id: NodeId, step: Step) {
        self.steps.add(&mut self.nodes[id as usize].steps, step);
    }

    #[inline]
    pub fn steps(&self, id: NodeId) -> impl Iterator<Item = &Step> {
        self.steps.of(self.node(id).steps)
    }

    /// Whether a passage onto this board would leave a side or a pair open that none has been.
    #[inline]
    pub fn is_new(&self, id: NodeId, sides: &Bits<WORDS>) -> bool {
        !self.has_pair_within(id, sides, u32::MAX)
    }

    /// Whether these two sides are open together on a board after so many moves. It overlooks
    /// a pair that is out of sight and that no passage has left there.
    #[inline]
    fn has_pair_within(&self, id: NodeId, sides: &Bits<WORDS>, moves: u32) -> bool {
        let has_left_it = |it: &Passage<WORDS>| it.moves <= moves && it.sides.has_all(sides);
        self.open_within(id, moves).is_some_and(|open| open.has_all(sides))
            && (!self.node(id).hides_a_pair(sides) || self.passages(id).any(has_left_it))
    }

    /// Frees what only a sweep that goes on has a use for.
    pub fn without_steps(mut self) -> Self {
        self.nodes.iter_mut().for_each(|node| node.steps = List::EMPTY);
        Boards { steps: Lists::default(), ..self }
    }

    pub fn add_passage(&mut self, id: NodeId, passage: Passage<WORDS>) {
        let node = &mut self.nodes[id as usize];
        node.has_hidden_pair |= node.hides_a_pair(&passage.sides);
        self.passages.add(&mut node.passages, passage);
    }

    #[inline]
    pub fn passages(&self, id: NodeId) -> impl Iterator<Item = &Passage<WORDS>> {
        self.passages.of(self.node(id).passages)
    }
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

impl<const WORDS: usize> Node<WORDS> {
    #[inline]
    fn hides_a_pair(&self, sides: &Bits<WORDS>) -> bool {
        (*sides - self.in_sight).len() >= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        format::level,
        rules::State,
        solve::machinery::{handicap::Handicap, map::Map, moves::Moves},
    };

    #[test]
    fn two_sides_out_of_sight_are_a_pair_only_once_a_passage_has_left_both() {
        let level = level("O$.X");
        let start = State::start(&level);
        let board =
            Moves::new(Handicap::None).position::<1>(&Map::new(&level, &start), &start).board;
        let (mut boards, pair) = (Boards::<1>::default(), |sides: [u32; 2]| Bits::from_iter(sides));
        let id = boards.add(board, Bits::NONE.with(0u32), 1);
        for (sides, moves) in [(pair([0, 1]), 2), (pair([0, 2]), 3), (pair([1, 2]), 5)] {
            boards.open(id, sides, moves);
            boards.add_passage(id, Passage { from: None, sides, moves });
        }
        let soonest = |sides| (0..9).find(|&moves| boards.has_pair_within(id, &pair(sides), moves));
        assert_eq!(
            [[0, 1], [0, 2], [1, 2], [0, 3]].map(soonest),
            [Some(2), Some(3), Some(5), None]
        );
    }
}

//! The positions that a search has reached, less those that bring nothing new.

use std::{hash::BuildHasher, ops::Range};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use super::{
    handicap::Handicap,
    map::Map,
    moves::{Move, Moves, Position},
    visits::{Run, Visits},
};
use crate::{grid::Dir, rules::State};

type NodeId = u32;

/// Looking a board up is about as dear as so many moves, and one move as so many comparisons.
const LOOKUP_WORK: u64 = 5;
const COMPARISONS_A_MOVE: u64 = 14;

/// A move from a node. The position that it leads to is made only if the search gets to it.
#[derive(Clone, Copy)]
pub struct Branch {
    parent: NodeId,
    mv: Move,
}

impl Branch {
    /// It leads to the start.
    pub const ROOT: Branch = Branch { parent: NodeId::MAX, mv: Move::Plain(Dir::Right) };
}

struct Node<const WORDS: usize> {
    position: Position<WORDS>,
    moves: u32,
    branch: Branch,
    /// Only a board's first node has them, and only once the board has been reached again.
    visits: Run,
}

pub struct Tree<const WORDS: usize> {
    pub rules: Moves,
    pub start: Position<WORDS>,
    nodes: Vec<Node<WORDS>>,
    /// The first node of each board.
    boards: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
    visits: Visits<WORDS>,
    /// The visits to the last node's board that came before it, and took no more moves.
    earlier: Range<usize>,
}

impl<const WORDS: usize> Tree<WORDS> {
    pub fn new(map: &Map, state: &State, handicap: Handicap) -> Self {
        let mut rules = Moves::new(handicap);
        let (nodes, boards, hasher, visits) = Default::default();
        let start = rules.position(map, state);
        Tree { rules, start, nodes, boards, hasher, visits, earlier: 0..0 }
    }

    pub fn work(&self) -> u64 {
        let width = 1 + WORDS as u64 / 6;
        self.rules.work * (1 + WORDS as u64 / 16)
            + self.visits.comparisons * width / COMPARISONS_A_MOVE
    }

    /// It goes by counts, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        let nodes = self.nodes.len() * (48 + 8 * WORDS) + self.boards.len() * 12;
        nodes as u64 + self.visits.bytes() + self.rules.bytes()
    }

    /// The position that a branch leads to, and its moves.
    #[inline]
    pub fn follow(&mut self, map: &Map, branch: Branch) -> Option<(Position<WORDS>, u32)> {
        let Some(parent) = self.nodes.get(branch.parent as usize) else {
            return Some((self.start, 0));
        };
        Some((self.rules.follow(map, &parent.position, branch.mv)?, parent.moves + 1))
    }

    /// Makes the branch a node, unless it is dominated, or its board has been reached `crowd` times
    /// in as many moves. Gives its position and its moves.
    #[inline]
    pub fn grow(
        &mut self,
        map: &Map,
        branch: Branch,
        crowd: usize,
    ) -> Option<(Position<WORDS>, u32)> {
        let (position, moves) = self.follow(map, branch)?;
        self.rules.work += LOOKUP_WORK;
        self.earlier = 0..0;
        let Tree { nodes, boards, hasher, .. } = self;
        let board_of = |&id: &NodeId| &nodes[id as usize].position.board;
        let is_it = |id: &NodeId| *board_of(id) == position.board;
        match boards
            .entry(hasher.hash_one(position.board), is_it, |id| hasher.hash_one(board_of(id)))
        {
            Entry::Vacant(entry) => _ = entry.insert(nodes.len() as NodeId),
            Entry::Occupied(entry) => {
                let Node { position: first, moves: first_moves, visits, .. } =
                    &mut nodes[*entry.get() as usize];
                if *first_moves <= moves && first.open.has_all(&position.open) {
                    return None;
                } else if visits.is_empty() {
                    self.visits.add(visits, first.open, *first_moves, crowd);
                }
                self.earlier = self.visits.add(visits, position.open, moves, crowd)?;
            }
        }
        self.nodes.push(Node { position, moves, branch, visits: Run::default() });
        Some((position, moves))
    }

    /// Gives `visit` the branches of the node that was grown last, as [`Moves::expand`] does.
    #[inline]
    pub fn expand(&mut self, map: &Map, mut visit: impl FnMut(Branch, &Position<WORDS>)) {
        let Some(node) = self.nodes.last() else { return };
        let parent = self.nodes.len() as NodeId - 1;
        // A passage forgets all other sides, so one that an earlier visit made leads to nothing new.
        let tried = |entry| self.visits.partners(entry, self.earlier.clone());
        // After a step that changed nothing, the step back leads to the parent again.
        let before = self.nodes.get(node.branch.parent as usize).map(|parent| &parent.position);
        let is_idle = matches!(node.branch.mv, Move::Plain(_))
            && before.is_some_and(|it| it.is_like(&node.position));
        self.rules.expand(
            map,
            &node.position,
            (node.branch.mv.dir(), !is_idle),
            tried,
            |mv, after| visit(Branch { parent, mv }, after),
        );
    }

    /// The moves from the start to the end of a branch.
    pub fn route(&self, mut branch: Branch) -> Vec<Move> {
        let mut route = Vec::new();
        while let Some(parent) = self.nodes.get(branch.parent as usize) {
            route.push(branch.mv);
            branch = parent.branch;
        }
        route.reverse();
        route
    }
}

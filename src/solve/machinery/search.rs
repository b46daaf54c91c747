//! The search itself: the states that are kept, the order they are taken in, and the budget.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use super::{
    Budget,
    board::{Board, Cubes, Fires, NO_FIRE},
    bound::{Bound, Distance, FAR},
    map::Map,
    moves::Move,
    sides::Sides,
};
use crate::{
    grid::Dir,
    rules::{Cells, Solution, State},
    solve::{Cancel, Solved},
};

/// An index into the nodes.
type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;

/// So many states are taken between looks at the budget and at the cancel flag.
const BATCH: u32 = 64;

/// What the tables and the queue take for each entry, with their spare room.
const OVERHEAD: usize = 20;

/// Spreading a fire and finding its number is about as dear as so many plain looks.
const FIRE_LOOKS: u64 = 2;

/// So many comparisons, or steps of a matching, are about as dear as one look.
const COMPARISONS_A_LOOK: u64 = 3;
const STEPS_A_LOOK: usize = 256;

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    board: Board,
    open: Sides<WORDS>,
    moves: u32,
    parent: NodeId,
    /// The node before this one that has the same board.
    earlier: NodeId,
    /// What [`Bound::pushes`] gives for its cubes.
    pushes: Distance,
    heading: Dir,
}

pub struct Search<'a, const WORDS: usize> {
    map: &'a Map<'a>,
    bound: Bound<'a, WORDS>,
    fires: Fires,
    nodes: Vec<Node<WORDS>>,
    /// The latest node of each board.
    boards: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
    /// By the least that a route through them can take in all.
    queue: Vec<Vec<NodeId>>,
    /// Scratch space for the open sides of a board's earlier nodes.
    known: Vec<Sides<WORDS>>,
    budget: Budget,
    looks: u64,
    /// How many earlier nodes have been compared with a new one.
    comparisons: u64,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(map: &'a Map, budget: Budget) -> Self {
        Search {
            map,
            bound: Bound::new(map),
            fires: Fires::new(),
            nodes: Vec::new(),
            boards: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            queue: Vec::new(),
            known: Vec::new(),
            budget,
            looks: 0,
            comparisons: 0,
        }
    }

    /// `state` must be one in which the game goes on.
    pub fn run(mut self, state: &State, cancel: &Cancel) -> Solved<Vec<Move>> {
        let (map, start) = (self.map, self.start(state));
        let cubes = start.board.cubes.standing().count();
        self.keep(start, 0);
        let (mut total, mut taken, mut moves) = (0, 0, Vec::new());
        while let Some(bucket) = self.queue.get_mut(total) {
            let Some(id) = bucket.pop() else {
                *bucket = Vec::new();
                total += 1;
                continue;
            };
            if taken % BATCH == 0 {
                cancel.check()?;
                let spent = self.spent(cubes);
                cancel.report(spent, 100);
                if spent >= 100 {
                    return Ok(Solution::Undecided);
                }
            }
            taken += 1;
            let node = self.nodes[id as usize];
            let are_doors_open = map.are_doors_open(&node.board.cubes, node.board.player);
            map.moves(&node.board, &node.open, node.heading, &mut moves);
            let dearness =
                1 + WORDS as u64 / 16 + if node.board.fire == NO_FIRE { 0 } else { FIRE_LOOKS };
            self.looks += moves.len() as u64 * dearness;
            for &mv in &moves {
                let Some(board) = map.play(&node.board, are_doors_open, mv, &mut self.fires) else {
                    continue;
                };
                // The bound is at least 1 before the goal, so no route through the queue is shorter.
                if map.spot(board.player).is_goal {
                    return Ok(Solution::Found(self.way_back(id, mv)));
                }
                let pushes = if board.cubes == node.board.cubes {
                    node.pushes
                } else {
                    self.bound.pushes(&board.cubes)
                };
                let open = self.open_after(&node, mv, &board);
                let next = Node {
                    board,
                    open,
                    moves: node.moves + 1,
                    parent: id,
                    earlier: NO_NODE,
                    pushes,
                    heading: mv.dir,
                };
                self.keep(next, total);
            }
        }
        Ok(Solution::Impossible)
    }

    fn start(&mut self, state: &State) -> Node<WORDS> {
        let map = self.map;
        let (machinery, player) =
            state.machinery.as_deref().zip(state.player()).expect("the level has machinery");
        let board = Board {
            cubes: Cubes::of(map, machinery),
            player: map.cell(player),
            fire: self.fires.number(machinery.fire),
        };
        let standing = state
            .portals()
            .sides()
            .filter_map(|side| map.spot(map.cell(side.front)).entries[side.dir as usize]);
        let open = map.open_sides(&board, &standing.fold(Sides::NONE, Sides::with));
        let pushes = self.bound.pushes(&board.cubes);
        Node {
            board,
            open,
            moves: 0,
            parent: NO_NODE,
            earlier: NO_NODE,
            pushes,
            heading: Dir::Right,
        }
    }

    #[inline]
    fn open_after(&self, node: &Node<WORDS>, mv: Move, board: &Board) -> Sides<WORDS> {
        match mv.through {
            Some((entry, exit)) => self.map.open_sides(board, &Sides::NONE.with(entry).with(exit)),
            None => self.map.open_sides(board, &node.open),
        }
    }

    /// Queues the node, no earlier than `total`, unless it is dead or brings nothing new.
    #[inline]
    fn keep(&mut self, mut node: Node<WORDS>, total: usize) {
        let left = self.bound.moves_left(&node.board, &node.open, node.pushes);
        if left >= FAR {
            return;
        }
        let Search { nodes, boards, hasher, known, comparisons, .. } = self;
        let (id, board_of) = (nodes.len() as NodeId, |&id: &NodeId| &nodes[id as usize].board);
        match boards.entry(
            hasher.hash_one(node.board),
            |id| *board_of(id) == node.board,
            |id| hasher.hash_one(board_of(id)),
        ) {
            Entry::Vacant(entry) => _ = entry.insert(id),
            Entry::Occupied(mut entry) => {
                node.earlier = *entry.get();
                if is_outdone(&node, nodes, known, comparisons) {
                    return;
                }
                *entry.get_mut() = id;
            }
        }
        nodes.push(node);
        let total = total.max(node.moves as usize + usize::from(left));
        if self.queue.len() <= total {
            self.queue.resize_with(total + 1, Vec::new);
        }
        self.queue[total].push(id);
    }

    /// How much of the budget is gone, in percent. No size in it depends on the machine.
    fn spent(&self, cubes: usize) -> u64 {
        let (matchings, steps) = self.bound.effort(cubes);
        let looks = self.looks
            + self.comparisons / COMPARISONS_A_LOOK
            + (matchings * (1 + steps / STEPS_A_LOOK)) as u64;
        let bytes = self.nodes.len() * (40 + 8 * WORDS + OVERHEAD)
            + self.fires.count() * (size_of::<Cells>() + OVERHEAD)
            + matchings * (size_of::<Cubes>() + OVERHEAD);
        (looks * 100 / self.budget.looks).max(bytes as u64 * 100 / self.budget.bytes)
    }

    /// Nodes do not keep their moves, so each is found again among those of its parent.
    fn way_back(&mut self, mut id: NodeId, last: Move) -> Vec<Move> {
        let (map, mut route, mut moves) = (self.map, vec![last], Vec::new());
        while let Some(&parent) = self.nodes.get(self.nodes[id as usize].parent as usize) {
            let node = self.nodes[id as usize];
            let are_doors_open = map.are_doors_open(&parent.board.cubes, parent.board.player);
            map.moves(&parent.board, &parent.open, parent.heading, &mut moves);
            let leads_here = |&mv: &Move| {
                map.play(&parent.board, are_doors_open, mv, &mut self.fires) == Some(node.board)
                    && self.open_after(&parent, mv, &node.board) == node.open
            };
            route.extend(moves.iter().copied().rfind(leads_here));
            id = node.parent;
        }
        route.reverse();
        route
    }
}

/// Whether every two of the node's open sides were open together on its board, in no more moves.
#[inline]
fn is_outdone<const WORDS: usize>(
    node: &Node<WORDS>,
    nodes: &[Node<WORDS>],
    known: &mut Vec<Sides<WORDS>>,
    comparisons: &mut u64,
) -> bool {
    known.clear();
    let mut id = node.earlier;
    while let Some(earlier) = nodes.get(id as usize) {
        if earlier.moves <= node.moves {
            if earlier.open.has_all(&node.open) {
                return true;
            }
            known.push(earlier.open);
        }
        (id, *comparisons) = (earlier.earlier, *comparisons + 1);
    }
    let is_covered = |side| {
        *comparisons += (known.len() * (4 + WORDS) / 64) as u64;
        let partners = known.iter().filter(|sides| sides.has(side));
        partners.fold(Sides::NONE, |all, sides| all.union(sides)).has_all(&node.open)
    };
    // It takes three sets to cover every two sides of one that none of them holds whole.
    known.len() >= 3 && node.open.iter().all(is_covered)
}

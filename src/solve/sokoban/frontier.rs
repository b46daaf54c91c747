//! The positions that one search has reached, and the order in which it goes on from them.

use std::collections::VecDeque;

use super::{
    dead::is_frozen,
    floor::{Distance, Floor, Place, Position, Walks},
    groups::{CELLS_A_MOVE, Groups},
    known::KnownRoutes,
    seen::{Arrival, LayoutId, Seen},
    weights::{HOPELESS, Weights},
};
use crate::{grid::Dir, rules::Bits};

type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;

/// Looking a layout up is about as dear as so many moves of the search for machinery.
const LOOKUP_WORK: u64 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// It takes positions in order of their moves plus a bound on those to come, so it can always say
    /// how short no route is.
    Shortest,
    /// It takes the position that needs the fewest pushes, and in turn one of each other count, so
    /// that a blind alley does not hold it up. It does not care where in reach the player stands.
    AnyRoute,
}

/// What a search looks at, and does not change.
#[derive(Clone, Copy)]
pub struct Aids<'a> {
    pub floor: &'a Floor,
    pub weights: &'a Weights,
    pub groups: Option<&'a Groups>,
    pub known: &'a KnownRoutes,
}

/// A position just after a push, or the start.
#[derive(Clone, Copy)]
struct Node {
    layout: LayoutId,
    parent: NodeId,
    moves: u32,
    player: Place,
    dir: Dir,
}

pub struct Frontier {
    aim: Aim,
    nodes: Vec<Node>,
    seen: Seen,
    /// By rank, which goes by the aim. None before `lowest` has a node.
    queue: Vec<VecDeque<NodeId>>,
    lowest: usize,
    /// The rank whose turn it was last, and whether the lowest is next.
    turn: (usize, bool),
    /// The size of the groups, and the first node whose parent was checked against them.
    checked: (usize, NodeId),
    walks: Walks,
    /// The boxes in hand, as a list and as a layout.
    boxes: Vec<Place>,
    layout: Vec<u64>,
    pub work: u64,
}

impl Frontier {
    pub fn new(aids: Aids, start: &Position, aim: Aim) -> Frontier {
        let words = aids.floor.live.div_ceil(64);
        let mut frontier = Frontier {
            aim,
            nodes: Vec::new(),
            seen: Seen::new(words),
            queue: Vec::new(),
            lowest: usize::MAX,
            turn: (0, true),
            checked: (0, 0),
            walks: Walks::new(aids.floor),
            boxes: Vec::new(),
            layout: vec![0; words],
            work: 0,
        };
        start.boxes.iter().for_each(|&place| flip(&mut frontier.layout, place));
        let (player, dir) = (start.player, Dir::Up);
        let node = Node { layout: 0, parent: NO_NODE, moves: 0, player, dir };
        frontier.add(node, aids.weights.sums(&start.boxes).pushes_left());
        frontier
    }

    /// It goes by counts, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        self.nodes.len() as u64 * 20 + self.seen.bytes()
    }

    /// With [`Aim::Shortest`]: no route that it has yet to find is shorter.
    pub fn at_least(&self) -> u32 {
        self.lowest as u32
    }

    pub fn is_exhausted(&self) -> bool {
        self.lowest >= self.queue.len()
    }

    /// Does about so much work, or stops at a route with fewer moves than `upper`.
    pub fn advance(&mut self, aids: Aids, upper: u32, work: u64) -> Option<Vec<Dir>> {
        let size = aids.groups.map_or(0, |groups| groups.size);
        if self.checked.0 != size {
            self.checked = (size, self.nodes.len() as NodeId);
        }
        let end = self.work + work;
        while self.work < end && (self.aim == Aim::AnyRoute || self.at_least() < upper) {
            let id = self.take()?;
            let route = self.expand(aids, id, upper);
            while self.queue.get(self.lowest).is_some_and(VecDeque::is_empty) {
                self.queue[self.lowest] = VecDeque::new();
                self.lowest += 1;
            }
            if route.is_some() {
                return route;
            }
        }
        None
    }

    fn take(&mut self) -> Option<NodeId> {
        if self.aim == Aim::Shortest {
            return self.queue.get_mut(self.lowest)?.pop_back();
        }
        let (last, is_lowest_next) = self.turn;
        let mut ranks = (last + 1..self.queue.len()).filter(|_| !is_lowest_next);
        let rank = ranks.find(|&rank| !self.queue[rank].is_empty()).unwrap_or(self.lowest);
        self.turn = (if is_lowest_next { last } else { rank }, !is_lowest_next);
        self.queue.get_mut(rank)?.pop_front()
    }

    /// Adds the position after each push, and gives the best route under `upper` that it meets.
    fn expand(&mut self, aids: Aids, id: NodeId, mut upper: u32) -> Option<Vec<Dir>> {
        let (Aids { floor, weights, known, .. }, node) = (aids, self.nodes[id as usize]);
        self.work += LOOKUP_WORK;
        if !self.visit(aids, id) {
            return None;
        }
        let (sums, mut ending) = (weights.sums(&self.boxes), None);
        let mut end_with = |upper: &mut u32, stand: Place, steps: Distance, rest: &[Dir]| {
            let moves = node.moves + u32::from(steps) + rest.len() as u32;
            if moves < *upper {
                (*upper, ending) = (moves, Some((stand, rest.to_vec())));
            }
        };
        if let Some(way) = known.get(&self.boxes)
            && let Some(steps) = self.walks.steps_to(way.player)
        {
            end_with(&mut upper, way.player, steps, way.moves());
        }
        for index in 0..self.boxes.len() {
            let from = self.boxes[index];
            for dir in Dir::ALL {
                let (stand, to) = (floor.next(from, dir.opposite()), floor.next(from, dir));
                let Some(steps) = self.walks.steps_to(stand) else { continue };
                if !floor.is_live(to) || self.walks.is_taken(to) {
                    continue;
                }
                let left = weights.after_push(sums, from, to).pushes_left();
                let moves = node.moves + u32::from(steps) + 1;
                if left == 0 {
                    end_with(&mut upper, stand, steps, &[dir]);
                } else if left < HOPELESS && moves + left < upper && !self.freezes(floor, from, to)
                {
                    [from, to].into_iter().for_each(|place| flip(&mut self.layout, place));
                    self.add(Node { parent: id, moves, player: from, dir, ..node }, left);
                    [from, to].into_iter().for_each(|place| flip(&mut self.layout, place));
                }
            }
        }
        let (stand, rest) = ending?;
        let last = self.walks.way_to(floor, stand, rest[0]);
        Some([self.route_to(floor, id), last, rest].concat())
    }

    /// Finds the node's boxes and walks, and says whether it is worth going on from.
    fn visit(&mut self, Aids { floor, groups, .. }: Aids, id: NodeId) -> bool {
        let node = self.nodes[id as usize];
        self.read_boxes(node);
        // Groups without the box that has just moved were alive before it did.
        let moved = (id > self.checked.1).then(|| floor.next(node.player, node.dir));
        let is_dead =
            |groups: &Groups| groups.is_dead(&self.boxes, moved, node.player, &mut self.work);
        if groups.is_some_and(is_dead) {
            return false;
        }
        self.walks.find(floor, &self.boxes, node.player);
        self.work += (self.walks.reached().len() + self.boxes.len() + floor.size() / 32) as u64
            / CELLS_A_MOVE;
        let own = Arrival { player: node.player, moves: node.moves };
        let steps_from = |other: Arrival| self.walks.steps_to(other.player).map(u32::from);
        let mut arrivals = self.seen.arrivals(node.layout);
        // The node has nothing to add if a walk from another arrival gets here as soon.
        match self.aim {
            Aim::Shortest => !arrivals.any(|other| {
                other != own
                    && steps_from(other).is_some_and(|steps| other.moves + steps <= own.moves)
            }),
            Aim::AnyRoute => arrivals.find(|&other| steps_from(other).is_some()) == Some(own),
        }
    }

    fn read_boxes(&mut self, node: Node) {
        self.layout.copy_from_slice(self.seen.layout(node.layout));
        self.boxes.clear();
        for (first, &word) in (0..).step_by(64).zip(&self.layout) {
            Bits::from([word]).for_each(|bit| self.boxes.push(first + bit as Place));
        }
    }

    #[inline]
    fn freezes(&mut self, floor: &Floor, from: Place, to: Place) -> bool {
        self.walks.set_taken(from, false);
        self.walks.set_taken(to, true);
        let is_fatal = is_frozen(floor, &self.walks, to);
        self.walks.set_taken(from, true);
        self.walks.set_taken(to, false);
        is_fatal
    }

    /// Adds the node with the layout in hand.
    #[inline]
    fn add(&mut self, node: Node, pushes_left: u32) {
        self.work += LOOKUP_WORK + self.layout.len() as u64 / 4;
        let arrival = Arrival { player: node.player, moves: node.moves };
        let Some(layout) = self.seen.add(&self.layout, arrival, self.aim == Aim::Shortest) else {
            return;
        };
        let rank = (pushes_left + if self.aim == Aim::Shortest { node.moves } else { 0 }) as usize;
        if self.queue.len() <= rank {
            self.queue.resize_with(rank + 1, VecDeque::new);
        }
        self.queue[rank].push_back(self.nodes.len() as NodeId);
        self.lowest = self.lowest.min(rank);
        self.nodes.push(Node { layout, ..node });
    }

    fn route_to(&mut self, floor: &Floor, id: NodeId) -> Vec<Dir> {
        let (mut node, mut parts) = (self.nodes[id as usize], Vec::new());
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            self.read_boxes(parent);
            self.walks.find(floor, &self.boxes, parent.player);
            let stand = floor.next(node.player, node.dir.opposite());
            parts.extend([vec![node.dir], self.walks.way_to(floor, stand, node.dir)]);
            node = parent;
        }
        parts.into_iter().rev().flatten().collect()
    }
}

#[inline]
fn flip(layout: &mut [u64], place: Place) {
    layout[usize::from(place / 64)] ^= 1 << (place % 64);
}

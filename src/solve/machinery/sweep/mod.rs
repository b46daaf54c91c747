//! A search that takes a board a few times, however many open sets it is reached with.
//!
//! It goes move by move. A board keeps no sets, but only how soon each side can be open on it. That is
//! all that a jump needs, since its entry is in sight. Only a send or a marble needs two sides at once.
//! It asks for their [`partners`], and asks again with each further move until it has them all.
//!
//! A layer keeps only so many boards, so a narrow sweep is a quick way to a short route. No route is
//! shorter than both that and what the [`cutoff`] has dropped, so a wide one is a proof.

mod boards;
mod cutoff;
mod lists;
mod partners;
mod route;
mod sealed;

use boards::{Boards, NodeId, Passage, Step};
use cutoff::Cutoff;
use partners::Partners;
use sealed::Sealed;

use super::{
    earlier::Proven,
    estimate::{Bounds, Tables},
    handicap::Handicap,
    map::{Map, SideId},
    moves::{Board, Move, Moves, Position},
};
use crate::{
    grid::Dir,
    rules::{Bits, State},
};

/// Looking a board up, coming back to one and adding one are about as dear as so many moves.
const LOOKUP_WORK: u64 = 1;
const VISIT_WORK: u64 = 8;
const NODE_WORK: u64 = 10;

pub struct Sweep<const WORDS: usize> {
    pub width: u64,
    rules: Moves,
    cutoff: Cutoff,
    boards: Boards<WORDS>,
    partners: Partners<WORDS>,
    sealed: Sealed,
    /// By node.
    progress: Vec<Progress<WORDS>>,
    /// The nodes whose moves are to be tried after so many moves, and after one more.
    moves: u32,
    layer: Vec<NodeId>,
    next: Vec<NodeId>,
    /// Whether this layer has found a side, a pair or a step.
    has_news: bool,
}

/// How far the sweep has got with a node's moves.
#[derive(Clone, Copy)]
struct Progress<const WORDS: usize> {
    /// The moves of the last layer that it was put in.
    layer: u32,
    /// The sides with which its moves were last tried.
    open: Option<Bits<WORDS>>,
    ways: [Way<WORDS>; 4],
}

/// The moves from a node in one direction.
#[derive(Clone, Copy)]
struct Way<const WORDS: usize> {
    to: To,
    /// The side that they meet, and the exits that have been tried with it.
    met: Option<SideId>,
    exits: Bits<WORDS>,
}

/// Where a move leads while no portal stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum To {
    /// It has yet to be tried, or its board has always been cut off.
    Unknown,
    Nowhere,
    Node(NodeId),
}

pub struct Outcome {
    pub route: Option<Vec<Move>>,
    /// No route is shorter. Nothing, if there is none at all.
    pub at_least: Option<u32>,
}

/// A move that wins, and the sides that it needs. It is passed up as an error is, since it ends the sweep.
struct Win<const WORDS: usize>(Move, Bits<WORDS>);

impl<const WORDS: usize> Sweep<WORDS> {
    pub fn new(map: &Map, tables: &Tables, state: &State, handicap: Handicap, width: u64) -> Self {
        let mut rules = Moves::new(handicap);
        let start = rules.position::<WORDS>(map, state);
        let (boards, partners, progress, layer, next) = Default::default();
        let (cutoff, moves, has_news) = (Cutoff::new(tables), 0, true);
        let mut sweep = Sweep {
            width,
            rules,
            cutoff,
            boards,
            partners,
            sealed: Sealed::new(map),
            progress,
            moves,
            layer,
            next,
            has_news,
        };
        let id = sweep.add(map, start.board, moves);
        sweep.boards.add_passage(id, Passage { from: None, sides: start.open, moves });
        sweep.boards.open(id, start.open, moves);
        sweep.layer.push(id);
        sweep
    }

    /// From now on it looks for no route of more moves.
    pub fn limit_to(&mut self, moves: u32) {
        self.cutoff.limit = moves;
    }

    pub fn use_tables(&mut self, tables: &Tables) {
        self.cutoff.estimator.tables = tables.clone();
    }

    /// No route from its start may have fewer moves than `at_least`.
    pub fn into_proven(self, at_least: u32) -> Proven {
        Proven { reached: Box::new(self.boards.without_steps()), at_least }
    }

    pub fn work(&self) -> u64 {
        self.rules.work + self.cutoff.work() + self.partners.work + self.sealed.work
    }

    pub fn bytes(&self) -> u64 {
        let progress = (self.progress.len() * (80 + 48 * WORDS)) as u64;
        progress + self.boards.bytes() + self.cutoff.estimator.bytes() + self.rules.bytes()
    }

    /// Does about so much work, and gives its outcome if it is over.
    pub fn advance(&mut self, bounds: &Bounds, work: u64) -> Option<Outcome> {
        let end = self.work() + work;
        while self.work() < end {
            let Some(id) = self.layer.pop() else {
                if !self.begin_layer(bounds) {
                    return Some(Outcome { route: None, at_least: self.cutoff.least_cut });
                }
                continue;
            };
            if let Err(Win(last, needs)) = self.expand(bounds, id) {
                let mut route = route::route((&bounds.map, &self.boards), (id, self.moves), needs);
                route.push(last);
                let at_least = self.cutoff.least_cut.unwrap_or(u32::MAX).min(route.len() as u32);
                return Some(Outcome { route: Some(route), at_least: Some(at_least) });
            }
        }
        None
    }

    /// Says whether the sweep goes on.
    fn begin_layer(&mut self, bounds: &Bounds) -> bool {
        // Otherwise the nodes that are left wait for pairs that will never be open.
        let may_change = self.has_news || self.partners.was_too_soon;
        (self.moves, self.has_news, self.partners.was_too_soon) = (self.moves + 1, false, false);
        std::mem::swap(&mut self.layer, &mut self.next);
        let width = usize::try_from(self.width).unwrap_or(usize::MAX);
        self.cutoff.narrow((bounds, &self.boards), (&mut self.layer, self.moves), width);
        may_change && !self.layer.is_empty()
    }

    /// Tries a node's moves with the sides that are open there by now.
    fn expand(&mut self, bounds: &Bounds, id: NodeId) -> Result<(), Win<WORDS>> {
        let (map, board, now) = (&bounds.map, self.boards.node(id).board, (id, self.moves));
        let open = self.boards.open_within(id, self.moves).unwrap_or(Bits::NONE);
        let has_grown = self.progress[id as usize].open.replace(open) != Some(open);
        let mut waits = false;
        self.rules.work += VISIT_WORK;
        for dir in Dir::ALL {
            let (mut way, mut after) = (self.progress[id as usize].ways[dir as usize], None);
            if !has_grown && way.met.is_none() {
                continue;
            }
            match way.to {
                To::Unknown => (after, way.met) = self.rules.plain(map, &board, dir),
                To::Node(to) => after = Some(self.boards.node(to).board),
                To::Nowhere => {}
            }
            let step = Step { from: id, dir, stop: way.met };
            way.to = match (after, step.stop) {
                (None, _) => To::Nowhere,
                (Some(board), None) => self.step(bounds, step, way.to, Position { board, open })?,
                (Some(board), Some(stop)) => {
                    let others = open - Bits::NONE.with(stop);
                    let open = self.partners.that_can_stand((map, &self.boards), now, others);
                    waits |= open != others;
                    match open.is_empty() {
                        true => way.to,
                        false => self.step(bounds, step, way.to, Position { board, open })?,
                    }
                }
            };
            if let Some(entry) = way.met.filter(|&entry| open.has(entry)) {
                let wanted = open - way.exits.with(entry);
                let exits = match self.boards.node(id).in_sight.has(entry) {
                    true => wanted,
                    false => self.partners.find(&self.boards, now, entry, wanted),
                };
                (way.exits, waits) = (way.exits | exits, waits || exits != wanted);
                for exit in exits.iter() {
                    let from = Position { board, open: Bits::NONE.with(entry).with(exit) };
                    self.pass(bounds, (id, &from), Move::passage(map, dir, exit as SideId))?;
                }
            }
            self.progress[id as usize].ways[dir as usize] = way;
        }
        if waits && self.cutoff.admits(bounds, &Position { board, open }, self.moves + 1) {
            self.enqueue(id);
        }
        Ok(())
    }

    /// Takes some sides along a step that has led `to` somewhere so far, and says where it leads now.
    #[inline]
    fn step(
        &mut self,
        bounds: &Bounds,
        step: Step,
        to: To,
        after: Position<WORDS>,
    ) -> Result<To, Win<WORDS>> {
        if bounds.map.terrain().is_won(&after.board.world) {
            return Err(Win(Move::Plain(step.dir), Bits::NONE));
        }
        let mut id = if let To::Node(id) = to { Some(id) } else { self.find(&after.board) };
        let after = self.past_grille(&bounds.map, after);
        if id.is_none_or(|id| !self.boards.node(id).open.has_all(&after.open)) {
            id = self.arrive(bounds, id, &after).or(id);
        }
        if let (To::Unknown, Some(id)) = (to, id) {
            self.boards.add_step(id, step);
            self.has_news = true;
        }
        Ok(id.map_or(To::Unknown, To::Node))
    }

    /// Makes a move that takes the two sides that are open in `from`.
    #[inline]
    fn pass(
        &mut self,
        bounds: &Bounds,
        (from_id, from): (NodeId, &Position<WORDS>),
        mv: Move,
    ) -> Result<(), Win<WORDS>> {
        let Some(mut after) = self.rules.make(&bounds.map, from, mv) else { return Ok(()) };
        if bounds.map.terrain().is_won(&after.board.world) {
            return Err(Win(mv, from.open));
        }
        self.sealed.forget(&bounds.map, &mut after);
        let (id, after) = (self.find(&after.board), self.past_grille(&bounds.map, after));
        if id.is_none_or(|id| self.boards.is_new(id, &after.open))
            && self.cutoff.admits_passage(bounds, &after, self.moves + 1)
            && let Some(id) = self.arrive(bounds, id, &after)
        {
            let (from, sides, moves) = (Some((from_id, mv)), from.open, self.moves + 1);
            self.boards.add_passage(id, Passage { from, sides, moves });
        }
        Ok(())
    }

    #[inline]
    fn past_grille(&self, map: &Map, at: Position<WORDS>) -> Position<WORDS> {
        Position { open: at.open.kept_if(!self.rules.closes_portals(map, &at.board)), ..at }
    }

    /// Puts a position in the next layer and gives its node, unless it is cut off. `id` is that node,
    /// if its board has been reached before.
    #[inline]
    fn arrive(
        &mut self,
        bounds: &Bounds,
        id: Option<NodeId>,
        at: &Position<WORDS>,
    ) -> Option<NodeId> {
        if !self.cutoff.admits(bounds, at, self.moves + 1) {
            return None;
        }
        let id = id.unwrap_or_else(|| self.add(&bounds.map, at.board, self.moves + 1));
        self.boards.open(id, at.open, self.moves + 1);
        self.has_news = true;
        self.enqueue(id);
        Some(id)
    }

    #[inline]
    fn enqueue(&mut self, id: NodeId) {
        if std::mem::replace(&mut self.progress[id as usize].layer, self.moves + 1) <= self.moves {
            self.next.push(id);
        }
    }

    #[inline]
    fn find(&mut self, board: &Board) -> Option<NodeId> {
        self.rules.work += LOOKUP_WORK;
        self.boards.find(board)
    }

    fn add(&mut self, map: &Map, board: Board, moves: u32) -> NodeId {
        let way = Way { to: To::Unknown, met: None, exits: Bits::NONE };
        self.progress.push(Progress { layer: 0, open: None, ways: [way; 4] });
        self.rules.work += NODE_WORK;
        let in_sight = self.rules.look_around(map, Position { board, open: Bits::NONE }).open;
        self.boards.add(board, in_sight, moves)
    }
}

//! Finds some route, however long, or proves that there is none, by going from area to area.
//!
//! It takes a board a few times where the proof takes it hundreds of times, and unlike a table it
//! has every piece, the fire and the handicap as they are.
//!
//! Among many sides an area has too many open sets, so they are thrown into one. A larger set allows
//! every move that a smaller one does, so the flood still reaches each board that can really be
//! reached, but its way to the goal may be no route.

use std::{collections::VecDeque, iter::successors};

use super::{
    areas::{AreaId, Areas},
    estimate::{Bounds, Estimator, Tables},
    graph::FAR,
    handicap::Handicap,
    hops::{self, Hop},
    map::Map,
    moves::{Move, Moves, Position},
};
use crate::{
    grid::Dir,
    rules::{Bits, State, kernel::Cell},
};

pub struct Flood<const WORDS: usize> {
    rules: Moves,
    /// It tells of boards that are lost.
    estimator: Estimator,
    start: Position<WORDS>,
    areas: Areas<WORDS>,
    /// The latest visit to each area.
    latest: Vec<VisitId>,
    visits: Vec<Visit<WORDS>>,
    /// So many of the visits have had their moves tried.
    tried: usize,
    /// Where the moves of the last of those lead. In a large room, adding them takes many slices.
    afters: VecDeque<(Position<WORDS>, Option<Exit>)>,
}

type VisitId = usize;

/// An area, with sides that no earlier visit has had open together.
#[derive(Clone, Copy)]
struct Visit<const WORDS: usize> {
    area: AreaId,
    open: Bits<WORDS>,
    /// The one before it in that area.
    earlier: Option<VisitId>,
    came_by: Option<Exit>,
}

#[derive(Clone, Copy)]
struct Exit {
    of: VisitId,
    from: Cell,
    mv: Move,
}

pub enum Reach {
    Spreading,
    /// With the route, if the way there is one.
    Goal(Option<Vec<Move>>),
    NoGoal,
}

impl<const WORDS: usize> Flood<WORDS> {
    pub fn new(map: &Map, state: &State, handicap: Handicap) -> Self {
        let mut rules = Moves::new(handicap);
        let start = rules.position(map, state);
        let (areas, latest, visits, tried) = Default::default();
        let (estimator, afters) = (Estimator::new(&Tables::default()), [(start, None)].into());
        Flood { rules, estimator, start, areas, latest, visits, tried, afters }
    }

    pub fn work(&self) -> u64 {
        self.rules.work + self.estimator.work()
    }

    pub fn bytes(&self) -> u64 {
        let visits = self.visits.len() * (48 + 8 * WORDS) + self.latest.len() * 8;
        visits as u64 + self.areas.bytes() + self.rules.bytes() + self.estimator.bytes()
    }

    /// Does about so much work.
    pub fn advance(&mut self, bounds: &Bounds, work: u64) -> Reach {
        let (map, end) = (&bounds.map, self.work() + work);
        // A fine table is made for the open sets that a player can have, and not for several as one.
        self.estimator.tables.coarse.clone_from(&bounds.tables.coarse);
        while self.work() < end {
            match self.afters.pop_front() {
                Some((after, exit)) if map.terrain().is_won(&after.board.world) => {
                    return Reach::Goal(self.route(map, exit));
                }
                Some((after, exit)) => self.add(bounds, after, exit),
                None if self.tried < self.visits.len() => self.try_next(map),
                None => return Reach::NoGoal,
            }
        }
        Reach::Spreading
    }

    fn try_next(&mut self, map: &Map) {
        let (of, Visit { area, open, earlier, .. }) = (self.tried, self.visits[self.tried]);
        self.tried += 1;
        let old = earlier.map_or(Bits::NONE, |it| self.visits[it].open);
        let tried = |entry| old.kept_if(old.has(entry));
        for board in self.areas.edge(area) {
            let note = |mv, after: &Position<WORDS>| {
                self.afters.push_back((*after, Some(Exit { of, from: board.world.player, mv })))
            };
            self.rules.expand(map, &Position { board, open }, (Dir::Up, true), tried, note);
        }
    }

    fn add(&mut self, bounds: &Bounds, at: Position<WORDS>, came_by: Option<Exit>) {
        let (map, Position { board, open }) = (&bounds.map, at);
        let area = match self.areas.find(board, &mut self.rules.work) {
            Some(area) => area,
            None if self.estimator.moves_left(bounds, &self.rules.look_around(map, at)) >= FAR => {
                return;
            }
            None => self.areas.add(map, &mut self.rules, board),
        };
        let carried = open.kept_if(!self.rules.closes_portals(map, &board));
        let (open, earlier) = (carried | self.areas.sights(area), self.latest.get(area).copied());
        let mut visit = Visit { area, open, earlier, came_by };
        let Some(last) = earlier else {
            self.latest.push(self.visits.len());
            return self.visits.push(visit);
        };
        let mut all = successors(earlier, |&it| self.visits[it].earlier);
        if all.any(|it| self.visits[it].open.has_all(&open)) {
            return;
        }
        visit.open |= self.visits[last].open.kept_if(map.has_many_sides());
        if last >= self.tried && visit.open.has_all(&self.visits[last].open) {
            self.visits[last] = Visit { earlier: self.visits[last].earlier, ..visit };
        } else {
            self.latest[area] = self.visits.len();
            self.visits.push(visit);
        }
    }

    fn route(&mut self, map: &Map, last: Option<Exit>) -> Option<Vec<Move>> {
        let hop = |Exit { of, from, mv }| {
            let Visit { area, open, .. } = self.visits[of];
            let from = Position { board: self.areas.board(area, from), open };
            Hop { from, mv, sights: self.areas.sights(area) }
        };
        let exits = successors(last, |exit| self.visits[exit.of].came_by);
        let hops: Vec<_> = exits.map(hop).collect();
        hops::route(map, &mut self.rules, self.start, &hops)
    }
}

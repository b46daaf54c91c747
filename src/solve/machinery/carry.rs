//! What it costs a player, roughly, to bring one cube or marble from here to there.

use super::{
    graph::{Distance, FAR, Graph, Vertex},
    map::{Landing, Map},
};
use crate::{
    grid::Dir,
    rules::kernel::{Cell, Piece},
};

/// What a passage costs, with the detours that it takes to bring its sides into sight.
const SHOVE: Distance = 5;
const SEND: Distance = 8;

/// What it costs to get behind a cube from beside it.
const TURN: Distance = 2;

/// What it costs to have a pit filled that is on the way, or something in place to stop a marble.
const ERRAND: Distance = 12;

pub struct Carries {
    /// There is a vertex for each cell and the way that a piece on it is about to be pushed. Then
    /// comes one between all portals, and one for having arrived on each cell.
    graph: Graph,
    between: Vertex,
    /// By cell, the cost of arriving there from each vertex, once that has been asked for.
    costs: Vec<Vec<Distance>>,
    pub work: u64,
}

fn vertex(cell: Cell, dir: Dir) -> Vertex {
    4 * cell + dir as Vertex
}

impl Carries {
    pub fn new(map: &Map, piece: Piece) -> Carries {
        let size = map.terrain().size();
        let (graph, costs) = (Graph::new(5 * size + 1), vec![Vec::new(); size]);
        let mut carries = Carries { graph, between: 4 * size as Vertex, costs, work: 0 };
        let (between, rolls) = (carries.between, piece == Piece::Marble);
        for push in &map.pushes {
            let from = vertex(push.from, push.dir);
            let mut cost =
                if push.stand.is_some_and(|stand| !map.is_pit(stand)) { 0 } else { SHOVE };
            for on in map.roll(push).take(if rolls { usize::MAX } else { 1 }) {
                // The player has to follow a marble, so each cell counts as it does for a cube.
                cost += 1;
                match on.to {
                    Landing::On(to) if map.is_pit(to) => {
                        carries.graph.add(from, between + 1 + to, if rolls { FAR } else { cost });
                        cost += ERRAND;
                        carries.arrive(from, to, Some(push.dir), cost);
                    }
                    Landing::On(to) => {
                        let goes_on = matches!(
                            map.push(to, push.dir).map(|next| next.to),
                            Some(Landing::On(_))
                        );
                        carries.arrive(
                            from,
                            to,
                            Some(push.dir),
                            cost + if rolls && goes_on { ERRAND } else { 0 },
                        );
                    }
                    Landing::Into(_) => carries.graph.add(from, between, cost - 1),
                }
            }
        }
        for side in
            map.sides.iter().filter(|side| !map.is_pit(side.front) && !map.is_door(side.front))
        {
            match map.push(side.front, side.dir.opposite()).filter(|_| rolls) {
                Some(onwards) => {
                    carries.graph.add(between, vertex(side.front, onwards.dir), SEND - SHOVE)
                }
                None => carries.arrive(between, side.front, None, SEND),
            }
        }
        carries
    }

    fn arrive(&mut self, from: Vertex, cell: Cell, heading: Option<Dir>, cost: Distance) {
        self.graph.add(from, self.between + 1 + cell, cost);
        for dir in Dir::ALL {
            let turns = heading.map_or(0, |heading| {
                Distance::from(dir != heading) + Distance::from(dir == heading.opposite())
            });
            self.graph.add(from, vertex(cell, dir), cost + turns * TURN);
        }
    }

    /// If the first push is towards `dir`.
    pub fn cost(&mut self, from: Cell, dir: Dir, target: Cell) -> Distance {
        if self.costs[target as usize].is_empty() {
            self.costs[target as usize] = self.graph.distances([self.between + 1 + target]);
            self.work += 8 * self.costs.len() as u64;
        }
        self.costs[target as usize][vertex(from, dir) as usize]
    }

    pub fn least(&mut self, from: Cell, target: Cell) -> Distance {
        Dir::ALL.into_iter().fold(FAR, |least, dir| least.min(self.cost(from, dir, target)))
    }
}

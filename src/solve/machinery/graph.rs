//! Shortest ways in the small graphs that bounds and guesses are made from.

use std::collections::VecDeque;

pub type Distance = u16;

/// No way at all. Several can be added up without overflow.
pub const FAR: Distance = 5000;

pub type Vertex = u32;

const NO_EDGE: u32 = u32::MAX;

pub struct Graph {
    /// By vertex, the last edge that was added into it.
    last: Vec<u32>,
    edges: Vec<Edge>,
}

struct Edge {
    from: Vertex,
    cost: Distance,
    /// The edge before it that leads into the same vertex.
    earlier: u32,
}

impl Graph {
    pub fn new(vertices: usize) -> Graph {
        Graph { last: vec![NO_EDGE; vertices], edges: Vec::with_capacity(2 * vertices) }
    }

    pub fn add(&mut self, from: Vertex, to: Vertex, cost: Distance) {
        let earlier = std::mem::replace(&mut self.last[to as usize], self.edges.len() as u32);
        self.edges.push(Edge { from, cost, earlier });
    }

    /// The same graph with every edge turned round, whose distances are those *from* the ends.
    pub fn reversed(&self) -> Graph {
        let mut reversed = Graph::new(self.last.len());
        for (to, &last) in (0..).zip(&self.last) {
            let edge = |index: u32| self.edges.get(index as usize);
            for edge in std::iter::successors(edge(last), |later| edge(later.earlier)) {
                reversed.add(to, edge.from, edge.cost);
            }
        }
        reversed
    }

    /// By vertex, the cost of the cheapest way to one of `ends`, or [`FAR`].
    pub fn distances(&self, ends: impl IntoIterator<Item = Vertex>) -> Vec<Distance> {
        self.search(ends, |_, _| {})
    }

    /// Also tells `improves` of each vertex, and the next on its way, whenever that way gets cheaper.
    pub fn search(
        &self,
        ends: impl IntoIterator<Item = Vertex>,
        mut improves: impl FnMut(Vertex, Vertex),
    ) -> Vec<Distance> {
        let mut distances = vec![FAR; self.last.len()];
        let mut queue = VecDeque::with_capacity(self.last.len());
        for end in ends {
            distances[end as usize] = 0;
            queue.push_back((end, 0));
        }
        // Nearly all costs are alike, so a plain queue seldom takes a vertex twice.
        while let Some((to, distance)) = queue.pop_front() {
            let is_stale = distance > distances[to as usize];
            let mut index = if is_stale { NO_EDGE } else { self.last[to as usize] };
            while let Some(&Edge { from, cost, earlier }) = self.edges.get(index as usize) {
                if distance + cost < distances[from as usize] {
                    distances[from as usize] = distance + cost;
                    queue.push_back((from, distance + cost));
                    improves(from, to);
                }
                index = earlier;
            }
        }
        distances
    }
}

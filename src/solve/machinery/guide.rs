//! A guess at the moves that are still needed. It is no bound, and only steers the beam.
//!
//! It picks one way to the goal, with as few doors and pits on it as can be. Each of those sets
//! jobs: a cube for each button, or one for the pit. The guess is the cheapest round of those jobs,
//! with prices for walking and pushing that are near what a player really pays.

use hashbrown::HashMap;

use super::{
    graph::{Distance, FAR, Graph, Vertex},
    map::{Landing, LonePush, Map, SideId},
    moves::Position,
};
use crate::{
    grid::Dir,
    rules::kernel::{Cell, Cubes, World},
};

/// What a passage costs, with the detours that it takes to bring its sides into sight.
const JUMP: Distance = 4;
const SHOVE: Distance = 5;
const SEND: Distance = 8;

/// What it costs to get behind a cube from beside it.
const TURN: Distance = 2;

/// What a door or a pit on the way costs at least, and one that no cube is left for.
const OBSTACLE: Distance = 12;
const NO_CUBE: Distance = 40;

/// With more jobs than this on hand, only so many of the nearest are tried as the next.
const MANY_JOBS: usize = 4;
const NEAREST: usize = 3;

/// The first obstacle on the way from a cell, if there is one.
type Obstacle = Option<Cell>;

/// The places to go to next, each with the cost of everything from there on.
type Options = Vec<(Cell, Distance)>;

pub struct Guide {
    walks: Graph,
    /// By cell, the walk from it to each other.
    walks_from: Vec<Vec<Distance>>,
    /// A vertex is a cube's cell and the way that it is about to be pushed.
    carries: Graph,
    /// By cell, the cost of bringing a cube there from each vertex.
    carries_to: Vec<Vec<Distance>>,
    /// By cell: the pushes of a cube on it, the cost of the way to the goal, and its first obstacle.
    pushes_from: Vec<Vec<LonePush>>,
    ways: Vec<Distance>,
    obstacles: Vec<Obstacle>,
    /// By cell, the walk to the goal once those obstacles are cleared.
    last_walks: Vec<Distance>,
    rounds: HashMap<(Cubes, Cell), Options>,
    pub work: u64,
}

fn vertex(cell: Cell, dir: Dir) -> Vertex {
    4 * cell + dir as Vertex
}

impl Guide {
    pub fn new(map: &Map, start: &World) -> Guide {
        let size = map.terrain().size();
        let mut pushes_from = vec![Vec::new(); size];
        map.pushes.iter().for_each(|push| pushes_from[push.from as usize].push(*push));
        let mut guide = Guide {
            walks: map.walks(|to| Some(if map.is_pit(to) { JUMP } else { 1 }), Some(JUMP)),
            walks_from: vec![Vec::new(); size],
            carries: carries(map),
            carries_to: vec![Vec::new(); size],
            pushes_from,
            ways: Vec::new(),
            obstacles: vec![None; size],
            last_walks: Vec::new(),
            rounds: HashMap::new(),
            work: 0,
        };
        guide.find_ways(map, start);
        guide
    }

    pub fn bytes(&self) -> u64 {
        self.rounds.len() as u64 * 200
    }

    fn find_ways(&mut self, map: &Map, start: &World) {
        let mut nearest_cube = |target| {
            let costs =
                start.cubes.standing().flat_map(|cube| Dir::ALL.map(|dir| vertex(cube, dir)));
            let costs = costs.map(|from| self.carry(from, target));
            OBSTACLE + costs.min().unwrap_or(FAR).min(4 * NO_CUBE)
        };
        let door =
            map.terrain().free_buttons(start).take(9).map(&mut nearest_cube).sum::<Distance>();
        let mut costs = vec![1; map.terrain().size()];
        for &cell in &map.cells {
            if map.is_door(cell) {
                costs[cell as usize] = 1 + door;
            } else if map.is_pit(cell) && !start.cubes.has_filled(cell) {
                costs[cell as usize] = nearest_cube(cell);
            }
        }
        let graph = map.reach(JUMP, |to, passes_door| (!passes_door).then(|| costs[to as usize]));
        let mut next = vec![None; costs.len()];
        self.ways = graph.search(map.goals(), |from, to| next[from as usize] = Some(to));
        for &cell in &map.cells {
            let mut way = std::iter::successors(next[cell as usize], |&at| next[at as usize]);
            self.obstacles[cell as usize] = way.find(|&at| map.is_door(at) || map.is_pit(at));
        }
        let plain = map.reach(JUMP, |to, passes_door| {
            let is_on_a_way =
                !map.is_door(to) && !map.is_pit(to) || self.obstacles.contains(&Some(to));
            (!passes_door && is_on_a_way).then_some(1)
        });
        self.last_walks = plain.distances(map.goals());
    }

    #[inline]
    pub fn guess<const WORDS: usize>(&mut self, map: &Map, at: &Position<WORDS>) -> Distance {
        let world = &at.board.world;
        // A side that is open beyond an obstacle is as good as being there.
        let mut anchor = world.player;
        for front in at.open.iter().map(|side| map.front(side as SideId)) {
            if self.ways[front as usize] + JUMP < self.ways[anchor as usize] {
                anchor = front;
            }
        }
        self.work += 4;
        let own = self.round(
            map,
            &world.cubes,
            self.obstacles[world.player as usize],
            world.player,
            world.player,
        );
        if anchor == world.player {
            return own;
        }
        let obstacle = self.obstacles[anchor as usize];
        if obstacle == self.obstacles[world.player as usize] || map.is_door(anchor) {
            return own;
        }
        own.min(self.round(map, &world.cubes, obstacle, world.player, anchor) + JUMP)
    }

    /// The cost from `player` of clearing `obstacle` and all after it, and of going on to the goal.
    /// With nothing to clear, that last walk starts from `anchor`.
    fn round(
        &mut self,
        map: &Map,
        cubes: &Cubes,
        mut obstacle: Obstacle,
        player: Cell,
        anchor: Cell,
    ) -> Distance {
        while let Some(cell) = obstacle.filter(|&cell| targets(map, cubes, cell).next().is_none()) {
            obstacle = self.obstacles[cell as usize];
        }
        let Some(obstacle) = obstacle else { return self.last_walks[anchor as usize] };
        if !self.rounds.contains_key(&(*cubes, obstacle)) {
            let options = self.options(map, cubes, obstacle);
            self.rounds.insert((*cubes, obstacle), options);
        }
        self.work += 3;
        self.know_walks_from(player);
        let walks = &self.walks_from[player as usize];
        let options = self.rounds[&(*cubes, obstacle)].iter();
        options.map(|&(place, rest)| walks[place as usize] + rest).min().unwrap_or(FAR).min(FAR)
    }

    fn options(&mut self, map: &Map, cubes: &Cubes, obstacle: Cell) -> Options {
        let is_spare =
            |&cube: &Cell| !map.terrain().buttons().contains(&cube) || !map.is_door(obstacle);
        let mut jobs = Vec::new();
        for target in targets(map, cubes, obstacle) {
            for cube in cubes.standing().filter(is_spare) {
                let costs = Dir::ALL.map(|dir| self.carry(vertex(cube, dir), target));
                jobs.extend(
                    costs
                        .into_iter()
                        .min()
                        .filter(|&cost| cost < FAR)
                        .map(|cost| (cost, cube, target)),
                );
            }
        }
        if targets(map, cubes, obstacle).count() > MANY_JOBS || jobs.len() > MANY_JOBS * MANY_JOBS {
            jobs.sort_unstable();
            jobs.truncate(NEAREST);
        }
        self.work += 20 + 4 * jobs.len() as u64;
        let mut options = Options::new();
        for (_, cube, target) in jobs {
            let after = cubes.moved(cube, target, map.is_pit(target));
            // A cube that leaves a button may shut a door that has been counted as open.
            let shuts = if map.terrain().buttons().contains(&cube) { NO_CUBE } else { 0 };
            let rest = self.round(map, &after, Some(obstacle), target, target) + shuts;
            for index in 0..self.pushes_from[cube as usize].len() {
                let push = self.pushes_from[cube as usize][index];
                let cost = (self.carry(vertex(cube, push.dir), target) + rest).min(FAR);
                let place = push.stand.unwrap_or(cube);
                match options.iter_mut().find(|(other, _)| *other == place) {
                    Some((_, least)) => *least = cost.min(*least),
                    None => options.push((place, cost)),
                }
            }
        }
        // The player may yet hold the last button, or find another way.
        if options.is_empty() {
            let missing = targets(map, cubes, obstacle).count().min(9) as Distance;
            let rest =
                self.round(map, cubes, self.obstacles[obstacle as usize], obstacle, obstacle);
            options.extend(targets(map, cubes, obstacle).map(|at| (at, missing * NO_CUBE + rest)));
        }
        options
    }

    fn know_walks_from(&mut self, cell: Cell) {
        if self.walks_from[cell as usize].is_empty() {
            self.walks_from[cell as usize] = self.walks.distances([cell]);
            self.work += self.walks_from.len() as u64;
        }
    }

    fn carry(&mut self, from: Vertex, target: Cell) -> Distance {
        if self.carries_to[target as usize].is_empty() {
            let arrived = (4 * self.carries_to.len() + 1) as Vertex + target;
            self.carries_to[target as usize] = self.carries.distances([arrived]);
            self.work += 8 * self.carries_to.len() as u64;
        }
        self.carries_to[target as usize][from as usize]
    }
}

/// The cells that still need a cube before the player can pass an obstacle.
fn targets(map: &Map, cubes: &Cubes, obstacle: Cell) -> impl Iterator<Item = Cell> {
    let is_shut = map.is_door(obstacle) && !cubes.stands_on(obstacle);
    let buttons = if is_shut { map.terrain().buttons() } else { &[] };
    let pit = (map.is_pit(obstacle) && !cubes.has_filled(obstacle)).then_some(obstacle);
    buttons.iter().copied().filter(|&button| !cubes.stands_on(button)).chain(pit)
}

/// After the vertices for pushes come one between all portals, and one for having arrived on each cell.
fn carries(map: &Map) -> Graph {
    let size = map.terrain().size();
    let (mut graph, between) = (Graph::new(5 * size + 1), 4 * size as Vertex);
    let arrive = |graph: &mut Graph, from, cell, heading: Option<Dir>, cost| {
        graph.add(from, between + 1 + cell, cost);
        for dir in Dir::ALL {
            let turns = heading.map_or(0, |heading| {
                Distance::from(dir != heading) + Distance::from(dir == heading.opposite())
            });
            graph.add(from, vertex(cell, dir), cost + turns * TURN);
        }
    };
    for push in &map.pushes {
        let from = vertex(push.from, push.dir);
        let cost = if push.stand.is_some_and(|stand| !map.is_pit(stand)) { 1 } else { SHOVE };
        match push.to {
            Landing::On(to) if map.is_pit(to) => {
                graph.add(from, between + 1 + to, cost);
                arrive(&mut graph, from, to, Some(push.dir), cost + OBSTACLE);
            }
            Landing::On(to) => arrive(&mut graph, from, to, Some(push.dir), cost),
            Landing::Into(_) => graph.add(from, between, cost - 1),
        }
    }
    for front in map.fronts().filter(|&front| !map.is_pit(front) && !map.is_door(front)) {
        arrive(&mut graph, between, front, None, SEND);
    }
    graph
}

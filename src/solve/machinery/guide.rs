//! A guess at the moves that are still needed. It is no bound, and only steers the beam.
//!
//! It picks one way to the goal, with as few doors and pits on it as can be. Each of those sets
//! jobs: a cube for each button, or one for the pit. The guess is the cheapest round of those jobs,
//! with prices for walking and pushing that are near what a player really pays.

use hashbrown::HashMap;

use super::{
    carry::Carries,
    graph::{Distance, FAR, Graph},
    map::Map,
    moves::Position,
};
use crate::{
    grid::{Circuit, Dir, tile::Part},
    rules::kernel::{Cell, Cubes, Piece, World},
};

/// What a jump costs, with the detours that it takes to bring its exit into sight.
const JUMP: Distance = 4;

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
    /// For a cube, and for a marble.
    carries: [Carries; 2],
    /// By cell: the cost of the way to the goal, and its first obstacle.
    ways: Vec<Distance>,
    obstacles: Vec<Obstacle>,
    /// By cell, the walk to the goal once those obstacles are cleared.
    last_walks: Vec<Distance>,
    rounds: HashMap<(Cubes, Cell), Options>,
    work: u64,
}

impl Guide {
    pub fn new(map: &Map, start: &World) -> Guide {
        let size = map.terrain().size();
        let mut guide = Guide {
            walks: map.walks(|to| Some(if map.is_pit(to) { JUMP } else { 1 }), Some(JUMP)),
            walks_from: vec![Vec::new(); size],
            carries: [Piece::Cube, Piece::Marble].map(|piece| Carries::new(map, piece)),
            ways: Vec::new(),
            obstacles: vec![None; size],
            last_walks: Vec::new(),
            rounds: HashMap::new(),
            work: 0,
        };
        guide.find_ways(map, start);
        guide
    }

    pub fn work(&self) -> u64 {
        self.work + self.carries.iter().map(|carries| carries.work).sum::<u64>()
    }

    pub fn bytes(&self) -> u64 {
        self.rounds.len() as u64 * 200
    }

    fn find_ways(&mut self, map: &Map, start: &World) {
        let mut nearest_cube = |target| {
            let costs = standing(&start.cubes)
                .map(|(cell, piece)| self.carries[piece.index()].least(cell, target));
            OBSTACLE + costs.min().unwrap_or(FAR).min(4 * NO_CUBE)
        };
        let doors = Circuit::ALL.map(|circuit| {
            map.terrain()
                .free_buttons(*start, circuit)
                .take(9)
                .map(&mut nearest_cube)
                .sum::<Distance>()
        });
        let mut costs = vec![1; map.terrain().size()];
        for &cell in &map.cells {
            if let Some(circuit) = map.terrain().door(cell) {
                costs[cell as usize] = 1 + doors[circuit as usize];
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
        for front in map.fronts_of(&at.open) {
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
        let taken = buttons(map, obstacle);
        let mut jobs = Vec::new();
        for target in targets(map, cubes, obstacle) {
            for (cell, piece) in standing(cubes).filter(|(cell, _)| !taken.contains(cell)) {
                let cost = self.carries[piece.index()].least(cell, target);
                jobs.extend((cost < FAR).then_some((cost, cell, piece, target)));
            }
        }
        if targets(map, cubes, obstacle).count() > MANY_JOBS || jobs.len() > MANY_JOBS * MANY_JOBS {
            jobs.sort_by_key(|job| job.0);
            jobs.truncate(NEAREST);
        }
        self.work += 20 + 4 * jobs.len() as u64;
        let mut options = Options::new();
        for (_, cube, piece, target) in jobs {
            let after = cubes.moved(
                cube,
                target,
                Some(if map.is_pit(target) { Piece::Sunk } else { piece }),
            );
            // A cube that leaves a button may shut a door that has been counted as open.
            let shuts = if map.terrain().tile(cube).has(Part::Button) { NO_CUBE } else { 0 };
            let rest = self.round(map, &after, Some(obstacle), target, target) + shuts;
            for push in Dir::ALL.into_iter().filter_map(|dir| map.push(cube, dir)) {
                let cost =
                    (self.carries[piece.index()].cost(cube, push.dir, target) + rest).min(FAR);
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
}

fn standing(cubes: &Cubes) -> impl Iterator<Item = (Cell, Piece)> {
    cubes.iter().filter(|&(_, piece)| piece != Piece::Sunk)
}

/// Those that work this obstacle, if it is a door.
fn buttons(map: &Map, obstacle: Cell) -> &[Cell] {
    map.terrain().door(obstacle).map_or(&[], |circuit| map.terrain().buttons(circuit))
}

/// The cells that still need a cube before the player can pass an obstacle.
fn targets(map: &Map, cubes: &Cubes, obstacle: Cell) -> impl Iterator<Item = Cell> {
    let buttons = if cubes.stands_on(obstacle) { &[] } else { buttons(map, obstacle) };
    let pit = (map.is_pit(obstacle) && !cubes.has_filled(obstacle)).then_some(obstacle);
    buttons.iter().copied().filter(|&button| !cubes.stands_on(button)).chain(pit)
}

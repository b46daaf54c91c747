//! What the kernel allows in an easier game, where every pit is floor, every door is open, there is
//! no fire, and at most one cube. Whatever the real game allows is among it, so all bounds and
//! guesses are built from these lists and know no rule of their own.

use std::sync::Arc;

use super::{
    graph::{Distance, Graph, Vertex},
    handicap::Handicap,
};
use crate::{
    grid::{Circuit, Circuits, Dir, Grid, Tile, tile::Part},
    rules::{
        Bits, Board, Level, Side, State,
        kernel::{Cell, Cells, Cubes, MAX_SIDE, NOWHERE, Piece, Terrain, World},
    },
};

pub type SideId = u16;

/// There is at most one side for each edge of each cell.
pub const MOST_SIDE_WORDS: usize = (2 * MAX_SIDE * (MAX_SIDE + 1)).div_ceil(64);

/// A set that can hold the sides of any level.
pub type AnySides = Bits<MOST_SIDE_WORDS>;

/// With fewer sides than this, a board has few open sets, and most jumps lead where a coarse table says.
const MANY_SIDES: usize = 16;

pub struct Map {
    pub level: Level,
    /// The cells that no wall parts from the player's, which is first. No other ever matters.
    pub cells: Vec<Cell>,
    /// The sides that can hold a portal.
    pub sides: Vec<Side<Cell>>,
    /// By cell and direction.
    pub sights: Vec<[Option<Sight>; 4]>,
    pub steps: Vec<(Cell, Cell)>,
    pub pushes: Vec<LonePush>,
    /// By cell and direction: the place in `pushes` of the push from it, and the cell behind it.
    push_numbers: Vec<[Option<u16>; 4]>,
    stands: Vec<[Option<Cell>; 4]>,
    /// In a level with marbles, the side that stands for a portal that has not been fired.
    pub no_portal: Option<SideId>,
    /// That of every search on this map, which its tables may therefore count on.
    pub handicap: Handicap,
}

#[derive(Clone, Copy)]
pub struct Sight {
    pub side: SideId,
    /// The circuits of the doors that are in the way when they are shut.
    pub doors: Circuits,
}

/// A push of a cube that has the level to itself.
#[derive(Clone, Copy)]
pub struct LonePush {
    pub from: Cell,
    pub dir: Dir,
    pub to: Landing,
    /// The cell from which a step makes this push.
    pub stand: Option<Cell>,
    /// The side out of which a jump makes it.
    pub shove: Option<SideId>,
}

#[derive(Clone, Copy)]
pub enum Landing {
    On(Cell),
    /// Into a portal on this side, and out of any other.
    Into(SideId),
}

impl Map {
    /// It holds for `state` and every position after it.
    pub fn new(level: &Level, state: &State) -> Map {
        let (terrain, world) = (level.terrain(), Board::new(level, state).world);
        let portals: Vec<_> =
            state.portals().sides().map(|side| side.map(|front| terrain.cell(front))).collect();
        let mut grid = Grid::clone(level.grid());
        grid.replace(Tile::Pit, Tile::Floor);
        let starts = || [world.player].into_iter().chain(portals.iter().map(|side| side.front));
        let map = Map::of(level, grid.clone(), starts());
        let frozen = map.frozen(&world.cubes, &portals);
        if frozen.is_empty() {
            return map;
        }
        frozen.into_iter().for_each(|cube| grid.set(terrain.pos(cube), Tile::Dull));
        Map::of(level, grid, starts())
    }

    fn of(level: &Level, grid: Grid, starts: impl Iterator<Item = Cell>) -> Map {
        let goal = level.terrain().goal().map(|goal| level.terrain().pos(goal));
        let easier = Terrain::bare(Arc::new(grid), goal);
        let mut map = Map {
            level: level.clone(),
            cells: Vec::with_capacity(easier.size()),
            sides: Vec::new(),
            sights: vec![[None; 4]; easier.size()],
            steps: Vec::with_capacity(2 * easier.size()),
            pushes: Vec::with_capacity(2 * easier.size()),
            push_numbers: vec![[None; 4]; easier.size()],
            stands: Vec::new(),
            no_portal: None,
            handicap: Handicap::None,
        };
        map.stands = map.find_steps(&easier, starts.filter(|&cell| !easier.tile(cell).is_wall()));
        if level.mode().has_gun() {
            map.find_sides(&easier);
        }
        map.no_portal = map.has_marbles().then_some(map.sides.len() as SideId);
        map.find_pushes(&easier);
        map
    }

    /// The cubes that can never move, and so are as good as dull walls. A cube hides the sides of
    /// its own cell, so until it has moved only a portal that stands there can shove it or take it.
    fn frozen(&self, cubes: &Cubes, portals: &[Side<Cell>]) -> Vec<Cell> {
        let stands = |side: SideId| portals.contains(&self.sides[usize::from(side)]);
        let mut frozen: Vec<Cell> = cubes.standing().collect();
        let thaws = |frozen: &[Cell], push: &LonePush| {
            let is_free = |cell| !frozen.contains(&cell);
            !is_free(push.from)
                && (push.stand.is_some_and(is_free) || push.shove.is_some_and(stands))
                && match push.to {
                    Landing::On(to) => is_free(to),
                    Landing::Into(entry) => stands(entry),
                }
        };
        while let Some(push) = self.pushes.iter().find(|push| thaws(&frozen, push)) {
            frozen.retain(|&cube| cube != push.from);
        }
        frozen
    }

    /// Gives, by cell and direction, the cell from which a step that way arrives.
    fn find_steps(
        &mut self,
        easier: &Terrain,
        starts: impl Iterator<Item = Cell>,
    ) -> Vec<[Option<Cell>; 4]> {
        let (mut stands, mut seen, mut done) = (vec![[None; 4]; easier.size()], Cells::NONE, 0);
        let mut reach = |cells: &mut Vec<Cell>, cell| {
            if !seen.has(cell) {
                seen.insert(cell);
                cells.push(cell);
            }
        };
        starts.for_each(|start| reach(&mut self.cells, start));
        while let Some(&from) = self.cells.get(done) {
            done += 1;
            // A way out lies in the wall around the grid, and nothing lies beyond it.
            for dir in Dir::ALL.into_iter().filter(|_| !easier.tile(from).is_wall()) {
                let Ok(step) = easier.walk(&alone_on(from), dir, |_| Ok(None)) else { continue };
                reach(&mut self.cells, step.after.player);
                stands[step.after.player as usize][dir as usize] = Some(from);
                self.steps.push((from, step.after.player));
            }
        }
        stands
    }

    fn find_sides(&mut self, easier: &Terrain) {
        let mut ids = vec![[None; 4]; easier.size()];
        for (cell, dir) in self.cells.iter().flat_map(|&cell| Dir::ALL.map(|dir| (cell, dir))) {
            let Ok(ray) = easier.ray(&alone_on(cell), dir) else { continue };
            let side = *ids[ray.side.front as usize][dir as usize].get_or_insert_with(|| {
                self.sides.push(ray.side);
                self.sides.len() as SideId - 1
            });
            self.sights[cell as usize][dir as usize] = Some(Sight { side, doors: ray.doors });
        }
    }

    fn find_pushes(&mut self, easier: &Terrain) {
        for &from in self.cells.iter().filter(|&&cell| easier.tile(cell).holds_cubes()) {
            for dir in Dir::ALL {
                let stand =
                    self.stands[from as usize][dir as usize].filter(|&at| !easier.is_goal(at));
                let shove = self.id(Side { front: from, dir: dir.opposite() });
                let mut entry = None;
                let pushed = easier.push(&alone_on(from), from, dir, |side| {
                    entry = self.id(side);
                    Ok(None)
                });
                // A jump takes both portals, so only a step can send a cube.
                let (to, shove) = match (pushed, entry) {
                    (Ok(push), _) => (Landing::On(push.to), shove),
                    (Err(_), Some(entry)) => (Landing::Into(entry), None),
                    (Err(_), None) => continue,
                };
                if stand.is_some() || shove.is_some() {
                    self.push_numbers[from as usize][dir as usize] = Some(self.pushes.len() as u16);
                    self.pushes.push(LonePush { from, dir, to, stand, shove });
                }
            }
        }
    }

    #[inline]
    pub fn terrain(&self) -> &Terrain {
        self.level.terrain()
    }

    #[inline]
    pub fn id(&self, side: Side<Cell>) -> Option<SideId> {
        self.sights[side.front as usize][side.dir as usize]
            .map(|sight| sight.side)
            .filter(|&id| self.front(id) == side.front)
    }

    #[inline]
    pub fn front(&self, side: SideId) -> Cell {
        self.sides[usize::from(side)].front
    }

    pub fn fronts(&self) -> impl Iterator<Item = Cell> {
        self.sides.iter().map(|side| side.front)
    }

    pub fn fronts_of<const WORDS: usize>(&self, sides: &Bits<WORDS>) -> impl Iterator<Item = Cell> {
        sides.iter().filter_map(|side| Some(self.sides.get(side as usize)?.front))
    }

    /// The side that a move would run into, or push something into, if no portal stood anywhere.
    pub fn side_met(&self, world: &World, dir: Dir) -> Option<SideId> {
        let mut met = None;
        let _ = self.terrain().walk(world, dir, |side| {
            met = self.id(side);
            Ok(None)
        });
        met
    }

    pub fn has_many_sides(&self) -> bool {
        self.sides.len() >= MANY_SIDES
    }

    pub fn has_marbles(&self) -> bool {
        self.level.tiles().has(Tile::Marble)
    }

    #[inline]
    pub fn push(&self, from: Cell, dir: Dir) -> Option<&LonePush> {
        Some(&self.pushes[usize::from(self.push_numbers[from as usize][dir as usize]?)])
    }

    #[inline]
    pub fn push_onto(&self, to: Cell, dir: Dir) -> Option<&LonePush> {
        self.push(self.stands[to as usize][dir as usize]?, dir)
    }

    /// A marble's way up to a wall or a portal, as the pushes that would take a cube along it.
    pub fn roll<'a>(&'a self, first: &'a LonePush) -> impl Iterator<Item = &'a LonePush> {
        std::iter::successors(Some(first), |push| match push.to {
            Landing::On(to) => self.push(to, push.dir),
            Landing::Into(_) => None,
        })
    }

    pub fn sights_from(&self, cell: Cell) -> impl Iterator<Item = Sight> {
        self.sights[cell as usize].into_iter().flatten()
    }

    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|&cell| self.terrain().is_goal(cell))
    }

    pub fn has_goal(&self, cells: &Cells) -> bool {
        self.goals().any(|goal| cells.has(goal))
    }

    /// The cells that the player reaches from these by steps onto those that are allowed.
    pub fn walk_from(&self, mut cells: Cells, is_allowed: impl Fn(Cell) -> bool) -> Cells {
        loop {
            let before = cells;
            for &(from, to) in &self.steps {
                if cells.has(from) && !cells.has(to) && is_allowed(to) {
                    cells.insert(to);
                }
            }
            if cells == before {
                return cells;
            }
        }
    }

    /// The rooms that are left when these cells part them.
    pub fn rooms(&self, parts: impl Fn(Cell) -> bool) -> impl Iterator<Item = Cells> {
        let mut left: Cells = self.cells.iter().copied().filter(|&at| !parts(at)).collect();
        std::iter::from_fn(move || {
            let room = self.walk_from(Cells::NONE.with(left.iter().next()?), |to| left.has(to));
            left = left - room;
            Some(room)
        })
    }

    /// The buttons of a circuit that are free unless the player holds one.
    #[inline]
    pub fn buttons_without_pieces(
        &self,
        cubes: &Cubes,
        circuit: Circuit,
    ) -> impl Iterator<Item = Cell> {
        self.terrain().free_buttons(World { player: NOWHERE, cubes: *cubes }, circuit)
    }

    pub fn is_door(&self, cell: Cell) -> bool {
        self.terrain().tile(cell).is(Part::Door)
    }

    pub fn is_pit(&self, cell: Cell) -> bool {
        !self.terrain().tile(cell).is_wall() && !self.terrain().tile(cell).is_walkable()
    }

    /// Whether the cell keeps a cube or a portal from being taken freely to its other side.
    pub fn is_barrier(&self, cell: Cell) -> bool {
        self.is_door(cell) || self.is_pit(cell) || self.terrain().closes_portals(cell)
    }

    /// Whether a piece on `piece` is in the way from `cell` to a side that is in its sight.
    #[inline]
    pub fn hides(&self, piece: Cell, cell: Cell, side: SideId) -> bool {
        let Side { front, dir } = self.sides[usize::from(side)];
        (cell.min(front)..=cell.max(front)).contains(&piece)
            && self.sights[piece as usize][dir as usize].is_some_and(|sight| sight.side == side)
    }

    /// A graph with a vertex for each cell, and one that lies between all portals.
    fn graph(&self) -> (Graph, Vertex) {
        (Graph::new(self.terrain().size() + 1), self.terrain().size() as Vertex)
    }

    /// The player's steps that `cost` allows, by the cell that they lead to. With a cost for jumps,
    /// any side also leads to any other.
    pub fn walks(&self, cost: impl Fn(Cell) -> Option<Distance>, jump: Option<Distance>) -> Graph {
        let (mut graph, between) = self.graph();
        for &(from, to) in &self.steps {
            if let Some(cost) = cost(to) {
                graph.add(from, to, cost);
            }
        }
        for (front, jump) in self.fronts().filter_map(|front| Some((front, jump?))) {
            graph.add(front, between, 0);
            graph.add(between, front, jump);
        }
        graph
    }

    /// The ways of one cube or marble, at one move a push, if any side leads to any other. A marble
    /// may stop anywhere on its way, since something may be there to brake it.
    pub fn ways(&self, piece: Piece) -> Graph {
        let ((mut graph, between), rolls) = (self.graph(), piece == Piece::Marble);
        for push in &self.pushes {
            for on in self.roll(push).take(if rolls { usize::MAX } else { 1 }) {
                match on.to {
                    Landing::On(to) => graph.add(push.from, to, 1),
                    Landing::Into(_) => graph.add(push.from, between, 0),
                }
            }
        }
        let is_reached = |&cell: &Cell| {
            let mut exits = self.sights_from(cell).map(|sight| self.front(sight.side));
            self.terrain().tile(cell).holds_cubes() && exits.any(|front| rolls || front == cell)
        };
        self.cells.iter().copied().filter(is_reached).for_each(|cell| graph.add(between, cell, 1));
        graph
    }

    /// Steps, and jumps to a side in sight as if an entry were at hand. Every cell that a player
    /// ever stands on is reached by these. `cost` prices the cell that one leads to.
    pub fn reach(&self, jump: Distance, cost: impl Fn(Cell, bool) -> Option<Distance>) -> Graph {
        let mut graph = self.walks(|to| cost(to, false), None);
        for &from in &self.cells {
            for Sight { side, doors } in self.sights_from(from) {
                if let Some(cost) = cost(self.front(side), !doors.is_empty()) {
                    graph.add(from, self.front(side), jump + cost);
                }
            }
        }
        graph
    }
}

fn alone_on(player: Cell) -> World {
    World { player, cubes: Cubes::NONE }
}

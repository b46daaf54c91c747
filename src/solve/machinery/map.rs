//! A level as the tables that the search looks things up in.

use super::Handicap;
use crate::{
    grid::{
        Dir, Pos,
        tile::{Cube, Part, Walker},
    },
    rules::{Cells, Fixtures, Level, Side, Trick},
};

/// An index into the grid, rim included.
pub type Cell = u16;
pub type SideId = u16;

/// One for each edge of each cell, at most.
pub const MAX_SIDES: usize = 2 * Cells::SIDE * (Cells::SIDE + 1);

pub struct Map<'a> {
    pub level: &'a Level,
    pub fixtures: &'a Fixtures,
    pub spots: Vec<Spot>,
    /// The front of each side that takes portals, and the way into it.
    pub sides: Vec<(Cell, Dir)>,
    pub buttons: Vec<Cell>,
    pub cake: Option<Pos>,
    handicap: Handicap,
    steps: [Cell; 4],
}

/// All that never changes about a cell.
#[derive(Clone, Copy)]
pub struct Spot {
    pub pos: Pos,
    pub walker: Walker,
    pub cube: Cube,
    pub is_button: bool,
    pub is_door: bool,
    pub is_grille: bool,
    /// The cake, or outside a level that is won by leaving it.
    pub is_goal: bool,
    /// For each direction, the side that a shot meets if no cube, door or pit is in its way.
    pub sights: [Option<SideId>; 4],
    /// Those of them that this cell is the front of.
    pub entries: [Option<SideId>; 4],
}

impl<'a> Map<'a> {
    pub fn new(level: &'a Level, handicap: Handicap) -> Map<'a> {
        let (grid, goal) = (level.grid(), level.mode().goal());
        let spot = |index: usize| {
            let (pos, tile) = (grid.pos(index), grid.tiles()[index].traits().under);
            let is_goal = goal.map_or(!grid.contains(pos), |goal| tile == goal);
            Spot {
                pos,
                walker: if is_goal { Walker::Walks } else { tile.traits().walker },
                cube: tile.traits().cube,
                is_button: tile.is(Part::Button),
                is_door: tile.is(Part::Door),
                is_grille: tile.is(Part::Grille),
                is_goal,
                sights: [None; 4],
                entries: [None; 4],
            }
        };
        let fixtures = level.fixtures().expect("only a level with machinery is searched here");
        let stride = grid.stride() as Cell;
        let mut map = Map {
            level,
            fixtures,
            spots: (0..grid.tiles().len()).map(spot).collect(),
            sides: Vec::new(),
            buttons: fixtures.buttons.iter().map(|pos| grid.index(pos) as Cell).collect(),
            cake: goal.and_then(|goal| level.piece(goal)),
            handicap,
            steps: [stride.wrapping_neg(), stride, Cell::MAX, 1],
        };
        if level.mode().has_gun() && handicap != Handicap::NoGun {
            map.find_sides();
        }
        map
    }

    fn find_sides(&mut self) {
        let grid = self.level.grid();
        for (front, dir) in grid.positions().flat_map(|pos| Dir::ALL.map(|dir| (pos, dir))) {
            if grid.get(front).stops_shots() || !grid.get(front.step(dir)).takes_portals() {
                continue;
            }
            let side = Some(self.sides.len() as SideId);
            self.sides.push((self.cell(front), dir));
            self.spots[grid.index(front)].entries[dir as usize] = side;
            let (mut from, mut has_passed_a_door) = (front, false);
            while !grid.get(from).stops_shots() {
                let is_barred = has_passed_a_door && self.forbids(Trick::Peek);
                let spot = &mut self.spots[grid.index(from)];
                spot.sights[dir as usize] = side.filter(|_| !(is_barred && spot.is_button));
                has_passed_a_door |= spot.is_door;
                from = from.step(dir.opposite());
            }
        }
    }

    #[inline]
    pub fn forbids(&self, trick: Trick) -> bool {
        self.handicap == Handicap::No(trick)
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[usize::from(cell)]
    }

    #[inline]
    pub fn next(&self, cell: Cell, dir: Dir) -> Cell {
        cell.wrapping_add(self.steps[dir as usize])
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        self.level.grid().index(pos) as Cell
    }

    pub fn side(&self, id: SideId) -> Side {
        let (front, dir) = self.sides[usize::from(id)];
        Side { front: self.spot(front).pos, dir }
    }

    /// The cells inside the grid that are no wall.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let cells = self.level.grid().positions().map(|pos| self.cell(pos));
        cells.filter(|&cell| self.spot(cell).walker != Walker::Bumps)
    }
}

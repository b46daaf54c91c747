//! The rules for a player on foot, written once. Play and every search of machinery call them.
//!
//! A [`Terrain`] is what never changes, and a [`World`] is what a move changes. The kernel keeps no
//! portals: it asks its caller whether one stands on a side. It keeps no fire either, since most
//! worlds have none and it would make them all dear to copy.

mod cubes;
mod sight;
mod travel;
mod trick;
mod yard;

use std::sync::Arc;

pub use cubes::{Cubes, MAX_CUBES, Piece};
pub use travel::{Fate, Push, Step};
pub use trick::{Trick, Tricks};
pub use yard::{Area, MAX_BOXES, MAX_YARD_SIDE, Yard};

use super::Bits;
use crate::grid::{Circuit, Dir, Grid, Pos, Tile, tile::Part};

/// An index into the grid, rim included.
pub type Cell = u32;

/// A corner of the rim, which is wall and holds nothing.
pub const NOWHERE: Cell = 0;

/// The most rows, and the most columns, of a level with machinery.
pub const MAX_SIDE: usize = 32;
pub const MAX_CELLS: usize = (MAX_SIDE + 2).pow(2);

/// A set of cells of a level with machinery.
pub type Cells = Bits<{ MAX_CELLS.div_ceil(64) }>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub player: Cell,
    pub cubes: Cubes,
}

impl World {
    /// Whether something stands there that holds down a button, or holds a door open.
    #[inline]
    pub fn weighs_on(&self, cell: Cell) -> bool {
        self.player == cell || self.cubes.stands_on(cell)
    }
}

#[derive(Debug)]
pub struct Terrain {
    grid: Arc<Grid>,
    /// What to add to a cell for a step in each direction.
    steps: [Cell; 4],
    /// With neither, the game is won by leaving the grid.
    goal: Option<Cell>,
    yard: Option<Box<Yard>>,
    /// By circuit.
    buttons: [Vec<Cell>; Circuit::COUNT],
    doors: Vec<Cell>,
    /// Where fire can be before any pit is filled, if the level has both fire and machinery.
    fuel: Option<Box<Cells>>,
}

impl Terrain {
    /// A terrain with no buttons, so that any doors in it stay open.
    pub fn bare(grid: Arc<Grid>, goal: Option<Pos>) -> Terrain {
        let stride = grid.stride() as Cell;
        Terrain {
            steps: [stride.wrapping_neg(), stride, Cell::MAX, 1],
            goal: goal.map(|goal| grid.index(goal) as Cell),
            yard: None,
            grid,
            buttons: Default::default(),
            doors: Vec::new(),
            fuel: None,
        }
    }

    pub fn with_machinery(mut self, is_lit: bool) -> Terrain {
        for (cell, tile) in (0..).zip(self.grid.tiles()) {
            match tile.circuit() {
                Some(_) if tile.is(Part::Door) => self.doors.push(cell),
                Some(circuit) => self.buttons[circuit as usize].push(cell),
                None => {}
            }
        }
        self.fuel = is_lit.then(|| Box::new(self.cells_where(Tile::can_burn).collect()));
        self
    }

    pub fn with_yard(self, yard: Yard) -> Terrain {
        Terrain { yard: Some(Box::new(yard)), ..self }
    }

    pub fn yard(&self) -> Option<&Yard> {
        self.yard.as_deref()
    }

    pub fn cells_where(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = Cell> {
        (0..).zip(self.grid.tiles()).filter(move |&(_, &tile)| test(tile)).map(|(cell, _)| cell)
    }

    /// How many cells there are, rim included.
    pub fn size(&self) -> usize {
        self.grid.tiles().len()
    }

    pub fn stride(&self) -> u32 {
        self.steps[Dir::Down as usize]
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        self.grid.index(pos) as Cell
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        self.grid.pos(cell as usize)
    }

    /// What the cell held before the first move.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.grid.tiles()[cell as usize]
    }

    #[inline]
    fn next(&self, cell: Cell, dir: Dir) -> Cell {
        cell.wrapping_add(self.steps[dir as usize])
    }

    /// Whether one can stand there, if no door or cube is in the way.
    #[inline]
    pub fn is_ground(&self, cubes: &Cubes, cell: Cell) -> bool {
        self.tile(cell).is_walkable() || cubes.has_filled(cell)
    }

    /// Whether the player wins by being there.
    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        match self.goal {
            Some(goal) => cell == goal,
            None => {
                self.tile(cell).is_wall()
                    && self.yard.is_none()
                    && !self.grid.contains(self.pos(cell))
            }
        }
    }

    #[inline]
    pub fn is_won(&self, world: &World) -> bool {
        self.is_goal(world.player)
    }

    #[inline]
    pub fn buttons(&self, circuit: Circuit) -> &[Cell] {
        &self.buttons[circuit as usize]
    }

    /// The circuit of the door on this cell, if it has one.
    #[inline]
    pub fn door(&self, cell: Cell) -> Option<Circuit> {
        let tile = self.tile(cell);
        if tile.is(Part::Door) { tile.circuit() } else { None }
    }

    pub fn doors(&self) -> &[Cell] {
        &self.doors
    }

    /// The buttons that must still be held down before the circuit's doors open.
    #[inline]
    pub fn free_buttons(&self, world: World, circuit: Circuit) -> impl Iterator<Item = Cell> {
        self.buttons(circuit).iter().copied().filter(move |&button| !world.weighs_on(button))
    }

    #[inline(always)]
    pub fn is_shut(&self, world: &World, cell: Cell) -> bool {
        self.door(cell)
            .is_some_and(|circuit| !world.weighs_on(cell) && !self.is_open(world, circuit))
    }

    #[inline]
    pub fn is_open(&self, world: &World, circuit: Circuit) -> bool {
        self.buttons(circuit).iter().all(|&button| world.weighs_on(button))
    }

    /// The same without the player, so that it stays open wherever they go.
    pub fn is_weighed_down(&self, world: &World, circuit: Circuit) -> bool {
        self.buttons(circuit).iter().all(|&button| world.cubes.stands_on(button))
    }

    /// The fire after the move that led to `world`. It goes out under cubes and in shut doors, and
    /// then spreads to no such cell.
    pub fn burn(&self, world: &World, fire: &Cells) -> Cells {
        let Some(mut fuel) = self.fuel.as_deref().copied() else { return Cells::NONE };
        world.cubes.sunk().for_each(|pit| fuel.insert(pit));
        let shut = self.doors.iter().copied().filter(|&door| self.is_shut(world, door));
        world.cubes.standing().chain(shut).for_each(|cell| fuel.remove(cell));
        (*fire & fuel).spread(self.stride()) & fuel
    }

    /// A world in which fire goes just as it does in this one. Most worlds share theirs with many
    /// others, since the player matters to fire only by working a door.
    #[inline]
    pub fn seen_by_fire(&self, world: &World) -> World {
        let tile = self.tile(world.player);
        let works_a_door = tile.has(Part::Button) || tile.is(Part::Door);
        World { player: if works_a_door { world.player } else { NOWHERE }, ..*world }
    }

    pub fn goal(&self) -> Option<Cell> {
        self.goal
    }
}

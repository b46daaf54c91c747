//! Sokoban's goal, and its boxes, of which there are too many for [`Cubes`](super::Cubes).

use super::{Cell, Piece, Terrain, World};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Bits, NEVER, distances},
};

/// The most rows, and the most columns, of a Sokoban level.
pub const MAX_YARD_SIDE: usize = 64;
pub const MAX_BOXES: usize = 512;

/// A set of cells of a Sokoban level.
pub type Area = Bits<{ (MAX_YARD_SIDE + 2).pow(2).div_ceil(64) }>;

/// The part of a Sokoban level that is played on. The rest is decoration.
#[derive(Debug)]
pub struct Yard {
    /// The cells that no wall parts from the player.
    pub floor: Area,
    /// Those of them that have a goal, and those that have a box at the start.
    pub goals: Area,
    pub boxes: Area,
    /// The other cells that no wall parts from the edge of the grid.
    pub outside: Area,
}

impl Yard {
    pub fn new(grid: &Grid, start: Pos) -> Yard {
        let open = |pos: &Pos| !grid.get(*pos).is_wall();
        let reach = |from: Vec<Pos>| -> Area {
            let steps = distances(grid, from.iter().map(|&pos| grid.index(pos)), Tile::is_walkable);
            (0u32..).zip(steps).filter(|&(_, steps)| steps != NEVER).map(|(cell, _)| cell).collect()
        };
        let floor = reach(vec![start]);
        let all = |test: fn(Tile) -> bool| {
            floor.iter().filter(|&cell| test(grid.tiles()[cell as usize])).collect()
        };
        let outside = reach(grid.edge().filter(open).collect()) - floor;
        Yard { floor, goals: all(Tile::has_goal), boxes: all(Tile::has_box), outside }
    }

    /// The top left and bottom right of all but the bare floor outside the walls, which is not shown.
    pub fn corners(&self, grid: &Grid) -> [Pos; 2] {
        let is_shown =
            |&pos: &Pos| grid.get(pos) != Tile::Floor || !self.outside.has(grid.index(pos) as u32);
        Pos::corners_of(grid.positions().filter(is_shown)).unwrap_or_default()
    }

    pub fn is_won(&self, boxes: &Area) -> bool {
        *boxes == self.goals
    }
}

impl Terrain {
    /// The player among the boxes that the next move can meet, which are two each way at most. A box
    /// is a cube, so the kernel plays that world as it would the whole one.
    pub fn among_boxes(&self, player: Cell, boxes: &Area) -> World {
        let line = |dir| [self.next(player, dir), self.next(self.next(player, dir), dir)];
        let near = Dir::ALL.into_iter().flat_map(line).filter(|&cell| boxes.has(cell));
        World { player, cubes: near.map(|cell| (cell, Piece::Cube)).collect() }
    }
}

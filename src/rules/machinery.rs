//! Cubes, buttons, doors and grilles: what is built into a level, and what the player changes.

use super::Cells;
use crate::grid::{Grid, Pos, Tile, tile::Part};

pub const MAX_CUBES: usize = 8;

/// The parts that never move.
#[derive(Debug)]
pub struct Fixtures {
    pub buttons: Cells,
    pub doors: Cells,
    /// Where fire can be, before any pit is filled.
    pub fuel: Cells,
}

/// What a move can change, besides the player and the portals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Machinery {
    pub cubes: Cells,
    /// The pits that are floor now.
    pub filled: Cells,
    /// Cubes and doors hold fire back, so here it does not follow from the move count.
    pub fire: Cells,
}

fn cells_where(grid: &Grid, test: impl Fn(Tile) -> bool) -> Cells {
    grid.positions().filter(|&pos| test(grid.get(pos))).collect()
}

impl Fixtures {
    pub(super) fn of(grid: &Grid) -> Fixtures {
        Fixtures {
            buttons: cells_where(grid, |tile| tile.has(Part::Button)),
            doors: cells_where(grid, |tile| tile.is(Part::Door)),
            fuel: cells_where(grid, Tile::can_burn),
        }
    }

    /// Whether every button holds a cube or the player.
    pub fn are_all_pressed(&self, cubes: &Cells, player: Pos) -> bool {
        let mut unpressed = self.buttons.without(cubes);
        unpressed.remove(player);
        unpressed.is_empty()
    }

    pub fn shut_doors(&self, cubes: &Cells, player: Pos) -> Cells {
        if self.are_all_pressed(cubes, player) {
            return Cells::default();
        }
        let mut shut = self.doors.without(cubes);
        shut.remove(player);
        shut
    }
}

impl Machinery {
    pub(super) fn start(grid: &Grid) -> Machinery {
        Machinery {
            cubes: cells_where(grid, |tile| tile.is(Part::Cube)),
            filled: Cells::default(),
            fire: cells_where(grid, Tile::starts_burning),
        }
    }

    /// Fire acts last, once the player, the cube and the doors have moved.
    pub(super) fn burn(&mut self, fixtures: &Fixtures, player: Pos) {
        let blocked = self.cubes.union(&fixtures.shut_doors(&self.cubes, player));
        self.fire = self.fire.spread(&fixtures.fuel.union(&self.filled).without(&blocked));
    }
}

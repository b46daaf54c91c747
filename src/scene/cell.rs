//! What one cell shows of the things that stay where they are.

use super::Scene;
use crate::grid::{Dir, Pos, Tile};

#[derive(Clone, Copy)]
pub struct Cell {
    pub ground: Ground,
    pub thing: Option<Thing>,
    pub heat: Heat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Floor,
    Wall,
    Dull,
    Pit,
    /// Outside the grid, where a step that way wins.
    WayOut(Dir),
    /// Outside the grid, where there is nothing.
    Void,
}

/// What stands on the ground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    Player,
    Cake,
    Red,
    Blue,
    Hole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heat {
    Cold,
    /// It catches on the next move.
    Glowing,
    Burning,
}

impl Cell {
    /// The cell as it is before the first move.
    pub fn of(tile: Tile) -> Cell {
        let (ground, thing) = match tile {
            Tile::Wall => (Ground::Wall, None),
            Tile::Dull => (Ground::Dull, None),
            Tile::Pit => (Ground::Pit, None),
            Tile::Floor
            | Tile::Fire
            | Tile::Grille
            | Tile::Cube
            | Tile::Button
            | Tile::CubeOnButton
            | Tile::Door => (Ground::Floor, None),
            Tile::Start => (Ground::Floor, Some(Thing::Player)),
            Tile::Cake => (Ground::Floor, Some(Thing::Cake)),
            Tile::Red => (Ground::Floor, Some(Thing::Red)),
            Tile::Blue => (Ground::Floor, Some(Thing::Blue)),
            Tile::Hole => (Ground::Floor, Some(Thing::Hole)),
        };
        Cell { ground, thing, heat: if tile.starts_burning() { Heat::Burning } else { Heat::Cold } }
    }
}

impl Scene<'_> {
    pub fn cell(&self, pos: Pos) -> Cell {
        let grid = &self.draft.grid;
        if self.draft.mode.exits_at_edge() && !grid.contains(pos) {
            let way = Dir::ALL.into_iter().find(|dir| self.leads_out(pos.step(dir.opposite())));
            return Cell {
                ground: way.map_or(Ground::Void, Ground::WayOut),
                ..Cell::of(Tile::Floor)
            };
        }
        let Some((level, state)) = self.game else { return Cell::of(grid.get(pos)) };
        let heat = if level.flames().burns(pos, state.moves) {
            Heat::Burning
        } else if level.flames().burns(pos, state.moves + 1) {
            Heat::Glowing
        } else {
            Heat::Cold
        };
        Cell { heat, ..Cell::of(grid.get(pos).traits().under) }
    }

    /// Whether the player could stand on this cell at the edge, and step off from it.
    pub(super) fn leads_out(&self, pos: Pos) -> bool {
        let burns = self.game.is_some_and(|(level, state)| level.flames().burns(pos, state.moves));
        self.draft.grid.get(pos).is_walkable() && !burns
    }
}

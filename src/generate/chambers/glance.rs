//! What can be told of a `rolling` board at a glance. Solving is slow, and most random boards
//! cannot be won, so only those that look right are solved. None of this has to be exact.

use super::idea::Idea;
use crate::{
    generate::Difficulty,
    grid::{Dir, Grid, Pos, Tile},
    rules::Trick,
};

/// An easy level is over after a push or two, and its door is no further than this from there.
const SHORT_WALK: u32 = 2;

pub fn is_promising(grid: &Grid, idea: Idea, difficulty: Difficulty) -> bool {
    let (marbles, buttons) = (|| grid.find(Tile::Marble), || grid.find(Tile::Button));
    let suits_idea = match (idea.tricks, difficulty) {
        ([Trick::Bank], Difficulty::Easy) => {
            buttons().all(|pos| has_backstop(grid, pos) && faces(grid, pos, Tile::Wall))
        }
        ([Trick::Bank], _) => buttons().all(|pos| has_backstop(grid, pos)),
        _ => true,
    };
    // An easy board suggests its first push, and a medium one hides it.
    let is_lined_up =
        marbles().any(|pos| faces(grid, pos, Tile::Wall) || faces(grid, pos, Tile::Button));
    let is_near_door =
        |pos: Pos| grid.find(Tile::Door).all(|door| door.distance(pos) <= SHORT_WALK);
    suits_idea
        && difficulty.select([is_lined_up && marbles().any(is_near_door), !is_lined_up, true])
        && marbles().all(|pos| can_be_pushed(grid, pos))
        && has_work_across_its_ditch(grid)
}

/// Whether the tile is the first thing straight ahead of the cell, in some direction.
fn faces(grid: &Grid, pos: Pos, tile: Tile) -> bool {
    Dir::ALL.into_iter().any(|dir| {
        let mut pos = pos.step(dir);
        while matches!(grid.get(pos), Tile::Floor | Tile::Start) {
            pos = pos.step(dir);
        }
        grid.get(pos) == tile
    })
}

/// Whether a marble can roll onto the cell and stop there with no brake.
fn has_backstop(grid: &Grid, pos: Pos) -> bool {
    let stops = |tile: Tile| tile.is_wall() || matches!(tile, Tile::Grille | Tile::Door);
    sides(grid, pos).any(|(behind, ahead)| is_way_for_marble(behind) && stops(ahead))
}

fn can_be_pushed(grid: &Grid, pos: Pos) -> bool {
    let has_footing = |tile: Tile| tile.is_walkable() && tile != Tile::Door;
    sides(grid, pos).any(|(behind, ahead)| has_footing(behind) && is_way_for_marble(ahead))
}

fn is_way_for_marble(tile: Tile) -> bool {
    tile.takes_portals() || tile.holds_cubes() && !matches!(tile, Tile::Door | Tile::Pit)
}

/// What lies behind the cell and ahead of it, for each direction.
fn sides(grid: &Grid, pos: Pos) -> impl Iterator<Item = (Tile, Tile)> {
    Dir::ALL
        .into_iter()
        .map(move |dir| (grid.get(pos.step(dir.opposite())), grid.get(pos.step(dir))))
}

/// Pits that fill a column are only a wall of the room unless there are panels on both sides.
fn has_work_across_its_ditch(grid: &Grid) -> bool {
    let Some(ditch) = grid.find(Tile::Pit).nth(1) else { return true };
    let cols = || grid.positions().filter(|&pos| grid.get(pos) == Tile::Wall).map(|pos| pos.col);
    cols().min() < Some(ditch.col) && cols().max() > Some(ditch.col)
}

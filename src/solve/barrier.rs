//! What stands between the cells that the player can reach and the goal.

use super::Wave;
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Board, Level, NEVER, State, distances},
};

/// The tile or piece on each cell at which the way to the goal is cut off. It is empty if the `wave`
/// from `state` is not whole. Nothing may win from there.
pub fn barrier(level: &Level, state: &State, wave: &Wave) -> Vec<Tile> {
    if !wave.is_whole {
        return Vec::new();
    }
    let (grid, is_reached) = (level.grid(), |pos: Pos| wave.moves_to(pos).is_some());
    let mut rest = Grid::clone(grid);
    grid.positions().filter(|&pos| is_reached(pos)).for_each(|pos| rest.set(pos, Tile::Wall));
    let goals: Vec<Pos> = match level.mode().goal().and_then(|goal| level.piece(goal)) {
        Some(goal) => vec![goal],
        None => rest.edge().filter(|&pos| !rest.get(pos).is_wall()).collect(),
    };
    let from_goal =
        distances(&rest, goals.into_iter().map(|pos| grid.index(pos)), |tile| !tile.is_wall());
    let is_barrier = |&pos: &Pos| {
        from_goal[grid.index(pos)] != NEVER && pos.neighbours().into_iter().any(is_reached)
    };
    let board = Board::new(level, state);
    let tile = |pos| match board.has_cube(pos) {
        true => Tile::pushed(board.has_marble(pos)),
        false => board.tile(pos),
    };
    grid.positions().filter(is_barrier).map(tile).collect()
}

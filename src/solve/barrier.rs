//! What stands between the cells that the player can reach and the goal.

use super::Wave;
use crate::{
    grid::{Dir, Grid, Pos, Tile, tile::Part},
    rules::{Board, Level, NEVER, State, distances},
};

/// The cells at which the way to the goal is cut off. There are none if the `wave` is not whole.
/// Nothing may win from where it began.
pub fn barrier_cells(level: &Level, wave: &Wave) -> Vec<Pos> {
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
    let is_next_to_reached =
        |&pos: &Pos| !rest.get(pos).is_wall() && pos.neighbours().into_iter().any(is_reached);
    let frontier: Vec<Pos> = grid.positions().filter(is_next_to_reached).collect();
    // The flood stops at these cells, since one that only leads on to another is a dead end.
    frontier.iter().for_each(|&pos| rest.set(pos, Tile::Wall));
    let starts = goals.iter().filter(|pos| !frontier.contains(pos)).map(|&pos| grid.index(pos));
    let from_goal = distances(&rest, starts, |tile| !tile.is_wall());
    let is_beyond = |pos: Pos| grid.contains(pos) && from_goal[grid.index(pos)] != NEVER;
    let is_barrier = |pos: &Pos| goals.contains(pos) || pos.neighbours().into_iter().any(is_beyond);
    frontier.into_iter().filter(is_barrier).collect()
}

/// The tile or piece on each of those cells, for the `wave` from `state`.
pub fn barrier(level: &Level, state: &State, wave: &Wave) -> Vec<Tile> {
    let (grid, is_reached) = (level.grid(), |pos: Pos| wave.moves_to(pos).is_some());
    let board = Board::new(level, state);
    let tile = |pos| match board.has_cube(pos) {
        true => Tile::pushed(board.has_marble(pos)),
        false => board.tile(pos),
    };
    // A piece that cannot be pushed on is held there by the door behind it, wherever it lies now.
    let door_behind = |pos: Pos| {
        let pushes = Dir::ALL.into_iter().filter(|dir| is_reached(pos.step(dir.opposite())));
        let is_door = |&at: &Pos| grid.contains(at) && !is_reached(at) && tile(at).is(Part::Door);
        let is_clear = board.tile(pos).is_walkable() && !board.tile(pos).is(Part::Door);
        pushes.map(|dir| pos.step(dir)).find(is_door).filter(|_| is_clear)
    };
    barrier_cells(level, wave)
        .into_iter()
        .map(|pos| tile(door_behind(pos).unwrap_or(pos)))
        .collect()
}

/// A test for the cells that no wall parts from `from`.
pub fn joined_to(grid: &Grid, from: Pos) -> impl Fn(Pos) -> bool {
    let steps = distances(grid, [grid.index(from)].into_iter(), |tile| !tile.is_wall());
    move |pos| steps[grid.index(pos)] != NEVER
}

/// A shot only ever leads to a cell in sight, so walls that enclose the player are the end of it.
pub fn is_walled_off(level: &Level, grid: &Grid, from: Pos) -> bool {
    let is_reached = joined_to(grid, from);
    match level.mode().goal().and_then(|goal| level.piece(goal)) {
        Some(goal) => !is_reached(goal),
        None => !grid.edge().any(is_reached),
    }
}

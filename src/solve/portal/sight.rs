//! Where shots land, found on demand.
//!
//! Most shots hit a wall within a few cells. For the rest, each row or column lists its walls the
//! first time that it is asked, which keeps the search near linear on open maps.

use crate::grid::{Dir, Grid, Tile};

/// How far a shot is followed cell by cell.
const NEAR: usize = 12;

pub struct Sights<'a> {
    grid: &'a Grid,
    /// The walls of each row and then of each column, rim included. Empty until asked for.
    walls: Vec<Vec<u16>>,
}

impl<'a> Sights<'a> {
    pub fn new(grid: &'a Grid) -> Sights<'a> {
        Sights { grid, walls: Vec::new() }
    }

    /// The cell in front of the portal that a shot over `cell` forms, if it forms one.
    #[inline]
    pub fn landing(&mut self, cell: usize, dir: Dir) -> Option<usize> {
        let (grid, tiles) = (self.grid, self.grid.tiles());
        let mut front = cell;
        let mut flown = 0;
        while !tiles[grid.next(front, dir)].is_wall() {
            flown += 1;
            front = if flown < NEAR { grid.next(front, dir) } else { self.far_front(front, dir) };
        }
        (tiles[grid.next(front, dir)] == Tile::Wall && tiles[front].is_ground()).then_some(front)
    }

    fn far_front(&mut self, cell: usize, dir: Dir) -> usize {
        let (stride, height) = (self.grid.stride(), self.grid.rows() + 2);
        let (row, col) = (cell / stride, cell % stride);
        let (line, first, gap, length, along) = match dir.is_vertical() {
            true => (height + col, col, stride, height, row),
            false => (row, row * stride, 1, stride, col),
        };
        self.walls.resize(height + stride, Vec::new());
        let walls = &mut self.walls[line];
        if walls.is_empty() {
            let tiles = self.grid.tiles()[first..].iter().step_by(gap).take(length);
            walls.extend(
                tiles.enumerate().filter(|(_, tile)| tile.is_wall()).map(|(at, _)| at as u16),
            );
        }
        let after = walls.partition_point(|&wall| usize::from(wall) < along);
        let front = match dir {
            Dir::Up | Dir::Left => walls[after - 1] + 1,
            Dir::Down | Dir::Right => walls[after] - 1,
        };
        first + usize::from(front) * gap
    }
}

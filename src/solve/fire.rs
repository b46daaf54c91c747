//! Fire and walker spread over one board in turns, the fire first.
//!
//! Being somewhere earlier is never worse, so the walker's first visit to a cell is the only one
//! that matters. The fire need not follow the walker onto a visited cell either: whatever lies
//! beyond it, the walker gets there first. So each cell is claimed once, by one or the other.

use super::{Answer, Cancel};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::Action,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Free,
    Closed,
    Outside,
    WalkedTo(Dir),
}

pub fn route(grid: &Grid, player: Pos, moves: u32, cancel: &Cancel) -> Answer<Vec<Action>> {
    let mut cells = board(grid);
    let mut flames: Vec<u32> = grid.indices_of(Tile::Fire).map(|cell| cell as u32).collect();
    let mut spare = Vec::new();
    for _ in 0..moves {
        cancel.check()?;
        spread(grid, &mut cells, &mut flames, &mut spare);
    }
    let start = grid.index(player);
    cells[start] = Cell::Closed;
    let mut walkers = vec![start as u32];
    while !walkers.is_empty() {
        cancel.check()?;
        spread(grid, &mut cells, &mut flames, &mut spare);
        for cell in walkers.drain(..) {
            for dir in Dir::ALL {
                let next = grid.next(cell as usize, dir);
                match cells[next] {
                    Cell::Free => {
                        cells[next] = Cell::WalkedTo(dir);
                        spare.push(next as u32);
                    }
                    Cell::Outside => return Ok(Some(way_back(grid, &cells, cell as usize, dir))),
                    Cell::Closed | Cell::WalkedTo(_) => {}
                }
            }
        }
        std::mem::swap(&mut walkers, &mut spare);
    }
    Ok(None)
}

fn board(grid: &Grid) -> Vec<Cell> {
    let free = |tile: &Tile| matches!(tile, Tile::Floor | Tile::Start);
    let mut cells = vec![Cell::Outside; grid.tiles().len()];
    for (row, line) in cells.chunks_mut(grid.stride()).skip(1).take(grid.rows()).enumerate() {
        for (cell, tile) in line[1..].iter_mut().zip(grid.row(row)) {
            *cell = if free(tile) { Cell::Free } else { Cell::Closed };
        }
    }
    cells
}

#[inline(always)]
fn spread(grid: &Grid, cells: &mut [Cell], flames: &mut Vec<u32>, spare: &mut Vec<u32>) {
    for cell in flames.drain(..) {
        for next in Dir::ALL.map(|dir| grid.next(cell as usize, dir)) {
            if cells[next] == Cell::Free {
                cells[next] = Cell::Closed;
                spare.push(next as u32);
            }
        }
    }
    std::mem::swap(flames, spare);
}

fn way_back(grid: &Grid, cells: &[Cell], mut cell: usize, way_out: Dir) -> Vec<Action> {
    let mut route = vec![Action::Move(way_out)];
    while let Cell::WalkedTo(dir) = cells[cell] {
        route.push(Action::Move(dir));
        cell = grid.next(cell, dir.opposite());
    }
    route.reverse();
    route
}

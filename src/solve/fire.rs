//! Fire and walker spread over one board in turns, the fire first.
//!
//! Being somewhere earlier is never worse, so the walker's first visit to a cell is the only one
//! that matters. The fire need not follow the walker onto a visited cell either: whatever lies
//! beyond it, the walker gets there first. So each cell is claimed once, by one or the other.

use super::{Answer, Cancel, queue::Queue};
use crate::{
    grid::{Dir, Grid, Pos, Tile, TileSet},
    rules::Action,
};

/// The tiles that this search is right for.
pub const TILES: TileSet =
    TileSet::of(&[Tile::Floor, Tile::Wall, Tile::Start, Tile::Fire, Tile::Pit]);

/// A plain byte, since matching on an enum here compiles to a jump table that costs half the time.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell(u8);

impl Cell {
    const CLOSED: Cell = Cell(4);
    const FREE: Cell = Cell(5);
    const OUTSIDE: Cell = Cell(6);

    fn walked_to(dir: Dir) -> Cell {
        Cell(dir as u8)
    }

    fn is_open(self) -> bool {
        self.0 >= Cell::FREE.0
    }

    fn last_step(self) -> Option<Dir> {
        Dir::ALL.get(usize::from(self.0)).copied()
    }
}

/// A way out that the search has found.
pub struct Escape<'a> {
    pub moves: u32,
    grid: &'a Grid,
    cells: Vec<Cell>,
    outside: usize,
}

pub fn escape<'a>(
    grid: &'a Grid,
    player: Pos,
    elapsed: u32,
    cancel: &Cancel,
) -> Answer<Escape<'a>> {
    let mut cells = board(grid);
    let mut flames: Vec<u32> = grid.indices_of(Tile::Fire).map(|cell| cell as u32).collect();
    let mut spare = Vec::new();
    for _ in 0..elapsed {
        cancel.check()?;
        spread(grid, &mut cells, &mut flames, &mut spare);
    }
    let start = grid.index(player);
    cells[start] = Cell::CLOSED;
    let mut walkers = Queue::starting_at(start);
    let mut moves = 0;
    loop {
        cancel.check()?;
        let round = walkers.next_round();
        if round.is_empty() {
            return Ok(None);
        }
        moves += 1;
        let is_alone = round.len() == 1 && flames.is_empty();
        if !flames.is_empty() {
            spread(grid, &mut cells, &mut flames, &mut spare);
        }
        for place in round {
            let mut cell = walkers.at(place);
            if is_alone {
                moves += follow_corridor(grid, &mut cells, &mut cell);
            }
            for dir in Dir::ALL {
                let next = grid.next(cell, dir);
                if cells[next].is_open() {
                    if std::mem::replace(&mut cells[next], Cell::walked_to(dir)) == Cell::OUTSIDE {
                        return Ok(Some(Escape { moves, grid, cells, outside: next }));
                    }
                    walkers.push(next);
                }
            }
        }
    }
}

/// Walks straight on while there is no other way, which needs no queue. Returns the steps taken.
fn follow_corridor(grid: &Grid, cells: &mut [Cell], cell: &mut usize) -> u32 {
    let Some(dir) = cells[*cell].last_step() else { return 0 };
    let ahead = grid.next(*cell, dir).wrapping_sub(*cell);
    let aside = if dir.is_vertical() { 1 } else { grid.stride() };
    let mut steps = 0;
    while cells[cell.wrapping_add(ahead)] == Cell::FREE
        && !cells[*cell - aside].is_open()
        && !cells[*cell + aside].is_open()
    {
        *cell = cell.wrapping_add(ahead);
        cells[*cell] = Cell::walked_to(dir);
        steps += 1;
    }
    steps
}

impl Escape<'_> {
    pub fn route(self) -> Vec<Action> {
        let (mut route, mut cell) = (Vec::with_capacity(self.moves as usize), self.outside);
        while let Some(dir) = self.cells[cell].last_step() {
            route.push(Action::Move(dir));
            cell = self.grid.next(cell, dir.opposite());
        }
        route.reverse();
        route
    }
}

fn board(grid: &Grid) -> Vec<Cell> {
    let free = |tile: &Tile| tile.is_walkable() && !tile.starts_burning();
    let mut cells = vec![Cell::OUTSIDE; grid.tiles().len()];
    for (row, line) in cells.chunks_mut(grid.stride()).skip(1).take(grid.rows()).enumerate() {
        for (cell, tile) in line[1..].iter_mut().zip(grid.row(row)) {
            *cell = if free(tile) { Cell::FREE } else { Cell::CLOSED };
        }
    }
    cells
}

fn spread(grid: &Grid, cells: &mut [Cell], flames: &mut Vec<u32>, spare: &mut Vec<u32>) {
    for cell in flames.drain(..) {
        for next in Dir::ALL.map(|dir| grid.next(cell as usize, dir)) {
            if cells[next] == Cell::FREE {
                cells[next] = Cell::CLOSED;
                spare.push(next as u32);
            }
        }
    }
    std::mem::swap(flames, spare);
}

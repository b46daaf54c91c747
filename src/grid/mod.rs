//! Cells, positions and directions.

mod circuit;
mod geometry;
pub mod tile;

pub use circuit::{Circuit, Circuits};
pub use geometry::{Dir, Pos};
pub use tile::{Tile, TileSet};

/// A rectangle of tiles. It is stored with a rim of wall, so that searches need no edge checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    tiles: Vec<Tile>,
}

impl Grid {
    /// The most rows, and the most columns, of any level.
    pub const MAX_SIDE: usize = 4096;

    pub fn filled(rows: usize, cols: usize, tile: Tile) -> Grid {
        let mut grid = Grid { rows, cols, tiles: vec![Tile::Wall; (rows + 2) * (cols + 2)] };
        for row in 0..rows {
            grid.row_mut(row).fill(tile);
        }
        grid
    }

    /// A grid of no rows yet.
    pub fn with_width(cols: usize) -> Grid {
        Grid { rows: 0, cols, tiles: vec![Tile::Wall; 2 * (cols + 2)] }
    }

    pub fn push_row(&mut self, row: &[Tile]) {
        self.rows += 1;
        let start = self.rows * self.stride() + 1;
        self.tiles[start..start + self.cols].copy_from_slice(row);
        self.tiles.resize((self.rows + 2) * self.stride(), Tile::Wall);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn contains(&self, pos: Pos) -> bool {
        (pos.row as usize) < self.rows && (pos.col as usize) < self.cols
    }

    /// Everything outside the grid is wall.
    pub fn get(&self, pos: Pos) -> Tile {
        if self.contains(pos) { self.tiles[self.index(pos)] } else { Tile::Wall }
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, pos: Pos, tile: Tile) {
        if self.contains(pos) {
            let index = self.index(pos);
            self.tiles[index] = tile;
        }
    }

    pub fn row(&self, row: usize) -> &[Tile] {
        &self.tiles[(row + 1) * self.stride() + 1..][..self.cols]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [Tile] {
        let start = (row + 1) * self.stride() + 1;
        &mut self.tiles[start..][..self.cols]
    }

    /// Rows and columns of floor come and go at the bottom and on the right.
    pub fn resized(&self, rows: usize, cols: usize) -> Grid {
        let (mut grid, shared) = (Grid::filled(rows, cols, Tile::Floor), cols.min(self.cols));
        for row in 0..rows.min(self.rows) {
            grid.row_mut(row)[..shared].copy_from_slice(&self.row(row)[..shared]);
        }
        grid
    }

    /// The top left and the bottom right cell.
    pub fn corners(&self) -> [Pos; 2] {
        [Pos::new(0, 0), Pos::new(self.rows as i32 - 1, self.cols as i32 - 1)]
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols as i32;
        (0..self.rows as i32).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// The outermost cells. Each comes once, unless the grid is a single row or column.
    pub fn edge(&self) -> impl Iterator<Item = Pos> + use<> {
        let (bottom, right) = (self.rows() as i32 - 1, self.cols() as i32 - 1);
        let ends = (0..=right).flat_map(move |col| [Pos::new(0, col), Pos::new(bottom, col)]);
        ends.chain((1..bottom).flat_map(move |row| [Pos::new(row, 0), Pos::new(row, right)]))
    }

    /// Where a tile other than wall stands, in reading order.
    pub fn find(&self, tile: Tile) -> impl Iterator<Item = Pos> {
        self.indices_of(tile).map(|index| self.pos(index))
    }

    pub fn replace(&mut self, old: Tile, new: Tile) {
        for row in 0..self.rows {
            for tile in self.row_mut(row) {
                *tile = if *tile == old { new } else { *tile };
            }
        }
    }

    /// Which tiles occur, counting the wall around the grid.
    pub fn census(&self) -> TileSet {
        let mut found = TileSet::of(&[Tile::Wall]);
        for chunk in self.tiles.chunks(SCAN_CHUNK) {
            // Large maps are made of three tiles, and this test for them compiles to vector code.
            let [mut floors, mut fires, mut others] = [false; 3];
            for &tile in chunk {
                let [wall, floor, fire] =
                    [tile == Tile::Wall, tile == Tile::Floor, tile == Tile::Fire];
                (floors, fires, others) =
                    (floors | floor, fires | fire, others | !(wall | floor | fire));
            }
            if others || floors && !found.has(Tile::Floor) || fires && !found.has(Tile::Fire) {
                found = chunk.iter().copied().fold(found, TileSet::with);
            }
        }
        found
    }
}

/// The flat view that searches use: a cell is an index into [`Grid::tiles`], rim included.
impl Grid {
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn stride(&self) -> usize {
        self.cols + 2
    }

    pub fn index(&self, pos: Pos) -> usize {
        (pos.row + 1) as usize * self.stride() + (pos.col + 1) as usize
    }

    pub fn pos(&self, index: usize) -> Pos {
        Pos::new((index / self.stride()) as i32 - 1, (index % self.stride()) as i32 - 1)
    }

    pub fn next(&self, index: usize, dir: Dir) -> usize {
        match dir {
            Dir::Up => index - self.stride(),
            Dir::Down => index + self.stride(),
            Dir::Left => index - 1,
            Dir::Right => index + 1,
        }
    }

    pub fn indices_of(&self, tile: Tile) -> impl Iterator<Item = usize> {
        let chunks = self.tiles.chunks(SCAN_CHUNK).enumerate();
        chunks
            .filter(move |(_, chunk)| chunk.iter().fold(false, |any, &t| any | (t == tile)))
            .flat_map(move |(number, chunk)| {
                let found = chunk.iter().enumerate().filter(move |&(_, &t)| t == tile);
                found.map(move |(offset, _)| number * SCAN_CHUNK + offset)
            })
    }
}

/// Scans test this many tiles at once with no early exit, which the compiler vectorises.
const SCAN_CHUNK: usize = 256;

//! The shapes that tools draw, and changes to a whole draft.

use std::sync::Arc;

use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Draft, Limit, Mode},
};

/// The largest board that has pixel art in an 80×24 window.
const BLANK_SIZE: (usize, usize) = (7, 11);

pub fn blank(mode: Mode) -> Draft {
    let (rows, cols) = BLANK_SIZE;
    Draft::new(mode, Grid::filled(rows, cols, Tile::Floor))
}

/// Rows and columns come and go at the bottom and on the right.
pub fn resized(draft: &Draft, rows: usize, cols: usize) -> Draft {
    let mut grid =
        Grid::filled(rows.clamp(1, Grid::MAX_SIDE), cols.clamp(1, Grid::MAX_SIDE), Tile::Floor);
    for pos in draft.grid.positions() {
        grid.set(pos, draft.grid.get(pos));
    }
    Draft { grid: Arc::new(grid), ..draft.clone() }
}

/// The draft in another mode, with each tile that the mode lacks turned into its nearest kin.
pub fn converted(draft: &Draft, mode: Mode) -> Draft {
    let mut grid = Grid::clone(&draft.grid);
    for tile in Tile::ALL.into_iter().filter(|tile| !mode.tiles().contains(tile)) {
        let kin = match tile {
            Tile::Start => Tile::Red,
            Tile::Red => Tile::Start,
            Tile::Cake => Tile::Hole,
            Tile::Hole => Tile::Cake,
            Tile::Dull | Tile::Pit => Tile::Wall,
            _ => Tile::Floor,
        };
        grid.replace(tile, if mode.tiles().contains(&kin) { kin } else { Tile::Floor });
    }
    Draft { mode, limit: Limit::default(), grid: Arc::new(grid), ..draft.clone() }
}

/// The cells from `from` to `to`, so that a quick drag leaves no gaps.
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let length = (to.row - from.row).abs().max((to.col - from.col).abs()).max(1);
    let between = move |from: i32, to: i32, at: i32| {
        from + (2 * (to - from) * at + length).div_euclid(2 * length)
    };
    (0..=length)
        .map(move |at| Pos::new(between(from.row, to.row, at), between(from.col, to.col, at)))
}

/// The joined cells that hold the same tile as `start`.
pub fn region(grid: &Grid, start: Pos) -> Vec<Pos> {
    let mut seen = vec![false; grid.tiles().len()];
    let (mut region, mut open) = (Vec::new(), vec![start]);
    while let Some(pos) = open.pop() {
        if grid.contains(pos)
            && grid.get(pos) == grid.get(start)
            && !std::mem::replace(&mut seen[grid.index(pos)], true)
        {
            region.push(pos);
            open.extend(pos.neighbours());
        }
    }
    region
}

//! The shapes that tools draw, and changes to a whole draft.

use std::sync::Arc;

use super::brush::Brush;
use crate::{
    grid::{Dir, Grid, Pos, Tile, TileSet},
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
    let grid = draft.grid.resized(rows.clamp(1, Grid::MAX_SIDE), cols.clamp(1, Grid::MAX_SIDE));
    Draft { grid: Arc::new(grid), ..draft.clone() }
}

/// The right or bottom edge moves one cell.
pub fn with_edge_moved(draft: &Draft, dir: Dir) -> Draft {
    let (down, right) = dir.delta();
    let moved = |side: usize, by: i32| side.saturating_add_signed(by as isize);
    resized(draft, moved(draft.grid.rows(), down), moved(draft.grid.cols(), right))
}

/// The draft in another mode, with each tile that the mode lacks turned into its nearest kin.
pub fn converted(draft: &Draft, mode: Mode) -> Draft {
    let mut grid = Grid::clone(&draft.grid);
    let known = mode.tile_set();
    for tile in draft.grid.census().iter().filter(|&tile| !known.has(tile)) {
        let kin = tile.traits().kin;
        // A mode that lacks the kin too may have a tile of the same kin, as a goal is to a hole.
        let is_alike = |other: &Tile| kin != Tile::Floor && other.traits().kin == kin;
        let kin = known.iter().find(is_alike).filter(|_| !known.has(kin)).unwrap_or(kin);
        // A level has one of each piece, so of several marbles only the first turns blue.
        if mode.pieces().contains(&kin)
            && let Some(first) = draft.grid.find(tile).next()
        {
            grid.replace(tile, Tile::Floor);
            grid.set(first, kin);
        } else {
            grid.replace(tile, if known.has(kin) { kin } else { Tile::Floor });
        }
    }
    Draft { mode, limit: Limit::default(), grid: Arc::new(grid), ..draft.clone() }
}

#[derive(Default)]
pub struct Lost {
    /// Those of which only floor or wall is left, or what stood on them.
    pub tiles: TileSet,
    /// Those of them that become walls.
    pub walled: TileSet,
}

/// What a change to this mode loses.
pub fn lost_in(draft: &Draft, mode: Mode) -> Lost {
    let (new, mut lost) = (converted(draft, mode), Lost::default());
    let cells = draft.grid.tiles().iter().zip(new.grid.tiles());
    for (&old, &new) in cells.filter(|(old, new)| old != new) {
        lost.tiles = match (old, new) {
            (_, Tile::Floor | Tile::Wall) => lost.tiles.with(old.plain()),
            (Tile::BoxOnGoal | Tile::StartOnGoal, _) => lost.tiles.with(Tile::Goal),
            _ => lost.tiles,
        };
        if new == Tile::Wall {
            lost.walled = lost.walled.with(old.plain());
        }
    }
    lost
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

/// The draft painted on all the joined cells that hold the same tile as `start`.
pub fn filled(draft: &Draft, start: Pos, brush: impl Into<Brush>) -> Draft {
    let (mut grid, old) = (Grid::clone(&draft.grid), draft.grid.get(start));
    let (tile, mut seeds) = (brush.into().over(old), Vec::new());
    if old != tile && grid.contains(start) {
        seeds.push((start.row as u16, start.col as u16));
    }
    while let Some((row, col)) = seeds.pop() {
        let (cells, col) = (grid.row_mut(row.into()), usize::from(col));
        if cells[col] != old {
            continue;
        }
        let first = cells[..col].iter().rposition(|&cell| cell != old).map_or(0, |edge| edge + 1);
        let end = col + cells[col..].iter().take_while(|&&cell| cell == old).count();
        cells[first..end].fill(tile);
        for next in [row.wrapping_sub(1), row + 1] {
            if usize::from(next) < grid.rows() {
                let cells = grid.row(next.into());
                let starts_a_run =
                    |&col: &usize| cells[col] == old && (col == first || cells[col - 1] != old);
                seeds.extend((first..end).filter(starts_a_run).map(|col| (next, col as u16)));
            }
        }
    }
    Draft { grid: Arc::new(grid), ..draft.clone() }
}

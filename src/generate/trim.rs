//! Takes from a finished board what the level does not need.

use super::{judge::Judge, score::Bar};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::Mode,
};

pub fn finish(mut grid: Grid, judge: &Judge) -> Grid {
    let mode = judge.spec.kind.mode();
    // In a marble board every cell is rolled over, and a nook is a place to park.
    if !mode.tilts() {
        while let Some(neater) = without_a_nub(&grid, judge) {
            grid = neater;
        }
    }
    crop(&grid, mode)
}

/// Fills in one cell of bare floor that leads nowhere, if the level holds without it.
fn without_a_nub(grid: &Grid, judge: &Judge) -> Option<Grid> {
    let is_nub = |pos: &Pos| {
        let is_open = |&pos: &Pos| grid.get(pos).is_walkable() || !grid.contains(pos);
        pos.neighbours().into_iter().filter(is_open).count() == 1
    };
    let mut fillings = grid.find(Tile::Floor).filter(is_nub).flat_map(|nub| {
        [Tile::Pit, Tile::Dull, Tile::Wall]
            .into_iter()
            .filter(move |&tile| nub.neighbours().into_iter().any(|pos| grid.get(pos) == tile))
            .map(move |tile| {
                let mut filled = grid.clone();
                filled.set(nub, tile);
                filled
            })
    });
    fillings.find(|filled| judge.score(filled, Bar::NONE).is_some_and(|found| found.holds()))
}

/// Cuts plain outer wall down to one cell, or to none where the game draws its own.
fn crop(grid: &Grid, mode: Mode) -> Grid {
    let kept: Vec<Pos> = if mode.has_gun() {
        grid.positions().filter(|&pos| grid.get(pos) != Tile::Wall).collect()
    } else {
        (grid.positions())
            .filter(|pos| pos.neighbours().into_iter().any(|pos| grid.get(pos).is_walkable()))
            .collect()
    };
    let span = |axis: fn(&Pos) -> i32| {
        kept.iter().map(axis).min().unwrap_or(0) as usize
            ..=kept.iter().map(axis).max().unwrap_or(0) as usize
    };
    let cols = span(|pos| pos.col);
    let mut cropped = Grid::with_width(cols.clone().count());
    span(|pos| pos.row).for_each(|row| cropped.push_row(&grid.row(row)[cols.clone()]));
    cropped
}

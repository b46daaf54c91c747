//! What the search and the judge ask of a floor plan, whichever kind of level it is for.

use std::ops::RangeInclusive;

use crate::{
    generate::{Difficulty, dice::Dice},
    grid::{Grid, Pos, Tile},
    rules::Trick,
};

/// A cell, and what it becomes.
pub type Change = (Pos, Tile);

pub trait Plan: Sized {
    /// The most changes to one plan.
    const STEPS: u32;

    fn random(difficulty: Difficulty, dice: &mut Dice) -> Self;

    fn mutated(&self, dice: &mut Dice) -> Self;

    /// Its board, unless that can be ruled out without playing it.
    fn grid(&self) -> Option<Grid>;

    /// By how many tricks those that the board needs are off from those that it should.
    fn trick_faults(&self, difficulty: Difficulty, needed: &[Trick]) -> u32;

    /// Each way to take away a thing that must matter. Every one of them must change par.
    fn removals(&self, grid: &Grid) -> Vec<Vec<Change>>;
}

/// How far the value lies outside the band.
pub fn miss(value: u32, band: RangeInclusive<u32>) -> u32 {
    value.abs_diff(value.clamp(*band.start(), *band.end()))
}

/// Those that turn the first tile of each pair into the second, wherever it is.
pub fn changes(grid: &Grid, pairs: &[(Tile, Tile)]) -> Vec<Change> {
    let cells = |tile: Tile| grid.positions().filter(move |&pos| grid.get(pos) == tile);
    pairs.iter().flat_map(|&(old, new)| cells(old).map(move |pos| (pos, new))).collect()
}

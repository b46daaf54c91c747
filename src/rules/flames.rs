//! When each cell catches fire. That depends on nothing that the player does.

use std::sync::{Arc, OnceLock};

use crate::grid::{Dir, Grid, Pos, Tile};

/// The ignition time of a cell that fire does not reach.
pub const NEVER: u32 = u32::MAX;

#[derive(Debug)]
pub struct Flames {
    grid: Arc<Grid>,
    lit: bool,
    ignition: OnceLock<Vec<u32>>,
}

impl Flames {
    pub fn new(grid: Arc<Grid>, lit: bool) -> Flames {
        Flames { grid, lit, ignition: OnceLock::new() }
    }

    pub fn is_lit(&self) -> bool {
        self.lit
    }

    /// Whether the cell burns once `moves` moves are made.
    pub fn burns(&self, pos: Pos, moves: u32) -> bool {
        let starts_here = |pos| self.grid.get(pos).starts_burning();
        // Opening or solving a large level asks about these two moves only, and skips the table.
        match moves {
            _ if !self.lit || !self.grid.get(pos).can_burn() => false,
            0 => starts_here(pos),
            1 => starts_here(pos) || pos.neighbours().into_iter().any(starts_here),
            _ => self.ignition()[self.grid.index(pos)] <= moves,
        }
    }

    /// The move on which each cell catches, by grid index.
    pub fn ignition(&self) -> &[u32] {
        self.ignition.get_or_init(|| {
            let sources = Tile::ALL.iter().filter(|tile| tile.starts_burning());
            distances(
                &self.grid,
                sources.flat_map(|&tile| self.grid.indices_of(tile)),
                Tile::can_burn,
            )
        })
    }
}

/// Steps over the tiles that `passes` picks, from the nearest source to each cell, by grid index; [`NEVER`] if none leads there.
pub fn distances(
    grid: &Grid,
    sources: impl Iterator<Item = usize>,
    passes: impl Fn(Tile) -> bool,
) -> Vec<u32> {
    let tiles = grid.tiles();
    let mut distances = vec![NEVER; tiles.len()];
    let mut front: Vec<u32> = sources.map(|cell| cell as u32).collect();
    for &cell in &front {
        distances[cell as usize] = 0;
    }
    let mut beyond = Vec::new();
    let mut distance = 0;
    while !front.is_empty() {
        distance += 1;
        for cell in front.drain(..) {
            for next in Dir::ALL.map(|dir| grid.next(cell as usize, dir)) {
                if distances[next] == NEVER && passes(tiles[next]) {
                    distances[next] = distance;
                    beyond.push(next as u32);
                }
            }
        }
        std::mem::swap(&mut front, &mut beyond);
    }
    distances
}

//! Breadth-first search over (red, blue).
//!
//! Each marble is rolled as if it were alone, by table. If both would stop on one cell, the one
//! that came from behind stops a cell short. Nothing can keep a marble from a hole that it would
//! reach alone, since the other marble would have to stop with no wall ahead of it.

use super::{Answer, Cancel};
use crate::{
    grid::{Dir, Grid, Tile, TileSet},
    rules::{Action, Level, Marbles},
};

/// The tiles that this search is right for.
pub const TILES: TileSet =
    TileSet::of(&[Tile::Floor, Tile::Wall, Tile::Red, Tile::Blue, Tile::Hole]);

/// A grid index. Marble boards are small enough.
type Cell = u16;

/// A corner of the rim, where a marble that is not in play stays whatever the tilt.
const ABSENT: Cell = 0;

struct Visit {
    red: Cell,
    blue: Cell,
    tilt: Dir,
    parent: u32,
}

/// A rule that a search does without, to learn why nothing wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Waiver {
    None,
    Limit,
    LimitAndBlue,
}

pub fn route(level: &Level, marbles: Marbles, moves: u32, cancel: &Cancel) -> Answer<Vec<Action>> {
    route_without(Waiver::None, level, marbles, moves, cancel)
}

pub fn route_without(
    waiver: Waiver,
    level: &Level,
    marbles: Marbles,
    moves: u32,
    cancel: &Cancel,
) -> Answer<Vec<Action>> {
    let grid = level.grid();
    let cell = |marble: Option<_>| marble.map_or(ABSENT, |pos| grid.index(pos) as Cell);
    let (hole, stops, cells) = (cell(level.piece(Tile::Hole)), stops(grid), grid.tiles().len());
    let mut seen = vec![0u64; (cells * cells).div_ceil(64)];
    let mut first_visit = |red: Cell, blue: Cell| {
        let pair = usize::from(red) * cells + usize::from(blue);
        let (word, bit) = (&mut seen[pair / 64], 1 << (pair % 64));
        let fresh = *word & bit == 0;
        *word |= bit;
        fresh
    };
    let (red, blue) = (cell(marbles.red), cell(marbles.blue));
    first_visit(red, blue);
    let mut visits = vec![Visit { red, blue, tilt: Dir::Up, parent: 0 }];
    let mut round = 0..1;
    for _ in moves..level.move_limit().filter(|_| waiver == Waiver::None).unwrap_or(u32::MAX) {
        cancel.check()?;
        for parent in round.clone() {
            let Visit { red: red_from, blue: blue_from, .. } = visits[parent];
            for tilt in Dir::ALL {
                let mut red = stops[usize::from(red_from)][tilt as usize];
                let mut blue = stops[usize::from(blue_from)][tilt as usize];
                if blue == hole && waiver == Waiver::LimitAndBlue {
                    blue = ABSENT;
                }
                if blue == hole {
                    continue;
                } else if red == hole {
                    return Ok(Some(way_back(&visits, parent, tilt)));
                } else if red == blue {
                    let red_behind = red.abs_diff(red_from) > blue.abs_diff(blue_from);
                    let behind = if red_behind { &mut red } else { &mut blue };
                    *behind = grid.next(usize::from(*behind), tilt.opposite()) as Cell;
                }
                if first_visit(red, blue) {
                    visits.push(Visit { red, blue, tilt, parent: parent as u32 });
                }
            }
        }
        round = round.end..visits.len();
        if round.is_empty() {
            break;
        }
    }
    Ok(None)
}

/// Where a lone marble on each cell stops, for each tilt.
fn stops(grid: &Grid) -> Vec<[Cell; 4]> {
    let tiles = grid.tiles();
    let mut stops = vec![[ABSENT; 4]; tiles.len()];
    let mut fill = |cell: usize, tilts: [Dir; 2]| {
        for tilt in tilts.into_iter().filter(|_| !tiles[cell].stops_marbles()) {
            let next = grid.next(cell, tilt);
            let rolls = tiles[cell] != Tile::Hole && !tiles[next].stops_marbles();
            stops[cell][tilt as usize] =
                if rolls { stops[next][tilt as usize] } else { cell as Cell };
        }
    };
    (0..tiles.len()).for_each(|cell| fill(cell, [Dir::Up, Dir::Left]));
    (0..tiles.len()).rev().for_each(|cell| fill(cell, [Dir::Down, Dir::Right]));
    stops
}

fn way_back(visits: &[Visit], mut at: usize, last: Dir) -> Vec<Action> {
    let mut route = vec![Action::Move(last)];
    while at != 0 {
        route.push(Action::Move(visits[at].tilt));
        at = visits[at].parent as usize;
    }
    route.reverse();
    route
}

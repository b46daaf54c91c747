//! A best-first search over whole boards, for levels with cubes, buttons, doors or grilles.
//!
//! The portals are left undecided. Shots are free and an unused portal harms nothing, so at any
//! time the standing pair could be any two of the *open* sides: the two that were last used, and
//! every side seen since. A state is a board with that set. Each position adds the sides in sight,
//! a grille empties the set, and sending the player or a cube through narrows it to the two sides
//! used. So every edge costs one move, and the shots are worked out afterwards.
//!
//! Whatever a state can do later uses at most two of its open sides. So it is dropped if every two
//! of them were open together on the same board in no more moves.
//!
//! States are taken in order of their moves plus a lower bound on the moves to come, which
//! [`bound`] argues. That finds a shortest route, and spares most of the longer ones.

mod board;
mod bound;
mod map;
mod moves;
mod search;
mod sides;
mod to_actions;

use map::Map;
use search::Search;

use super::{Cancel, Solved};
use crate::{
    grid::{Tile, TileSet},
    rules::{Action, Colour, Level, State, Trick},
};

/// The tiles that this search is right for.
pub const TILES: TileSet = {
    use Tile::*;
    TileSet::of(&[
        Floor,
        Wall,
        Start,
        Cake,
        Pit,
        Dull,
        Fire,
        Cube,
        Button,
        CubeOnButton,
        Door,
        Grille,
    ])
};

/// What the searching player does without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handicap {
    None,
    NoGun,
    No(Trick),
}

/// When the search gives up. It counts states and not time, so every machine gives the same answer.
#[derive(Clone, Copy)]
pub struct Budget {
    /// How many states may be looked at. One that is dearer to make counts as several.
    pub looks: u64,
    /// How much the states that are kept may take.
    pub bytes: u64,
}

impl Budget {
    pub const FULL: Budget = Budget { looks: 60_000_000, bytes: 640 << 20 };
}

pub fn route(
    level: &Level,
    state: &State,
    loaded: Colour,
    budget: Budget,
    cancel: &Cancel,
) -> Solved<Vec<Action>> {
    let map = Map::new(level, Handicap::None);
    let moves = search(&map, state, budget, cancel)?;
    Ok(moves.map(|moves| to_actions::to_actions(level, &map, state, loaded, &moves)))
}

pub fn moves_left(
    level: &Level,
    state: &State,
    handicap: Handicap,
    cancel: &Cancel,
) -> Solved<u32> {
    let moves = search(&Map::new(level, handicap), state, Budget::FULL, cancel)?;
    Ok(moves.map(|moves| moves.len() as u32))
}

/// Nearly every level has few enough sides for a set of them to be one word.
fn search(map: &Map, state: &State, budget: Budget, cancel: &Cancel) -> Solved<Vec<moves::Move>> {
    match map.sides.len().div_ceil(64) {
        ..=1 => Search::<1>::new(map, budget).run(state, cancel),
        2..=4 => Search::<4>::new(map, budget).run(state, cancel),
        _ => Search::<{ map::MAX_SIDES.div_ceil(64) }>::new(map, budget).run(state, cancel),
    }
}

//! Exact solvers: (level, state) gives the fewest moves that win.

mod barrier;
mod budget;
mod cancel;
mod cause;
mod doors;
mod eased;
mod fire;
mod fixed;
mod machinery;
mod marbles;
mod method;
mod needs;
mod portal;
mod queue;
mod sokoban;
mod solver;
mod subsets;
#[cfg(test)]
mod tests;
mod tighten;
pub mod walk;
mod wave;
pub mod weaker;
mod why;

pub use budget::Budget;
pub use cancel::{Cancel, Cancelled};
pub use cause::Cause;
#[cfg(test)]
pub use cause::Number;
pub use eased::{Eased, Obstacle};
pub use needs::Needs;
pub use sokoban::{Deadlock, deadlock};
pub use solver::{ANY_ROUTE, Solver, TO_THE_END};
pub use tighten::note_win;
pub use wave::Wave;
pub use why::why;

use crate::{
    grid::TileSet,
    rules::{Level, Mode, Solution},
};

/// A level with machinery goes to the search for that, and any other to its mode's fast one.
const fn is_covered(mode: Mode, fast: TileSet) -> bool {
    let mut tiles = mode.tiles();
    while let [tile, rest @ ..] = tiles {
        if !(if tile.traits().part.is_some() { machinery::TILES } else { fast }).has(*tile) {
            return false;
        }
        tiles = rest;
    }
    true
}

const _: () = assert!(
    is_covered(Mode::Portal, portal::TILES)
        && is_covered(Mode::Fire, fire::TILES)
        && machinery::TILES.has_all(Mode::Portal.tile_set().union(Mode::Fire.tile_set()))
        && marbles::TILES.has_all(Mode::Marbles.tile_set()),
    "no solver is known to be right for one of a mode's tiles"
);

/// From a search with no budget. `Ok(None)` means that nothing wins.
pub type Answer<T> = Result<Option<T>, Cancelled>;

pub type Solved<T> = Result<Solution<T>, Cancelled>;

pub const UNPROVEN: &str = "not proven shortest";

pub const WHY_UNDECIDED: &str = "there are too many positions to search";

/// What is known of a par that is undecided, as a clause.
pub fn doubt(par: Solution<u32>) -> Option<String> {
    let Solution::Undecided { at_least, best } = par else { return None };
    Some(match best {
        Some(best) => format!("par is from {at_least} to {best}, as {WHY_UNDECIDED}"),
        None => format!(
            "no route is known, as {WHY_UNDECIDED}; a win would take at least {at_least} moves"
        ),
    })
}

/// Runs a search that nobody can cancel.
pub fn to_the_end<T>(search: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
    search(&Cancel::default()).expect("no other thread holds the flag")
}

/// The solver with which a list first tries each level, so that a slow one holds up no other.
pub fn at_a_glance(level: &Level) -> Solver {
    Solver::with_budget(
        level,
        if level.mode().has_boxes() { Budget::GLANCE } else { Budget::MOMENT },
    )
}

/// Whether a list then goes on to search the level in full. A Sokoban collection may have hundreds of levels
/// that are too much for any search.
pub fn is_listed_in_full(level: &Level) -> bool {
    !level.mode().has_boxes()
}

/// The par that a list shows. Nothing, while it has yet to search.
pub fn listed_par(level: &Level) -> Option<Solution<u32>> {
    let last = if is_listed_in_full(level) { level.known_par() } else { level.rough_par() };
    last.map(|_| level.par_so_far())
}

/// For a level of which nothing more will be asked.
pub fn par(level: &Level, cancel: &Cancel) -> Solved<u32> {
    Solver::new(level).par(cancel)
}

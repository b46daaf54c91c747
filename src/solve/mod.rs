//! Exact solvers: (level, state) gives the fewest moves that win.

mod cancel;
mod fire;
mod machinery;
mod marbles;
mod needs;
mod portal;
mod queue;
#[cfg(test)]
mod tests;
pub mod weaker;
mod why;

pub use cancel::{Cancel, Cancelled};
use machinery::Budget;
pub use needs::{Needs, needs};
pub use why::{Cause, why};

use crate::{
    grid::{Pos, TileSet},
    rules::{Action, Colour, Level, Mode, Pieces, Solution, State, Status, count_moves},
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

pub const WHY_UNDECIDED: &str = "there are too many positions to search";

/// Runs a search that nobody can cancel.
pub fn to_the_end<T>(search: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
    search(&Cancel::default()).expect("no other thread holds the flag")
}

/// An optimal route from `state`. Where either colour would do, it fires `loaded`.
pub fn route(level: &Level, state: &State, loaded: Colour, cancel: &Cancel) -> Solved<Vec<Action>> {
    let route = match (state.status, state.pieces) {
        (Status::Won, _) => Some(Vec::new()),
        (Status::Lost(_), _) => None,
        (_, Pieces::Walker { .. }) if level.has_machinery() => {
            return machinery_route(level, state, loaded, cancel);
        }
        (_, Pieces::Walker { player, .. }) if level.mode().has_gun() => {
            portal::route(level, state, player, loaded, cancel)?
        }
        (_, Pieces::Walker { player, .. }) => {
            escape(level, state, player, cancel)?.map(fire::Escape::route)
        }
        (_, Pieces::Marbles(marbles)) => marbles::route(level, marbles, state.moves, cancel)?,
    };
    Ok(route.into())
}

/// The fewest further moves that win.
pub fn moves_left(level: &Level, state: &State, cancel: &Cancel) -> Solved<u32> {
    let moves = match state.player() {
        // On a large map, a route costs much more to write out than to count.
        Some(player) if state.status == Status::Playing && !level.has_machinery() => {
            match level.mode().has_gun() {
                true => portal::moves_left(level, state, player, portal::Gun::Full, cancel)?,
                false => escape(level, state, player, cancel)?.map(|escape| escape.moves),
            }
        }
        _ => {
            return Ok(
                route(level, state, Colour::default(), cancel)?.map(|route| count_moves(&route))
            );
        }
    };
    Ok(moves.into())
}

pub fn par(level: &Level, cancel: &Cancel) -> Solved<u32> {
    if let Some(par) = level.known_par() {
        return Ok(par);
    }
    let par = moves_left(level, &State::start(level), cancel)?;
    Ok(*level.par_cache().get_or_init(|| par))
}

fn escape<'a>(
    level: &'a Level,
    state: &State,
    player: Pos,
    cancel: &Cancel,
) -> Answer<fire::Escape<'a>> {
    fire::escape(level.grid(), player, state.moves, cancel)
}

/// The search can take seconds, so par, the first hint and a replay share one.
fn machinery_route(
    level: &Level,
    state: &State,
    loaded: Colour,
    cancel: &Cancel,
) -> Solved<Vec<Action>> {
    let start = State::start(level);
    if (state.pieces, &state.machinery) != (start.pieces, &start.machinery) {
        return machinery::route(level, state, loaded, Budget::FULL, cancel);
    }
    let route = match level.route_cache().get() {
        Some(route) => route,
        None => {
            let route = machinery::route(level, &start, Colour::default(), Budget::FULL, cancel)?;
            level.route_cache().get_or_init(|| route)
        }
    };
    // No portal stands at the start, so the colours can change places.
    let recoloured = |action| match action {
        Action::Shoot(colour, dir) if loaded != Colour::default() => {
            Action::Shoot(colour.other(), dir)
        }
        _ => action,
    };
    Ok(route.clone().map(|route| route.into_iter().map(recoloured).collect()))
}

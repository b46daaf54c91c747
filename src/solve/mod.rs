//! Exact solvers, one for each mode: (level, state) gives the fewest moves that win.

mod cancel;
mod fire;
mod marbles;
mod portal;
mod queue;
#[cfg(test)]
mod tests;
pub mod weaker;

pub use cancel::{Cancel, Cancelled};

use crate::rules::{Action, Colour, Level, Mode, Pieces, State, Status, count_moves};

const _: () = assert!(
    portal::TILES.has_all(Mode::Portal.tile_set())
        && fire::TILES.has_all(Mode::Fire.tile_set())
        && marbles::TILES.has_all(Mode::Marbles.tile_set()),
    "no solver is known to be right for one of a mode's tiles"
);

/// `Ok(None)` means that nothing wins.
pub type Answer<T> = Result<Option<T>, Cancelled>;

/// Runs a search that nobody can cancel.
pub fn to_the_end<T>(search: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
    search(&Cancel::default()).expect("no other thread holds the flag")
}

/// An optimal route from `state`. Where either colour would do, it fires `loaded`.
pub fn route(level: &Level, state: &State, loaded: Colour, cancel: &Cancel) -> Answer<Vec<Action>> {
    match (state.status, state.pieces) {
        (Status::Won, _) => Ok(Some(Vec::new())),
        (Status::Lost(_), _) => Ok(None),
        (_, Pieces::Portal { player, .. }) => portal::route(level, state, player, loaded, cancel),
        (_, Pieces::Fire { player }) => {
            Ok(fire::escape(level.grid(), player, state.moves, cancel)?.map(fire::Escape::route))
        }
        (_, Pieces::Marbles(marbles)) => marbles::route(level, marbles, state.moves, cancel),
    }
}

/// The fewest further moves that win.
pub fn moves_left(level: &Level, state: &State, cancel: &Cancel) -> Answer<u32> {
    match (state.status, state.pieces) {
        // On a large map, a route costs much more to spell out than to count.
        (Status::Playing, Pieces::Portal { player, .. }) => {
            portal::moves_left(level, state, player, portal::Gun::Full, cancel)
        }
        (Status::Playing, Pieces::Fire { player }) => {
            Ok(fire::escape(level.grid(), player, state.moves, cancel)?.map(|escape| escape.moves))
        }
        _ => Ok(route(level, state, Colour::default(), cancel)?.as_deref().map(count_moves)),
    }
}

pub fn par(level: &Level, cancel: &Cancel) -> Answer<u32> {
    if let Some(&par) = level.par_cache().get() {
        return Ok(par);
    }
    let par = moves_left(level, &State::start(level), cancel)?;
    Ok(*level.par_cache().get_or_init(|| par))
}

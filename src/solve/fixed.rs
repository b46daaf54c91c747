//! Picks the fast solver for a board that never changes. These need no budget.

use super::{Answer, Cancel, fire, marbles, portal};
use crate::rules::{Action, Colour, Level, Pieces, State, count_moves};

/// `state` must be one in which the game goes on.
pub fn route(level: &Level, state: &State, loaded: Colour, cancel: &Cancel) -> Answer<Vec<Action>> {
    match state.pieces {
        Pieces::Walker { player, .. } if level.mode().has_gun() => {
            portal::route(level, state, player, loaded, cancel)
        }
        Pieces::Walker { player, .. } => {
            Ok(fire::escape(level.grid(), player, state.moves, cancel)?.map(fire::Escape::route))
        }
        Pieces::Marbles(marbles) => marbles::route(level, marbles, state.moves, cancel),
    }
}

/// On a large map, a route costs much more to write out than to count.
pub fn moves_left(level: &Level, state: &State, cancel: &Cancel) -> Answer<u32> {
    match state.pieces {
        Pieces::Walker { player, .. } if level.mode().has_gun() => {
            portal::moves_left(level, state, player, portal::Gun::Full, cancel)
        }
        Pieces::Walker { player, .. } => {
            Ok(fire::escape(level.grid(), player, state.moves, cancel)?.map(|escape| escape.moves))
        }
        Pieces::Marbles(_) => {
            Ok(route(level, state, Colour::default(), cancel)?.as_deref().map(count_moves))
        }
    }
}

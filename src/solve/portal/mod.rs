//! A shortest-path search over cells alone, not over (player, blue, yellow).
//!
//! The entry portal can always be fired at the last moment, so a jump is this: fire the exit at a
//! side in sight, *carry* that shot to the nearest side that takes a portal, and step in. It costs
//! the carry plus one. After a jump both portals face cells that the player has already been on,
//! so only the portals that stand at the outset add anything: each is one more exit from the first
//! cell. With fire, arriving earlier is never worse, so cells still suffice.
//!
//! A player gains nothing by firing along a row if a neighbour in that row was reached a move
//! earlier: the same shot from there lands no later, since a step shortens the carry by one at most.
//! Likewise for columns. That leaves few shots to try.

mod bucket_queue;
mod carry;
mod search;
mod sight;
#[cfg(test)]
mod tests;
mod to_actions;
mod wave;

use search::Search;
use to_actions::to_actions;
pub use wave::spread;

use super::{Answer, Cancel};
use crate::{
    grid::{Dir, Pos, Tile, TileSet},
    rules::{Action, Colour, Level, State},
};

/// The tiles that this search is right for.
pub const TILES: TileSet = {
    use Tile::*;
    TileSet::of(&[Floor, Wall, Start, Cake, Pit, Dull, Fire])
};

/// On a map of more cells, a second search would hold up the hint.
const SEARCHED_TWICE: usize = 128 * 128;

/// How well the searching player uses the gun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gun {
    None,
    Uncarried,
    Full,
}

pub fn moves_left(
    level: &Level,
    state: &State,
    player: Pos,
    gun: Gun,
    cancel: &Cancel,
) -> Answer<u32> {
    Ok(Search::new(level, gun).run(state, player, cancel)?.map(|(moves, _)| moves))
}

pub fn route(
    level: &Level,
    state: &State,
    player: Pos,
    loaded: Colour,
    cancel: &Cancel,
) -> Answer<Vec<Action>> {
    let mut search = Search::new(level, Gun::Full).keeping_jumps();
    let Some((moves, marks)) = search.run(state, player, cancel)? else { return Ok(None) };
    let mut legs = search.legs(&marks);
    // A player who is shown a jump looks for its purpose, so a walk that is as short comes first.
    if level.grid().area() <= SEARCHED_TWICE && legs.iter().any(|leg| matches!(leg, Leg::Jump(_))) {
        let mut on_foot = Search::new(level, Gun::None);
        let walk = on_foot.run(&state.without_portals(), player, cancel)?;
        if let Some((_, marks)) = walk.filter(|&(steps, _)| steps == moves) {
            legs = on_foot.legs(&marks);
        }
    }
    Ok(Some(to_actions(level, state, player, loaded, &legs, &search.carries)))
}

/// A jump whose exit is fired from `origin` towards `dir`, or stands there already.
#[derive(Clone, Copy)]
struct Jump {
    origin: u32,
    landing: u32,
    dir: Dir,
}

impl Jump {
    fn new(origin: usize, landing: usize, dir: Dir) -> Jump {
        Jump { origin: origin as u32, landing: landing as u32, dir }
    }
}

enum Leg {
    Step(Dir),
    Jump(Jump),
}

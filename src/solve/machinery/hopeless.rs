//! Proves at a glance that a position cannot be won, where the search would have to try everything.

use super::{
    bound::{Bound, Matchings},
    graph::FAR,
    handicap::Handicap,
    locks::unlock,
    map::{MOST_SIDE_WORDS, Map},
    moves::{Moves, Position},
};
use crate::rules::{
    Level, State, Trick,
    kernel::{Cell, Piece},
};

/// Whether a button lies behind its own door, or too few cubes that can still move are left for the
/// buttons or for the pits.
pub fn is_hopeless(level: &Level, state: &State, handicap: Handicap) -> bool {
    let map = Map::new(level, state);
    let at: Position<MOST_SIDE_WORDS> = Moves::new(handicap).position(&map, state);
    let (world, bound) = (&at.board.world, Bound::new(&map));
    if bound.moves_left(&at, &bound.pushes(&map, &world.cubes, &mut Matchings::default())) >= FAR {
        return true;
    }
    !map.has_goal(&unlock(&map, &world.cubes, starts(&map, &at).collect(), |_, _, _| true))
        || missing_bridges(&map, &at, handicap) != Some(0)
}

/// Whether the goal lies past more pits than the cubes that can still move would fill.
pub fn lacks_bridges(level: &Level, state: &State) -> bool {
    let map = Map::new(level, state);
    let at = Moves::new(Handicap::None).position(&map, state);
    missing_bridges(&map, &at, Handicap::None).is_some_and(|missing| missing > 0)
}

/// The player's cell, and those that a jump may lead to.
fn starts(map: &Map, at: &Position<MOST_SIDE_WORDS>) -> impl Iterator<Item = Cell> {
    map.fronts_of(&at.open).chain([at.board.world.player])
}

/// Nothing, if no number of bridges would lead to the goal.
fn missing_bridges(map: &Map, at: &Position<MOST_SIDE_WORDS>, handicap: Handicap) -> Option<usize> {
    let world = &at.board.world;
    let is_gap = |cell| map.is_pit(cell) && !world.cubes.has_filled(cell);
    let gaps = map.reach(0, |to, _| Some(is_gap(to).into())).distances(map.goals());
    let pushes =
        map.ways(Piece::Cube).distances(map.cells.iter().copied().filter(|&cell| is_gap(cell)));
    let may_fill = handicap != Handicap::No(Trick::Bridge);
    let fillers = world
        .cubes
        .iter()
        .filter(|&(cube, piece)| piece == Piece::Cube && may_fill && pushes[cube as usize] < FAR);
    let fewest =
        starts(map, at).map(|cell| gaps[cell as usize]).min().filter(|&gaps| gaps < FAR)?;
    Some(usize::from(fewest).saturating_sub(fillers.count()))
}

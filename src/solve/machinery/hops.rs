//! Makes a route of the moves from area to area, by adding the walks between them.

use std::collections::HashSet;

use super::{
    map::Map,
    moves::{Move, Moves, Position, can_stand},
};
use crate::{grid::Dir, rules::Bits};

/// A move out of an area, with all the sides that can be open for it.
pub struct Hop<const WORDS: usize> {
    pub from: Position<WORDS>,
    pub mv: Move,
    /// The sides that can be seen in that area.
    pub sights: Bits<WORDS>,
}

/// The `hops` run from the last to the first. It gives nothing if they take sides that are never
/// open together.
pub fn route<const WORDS: usize>(
    map: &Map,
    rules: &mut Moves,
    start: Position<WORDS>,
    hops: &[Hop<WORDS>],
) -> Option<Vec<Move>> {
    let (mut carried, mut stops) = (Bits::NONE, Vec::new());
    for hop in hops {
        let open = fewest_sides(map, rules, hop, carried)?;
        carried = open - hop.sights;
        stops.push((Position { open, ..hop.from }, hop.mv));
    }
    let (mut at, mut route) = (start, Vec::new());
    for (stop, mv) in stops.into_iter().rev() {
        for mv in walk(map, rules, at, stop)?.into_iter().chain([mv]) {
            at = rules.follow(map, &at, mv)?;
            route.push(mv);
        }
    }
    map.terrain().is_won(&at.board.world).then_some(route)
}

/// Those that the hop cannot do without, if the `carried` ones are to be open after it.
fn fewest_sides<const WORDS: usize>(
    map: &Map,
    rules: &mut Moves,
    &Hop { from, mv, .. }: &Hop<WORDS>,
    carried: Bits<WORDS>,
) -> Option<Bits<WORDS>> {
    let mut suffice = |open| {
        // Sides that are seen on the way must not leave a marble with nowhere to stop.
        (!map.has_marbles() || can_stand(map, &open))
            && (rules.make(map, &Position { open, ..from }, mv))
                .is_some_and(|after| after.open.has_all(&carried))
    };
    let mut open = Some(from.open).filter(|&all| suffice(all))?;
    for side in from.open.iter() {
        open.remove(side);
        if !suffice(open) {
            open.insert(side);
        }
    }
    Some(open)
}

/// The shortest one to the board of `stop` that leaves its sides open.
fn walk<const WORDS: usize>(
    map: &Map,
    rules: &mut Moves,
    start: Position<WORDS>,
    stop: Position<WORDS>,
) -> Option<Vec<Move>> {
    let key = |at: &Position<WORDS>| (at.board, at.open & stop.open);
    // Each with the place of the one before it, and the step from there.
    let mut reached = vec![(start, None)];
    let (mut seen, mut next) = (HashSet::from([key(&start)]), 0);
    while key(&reached.get(next)?.0) != key(&stop) {
        for mv in Dir::ALL.map(Move::Plain) {
            if let Some(after) = rules.follow(map, &reached[next].0, mv)
                && after.board.layout() == start.board.layout()
                && !map.terrain().is_won(&after.board.world)
                && seen.insert(key(&after))
            {
                reached.push((after, Some((next, mv))));
            }
        }
        next += 1;
    }
    let back = std::iter::successors(reached[next].1, |&(before, _)| reached[before].1);
    let mut moves: Vec<Move> = back.map(|(_, mv)| mv).collect();
    moves.reverse();
    Some(moves)
}

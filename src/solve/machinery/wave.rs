//! The fewest moves to every cell of a level with machinery, by a breadth-first search over positions.

use std::collections::VecDeque;

use super::{
    handicap::Handicap,
    map::{MOST_SIDE_WORDS, Map},
    tree::{Branch, Tree},
};
use crate::{
    grid::Circuits,
    rules::{Level, State},
    solve::{Budget, Cancel, Cancelled},
};

/// The circuits that have cubes or marbles on their buttons in some position on the way.
#[derive(Clone, Copy, Default)]
pub struct Held {
    pub on_all: Circuits,
    pub on_any: Circuits,
}

/// Lowers the moves by grid index, and adds each circuit whose buttons pieces come to hold. It says whether
/// it got through all positions.
pub fn spread(
    level: &Level,
    state: &State,
    budget: Budget,
    found: (&mut [u32], &mut Held),
    cancel: &Cancel,
) -> Result<bool, Cancelled> {
    let map = Map::new(level, state);
    match map.sides.len() {
        ..64 => spread_in::<1>(&map, state, budget, found, cancel),
        _ => spread_in::<MOST_SIDE_WORDS>(&map, state, budget, found, cancel),
    }
}

fn spread_in<const WORDS: usize>(
    map: &Map,
    state: &State,
    budget: Budget,
    (moves, held): (&mut [u32], &mut Held),
    cancel: &Cancel,
) -> Result<bool, Cancelled> {
    let mut tree = Tree::<WORDS>::new(map, state, Handicap::None);
    let circuits = map.level.tiles().circuits();
    let mut queue = VecDeque::from([Branch::ROOT]);
    while let Some(branch) = queue.pop_front() {
        cancel.check()?;
        let bytes = tree.bytes() + (queue.len() * size_of::<Branch>()) as u64;
        if tree.work() > budget.work || bytes > budget.bytes {
            return Ok(false);
        }
        let Some((position, count)) = tree.grow(map, branch, usize::MAX) else { continue };
        let world = &position.board.world;
        let fewest = &mut moves[world.player as usize];
        *fewest = count.min(*fewest);
        for circuit in circuits.iter() {
            if map.terrain().is_weighed_down(world, circuit) {
                held.on_all = held.on_all.with(circuit);
            }
            if map.terrain().buttons(circuit).iter().any(|&it| world.cubes.stands_on(it)) {
                held.on_any = held.on_any.with(circuit);
            }
        }
        if !map.terrain().is_won(world) {
            tree.expand(map, |branch, _| queue.push_back(branch));
        }
    }
    Ok(true)
}

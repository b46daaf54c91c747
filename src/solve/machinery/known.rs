//! The routes that are known to win a level. A search that meets one can follow it to the end.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{
    map::Map,
    moves::{Move, Moves, Position},
};
use crate::rules::{Action, Board, Side, State, kernel::World};

/// So many ways on are kept for each world. They may differ in the portals that they need.
const MOST_WAYS: usize = 4;

/// A route, and how many of its moves are behind.
type WayOn = (Arc<[Move]>, usize);

#[derive(Default)]
pub struct KnownRoutes {
    /// The latest comes last.
    ways_on: HashMap<World, Vec<WayOn>>,
}

impl KnownRoutes {
    pub fn is_empty(&self) -> bool {
        self.ways_on.is_empty()
    }

    pub fn add(&mut self, map: &Map, start: &State, route: &[Action]) {
        let (mut worlds, mut moves) = (vec![Board::new(&map.level, start).world], Vec::new());
        let id = |side: Side| map.id(side.map(|front| map.terrain().cell(front)));
        let mut portals = start.portals();
        for (action, _, after) in start.trace(&map.level, route) {
            if let Action::Move(dir) = action {
                let met = map.side_met(&worlds[worlds.len() - 1], dir);
                let is_met = |&side: &Side| id(side) == met;
                moves.push(match portals.sides().find(|side| !is_met(side)).and_then(id) {
                    _ if met.is_none() || !portals.sides().any(|side| is_met(&side)) => {
                        Move::Plain(dir)
                    }
                    Some(exit) => Move::Through(dir, exit),
                    None => Move::BeforeLone(dir),
                });
                worlds.push(Board::new(&map.level, &after).world);
            }
            portals = after.portals();
        }
        let moves: Arc<[Move]> = moves.into();
        for (behind, world) in worlds.into_iter().enumerate() {
            let ways = self.ways_on.entry(world).or_default();
            ways.retain(|(route, from)| route[*from..] != moves[behind..]);
            if ways.len() == MOST_WAYS {
                let longest = (0..MOST_WAYS).max_by_key(|&way| ways[way].0.len() - ways[way].1);
                ways.remove(longest.unwrap_or(0));
            }
            ways.push((moves.clone(), behind));
        }
    }

    /// The shortest end of a known route that wins from here, if it has fewer moves than `upper`.
    #[inline]
    pub fn rest<const WORDS: usize>(
        &self,
        map: &Map,
        rules: &mut Moves,
        at: &Position<WORDS>,
        upper: u32,
    ) -> Option<&[Move]> {
        let ends = self.ways_on.get(&at.board.world)?.iter().map(|(route, from)| &route[*from..]);
        ends.filter(|end| end.len() < upper as usize && rules.wins(map, at, end))
            .min_by_key(|end| end.len())
    }
}

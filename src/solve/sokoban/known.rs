//! The routes that are known to win a Sokoban level. A search that meets one can follow it to the end.

use std::sync::Arc;

use hashbrown::HashMap;

use super::floor::{Floor, Place};
use crate::{
    grid::Dir,
    rules::{Action, Level, State},
};

/// The rest of a route, from just before one of its pushes.
pub struct WayOn {
    pub player: Place,
    route: Arc<[Dir]>,
    behind: usize,
}

/// By the boxes, in rising order.
#[derive(Default)]
pub struct KnownRoutes(HashMap<Vec<Place>, WayOn>);

impl WayOn {
    pub fn moves(&self) -> &[Dir] {
        &self.route[self.behind..]
    }
}

impl KnownRoutes {
    pub fn add(&mut self, level: &Level, floor: &Floor, start: &State, actions: &[Action]) {
        let route: Arc<[Dir]> = actions.iter().map(|action| action.dir()).collect();
        let mut before = start.clone();
        for (behind, (_, event, after)) in start.trace(level, actions).enumerate() {
            if event.push.is_some() {
                let position = floor.position(level, &before);
                let way = WayOn { player: position.player, route: route.clone(), behind };
                if self
                    .get(&position.boxes)
                    .is_none_or(|old| way.moves().len() <= old.moves().len())
                {
                    self.0.insert(position.boxes, way);
                }
            }
            before = after;
        }
    }

    #[inline]
    pub fn get(&self, boxes: &[Place]) -> Option<&WayOn> {
        if self.0.is_empty() { None } else { self.0.get(boxes) }
    }
}

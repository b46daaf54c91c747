//! The least distances of several boards together, for whichever sides the player has open.

use super::groups::{NOTHING, Needs};
use crate::solve::machinery::graph::{Distance, FAR};

/// A player who has a side among `needs` is no further than this.
#[derive(Clone, Copy)]
pub struct Stair {
    pub needs: Needs,
    pub distance: Distance,
}

/// From the shortest distance to the longest, which needs nothing.
#[derive(Clone)]
pub struct Stairs(Vec<Stair>);

impl Default for Stairs {
    fn default() -> Stairs {
        Stairs(vec![Stair { needs: NOTHING, distance: FAR }])
    }
}

impl Stairs {
    #[inline]
    pub fn add(&mut self, stair: Stair) {
        let Some(place) = self.0.iter().position(|it| it.distance >= stair.distance) else {
            return;
        };
        if self.0[place].distance == stair.distance {
            self.0[place].needs |= stair.needs;
        } else {
            self.0.insert(place, stair);
        }
        if stair.needs == NOTHING {
            self.0.truncate(place + 1);
        }
    }

    pub fn all(&self) -> &[Stair] {
        &self.0
    }
}

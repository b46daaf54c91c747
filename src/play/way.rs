//! Follows each cube and marble through a plan.

use super::Plan;
use crate::rules::Push;

/// All that happens to one piece.
pub struct Way {
    /// The indices of the stretches that move it, each with its last push.
    pub stops: Vec<(usize, Push)>,
}

impl Way {
    /// Which of its stops is made in the stretch with this index.
    pub fn stop_in(&self, stretch: usize) -> Option<usize> {
        self.stops.iter().position(|&(index, _)| index == stretch)
    }

    /// The push that leaves the piece where it ends.
    pub fn end(&self) -> Push {
        self.stops[self.stops.len() - 1].1
    }
}

/// In the order in which the pieces first move.
pub fn ways(plan: &Plan) -> Vec<Way> {
    let mut ways: Vec<Way> = Vec::new();
    for (index, stretch) in plan.stretches.iter().enumerate() {
        let Some((first, last)) = stretch.pushes().next().zip(stretch.pushes().last()) else {
            continue;
        };
        let lies_there = |way: &&mut Way| way.end().to == first.from && !way.end().is_lost();
        match ways.iter_mut().find(lies_there) {
            Some(way) => way.stops.push((index, last)),
            None => ways.push(Way { stops: vec![(index, last)] }),
        }
    }
    ways
}

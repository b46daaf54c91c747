//! Follows each cube and marble through a plan.

use super::Plan;
use crate::{grid::Pos, rules::Push};

/// All that happens to one piece.
pub struct Way {
    /// Where it lies as the plan begins.
    pub start: Pos,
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
        match ways.iter_mut().find(|way| leaves_on(&way.end(), first.from)) {
            Some(way) => way.stops.push((index, last)),
            None => ways.push(Way { start: first.from, stops: vec![(index, last)] }),
        }
    }
    ways
}

/// The last of these pushes for each piece, in the order in which the pieces first move.
pub fn last_pushes(pushes: &[Push]) -> Vec<Push> {
    let mut last: Vec<Push> = Vec::new();
    for &push in pushes {
        match last.iter_mut().find(|last| leaves_on(last, push.from)) {
            Some(last) => *last = push,
            None => last.push(push),
        }
    }
    last
}

pub fn leaves_on(push: &Push, cell: Pos) -> bool {
    push.to == cell && !push.is_lost()
}

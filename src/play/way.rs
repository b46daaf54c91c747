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

    /// Where the piece lies as the stretch with this index begins, unless it has gone into a pit.
    pub fn place_before(&self, stretch: usize) -> Option<Pos> {
        let last = self.stops.iter().rfind(|&&(index, _)| index < stretch);
        last.map_or(Some(self.start), |(_, push)| (!push.is_lost()).then_some(push.to))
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
            None => ways.push(Way { start: first.from, stops: vec![(index, last)] }),
        }
    }
    ways
}

/// A piece that a route moves.
pub struct Mover {
    pub is_marble: bool,
    /// Where it lies as the plan begins, unless it has gone into a pit.
    pub at: Option<Pos>,
}

/// Those of a route that has made the `past` pushes and goes on with these `ways`, in the order in
/// which they first move.
pub fn movers(past: &[Push], ways: &[Way]) -> Vec<Mover> {
    let mut movers: Vec<Mover> = Vec::new();
    let mut note = |from: Pos, moved: Mover| match movers.iter_mut().find(|it| it.at == Some(from))
    {
        Some(mover) => *mover = moved,
        None => movers.push(moved),
    };
    for push in past {
        note(
            push.from,
            Mover { is_marble: push.is_marble, at: (!push.is_lost()).then_some(push.to) },
        );
    }
    for way in ways {
        note(way.start, Mover { is_marble: way.end().is_marble, at: Some(way.start) });
    }
    movers
}

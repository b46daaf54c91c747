//! Positions that are plainly dead, and the box that is to blame.

use std::fmt;

use super::floor::{Floor, Place, Walks};
use crate::{
    grid::{Dir, Pos},
    rules::{Level, State},
};

/// No more boxes than this are looked at for one that may be frozen, since they can lean on each
/// other in very many ways.
const MOST_LOOKS: u32 = 64;

const AXES: [[Dir; 2]; 2] = [[Dir::Up, Dir::Down], [Dir::Left, Dir::Right]];

/// A box that will never be on a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlock {
    pub at: Pos,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Corner,
    Wall,
    NoGoal,
    Frozen,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            Kind::Corner => "can never leave the corner",
            Kind::Wall => "can never leave the wall",
            Kind::NoGoal => "can never reach a goal",
            Kind::Frozen => "is jammed against another for good",
        })
    }
}

/// It takes no search. Nothing, in a level that has no boxes.
pub fn deadlock(level: &Level, state: &State) -> Option<Deadlock> {
    state.boxes.as_ref()?;
    let floor = Floor::new(level);
    let (position, mut walks) = (floor.position(level, state), Walks::new(&floor));
    walks.find(&floor, &position.boxes, position.player);
    let loose = position.boxes.iter().copied().filter(|&place| !floor.is_goal(place));
    let stranded = loose.clone().find(|&place| !floor.is_live(place));
    let (place, kind) = match stranded {
        Some(place) => (place, why_stranded(&floor, place)),
        None => ({ loose }.find(|&place| is_frozen(&floor, &walks, place))?, Kind::Frozen),
    };
    Some(Deadlock { at: level.terrain().pos(floor.cells[usize::from(place)]), kind })
}

fn why_stranded(floor: &Floor, place: Place) -> Kind {
    let is_walled =
        |at, axis: [Dir; 2]| axis.into_iter().any(|dir| floor.next(at, dir) == floor.wall());
    let hugs_wall = |along: [Dir; 2], across| {
        along.into_iter().all(|dir| {
            let line = std::iter::successors(Some(place), |&at| Some(floor.next(at, dir)));
            line.take_while(|&at| at != floor.wall()).all(|at| is_walled(at, across))
        })
    };
    let [upright, level] = AXES;
    if is_walled(place, upright) && is_walled(place, level) {
        Kind::Corner
    } else if hugs_wall(upright, level) || hugs_wall(level, upright) {
        Kind::Wall
    } else {
        Kind::NoGoal
    }
}

/// Whether the box on `place` can never again be pushed to any purpose, and it or one of those that
/// hold it is off the goals.
#[inline]
pub fn is_frozen(floor: &Floor, boxes: &Walks, place: Place) -> bool {
    Freeze { floor, boxes, held: [0; MOST_LOOKS as usize], count: 0, looks: 0 }.is_fatal(place)
}

struct Freeze<'a> {
    floor: &'a Floor,
    boxes: &'a Walks,
    /// The boxes that are taken to be frozen. If each is held by walls and by others of them, none
    /// can be the first to move.
    held: [Place; MOST_LOOKS as usize],
    count: usize,
    looks: u32,
}

impl Freeze<'_> {
    #[inline]
    fn is_fatal(&mut self, place: Place) -> bool {
        self.is_held(place) && !self.held[..self.count].iter().all(|&at| self.floor.is_goal(at))
    }

    fn is_held(&mut self, place: Place) -> bool {
        let (floor, before) = (self.floor, self.count);
        if self.held[..before].contains(&place) {
            return true;
        } else if self.looks == MOST_LOOKS {
            return false;
        }
        (self.held[before], self.count, self.looks) = (place, before + 1, self.looks + 1);
        let is_held = AXES.into_iter().all(|axis| {
            let ends = axis.map(|dir| floor.next(place, dir));
            ends.contains(&floor.wall())
                || !ends.into_iter().any(|end| floor.is_live(end))
                || ends.into_iter().any(|end| self.boxes.is_taken(end) && self.is_held(end))
        });
        if !is_held {
            self.count = before;
        }
        is_held
    }
}

//! What the map of a pack shows: a row of islands, with stops on them and roads between those.

mod sketch;

pub use sketch::{Point, Sketch};

use crate::grid::Dir;

/// The cells of an island, with the sea around it.
pub const ISLAND: Point = (37.0, 19.0);

/// A chapter with more levels takes several islands.
pub const LEVELS_AN_ISLAND: usize = 8;

/// How far down the bridges of two islands meet.
const BRIDGE_ROW: f32 = 9.5;

/// The part of a map that may be in view.
pub struct Map {
    pub islands: Vec<Island>,
    /// The island and the stop on which the player stands.
    pub player: (usize, usize),
    /// How many islands the view still is to the right of the player's, while it moves there.
    pub lag: f32,
}

/// A way out of the Journey, to a pack with no gun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideDoor {
    Fire,
    Tilt,
}

/// What a stop shows. A level with no stars is not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Level {
        number: usize,
        stars: u8,
    },
    Bonus {
        number: usize,
        stars: u8,
    },
    /// The place of a bonus room, which so many stars will bring.
    Hidden {
        price: usize,
    },
    Door(SideDoor),
    Ending,
}

impl Sign {
    fn is_solved(self) -> bool {
        matches!(self, Sign::Level { stars: 1.., .. } | Sign::Bonus { stars: 1.., .. })
    }
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub sign: Sign,
    pub point: Point,
    /// For a stop off the main path, the one on it where its road turns off.
    pub junction: Option<usize>,
}

pub struct Road {
    pub ends: [Point; 2],
    pub is_side_road: bool,
    /// It leads on from a solved level, or aside to one.
    pub is_walked: bool,
}

pub struct Island {
    /// Counted from 0. It chooses the sketch and the colours.
    pub chapter: usize,
    pub sketch: &'static Sketch,
    /// One for each of the signs that it was made from, in their order.
    pub stops: Vec<Stop>,
    pub roads: Vec<Road>,
}

impl Island {
    /// The levels come first among the `signs`. `before` is the last level of the island before.
    pub fn new(chapter: usize, signs: &[Sign], before: Option<Sign>, is_last: bool) -> Island {
        let mut island =
            Island { chapter, sketch: Sketch::of(chapter), stops: Vec::new(), roads: Vec::new() };
        let levels = signs.iter().filter(|sign| matches!(sign, Sign::Level { .. })).count();
        let mut bonus_marks = ['A', 'B'].into_iter();
        for (index, &sign) in signs.iter().enumerate() {
            let mark = match sign {
                // Fewer levels spread out over the whole path.
                Sign::Level { .. } => {
                    let place = index * (LEVELS_AN_ISLAND - 1) / (levels - 1).max(1);
                    char::from_digit(place as u32 + 1, 10)
                }
                Sign::Bonus { .. } | Sign::Hidden { .. } => bonus_marks.next(),
                Sign::Door(_) => Some('D'),
                Sign::Ending => Some('Z'),
            };
            let point = mark.and_then(|mark| island.sketch.find(mark));
            // A stop for which the sketch has no mark stands where the far bridge would be.
            let point = point.unwrap_or((ISLAND.0 - 2.0, BRIDGE_ROW));
            let is_aside = !matches!(sign, Sign::Level { .. } | Sign::Ending);
            let junction = is_aside.then(|| island.nearest(point, 0..levels)).flatten();
            island.stops.push(Stop { sign, point, junction });
        }
        island.lay_roads(before, is_last);
        island
    }

    fn lay_roads(&mut self, before: Option<Sign>, is_last: bool) {
        let path = self.stops.iter().filter(|stop| stop.junction.is_none());
        let points: Vec<(Point, bool)> = (before.into_iter())
            .map(|sign| ((0.0, BRIDGE_ROW), sign.is_solved()))
            .chain(path.map(|stop| (stop.point, stop.sign.is_solved())))
            .chain((!is_last).then_some(((ISLAND.0, BRIDGE_ROW), false)))
            .collect();
        for stop in self.stops.iter().filter(|stop| !matches!(stop.sign, Sign::Hidden { .. })) {
            self.roads.extend(stop.junction.map(|junction| Road {
                ends: [self.stops[junction].point, stop.point],
                is_side_road: true,
                is_walked: stop.sign.is_solved(),
            }));
        }
        self.roads.extend(points.windows(2).map(|pair| Road {
            ends: [pair[0].0, pair[1].0],
            is_side_road: false,
            is_walked: pair[0].1,
        }));
    }

    fn nearest(&self, (x, y): Point, stops: impl Iterator<Item = usize>) -> Option<usize> {
        let distance = |stop: &usize| {
            let point = self.stops[*stop].point;
            (point.0 - x).hypot(point.1 - y)
        };
        stops.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Where Up or Down leads: to the nearest side stop that way, or from one back to the path.
    pub fn turn_off(&self, from: usize, dir: Dir) -> Option<usize> {
        let lies_that_way = |stop: &usize| {
            let Stop { point, junction, .. } = self.stops[*stop];
            junction.is_some_and(|at| (point.1 < self.stops[at].point.1) == (dir == Dir::Up))
        };
        let Stop { point, junction, .. } = self.stops[from];
        if junction.is_some() && !lies_that_way(&from) {
            return junction;
        }
        let others = (0..self.stops.len()).filter(|&stop| stop != from);
        self.nearest(point, others.filter(lies_that_way))
    }
}

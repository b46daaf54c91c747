//! A lower bound on the moves that are still needed.
//!
//! Both halves come from an easier game, in which no cube is in the way, every pit is floor, there
//! is no fire, and any side leads to any other. Whatever wins the real game wins that one too.
//!
//! The first half is the *walk*: the player's way to the goal in the easier game.
//!
//! The second holds while the player is *locked in*. Doors and walls cut the board into zones, and
//! a shot stays in its zone unless it passes an open door. So if the goal is in another zone, no
//! cube is in a doorway, and no open side lies outside the player's zone, then nothing can get out
//! until every button is pressed. A move pushes one cube at most, so that takes as many moves as
//! the cheapest way to match cubes to buttons, after the walk to the first cube, and before the
//! way from the zone to the goal. The player may stand in for one cube, but only on a button from
//! which an open door is of use: one in line with a door, or one beside a side, since a jump from
//! there can shove a cube into a doorway. If no matching exists, the state is dead.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::{
    board::{Board, Cubes},
    map::{Cell, Map},
    sides::Sides,
};
use crate::{
    grid::{
        Dir,
        tile::{Cube, Walker},
    },
    rules::MAX_CUBES,
};

pub type Distance = u16;

/// No way at all. Several can be added up without overflow.
pub const FAR: Distance = 5000;

pub struct Bound<'a, const WORDS: usize> {
    map: &'a Map<'a>,
    /// By cell: the walk to the goal, and to the nearest front of a side.
    walks: Vec<Distance>,
    to_side: Vec<Distance>,
    /// By cell. A door is in no zone, and neither is a cell of a zone with a goal in it.
    zone_of: Vec<Option<u16>>,
    zones: Vec<Zone<WORDS>>,
    buttons: Vec<Button>,
    matchings: HashMap<Cubes, Distance>,
}

struct Zone<const WORDS: usize> {
    sides: Sides<WORDS>,
    /// The shortest walk from any of its cells.
    way_out: Distance,
}

struct Button {
    /// By cell, the pushes that bring a cube here.
    pushes: Vec<Distance>,
    suits_the_player: bool,
}

impl<'a, const WORDS: usize> Bound<'a, WORDS> {
    pub fn new(map: &'a Map) -> Self {
        let is_open = |cell| map.spot(cell).walker != Walker::Bumps;
        let fronts = || map.sides.iter().map(|&(front, _)| front);
        let goals = (0..map.spots.len() as Cell).filter(|&cell| map.spot(cell).is_goal);
        let mut bound = Bound {
            map,
            walks: distances(map, goals, |from, _| is_open(from), |_, _| true),
            to_side: distances(map, fronts(), |from, _| is_open(from), |_, _| false),
            zone_of: vec![None; map.spots.len()],
            zones: Vec::new(),
            // With more, the doors never open, and one button that no cube can reach says as much.
            buttons: match map.buttons.len() > MAX_CUBES + 1 {
                true => {
                    vec![Button { pushes: vec![FAR; map.spots.len()], suits_the_player: false }]
                }
                false => map.buttons.iter().map(|&button| Button::new(map, button)).collect(),
            },
            matchings: HashMap::new(),
        };
        bound.find_zones();
        bound
    }

    fn find_zones(&mut self) {
        let (map, mut seen) = (self.map, vec![false; self.map.spots.len()]);
        let is_inside = |cell| map.spot(cell).walker != Walker::Bumps && !map.spot(cell).is_door;
        for first in map.open_cells().filter(|&cell| is_inside(cell)) {
            if seen[usize::from(first)] {
                continue;
            }
            let steps =
                distances(map, [first].into_iter(), |from, _| is_inside(from), |_, _| false);
            let cells: Vec<usize> = (0..steps.len()).filter(|&cell| steps[cell] < FAR).collect();
            let way_out = cells.iter().map(|&cell| self.walks[cell]).min().unwrap_or(FAR);
            let sides = cells.iter().flat_map(|&cell| map.spots[cell].entries).flatten();
            for &cell in &cells {
                (seen[cell], self.zone_of[cell]) =
                    (true, (way_out > 0).then_some(self.zones.len() as u16));
            }
            self.zones.push(Zone { sides: sides.fold(Sides::NONE, Sides::with), way_out });
        }
    }

    /// The fewest pushes that get the doors open, which is none with a cube in a doorway.
    pub fn pushes(&mut self, cubes: &Cubes) -> Distance {
        let Bound { map, buttons, matchings, .. } = self;
        if buttons.is_empty() || cubes.standing().any(|cube| map.spot(cube).is_door) {
            return 0;
        }
        *matchings.entry(*cubes).or_insert_with(|| cheapest_matching(buttons, cubes))
    }

    /// How many matchings have been worked out, and about how many steps one takes.
    pub fn effort(&self, cubes: usize) -> (usize, usize) {
        (self.matchings.len(), (self.buttons.len() * cubes) << cubes)
    }

    /// At least 1 unless the board is won, and [`FAR`] or more if it cannot be.
    #[inline]
    pub fn moves_left(&self, board: &Board, open: &Sides<WORDS>, pushes: Distance) -> Distance {
        let (map, player) = (self.map, usize::from(board.player));
        let walk = self.walks[player];
        let Some(zone) = self.zone_of[player].map(|zone| &self.zones[usize::from(zone)]) else {
            return walk;
        };
        if pushes == 0 || !zone.sides.has_all(open) {
            return walk;
        }
        // The move that reaches the first cube is a push, and is counted with those.
        let to_cube = |cube: Cell| {
            let on_foot = map.spot(cube).pos.distance(map.spot(board.player).pos) as Distance;
            on_foot.min(self.to_side[player] + 1 + self.to_side[usize::from(cube)]) - 1
        };
        walk.max(board.cubes.standing().map(to_cube).min().unwrap_or(0) + pushes + zone.way_out)
    }
}

impl Button {
    fn new(map: &Map, button: Cell) -> Button {
        let is_open = |cell| {
            map.spot(cell).walker != Walker::Bumps && map.level.grid().contains(map.spot(cell).pos)
        };
        let has_room_behind = |cell, dir: Dir| {
            let behind = map.spot(map.next(cell, dir.opposite()));
            behind.walker != Walker::Bumps && !behind.is_goal
        };
        let holds_cube = |cell| map.spot(cell).cube != Cube::Stops;
        let can_shove = |cell, dir: Dir| map.spot(cell).entries[dir.opposite() as usize].is_some();
        let can_push =
            |from, dir| holds_cube(from) && (has_room_behind(from, dir) || can_shove(from, dir));
        let can_send = |from, dir| holds_cube(from) && has_room_behind(from, dir);
        let faces_a_door = |dir| {
            let line = std::iter::successors(Some(button), |&cell| Some(map.next(cell, dir)));
            line.take_while(|&cell| is_open(cell)).any(|cell| map.spot(cell).is_door)
        };
        Button {
            pushes: distances(map, [button].into_iter(), can_push, can_send),
            suits_the_player: Dir::ALL.into_iter().any(faces_a_door)
                || map.spot(button).entries.iter().any(Option::is_some),
        }
    }
}

/// The fewest moves from each cell to one of `ends`. `steps` says whether a cell may be left in a
/// direction, and `enters` whether its side that way may be gone through, to come out at any other.
fn distances(
    map: &Map,
    ends: impl Iterator<Item = Cell>,
    steps: impl Fn(Cell, Dir) -> bool,
    enters: impl Fn(Cell, Dir) -> bool,
) -> Vec<Distance> {
    let mut distances = vec![FAR; map.spots.len()];
    let mut queue: VecDeque<(Cell, Distance)> = ends.map(|end| (end, 0)).collect();
    let mut has_met_a_side = false;
    while let Some((cell, distance)) = queue.pop_front() {
        if distances[usize::from(cell)] < FAR {
            continue;
        }
        distances[usize::from(cell)] = distance;
        for dir in Dir::ALL {
            let from = map.next(cell, dir.opposite());
            if usize::from(from) < map.spots.len() && steps(from, dir) {
                queue.push_back((from, distance + 1));
            }
        }
        // The first front that is reached is the best exit for every entry.
        if !has_met_a_side && map.spot(cell).entries.iter().any(Option::is_some) {
            has_met_a_side = true;
            let entries = map.sides.iter().filter(|&&(front, dir)| enters(front, dir));
            queue.extend(entries.map(|&(front, _)| (front, distance + 1)));
        }
    }
    distances
}

/// The fewest pushes that put a cube of its own on each button, but for one that the player takes.
fn cheapest_matching(buttons: &[Button], cubes: &Cubes) -> Distance {
    let cubes: Vec<usize> = cubes.standing().map(usize::from).collect();
    let player = 1 << cubes.len();
    // By the set of cubes, and the player, that hold down as many of the first buttons.
    let mut costs = [FAR; 2 << MAX_CUBES];
    let mut cheapest = FAR;
    costs[0] = 0;
    for used in 0..2 * player {
        let cost = costs[used];
        match buttons.get(used.count_ones() as usize) {
            _ if cost >= FAR => {}
            None => cheapest = cheapest.min(cost),
            Some(button) => {
                let by_cubes = cubes
                    .iter()
                    .enumerate()
                    .map(|(index, &cube)| (1 << index, button.pushes[cube]));
                let by_player = button.suits_the_player.then_some((player, 0));
                for (holder, pushes) in
                    by_cubes.chain(by_player).filter(|(holder, _)| used & holder == 0)
                {
                    costs[used | holder] = costs[used | holder].min(cost + pushes);
                }
            }
        }
    }
    cheapest
}

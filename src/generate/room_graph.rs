//! Which room leads to which, if there were no hurry.
//!
//! An *island* is a set of rooms joined by floor. Only jumps to another island count as ways: one
//! into a side room and out again is a way to nowhere.

use std::iter::successors;

use super::lattice::{Lattice, MAX_ROOMS};
use crate::grid::{Dir, Grid, Pos, Tile};

/// A bit for each room, by [`Lattice::room_at`].
pub type Rooms = u64;

/// The rooms that each room leads to.
type Links = [Rooms; MAX_ROOMS];

pub struct RoomGraph {
    floor: Rooms,
    start: Rooms,
    /// The cake, or the exits.
    goals: Rooms,
    fires: Rooms,
    steps: Links,
    /// Steps and jumps.
    onward: Links,
    /// The same, reversed.
    back: Links,
}

/// The gaps in the outer wall.
pub fn exits(grid: &Grid) -> impl Iterator<Item = Pos> {
    grid.edge().filter(|&pos| grid.get(pos).is_walkable())
}

/// The numbers of the rooms in a set.
pub fn members(mut rooms: Rooms) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let room = (rooms != 0).then(|| rooms.trailing_zeros() as usize)?;
        rooms &= rooms - 1;
        Some(room)
    })
}

impl RoomGraph {
    pub fn new(grid: &Grid, lattice: &Lattice) -> RoomGraph {
        let rooms = |cells: &mut dyn Iterator<Item = Pos>| {
            cells.fold(0, |rooms: Rooms, pos| rooms | 1 << lattice.room_at(pos))
        };
        let (mut floor, mut steps) = (0, [0; MAX_ROOMS]);
        for pos in ground(grid) {
            let room = lattice.room_at(pos);
            floor |= 1 << room;
            for next in [pos.step(Dir::Down), pos.step(Dir::Right)] {
                if grid.get(next).is_walkable() {
                    let other = lattice.room_at(next);
                    steps[room] |= 1 << other;
                    steps[other] |= 1 << room;
                }
            }
        }
        let (mut onward, mut back) = (steps, [0; MAX_ROOMS]);
        if grid.census().has(Tile::Pit) {
            add_jumps(grid, lattice, &steps, &mut onward);
        }
        for from in members(floor) {
            members(onward[from]).for_each(|to| back[to] |= 1 << from);
        }
        RoomGraph {
            floor,
            start: rooms(&mut grid.find(Tile::Start)),
            goals: rooms(&mut grid.find(Tile::Cake).chain(exits(grid))),
            fires: rooms(&mut grid.find(Tile::Fire)),
            steps,
            onward,
            back,
        }
    }

    /// The rooms that cannot be reached, do not lead on to a goal, or lie in a dead end with no
    /// fire in it. In a dead end, the way in and the way on must both pass through one other room.
    pub fn idle_rooms(&self) -> Rooms {
        let passable = spread(self.start, &self.onward, 0) & spread(self.goals, &self.back, 0);
        let mut busy = passable;
        for gate in members(passable).map(|room| 1 << room) {
            let before = spread(self.start, &self.onward, gate);
            if passable & !(before | gate) != 0 {
                busy &= before | gate | spread(self.goals | self.fires, &self.back, gate);
            }
        }
        self.floor & !busy
    }

    /// The rooms that are neither on nor beside a shortest way to a goal or a fire.
    pub fn remote_rooms(&self) -> Rooms {
        let mut reached = 0;
        let rings = successors(Some(self.start), |&ring| {
            reached |= ring;
            Some(beside(ring, &self.onward) & !reached).filter(|&next| next != 0)
        });
        let (mut direct, mut ahead) = (0, 0);
        for ring in Vec::from_iter(rings).into_iter().rev() {
            ahead = ring & (self.goals | self.fires | beside(ahead, &self.back));
            direct |= ahead;
        }
        self.floor & !(direct | beside(direct, &self.steps))
    }

    /// The fewest jumps between islands that lead to a goal.
    pub fn crossings(&self) -> u32 {
        let walk = |rooms| spread(rooms, &self.steps, 0);
        let reach = successors(Some(walk(self.start)), |&rooms| {
            Some(walk(rooms | beside(rooms, &self.onward))).filter(|&more| more != rooms)
        });
        reach.take_while(|rooms| rooms & self.goals == 0).count() as u32
    }
}

fn add_jumps(grid: &Grid, lattice: &Lattice, steps: &Links, onward: &mut Links) {
    let (mut walled, mut in_sight): (Rooms, Links) = (0, [0; MAX_ROOMS]);
    for landing in ground(grid) {
        for away in Dir::ALL {
            if grid.get(landing.step(away.opposite())) != Tile::Wall {
                continue;
            }
            let room = 1 << lattice.room_at(landing);
            walled |= room;
            successors(Some(landing), |pos| Some(pos.step(away)))
                .take_while(|&pos| !grid.get(pos).stops_shots())
                .filter(|&pos| grid.get(pos).is_walkable())
                .for_each(|pos| in_sight[lattice.room_at(pos)] |= room);
        }
    }
    // An island with no wall for the other portal cannot be left.
    while let Some(room) = members(walled).next() {
        let island = spread(1 << room, steps, 0);
        members(island).for_each(|room| onward[room] |= in_sight[room] & !island);
        walled &= !island;
    }
}

fn ground(grid: &Grid) -> impl Iterator<Item = Pos> {
    grid.positions().filter(|&pos| grid.get(pos).is_walkable())
}

/// Every room that can be reached from `rooms` without entering one that is `closed`.
fn spread(rooms: Rooms, links: &Links, closed: Rooms) -> Rooms {
    let mut reached = rooms & !closed;
    let mut front = reached;
    while front != 0 {
        front = beside(front, links) & !(reached | closed);
        reached |= front;
    }
    reached
}

fn beside(rooms: Rooms, links: &Links) -> Rooms {
    members(rooms).fold(0, |beside, room| beside | links[room])
}

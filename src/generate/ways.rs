//! Which room leads to which, on foot or by portal, if there were no hurry.

use super::lattice::{Lattice, MAX_ROOMS};
use crate::grid::{Dir, Grid, Pos, Tile};

/// A bit for each room, by [`Lattice::room_at`].
type Rooms = u64;

/// The rooms that each room leads to.
type Links = [Rooms; MAX_ROOMS];

pub struct Ways {
    floor: Rooms,
    start: Rooms,
    goals: Rooms,
    fires: Rooms,
    steps: Links,
    /// Steps and jumps, and the same reversed.
    onward: Links,
    back: Links,
}

/// The gaps in the outer wall.
pub fn exits(grid: &Grid) -> impl Iterator<Item = Pos> {
    let (bottom, right) = (grid.rows() as i32 - 1, grid.cols() as i32 - 1);
    let ends = (0..=right).flat_map(move |col| [Pos::new(0, col), Pos::new(bottom, col)]);
    let sides = (1..bottom).flat_map(move |row| [Pos::new(row, 0), Pos::new(row, right)]);
    ends.chain(sides).filter(|&pos| grid.get(pos).is_ground())
}

impl Ways {
    pub fn new(grid: &Grid, lattice: &Lattice) -> Ways {
        let rooms = |cells: &mut dyn Iterator<Item = Pos>| {
            cells.fold(0, |rooms: Rooms, pos| rooms | 1 << lattice.room_at(pos))
        };
        let (mut floor, mut walled, mut steps) = (0, 0, [0; MAX_ROOMS]);
        let mut shots = [0; MAX_ROOMS];
        for pos in grid.positions().filter(|&pos| grid.get(pos).is_ground()) {
            let room = lattice.room_at(pos);
            floor |= 1 << room;
            for dir in Dir::ALL {
                let next = pos.step(dir);
                match grid.get(next) {
                    Tile::Wall => {
                        walled |= 1 << room;
                        let line =
                            std::iter::successors(Some(pos), |pos| Some(pos.step(dir.opposite())));
                        for from in line.take_while(|&from| !grid.get(from).is_wall()) {
                            if grid.get(from).is_ground() {
                                shots[lattice.room_at(from)] |= 1 << room;
                            }
                        }
                    }
                    Tile::Dull | Tile::Pit => {}
                    _ => steps[room] |= 1 << lattice.room_at(next),
                }
            }
        }
        let (mut onward, mut back) = (steps, [0; MAX_ROOMS]);
        // A shot is of use only where the player can walk to a wall for the other portal.
        members(spread(walled, &steps, 0)).for_each(|room| onward[room] |= shots[room]);
        for from in members(floor) {
            members(onward[from]).for_each(|to| back[to] |= 1 << from);
        }
        Ways {
            floor,
            start: rooms(&mut grid.find(Tile::Start)),
            goals: rooms(&mut grid.find(Tile::Cake).chain(exits(grid))),
            fires: rooms(&mut grid.find(Tile::Fire)),
            steps,
            onward,
            back,
        }
    }

    /// Counts the rooms that cannot be reached, cannot be left, or lie in a dead end: the way there
    /// and the way on to the goal must both pass through one other room.
    pub fn idle_rooms(&self) -> u32 {
        let goals = self.goals;
        let reached = spread(self.start, &self.onward, 0);
        let mut idle = self.floor & !(reached & spread(goals, &self.back, 0));
        for gate in members(self.floor & !idle).map(|room| 1 << room) {
            let open = spread(self.start, &self.onward, gate) | spread(goals, &self.back, gate);
            idle |= self.floor & !(open | gate | self.fires);
        }
        idle.count_ones()
    }

    /// Counts the rooms that are more than a room away from every direct way to a goal or a fire.
    pub fn remote_rooms(&self) -> u32 {
        // Walking where it can, since the walk is the way that a player thinks of first.
        let mut links = self.steps;
        let mut left = self.floor;
        while let Some(room) = members(left).next() {
            let island = spread(1 << room, &self.steps, 0);
            members(island).for_each(|room| links[room] |= self.onward[room] & !island);
            left &= !island;
        }
        let mut rings = vec![self.start];
        let mut reached = self.start;
        while let Some(&ring) = rings.last().filter(|&&ring| ring != 0) {
            rings.push(beside(ring, &links) & !reached);
            reached |= ring | rings[rings.len() - 1];
        }
        let (mut direct, mut ahead) = (0, 0);
        for ring in rings.into_iter().rev() {
            let leads_on = members(ring).filter(|&room| links[room] & ahead != 0);
            ahead =
                leads_on.fold(ring & (self.goals | self.fires), |rooms, room| rooms | 1 << room);
            direct |= ahead;
        }
        (self.floor & !(direct | beside(direct, &self.steps))).count_ones()
    }

    /// The fewest jumps over pits that lead to the goal.
    pub fn crossings(&self) -> u32 {
        let walk = |rooms| spread(rooms, &self.steps, 0);
        let reach = std::iter::successors(Some(walk(self.start)), |&rooms| {
            Some(walk(rooms | beside(rooms, &self.onward))).filter(|&more| more != rooms)
        });
        reach.take_while(|rooms| rooms & self.goals == 0).count() as u32
    }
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

fn members(mut rooms: Rooms) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let room = (rooms != 0).then(|| rooms.trailing_zeros() as usize)?;
        rooms &= rooms - 1;
        Some(room)
    })
}

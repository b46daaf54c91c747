//! Names for the parts of a board, such as "left room" and "top right".

use std::collections::HashMap;

use crate::{
    grid::{Grid, Pos, Tile, tile::Part},
    rules::{Level, kernel::MAX_SIDE},
};

const REGIONS: [[&str; 3]; 3] = [
    ["top left", "top", "top right"],
    ["left", "middle", "right"],
    ["bottom left", "bottom", "bottom right"],
];

/// Floor of fewer cells is only a nook, such as the one that the cake often stands in.
const LEAST_ROOM: usize = 3;

pub struct Places<'a> {
    grid: &'a Grid,
    /// The room or nook of each cell that is in one. Walls, pits, doors and grilles part them.
    room_of: HashMap<Pos, usize>,
    /// By room. Two may have the same one.
    names: Vec<Option<&'static str>>,
}

struct Room {
    /// The top left and bottom right corners of what it spans.
    span: [Pos; 2],
    is_nook: bool,
    has_cake: bool,
}

impl Room {
    /// It goes by where the other rooms lie, so the middle room is one between two others.
    fn name(&self, all: &[Room]) -> Option<&'static str> {
        if self.has_cake || self.is_nook {
            return self.has_cake.then_some("cake's");
        }
        let [first, last] = self.span;
        let third = |part: fn(Pos) -> i32| {
            let spans = || all.iter().filter(|it| !it.is_nook).map(|it| it.span.map(part));
            let has_before = spans().any(|[_, end]| end < part(first));
            let has_after = spans().any(|[start, _]| start > part(last));
            (has_before || has_after).then(|| 1 + usize::from(has_before) - usize::from(has_after))
        };
        match (third(|pos| pos.row), third(|pos| pos.col)) {
            (None, None) => None,
            (row, col) => Some(REGIONS[row.unwrap_or(1)][col.unwrap_or(1)]),
        }
    }
}

impl<'a> Places<'a> {
    /// A large map has only regions, since its rooms would be looked for in every frame.
    pub fn new(level: &'a Level) -> Places<'a> {
        let grid = level.grid();
        let mut places = Places { grid, room_of: HashMap::new(), names: Vec::new() };
        if grid.rows().max(grid.cols()) <= MAX_SIDE {
            let mut rooms = Vec::new();
            for pos in grid.positions() {
                rooms.extend(places.add_room_at(pos, rooms.len()));
            }
            places.names = rooms.iter().map(|room| room.name(&rooms)).collect();
        }
        places
    }

    /// Nothing, if the cell is in no room, or in one that has its number already.
    fn add_room_at(&mut self, seed: Pos, number: usize) -> Option<Room> {
        let (mut cells, mut open) = (Vec::new(), vec![seed]);
        while let Some(pos) = open.pop() {
            let tile = self.grid.get(pos);
            let is_floor = tile.is_walkable() && !tile.is(Part::Door) && !tile.is(Part::Grille);
            if is_floor && !self.room_of.contains_key(&pos) {
                self.room_of.insert(pos, number);
                cells.push(pos);
                open.extend(pos.neighbours());
            }
        }
        let corner = |pick: fn(i32, i32) -> i32| {
            cells.iter().fold(seed, |a, b| Pos::new(pick(a.row, b.row), pick(a.col, b.col)))
        };
        (!cells.is_empty()).then(|| Room {
            span: [corner(i32::min), corner(i32::max)],
            is_nook: cells.len() < LEAST_ROOM,
            has_cake: cells.iter().any(|&pos| self.grid.get(pos) == Tile::Cake),
        })
    }

    fn ninth(&self, pos: Pos) -> &'static str {
        let third = |at: i32, of: usize| ((6 * at + 3) / (2 * of as i32)).clamp(0, 2) as usize;
        REGIONS[third(pos.row, self.grid.rows())][third(pos.col, self.grid.cols())]
    }

    /// The part of the board that a cell is in, to follow "the".
    pub fn region(&self, pos: Pos) -> &'static str {
        // "To the left" would be taken for a direction.
        match self.ninth(pos) {
            "left" => "left side",
            "right" => "right side",
            other => other,
        }
    }

    /// Whether going from `from` to `to` leads back into the room of `home`.
    pub fn is_return(&self, home: Pos, from: Pos, to: Pos) -> bool {
        self.share_a_room(home, to) && !self.share_a_room(home, from)
    }

    pub fn share_a_room(&self, one: Pos, other: Pos) -> bool {
        self.room_of.get(&one).is_some_and(|room| self.room_of.get(&other) == Some(room))
    }

    /// What to call `to` for something that comes from `from`: its room, if that is another one and
    /// has a name of its own, and otherwise its region.
    pub fn name(&self, from: Pos, to: Pos) -> String {
        let room = self.room_of.get(&to).filter(|_| !self.share_a_room(from, to));
        let is_unique =
            |name: &&str| self.names.iter().flatten().filter(|&it| it == name).count() == 1;
        match room.and_then(|&room| self.names[room]).filter(is_unique) {
            Some(name) => format!("{name} room"),
            None => self.region(to).into(),
        }
    }
}

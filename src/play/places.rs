//! Names for the parts of a board, such as "left room" and "top right".

use std::collections::HashMap;

use crate::{
    grid::{Dir, Grid, Pos, Tile, tile::Part},
    rules::{Level, kernel::MAX_SIDE},
};

const REGIONS: [[&str; 3]; 3] = [
    ["top left", "top", "top right"],
    ["left", "middle", "right"],
    ["bottom left", "bottom", "bottom right"],
];

const OF_THE_ROOM: &str = " of the room";

/// Floor of fewer cells is only a nook, such as the one that the cake often stands in.
const LEAST_ROOM: usize = 3;

pub struct Places<'a> {
    grid: &'a Grid,
    /// Those of what the player sees of it.
    corners: [Pos; 2],
    /// The room or nook of each cell that is in one. Walls, pits, doors and grilles part them.
    room_of: HashMap<Pos, usize>,
    /// By room. Two may have the same one.
    names: Vec<Option<&'static str>>,
    rooms: Vec<Room>,
}

struct Room {
    /// The top left and bottom right corners of what it spans.
    span: [Pos; 2],
    is_nook: bool,
    has_cake: bool,
    has_start: bool,
    /// Whether it has a door and no pit. A pit may cut in two what looks like one room.
    is_walled_off: bool,
}

impl Room {
    /// It goes by where the other rooms lie, so the middle room is one between two others.
    fn name(&self, all: &[Room]) -> Option<&'static str> {
        if self.has_cake || self.is_nook {
            return self.has_cake.then_some("cake's");
        }
        let [first, last] = self.span;
        let third = |part: fn(Pos) -> i32| {
            // The nook that the player begins in counts, or they might go left to the "right room".
            let spans =
                || all.iter().filter(|it| !it.is_nook || it.has_start).map(|it| it.span.map(part));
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
        let corners = level.yard().map_or(grid.corners(), |yard| yard.corners(grid));
        let mut places =
            Places { grid, corners, room_of: HashMap::new(), names: Vec::new(), rooms: Vec::new() };
        if grid.rows().max(grid.cols()) <= MAX_SIDE {
            let mut rooms = Vec::new();
            for pos in grid.positions() {
                rooms.extend(places.add_room_at(pos, rooms.len()));
            }
            places.names = rooms.iter().map(|room| room.name(&rooms)).collect();
            places.rooms = rooms;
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
        let around = || cells.iter().flat_map(|pos| pos.neighbours()).map(|pos| self.grid.get(pos));
        let has = |tile| cells.iter().any(|&pos| self.grid.get(pos) == tile);
        Pos::corners_of(cells.iter().copied()).map(|span| Room {
            is_walled_off: around().any(|it| it.is(Part::Door))
                && around().all(|it| it != Tile::Pit),
            span,
            is_nook: cells.len() < LEAST_ROOM,
            has_cake: has(Tile::Cake),
            has_start: has(Tile::Start),
        })
    }

    /// The part of the board that a cell is in, to follow "the".
    pub fn region(&self, pos: Pos) -> &'static str {
        region_within(self.corners, pos)
    }

    /// Whether going from `from` to `to` leads back into the room of `home`.
    pub fn is_return(&self, home: Pos, from: Pos, to: Pos) -> bool {
        self.share_a_room(home, to) && !self.share_a_room(home, from)
    }

    pub fn share_a_room(&self, one: Pos, other: Pos) -> bool {
        self.room_of.get(&one).is_some_and(|room| self.room_of.get(&other) == Some(room))
    }

    /// The number of the room at `pos`, if these words speak of a part "of the room".
    pub fn room_meant(&self, words: &str, pos: Pos) -> Option<usize> {
        self.room_of.get(&pos).copied().filter(|_| words.contains(OF_THE_ROOM))
    }

    /// Such as "to the top", or just the direction for something that stays in one place.
    pub fn way(&self, from: Pos, to: Pos, dir: Dir) -> String {
        self.elsewhere(from, to).map_or(dir.name().into(), |place| format!("to the {place}"))
    }

    /// Where something ends up that goes by portal, even if that is near where it was.
    pub fn arrival(&self, from: Pos, to: Pos) -> String {
        let (down, right) = (to.row - from.row, to.col - from.col);
        match self.elsewhere(from, to) {
            Some(place) => format!("to the {place}"),
            None if down.abs() >= right.abs() => {
                format!("a little {}", if down > 0 { "lower" } else { "higher" })
            }
            None => format!("a little to the {}", if right > 0 { "right" } else { "left" }),
        }
    }

    /// The same as [`Places::name`], unless `from` would be called so too.
    pub fn elsewhere(&self, from: Pos, to: Pos) -> Option<String> {
        let (here, there) = (self.name(from, from), self.name(from, to));
        // From the top left, "to the top" would be taken for a direction.
        let edge = there.strip_suffix(OF_THE_ROOM).unwrap_or(&there);
        match edge {
            _ if here == there => None,
            "top" | "bottom" if here.starts_with(edge) => {
                Some(there.replacen(edge, &format!("{edge} middle"), 1))
            }
            _ => Some(there),
        }
    }

    /// What to call `to` for something that comes from `from`. That is the name of another room, or a
    /// part of the same one if doors lead to others. Otherwise it is a region of the board.
    pub fn name(&self, from: Pos, to: Pos) -> String {
        let Some(&room) = self.room_of.get(&to) else { return self.region(to).into() };
        let is_one_of_several = self.rooms.iter().filter(|it| !it.is_nook).count() > 1;
        if self.share_a_room(from, to) && is_one_of_several && self.rooms[room].is_walled_off {
            return format!("{}{OF_THE_ROOM}", region_within(self.rooms[room].span, to));
        }
        self.other_room(from, to).unwrap_or_else(|| self.region(to).into())
    }

    /// Such as "left room", if `to` is in one with a name of its own, and `from` is not.
    pub fn other_room(&self, from: Pos, to: Pos) -> Option<String> {
        let name = self.names[*self.room_of.get(&to)?]?;
        let is_unique = self.names.iter().flatten().filter(|&&it| it == name).count() == 1;
        (is_unique && !self.share_a_room(from, to)).then(|| format!("{name} room"))
    }
}

/// The ninth of the rectangle between two corners that a cell is in.
fn region_within([first, last]: [Pos; 2], pos: Pos) -> &'static str {
    let third = |part: fn(Pos) -> i32| {
        let (at, length) = (part(pos) - part(first), part(last) - part(first) + 1);
        ((6 * at + 3) / (2 * length)).clamp(0, 2) as usize
    };
    // "To the left" would be taken for a direction.
    match REGIONS[third(|pos| pos.row)][third(|pos| pos.col)] {
        "left" => "left side",
        "right" => "right side",
        other => other,
    }
}

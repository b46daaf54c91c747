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

pub struct Places<'a> {
    grid: &'a Grid,
    /// The room of each cell that is in one. Walls, pits, doors and grilles part them.
    rooms: HashMap<Pos, usize>,
    /// By room.
    names: Vec<&'static str>,
    /// By room: the top left and bottom right corners of what it spans.
    spans: Vec<[Pos; 2]>,
}

impl<'a> Places<'a> {
    /// A large map has only regions, since its rooms would be looked for in every frame.
    pub fn new(level: &'a Level) -> Places<'a> {
        let grid = level.grid();
        let mut places =
            Places { grid, rooms: HashMap::new(), names: Vec::new(), spans: Vec::new() };
        if grid.rows().max(grid.cols()) <= MAX_SIDE {
            for pos in grid.positions() {
                places.add_room_at(pos);
            }
            places.rename_false_middles();
        }
        places
    }

    fn add_room_at(&mut self, seed: Pos) {
        let (mut cells, mut open) = (Vec::new(), vec![seed]);
        while let Some(pos) = open.pop() {
            let tile = self.grid.get(pos);
            let is_floor = tile.is_walkable() && !tile.is(Part::Door) && !tile.is(Part::Grille);
            if is_floor && !self.rooms.contains_key(&pos) {
                self.rooms.insert(pos, self.names.len());
                cells.push(pos);
                open.extend(pos.neighbours());
            }
        }
        if cells.is_empty() {
            return;
        }
        let mean = |part: fn(&Pos) -> i32| cells.iter().map(part).sum::<i32>() / cells.len() as i32;
        let has_cake = cells.iter().any(|&pos| self.grid.get(pos) == Tile::Cake);
        let centre = Pos::new(mean(|pos| pos.row), mean(|pos| pos.col));
        self.names.push(if has_cake { "cake's" } else { self.ninth(centre) });
        let corner = |pick: fn(i32, i32) -> i32| {
            cells.iter().fold(seed, |a, b| Pos::new(pick(a.row, b.row), pick(a.col, b.col)))
        };
        self.spans.push([corner(i32::min), corner(i32::max)]);
    }

    /// A room in the middle of the board is the middle room only if it lies between two others.
    fn rename_false_middles(&mut self) {
        for (name, [first, last]) in self.names.iter_mut().zip(&self.spans) {
            let any = |lies: &dyn Fn(&[Pos; 2]) -> bool| self.spans.iter().any(lies);
            let (above, below) =
                (any(&|it| it[1].row < first.row), any(&|it| it[0].row > last.row));
            let (left, right) = (any(&|it| it[1].col < first.col), any(&|it| it[0].col > last.col));
            *name = match (above, below, left, right) {
                _ if *name != "middle" => continue,
                (true, true, ..) | (.., true, true) | (false, false, false, false) => continue,
                (true, ..) => "bottom",
                (_, true, ..) => "top",
                (.., true, _) => "right",
                _ => "left",
            };
        }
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
        let [home, from, to] = [home, from, to].map(|pos| self.rooms.get(&pos));
        home.is_some() && home == to && home != from
    }

    /// What to call `to` for something that comes from `from`: its room, if that is another one and
    /// has a name of its own, and otherwise its region.
    pub fn name(&self, from: Pos, to: Pos) -> String {
        let room = self.rooms.get(&to).filter(|&room| Some(room) != self.rooms.get(&from));
        let is_unique = |name: &&str| self.names.iter().filter(|&other| other == name).count() == 1;
        match room.map(|&room| self.names[room]).filter(is_unique) {
            Some(name) => format!("{name} room"),
            None => self.region(to).into(),
        }
    }
}

//! A level as it stands in one state: what each cell is now, and what a shot would meet.

use std::borrow::Cow;

use super::{Cells, Level, Machinery, NEVER, Refusal, Side, State};
use crate::grid::{Dir, Pos, Tile, tile::Part};

pub struct Board<'a> {
    pub(super) level: &'a Level,
    pub(super) machinery: Option<&'a Machinery>,
    pub(super) moves: u32,
    shut_doors: Option<Cells>,
}

impl<'a> Board<'a> {
    pub fn new(level: &'a Level, state: &'a State) -> Board<'a> {
        let machinery = state.machinery.as_deref();
        let shut_doors = match (level.fixtures(), machinery, state.player()) {
            (Some(fixtures), Some(machinery), Some(player)) => {
                Some(fixtures.shut_doors(&machinery.cubes, player))
            }
            _ => None,
        };
        Board { level, machinery, moves: state.moves, shut_doors }
    }

    /// What stays in the cell, whatever stands or burns there.
    pub fn tile(&self, pos: Pos) -> Tile {
        if self.is_filled(pos) { Tile::Floor } else { self.level.grid().get(pos).traits().under }
    }

    pub fn is_filled(&self, pos: Pos) -> bool {
        self.machinery.is_some_and(|machinery| machinery.filled.has(pos))
    }

    pub fn has_cube(&self, pos: Pos) -> bool {
        self.machinery.is_some_and(|machinery| machinery.cubes.has(pos))
    }

    pub fn cubes(&self) -> impl Iterator<Item = Pos> {
        self.machinery.into_iter().flat_map(|machinery| machinery.cubes.iter())
    }

    pub fn is_shut(&self, pos: Pos) -> bool {
        self.shut_doors.as_ref().is_some_and(|doors| doors.has(pos))
    }

    pub fn burns(&self, pos: Pos) -> bool {
        match self.machinery {
            Some(machinery) => machinery.fire.has(pos),
            None => self.level.flames().burns(pos, self.moves),
        }
    }

    /// Whether the cell burns after the next move, if that moves no cube and no door.
    pub fn burns_next(&self, pos: Pos) -> bool {
        let Some(machinery) = self.machinery else {
            return self.level.flames().burns(pos, self.moves + 1);
        };
        let is_fuel = self.tile(pos).can_burn() && !self.has_cube(pos) && !self.is_shut(pos);
        is_fuel && pos.neighbours().into_iter().chain([pos]).any(|near| machinery.fire.has(near))
    }

    /// The move on which each cell burns if nothing is pushed or opened, by grid index.
    pub fn fire_clock(&self) -> Cow<'a, [u32]> {
        let Some((machinery, fixtures)) = self.machinery.zip(self.level.fixtures()) else {
            return self.level.flames().ignition().into();
        };
        let (grid, nowhere) = (self.level.grid(), Pos::new(-1, -1));
        let (mut clock, mut ahead) = (vec![NEVER; grid.tiles().len()], machinery.clone());
        for moves in self.moves.. {
            let mut has_spread = false;
            for index in ahead.fire.iter().map(|pos| grid.index(pos)) {
                has_spread |= clock[index] == NEVER;
                clock[index] = clock[index].min(moves);
            }
            if !has_spread {
                break;
            }
            ahead.burn(fixtures, nowhere);
        }
        clock.into()
    }

    /// The side that a shot hits, if that side can hold a portal.
    pub fn aim(&self, from: Pos, dir: Dir) -> Result<Side, Refusal> {
        if self.tile(from).is(Part::Grille) {
            return Err(Refusal::ShotFromGrille);
        }
        let mut side = Side { front: from, dir };
        loop {
            let (ahead, tile) = (side.wall(), self.tile(side.wall()));
            return if self.has_cube(ahead) {
                Err(Refusal::ShotAtCube)
            } else if self.is_shut(ahead) {
                Err(Refusal::ShotAtDoor)
            } else if !tile.stops_shots() {
                side.front = ahead;
                continue;
            } else if tile.is(Part::Grille) {
                Err(Refusal::ShotAtGrille)
            } else if !tile.takes_portals() {
                Err(Refusal::DullWall)
            } else if !self.tile(side.front).is_walkable() {
                Err(Refusal::PitInFront)
            } else {
                Ok(side)
            };
        }
    }
}

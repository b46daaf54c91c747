//! Notes the boards that lie a move before others, as a row of the table and a place for the player.

use super::{layers::Layer, shape::Shape};
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cells, Cubes, Piece},
    },
    solve::machinery::map::{LonePush, Map, SideId},
};

#[derive(Clone, Copy)]
pub struct Found {
    pub row: u32,
    pub player: Whereabouts,
}

#[derive(Clone, Copy)]
pub enum Whereabouts {
    On(u16),
    /// In front of any of this layer's [`Shape::entries`], to jump from there.
    AtEntry(Layer),
}

/// What it takes for a passage out of some side to arrive in some layer.
#[derive(Clone, Copy)]
pub struct Passage {
    /// The layer that it is made from, which is that of its exit.
    pub from: Layer,
    /// The layer that its entry must be of, or 0 if any entry will do.
    pub entry: Layer,
}

/// One row's part in the search.
pub struct Puller<'a> {
    pub map: &'a Map,
    pub shape: &'a Shape,
    pub layer: Layer,
    pub found: &'a mut Vec<Found>,
}

/// The pieces before a move, and a door that one of them or the player had to find open.
#[derive(Clone, Copy)]
pub struct Before<'a> {
    pub others: &'a Cubes,
    pub piece: Piece,
    pub door: Option<Cell>,
}

impl Puller<'_> {
    #[inline]
    pub fn passage(&self, exit: SideId) -> Option<Passage> {
        let from = self.shape.layer_of[usize::from(exit)]?;
        Some(Passage { from, entry: if from == self.layer { 0 } else { self.layer } })
    }

    /// Takes back a push that goes through no portal, whether a step or a jump made it.
    #[inline]
    pub fn push(&mut self, push: &LonePush, before: Before) {
        let layout = self.shape.layouts.number_with(before.others, push.from, before.piece);
        let door = before.door.map(|door| (door, before.others.with(push.from, before.piece)));
        self.step(layout, self.layer, push, door);
        if let Some(passage) = push.shove.and_then(|exit| self.passage(exit)) {
            self.jump(layout, passage, door);
        }
    }

    /// Takes back a push into the portal on `entry`.
    #[inline]
    pub fn send(&mut self, push: &LonePush, entry: SideId, passage: Passage, before: Before) {
        let Some(layer) = self.shape.layer_of[usize::from(entry)] else { return };
        if passage.entry == 0 || passage.entry == layer {
            let layout = self.shape.layouts.number_with(before.others, push.from, before.piece);
            let door = before.door.map(|door| (door, before.others.with(push.from, before.piece)));
            // Both sides had to be open, but a layer can ask for only one.
            self.step(layout, if passage.from == 0 { layer } else { passage.from }, push, door);
        }
    }

    /// `door` comes with the pieces that had to hold it open.
    #[inline]
    pub fn jump(&mut self, layout: usize, passage: Passage, door: Option<(Cell, Cubes)>) {
        let row = self.shape.row(layout, passage.from) as u32;
        match door {
            None => self.found.push(Found { row, player: Whereabouts::AtEntry(passage.entry) }),
            Some(door) => self.at_door(row, self.shape.entries[usize::from(passage.entry)], door),
        }
    }

    #[inline]
    fn step(&mut self, layout: usize, layer: Layer, push: &LonePush, door: Option<(Cell, Cubes)>) {
        let Some(stand) = push.stand.filter(|&cell| self.shape.cells.has(cell)) else { return };
        let row = self.shape.row(layout, layer) as u32;
        match door {
            None => self.found.push(Found { row, player: Whereabouts::On(stand as u16) }),
            Some(door) => self.at_door(row, Bits::NONE.with(stand), door),
        }
    }

    fn at_door(&mut self, row: u32, cells: Cells, (door, cubes): (Cell, Cubes)) {
        let circuit = self.map.terrain().door(door).unwrap_or_default();
        let cells = cells & self.shape.doormen(self.map, &cubes, circuit).with(door);
        self.found
            .extend(cells.iter().map(|cell| Found { row, player: Whereabouts::On(cell as u16) }));
    }
}

//! Notes the boards that lie a move before others, as a row of the table and a place for the player.

use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes, Piece},
    },
    solve::machinery::{
        map::{LonePush, Map, SideId},
        table::{
            layers::Layer,
            puller::{Before, Puller},
            shape::Shape,
        },
    },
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
pub struct RowPuller<'a, const W: usize> {
    pub map: &'a Map,
    pub shape: &'a Shape,
    pub layer: Layer,
    pub found: &'a mut Vec<Found>,
    /// For a cube and for a marble, by the row of the other pieces: the cells from which a send
    /// has been taken back. The first is the best.
    pub sent: &'a mut [Vec<Bits<W>>; 2],
}

impl<const W: usize> Puller<W> for RowPuller<'_, W> {
    #[inline]
    fn push(&mut self, push: &LonePush, before: Before) {
        let (layout, door) = before.layout_and_door(self.shape, push);
        self.step(layout, self.layer, push, door);
        if let Some(passage) = push.shove.and_then(|exit| self.passage(exit)) {
            self.jump(layout, passage, door);
        }
    }

    #[inline]
    fn senders(&mut self, exit: SideId, before: Before, cells: Bits<W>) -> Bits<W> {
        let (Some(passage), shape) = (self.passage(exit), self.shape) else { return Bits::NONE };
        let row = shape.row(shape.layouts.number(before.others), passage.from);
        let sent = &mut self.sent[usize::from(before.piece == Piece::Marble)][row];
        let fresh = cells - *sent;
        if passage.entry > 0 {
            return fresh & shape.lookouts[usize::from(passage.entry)].all.resized();
        } else if before.door.is_none() {
            *sent |= fresh;
        }
        fresh
    }

    #[inline]
    fn send(&mut self, push: &LonePush, entry: SideId, exit: SideId, before: Before) {
        if let Some(layer) = self.shape.layer_of[usize::from(entry)]
            && let Some(passage) = self.passage(exit)
            && (passage.entry == 0 || passage.entry == layer)
        {
            let (layout, door) = before.layout_and_door(self.shape, push);
            self.step(layout, layer.max(passage.from), push, door);
        }
    }
}

impl<const W: usize> RowPuller<'_, W> {
    #[inline]
    pub fn passage(&self, exit: SideId) -> Option<Passage> {
        let from = self.shape.layer_of[usize::from(exit)]?;
        Some(Passage { from, entry: if from == self.layer { 0 } else { self.layer } })
    }

    /// `door` comes with the pieces that had to hold it open.
    #[inline]
    pub fn jump(&mut self, layout: usize, passage: Passage, door: Option<(Cell, Cubes)>) {
        let row = self.shape.row(layout, passage.from) as u32;
        match door {
            None => self.found.push(Found { row, player: Whereabouts::AtEntry(passage.entry) }),
            Some(door) => {
                self.at_door(row, self.shape.entries[usize::from(passage.entry)].resized(), door)
            }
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

    fn at_door(&mut self, row: u32, cells: Bits<W>, (door, cubes): (Cell, Cubes)) {
        let cells = self.shape.finding_open(self.map, (door, &cubes), cells);
        self.found
            .extend(cells.iter().map(|cell| Found { row, player: Whereabouts::On(cell as u16) }));
    }
}

//! Notes the board that lies before a push, as a row of the table and a place for the player.

use super::shape::Shape;
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes, Piece},
    },
    solve::machinery::map::{LonePush, Map},
};

/// A row of the table, and where the player is in it.
#[derive(Clone, Copy)]
pub struct Found {
    pub row: u32,
    pub player: Whereabouts,
}

#[derive(Clone, Copy)]
pub enum Whereabouts {
    On(u16),
    /// In front of any side, to jump from there.
    AtAnySide,
}

/// One row's part in the search.
pub struct Puller<'a> {
    pub map: &'a Map,
    pub shape: &'a Shape,
    pub layer: usize,
    pub found: &'a mut Vec<Found>,
}

impl Puller<'_> {
    /// `others` are the cubes that stayed put, and `door` is a door that this one had to find open.
    #[inline]
    pub fn take_back(&mut self, push: &LonePush, piece: Piece, others: &Cubes, door: Option<Cell>) {
        let shape = self.shape;
        let row = shape.row(shape.layouts.number_with(others, push.from, piece), self.layer) as u32;
        let can_shove = push.shove.is_some_and(|side| shape.is_usable(side, self.layer));
        let stand = push.stand.filter(|&cell| shape.cells.has(cell));
        let on = |cell| Found { row, player: Whereabouts::On(cell as u16) };
        if let Some(door) = door {
            let jumpers = if can_shove { shape.exits[1] } else { Bits::NONE };
            let open_for = shape
                .doormen(
                    self.map,
                    &others.with(push.from, piece),
                    self.map.terrain().door(door).unwrap_or_default(),
                )
                .with(door);
            self.found.extend(((jumpers | stand.into_iter().collect()) & open_for).iter().map(on));
            return;
        }
        if let Some(stand) = stand {
            self.found.push(on(stand));
        }
        if can_shove {
            self.found.push(Found { row, player: Whereabouts::AtAnySide });
        }
    }
}

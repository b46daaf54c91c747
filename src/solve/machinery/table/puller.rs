//! What a table is told of each move that is taken back.

use super::shape::Shape;
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes, Piece},
    },
    solve::machinery::map::{LonePush, SideId},
};

/// The pieces before a move, and a door that one of them or the player had to find open.
#[derive(Clone, Copy)]
pub struct Before<'a> {
    pub others: &'a Cubes,
    pub piece: Piece,
    pub door: Option<Cell>,
}

impl Before<'_> {
    /// The number of the layout before this push, and the door with the pieces that had to hold it open.
    #[inline]
    pub fn layout_and_door(self, shape: &Shape, push: &LonePush) -> (usize, Option<(Cell, Cubes)>) {
        let layout = shape.layouts.number_with(self.others, push.from, self.piece);
        (layout, self.door.map(|door| (door, self.others.with(push.from, self.piece))))
    }
}

/// Notes the boards that lie a move before those of one layout.
pub trait Puller<const W: usize> {
    /// Takes back a push that goes through no portal, whether a step or a jump made it.
    fn push(&mut self, push: &LonePush, before: Before);

    /// Those of `cells` from which it is still worth taking back a send out of `exit`. The board
    /// before a send is the same whichever side the piece came out of, so most are done already.
    fn senders(&mut self, exit: SideId, before: Before, cells: Bits<W>) -> Bits<W>;

    /// Takes back a push into the portal on `entry`.
    fn send(&mut self, push: &LonePush, entry: SideId, exit: SideId, before: Before);
}

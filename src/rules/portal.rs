//! Portals, and the sides of walls that hold them.

use super::{Colour, Refusal};
use crate::grid::{Dir, Pos};

/// One side of a wall: the side that a step from `front` towards `dir` runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side<Place = Pos> {
    pub front: Place,
    pub dir: Dir,
}

impl<Place> Side<Place> {
    /// The same side, with its front named in another way.
    pub fn map<Other>(self, name: impl FnOnce(Place) -> Other) -> Side<Other> {
        Side { front: name(self.front), dir: self.dir }
    }
}

impl Side {
    pub fn wall(self) -> Pos {
        self.front.step(self.dir)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Portals([Option<Side>; 2]);

impl Portals {
    pub fn get(self, colour: Colour) -> Option<Side> {
        self.0[colour as usize]
    }

    pub fn colour_on(self, side: Side) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.get(colour) == Some(side))
    }

    /// The other portal's side, if this side holds one. That is an error if there is no other.
    pub(super) fn exit_for(self, entry: Side) -> Option<Result<Side, Refusal>> {
        self.colour_on(entry).map(|colour| self.get(colour.other()).ok_or(Refusal::LonePortal))
    }

    /// The cell that a move towards this side leads to, whether or not one may go there.
    pub fn beyond(self, side: Side) -> Pos {
        self.exit_for(side).and_then(Result::ok).map_or(side.wall(), |exit| exit.front)
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        self.0.into_iter().flatten()
    }

    pub fn with(mut self, colour: Colour, side: Side) -> Portals {
        self.0[colour as usize] = Some(side);
        self
    }
}

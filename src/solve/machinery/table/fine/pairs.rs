//! The boards on which the player needs two sides at once, as they do before they send a piece.
//!
//! Going back, such a need lasts until one of the two is in sight, and the other is then an ordinary
//! need. It never lasts through a jump, which leaves only one side open that is out of sight.

use std::ops::Range;

use super::groups::Needs;
use crate::{rules::kernel::Cell, solve::machinery::graph::Distance};

/// The place of a [`Link`].
type Place = u32;

/// A player on `cell` has to have the group `entry` open, and one of the `exits`.
#[derive(Clone, Copy, Default)]
pub struct Pair {
    pub exits: Needs,
    pub cell: u16,
    pub entry: u8,
}

impl Pair {
    pub fn cell(self) -> Cell {
        self.cell.into()
    }

    pub fn entry(self) -> Needs {
        1 << self.entry
    }

    #[inline]
    pub fn is_met(self, open: Needs) -> bool {
        self.entry() & open != 0 && self.exits & open != 0
    }
}

#[derive(Clone, Copy, Default)]
struct Link {
    pair: Pair,
    distance: Distance,
    /// The one of the same board that was added before it.
    earlier: Place,
}

pub struct Pairs {
    /// By board, its last link. It is only as long as it has to be.
    last: Vec<Place>,
    /// The first one ends every list.
    links: Vec<Link>,
}

impl Pairs {
    pub fn new() -> Pairs {
        Pairs { last: Vec::new(), links: vec![Link::default()] }
    }

    pub fn bytes(&self) -> u64 {
        (4 * self.last.len() + 24 * self.links.len()) as u64
    }

    /// `distance` must be no shorter than any that the board has.
    #[inline]
    pub fn add(&mut self, board: usize, pair: Pair, distance: Distance) {
        self.last.resize(self.last.len().max(board + 1), 0);
        let earlier = std::mem::replace(&mut self.last[board], self.links.len() as Place);
        self.links.push(Link { pair, distance, earlier });
    }

    /// The place of the next one to be added.
    #[inline]
    pub fn end(&self) -> Place {
        self.links.len() as Place
    }

    #[inline]
    pub fn at(&self, places: Range<Place>) -> impl Iterator<Item = Pair> {
        self.links[places.start as usize..places.end as usize].iter().map(|link| link.pair)
    }

    /// Those of one board, from the longest distance to the shortest.
    #[inline]
    pub fn of(&self, board: usize) -> impl Iterator<Item = (Pair, Distance)> {
        let link = |place: Place| (place > 0).then(|| &self.links[place as usize]);
        let last = self.last.get(board).and_then(|&place| link(place));
        std::iter::successors(last, move |it| link(it.earlier)).map(|it| (it.pair, it.distance))
    }
}

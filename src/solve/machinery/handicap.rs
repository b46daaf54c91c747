//! What the searching player does without.

use crate::rules::{
    Trick, Tricks,
    kernel::{Cell, Cubes},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handicap {
    None,
    NoGun,
    No(Trick),
    /// These pieces stay where they are.
    Fixed(Cubes),
}

impl Handicap {
    /// Whether an action is allowed. Its `tricks` are worked out only if one is forbidden.
    #[inline(always)]
    pub fn allows(self, tricks: impl FnOnce() -> Tricks) -> bool {
        !matches!(self, Handicap::No(trick) if tricks().has(trick))
    }

    #[inline(always)]
    pub fn allows_push(self, from: Cell) -> bool {
        !matches!(self, Handicap::Fixed(pieces) if pieces.stands_on(from))
    }
}

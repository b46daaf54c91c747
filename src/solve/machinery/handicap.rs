//! What the searching player does without.

use crate::rules::{Trick, Tricks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handicap {
    None,
    NoGun,
    No(Trick),
}

impl Handicap {
    /// Whether an action is allowed. Its `tricks` are worked out only if one is forbidden.
    #[inline(always)]
    pub fn allows(self, tricks: impl FnOnce() -> Tricks) -> bool {
        !matches!(self, Handicap::No(trick) if tricks().has(trick))
    }
}

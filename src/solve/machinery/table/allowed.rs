//! The pushes and shots that a table leaves out, for a player who may not use a trick.
//!
//! Such a table soon shows that the trick is needed, where a search would have to try every board.
//! It still has the swaps and the smothering, since it keeps no fire and takes many exits as one.

use crate::{
    rules::{
        Trick,
        kernel::{Cell, Fate, Piece},
    },
    solve::machinery::{
        handicap::Handicap,
        map::{LonePush, Map, Sight},
    },
};

/// As much of a push as is allowed, wherever it ends.
#[inline]
pub fn allowed(map: &Map, push: &LonePush, piece: Piece, is_sent: bool) -> Option<LonePush> {
    let tricks = || map.terrain().tricks_of_start(push.from, piece == Piece::Marble, is_sent);
    let shove = push.shove.filter(|_| map.handicap != Handicap::No(Trick::Shove));
    map.handicap.allows(tricks).then_some(LonePush { shove, ..*push })
}

#[inline]
pub fn may_end(map: &Map, to: Cell, fate: Fate) -> bool {
    map.handicap.allows(|| map.terrain().tricks_of_end(to, fate))
}

#[inline]
pub fn shots_from(map: &Map, cell: Cell) -> impl Iterator<Item = Sight> {
    let tricks = move |sight: &Sight| map.terrain().tricks_of_shot(cell, sight.doors);
    map.sights_from(cell).filter(move |sight| map.handicap.allows(|| tricks(sight)))
}

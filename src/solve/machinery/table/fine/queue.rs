//! The boards that the search has found and not yet taken, by their distance plus their pushes.

use std::{mem::take, ops::Range};

use super::{focus::MOST_PUSHES, groups::Needs, pairs::Pair};
use crate::solve::machinery::graph::Distance;

const KINDS_OF_PUSHES: usize = MOST_PUSHES as usize + 1;

#[derive(Clone)]
pub struct Found {
    pub layout: u32,
    pub player: Whereabouts,
}

#[derive(Clone)]
pub enum Whereabouts {
    On {
        cell: u16,
        needs: Needs,
    },
    WithPair {
        cell: u16,
        entry: u8,
        exits: Needs,
    },
    /// About to jump out of a side of the group `exit`, to a board that has these needs.
    AtEntry {
        exit: u8,
        then: Needs,
    },
    /// A step or a jump before these entries of the same layout.
    Before(Range<u32>),
    /// A step before these of its pairs.
    BeforePairs(Range<u32>),
}

impl From<Pair> for Whereabouts {
    /// It is taken apart since that packs it into less room.
    fn from(Pair { cell, entry, exits }: Pair) -> Whereabouts {
        Whereabouts::WithPair { cell, entry, exits }
    }
}

#[derive(Default)]
pub struct Queue {
    /// Of those with one sum, the shorter distances come first.
    buckets: Vec<Vec<Found>>,
    next: usize,
    len: usize,
}

impl Queue {
    pub fn bytes(&self) -> u64 {
        24 * self.len as u64
    }

    #[inline]
    pub fn push(&mut self, distance: Distance, pushes: u8, found: Found) {
        let (sum, pushes) = (usize::from(distance) + usize::from(pushes), usize::from(pushes));
        let bucket = sum * KINDS_OF_PUSHES + (KINDS_OF_PUSHES - 1 - pushes);
        debug_assert!(bucket >= self.next, "a move has changed the pushes by more than one");
        if self.buckets.len() <= bucket {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push(found);
        self.len += 1;
    }

    /// The least sum of any board that is waiting.
    pub fn least(&mut self) -> Option<Distance> {
        self.next += self.buckets.get(self.next..)?.iter().position(|it| !it.is_empty())?;
        Some((self.next / KINDS_OF_PUSHES) as Distance)
    }

    /// The boards that come next, in order of their layouts, and the distance that they all have.
    pub fn take(&mut self) -> Option<(Distance, Vec<Found>)> {
        let sum = self.least()?;
        let pushes = KINDS_OF_PUSHES - 1 - self.next % KINDS_OF_PUSHES;
        let mut found = take(&mut self.buckets[self.next]);
        found.sort_unstable_by_key(|found| found.layout);
        (self.next, self.len) = (self.next + 1, self.len - found.len());
        Some((sum - pushes as Distance, found))
    }
}

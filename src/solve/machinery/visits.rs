//! The open sides with which each board has been reached, which tell whether a position is new.
//!
//! Whatever a position can do later uses at most two of its open sides. So it is dominated, and can
//! be dropped, if every two of them were open together on the same board in no more moves.

use std::ops::Range;

use super::map::SideId;
use crate::rules::Bits;

/// The visit that is most like a new one is looked for among so many of the latest.
const RECENT: usize = 12;

/// The visits to one board, as a run of the [`Visits`].
#[derive(Clone, Copy, Default)]
pub struct Run {
    start: u32,
    len: u32,
}

/// Each run is in order of moves, and has room up to the next power of two.
#[derive(Default)]
pub struct Visits<const WORDS: usize> {
    open: Vec<Bits<WORDS>>,
    moves: Vec<u32>,
    /// How many sets have been looked at.
    pub comparisons: u64,
}

impl Run {
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl<const WORDS: usize> Visits<WORDS> {
    pub fn bytes(&self) -> u64 {
        (self.open.len() * (8 * WORDS + 4)) as u64
    }

    /// Adds a visit, unless it is dominated or `crowd` others took just as many moves. It gives
    /// those that took no more moves.
    #[inline]
    pub fn add(
        &mut self,
        run: &mut Run,
        open: Bits<WORDS>,
        moves: u32,
        crowd: usize,
    ) -> Option<Range<usize>> {
        let (start, len) = (run.start as usize, run.len as usize);
        let all = &self.moves[start..start + len];
        let earlier = all.iter().rposition(|&other| other <= moves).map_or(0, |last| last + 1);
        let is_crowded = earlier >= crowd && all[earlier - crowd] == moves;
        if is_crowded || is_dominated(&open, &self.open[start..][..earlier], &mut self.comparisons)
        {
            return None;
        }
        if len == 0 || len.is_power_of_two() {
            run.start = self.open.len() as u32;
            self.open.extend_from_within(start..start + len);
            self.moves.extend_from_within(start..start + len);
            self.open.resize(self.open.len() + len.max(1), open);
            self.moves.resize(self.open.len(), moves);
        }
        let (start, place) = (run.start as usize, run.start as usize + earlier);
        if earlier < len {
            self.open.copy_within(place..start + len, place + 1);
            self.moves.copy_within(place..start + len, place + 1);
        }
        (self.open[place], self.moves[place], run.len) = (open, moves, run.len + 1);
        Some(start..place)
    }

    /// The sides that were open together with `side` on one of these visits.
    #[inline]
    pub fn partners(&self, side: SideId, visits: Range<usize>) -> Bits<WORDS> {
        partners(side.into(), &self.open[visits])
    }
}

#[inline]
fn partners<const WORDS: usize>(side: u32, sets: &[Bits<WORDS>]) -> Bits<WORDS> {
    sets.iter().fold(Bits::NONE, |all, set| all | set.kept_if(set.has(side)))
}

#[inline]
fn is_dominated<const WORDS: usize>(
    open: &Bits<WORDS>,
    sets: &[Bits<WORDS>],
    comparisons: &mut u64,
) -> bool {
    let mut seen = Bits::NONE;
    for set in sets.iter().rev() {
        *comparisons += 1;
        if set.has_all(open) {
            return true;
        }
        seen |= *set;
    }
    // It takes three sets to cover every two sides of one that none of them holds whole.
    if sets.len() < 3 || !seen.has_all(open) {
        return false;
    }
    // Sides that were all open at once have their pairs covered, so only the others need a look.
    let recent = sets.iter().rev().take(RECENT).map(|&set| *open - set);
    recent.min_by_key(Bits::len).unwrap_or(*open).iter().all(|side| {
        *comparisons += sets.len() as u64 / 2;
        partners(side, sets).has_all(open)
    })
}

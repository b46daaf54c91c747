//! A number on each cell: the fire clock, or the wave.

use std::{borrow::Cow, time::Duration};

use super::Scene;
use crate::{grid::Pos, rules::NEVER, solve::Wave};

/// A wave takes this long for a move at first. A deep one then speeds up, to end in time.
const A_MOVE: Duration = Duration::from_millis(60);
pub const LONGEST_WAVE: Duration = Duration::from_millis(1500);

pub(super) enum Counts<'a> {
    /// The move on which each cell burns, by grid index.
    FireClock(Cow<'a, [u32]>),
    /// With the moves to which it has spread.
    Wave(&'a Wave, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    BurnsOn(u32),
    /// `is_front` holds for the cells that a wave on its way has just come to.
    Reach {
        moves: u32,
        is_front: bool,
    },
}

impl<'a> Scene<'a> {
    pub fn with_fire_clock(mut self, is_on: bool) -> Scene<'a> {
        if let Some((_, _, board)) =
            self.game.as_ref().filter(|(level, ..)| is_on && level.flames().is_lit())
        {
            self.counts = Some(Counts::FireClock(board.fire_clock()));
        }
        self
    }

    /// `age` is how long it has been spreading, if that is to be seen.
    pub fn with_wave(mut self, wave: Option<&'a Wave>, age: Option<Duration>) -> Scene<'a> {
        let Some(wave) = wave else { return self };
        let front = age.filter(|&age| age < LONGEST_WAVE).map_or(NEVER, |age| {
            let hurried = wave.depth as f32 * age.div_duration_f32(LONGEST_WAVE).powi(6);
            age.div_duration_f32(A_MOVE).max(hurried) as u32
        });
        self.counts = Some(Counts::Wave(wave, front));
        self
    }

    pub fn count(&self, pos: Pos) -> Option<Count> {
        let (level, state, _) = self.game.as_ref()?;
        match *self.counts.as_ref()? {
            Counts::FireClock(ref clock) => {
                let moves = clock[level.grid().contains(pos).then(|| level.grid().index(pos))?];
                (moves != NEVER && moves > state.moves).then_some(Count::BurnsOn(moves))
            }
            Counts::Wave(wave, front) => {
                let moves = wave.moves_to(pos).filter(|&moves| moves <= front)?;
                Some(Count::Reach { moves, is_front: moves == front })
            }
        }
    }
}

//! Animation. It only decorates a state that has already changed, so no key ever waits for it.

use std::time::{Duration, Instant};

use super::Painter;
use crate::{
    grid::Pos,
    rules::{Event, Level, State, Status},
    tui::{
        context::Context,
        look::{Ink, tint},
    },
};

const FRAME: Duration = Duration::from_millis(25);
const FLICKER: Duration = Duration::from_millis(110);
const FLICKERS: u32 = 4;
const PARTY: Duration = Duration::from_millis(900);
const SPARKS: u32 = 28;

pub struct Motion {
    event: Event,
    began: Instant,
    /// How long the shot, jump or roll takes.
    travel: Duration,
    flames: Duration,
    party: Duration,
}

/// A motion at one instant. Shares run from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub travel: Option<(Event, f32)>,
    pub beat: i32,
    party: Option<f32>,
}

impl Motion {
    pub fn new(event: Event, level: &Level, after: &State, began: Instant) -> Motion {
        let travel = Duration::from_millis(match event {
            Event::Step { .. } => 0,
            Event::Shot { .. } => 110,
            Event::Jump { .. } => 220,
            Event::Tilt { red, blue } => [red, blue]
                .iter()
                .flatten()
                .map(|roll| 120 + 20 * u64::from(roll.from.distance(roll.to)).min(10))
                .max()
                .unwrap_or(0),
        });
        let flames = FLICKER * if level.flames().is_lit() { FLICKERS } else { 0 };
        let party = PARTY * u32::from(after.status == Status::Won);
        Motion { event, began, travel, flames, party }
    }

    pub fn is_running(&self, context: &Context) -> bool {
        context.settings.animation
            && context.now < self.began + self.flames.max(self.travel + self.party)
    }

    pub fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.is_running(context).then(|| context.now + FRAME)
    }

    pub(super) fn at(&self, now: Instant) -> Moment {
        let elapsed = now.saturating_duration_since(self.began);
        let share = |elapsed: Duration, length: Duration| {
            (elapsed < length).then(|| elapsed.div_duration_f32(length))
        };
        Moment {
            travel: share(elapsed, self.travel).map(|done| (self.event, done)),
            beat: if elapsed < self.flames {
                1 + elapsed.div_duration_f32(FLICKER) as i32
            } else {
                0
            },
            party: elapsed.checked_sub(self.travel).and_then(|elapsed| share(elapsed, self.party)),
        }
    }
}

impl Painter<'_> {
    pub(super) fn effects(&mut self) {
        let (Some(moment), Some((_, state))) = (self.motion, self.scene.game) else { return };
        match moment.travel {
            Some((Event::Shot { from, colour, side }, done)) => {
                let flown = (from.distance(side.front) as f32 * (0.3 + done)).ceil() as usize;
                self.beam(
                    Self::path(from, side.front, side.dir).take(flown),
                    side.dir,
                    tint(colour).text,
                );
            }
            Some((Event::Jump { entry, exit }, done)) => {
                for (side, radius) in [(entry, 1.0 - done), (exit, 0.5 + done)] {
                    let ink = tint(state.portals().colour_on(side).unwrap_or_default()).text;
                    (0..8)
                        .for_each(|spark| self.spark(side.front, spark as f32 / 8.0, radius, ink));
                }
            }
            _ => {}
        }
        if let Some(done) = moment.party {
            for spark in 0..SPARKS {
                let ink =
                    [Ink::Icing, Ink::YellowText, Ink::BlueText, Ink::Route][spark as usize % 4];
                let reach = 1.5 + (spark * 7 % 5) as f32 * 0.6;
                self.spark(
                    self.scene.focus(),
                    spark as f32 / SPARKS as f32,
                    0.6 + reach * done.sqrt(),
                    ink,
                );
            }
        }
    }

    /// `turn` is a share of the full circle, and `radius` is in cells.
    fn spark(&mut self, centre: Pos, turn: f32, radius: f32, ink: Ink) {
        let ((x, y), (sin, cos)) = (self.middle(centre), (turn * std::f32::consts::TAU).sin_cos());
        let rows = radius * self.canvas.scale as f32;
        self.canvas.glyph(
            (x + (2.0 * rows * cos).round() as i32, y + (rows * sin).round() as i32),
            '✦',
            ink,
        );
    }
}

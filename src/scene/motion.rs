//! Animation. It only decorates a state that has already changed, so no key ever waits for it.

use std::time::{Duration, Instant};

use super::{Figure, Place, Scene, Thing, place};
use crate::{
    grid::{Dir, Pos},
    rules::{Colour, Deed, Event, Level, State, Status},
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

pub enum Effect {
    /// A shot that has flown as far as `to`.
    Beam { from: Pos, to: Pos, dir: Dir, colour: Colour },
    /// `turn` is a share of the full circle, and `radius` is in cells.
    Spark { centre: Pos, turn: f32, radius: f32, kind: Spark },
}

#[derive(Clone, Copy)]
pub enum Spark {
    Portal(Colour),
    /// Numbered, so that they can differ.
    Confetti(u32),
}

impl Motion {
    pub fn new(event: Event, level: &Level, after: &State, began: Instant) -> Motion {
        let travel = Duration::from_millis(match event.deed {
            Deed::Step { .. } => 0,
            Deed::Shot { .. } => 110,
            Deed::Jump { .. } => 220,
            Deed::Tilt { red, blue } => [red, blue]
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

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        (now < self.began + self.flames.max(self.travel + self.party)).then(|| now + FRAME)
    }
}

impl<'a> Scene<'a> {
    pub fn in_motion(mut self, motion: Option<&Motion>, now: Instant) -> Scene<'a> {
        let Some(motion) = motion else { return self };
        let elapsed = now.saturating_duration_since(motion.began);
        let share = |elapsed: Duration, length: Duration| {
            (elapsed < length).then(|| elapsed.div_duration_f32(length))
        };
        if elapsed < motion.flames {
            self.beat = 1 + elapsed.div_duration_f32(FLICKER) as i32;
        }
        if let Some(done) = share(elapsed, motion.travel) {
            self.travel(motion.event, done);
        }
        if let Some(done) =
            elapsed.checked_sub(motion.travel).and_then(|elapsed| share(elapsed, motion.party))
        {
            for spark in 0..SPARKS {
                let reach = 1.5 + (spark * 7 % 5) as f32 * 0.6;
                let (turn, radius) = (spark as f32 / SPARKS as f32, 0.6 + reach * done.sqrt());
                self.effects.push(Effect::Spark {
                    centre: self.focus,
                    turn,
                    radius,
                    kind: Spark::Confetti(spark),
                });
            }
        }
        self
    }

    /// `done` runs from 0 to 1.
    fn travel(&mut self, event: Event, done: f32) {
        match event.deed {
            Deed::Step { .. } => {}
            Deed::Shot { from, colour, side } => {
                let flown = (from.distance(side.front) as f32 * (0.3 + done)).ceil() as usize;
                let to = from.line_to(side.front, side.dir).take(flown).last().unwrap_or(from);
                self.effects.push(Effect::Beam { from, to, dir: side.dir, colour });
                self.portals.retain(|portal| portal.colour != colour);
            }
            Deed::Jump { entry, exit } => {
                for (side, radius) in [(entry, 1.0 - done), (exit, 0.5 + done)] {
                    let portal = self.portals.iter().find(|portal| portal.side == side);
                    let kind =
                        Spark::Portal(portal.map(|portal| portal.colour).unwrap_or_default());
                    let spark = |eighth| Effect::Spark {
                        centre: side.front,
                        turn: eighth as f32 / 8.0,
                        radius,
                        kind,
                    };
                    self.effects.extend((0..8).map(spark));
                }
            }
            Deed::Tilt { red, blue } => {
                let longest =
                    [red, blue].iter().flatten().map(|roll| roll.from.distance(roll.to)).max();
                self.figures.clear();
                for (thing, roll) in [(Thing::Blue, blue), (Thing::Red, red)] {
                    let Some(roll) = roll else { continue };
                    // Both roll at one speed, so the one with less far to go stops first.
                    let share = done * done * longest.unwrap_or(0) as f32
                        / roll.from.distance(roll.to).max(1) as f32;
                    let place = between(roll.from, roll.to, share.min(1.0));
                    self.figures.push(Figure { thing, place, fate: None });
                }
            }
        }
    }
}

fn between(from: Pos, to: Pos, share: f32) -> Place {
    let (from, to) = (place(from), place(to));
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

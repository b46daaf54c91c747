//! Animation. It only decorates a state that has already changed, so no key ever waits for it.

use std::time::{Duration, Instant};

use super::{Figure, Place, Scene, Thing, place};
use crate::{
    grid::{Dir, Pos},
    play::Run,
    rules::{Colour, Event, Fate, Level, Movement, Push, Roll, Side, State, Status, Trick},
};

pub const FRAME: Duration = Duration::from_millis(25);
const FLICKER: Duration = Duration::from_millis(110);
const FLICKERS: u32 = 4;
const PARTY: Duration = Duration::from_millis(900);
const SPARKS: u32 = 28;
const BITES: f32 = 4.0;

/// A move has come this far in the frame of its key, so that the key is seen to work at once.
const HEAD_START: f32 = 0.35;

/// A pushed marble takes this long for a cell, but no longer than that for its whole way.
const ROLL_A_CELL: Duration = Duration::from_millis(60);
const LONGEST_ROLL: Duration = Duration::from_millis(600);

pub struct Motion {
    event: Event,
    began: Instant,
    /// How long the step, shot, jump or tilt takes, and then what it sets off.
    action: Duration,
    /// How long a pushed marble rolls. What it sets off waits for that.
    roll: Duration,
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
    /// From a pit that takes a cube or a marble, or a fire that is put out.
    Dust,
    /// Numbered, so that they can differ.
    Confetti(u32),
}

impl Motion {
    pub fn new(event: Event, level: &Level, after: &State, began: Instant) -> Motion {
        let is_eventful = event.opened.iter().chain(event.released.iter()).next().is_some()
            || event.closed.sides().next().is_some()
            || event.push.is_some_and(|push| push.passage.is_some() || push.is_lost())
            || event.tricks.has(Trick::Smother);
        let action = Duration::from_millis(match event.movement {
            Movement::Step { .. } if is_eventful => 220,
            Movement::Step { .. } => 70,
            Movement::Shot { .. } => 110,
            Movement::Jump { .. } => 220,
            Movement::Tilt { red, blue } => 120 + 20 * u64::from(longest(red, blue)).min(10),
        });
        let marble = event.push.filter(|push| push.is_marble);
        let cells: u32 = marble.into_iter().flat_map(Run::all_of).map(Run::length).sum();
        let roll = (ROLL_A_CELL * cells).min(LONGEST_ROLL);
        let flames = FLICKER * if level.flames().is_lit() { FLICKERS } else { 0 };
        let party = PARTY * u32::from(after.status == Status::Won);
        Motion { event, began, action, roll, flames, party }
    }

    fn travel(&self) -> Duration {
        self.roll + self.action
    }

    /// How long until all is at rest but the flames.
    pub fn length(&self) -> Duration {
        self.travel() + self.party
    }

    /// When the pieces come to rest, if that is still ahead.
    pub fn arrival(&self, now: Instant) -> Option<Instant> {
        Some(self.began + self.travel()).filter(|&arrival| now < arrival)
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let elapsed = now.saturating_duration_since(self.began);
        if elapsed < self.length() {
            return Some(now + FRAME);
        }
        let beats = elapsed.div_duration_f32(FLICKER) as u32 + 1;
        (elapsed < self.flames).then(|| self.began + FLICKER * beats)
    }
}

impl<'a> Scene<'a> {
    pub fn in_motion(mut self, motion: Option<&Motion>, now: Instant) -> Scene<'a> {
        let Some(motion) = motion else { return self };
        let elapsed = now.saturating_duration_since(motion.began);
        if elapsed < motion.flames {
            self.beat = 1 + elapsed.div_duration_f32(FLICKER) as i32;
        }
        if elapsed < motion.travel() {
            self.travel(motion, elapsed);
        }
        if !motion.party.is_zero() && elapsed < motion.length() {
            self.celebrate(elapsed.saturating_sub(motion.travel()).div_duration_f32(motion.party));
        }
        self
    }

    fn travel(&mut self, motion: &Motion, elapsed: Duration) {
        // Both run from 0 to 1, and differ only where a marble has to roll first.
        let done = elapsed.div_duration_f32(motion.action).min(1.0);
        let settled = elapsed.saturating_sub(motion.roll).div_duration_f32(motion.action);
        let event = &motion.event;
        // The pieces arrive first, and what they set off takes the rest of the time.
        let arrived = (HEAD_START + done * 1.3).min(1.0);
        match event.movement {
            Movement::Step { from, to } => self.slide(to, between(from, to, arrived), 1.0),
            Movement::Shot { from, colour, side } => {
                let flown = (from.distance(side.front) as f32 * (0.3 + done)).ceil() as usize;
                let to = from.line_to(side.front, side.dir).take(flown).last().unwrap_or(from);
                self.effects.push(Effect::Beam { from, to, dir: side.dir, colour });
                self.portals.retain(|portal| portal.colour != colour);
            }
            Movement::Jump { .. } if done == 1.0 => {}
            Movement::Jump { entry, exit } => {
                self.slide(exit.front, between(exit.wall(), exit.front, arrived), arrived);
                self.flash(entry, 1.0 - done);
                self.flash(exit, 0.5 + done);
            }
            Movement::Tilt { red, blue } => {
                self.figures.clear();
                for (thing, roll) in [(Thing::Blue, blue), (Thing::Red, red)] {
                    let Some(roll) = roll else { continue };
                    // Both roll at one speed, so the one with less far to go stops first.
                    let share = done * done * longest(red, blue) as f32
                        / roll.from.distance(roll.to).max(1) as f32;
                    let place = between(roll.from, roll.to, share.min(1.0));
                    self.figures.push(Figure { place, ..Figure::at(thing, roll.to) });
                }
            }
        }
        if let Some(push) = event.push {
            let is_rolling = elapsed < motion.roll;
            match push.is_marble {
                true if is_rolling => self.roll(push, elapsed.div_duration_f32(motion.roll)),
                true if push.fate == Fate::Falls => {
                    self.sink(Thing::Red, place(push.to), 1.0 - settled)
                }
                true => {}
                false => self.push(push, arrived, done),
            }
            self.is_smothering = event.tricks.has(Trick::Smother);
            if !is_rolling && (push.is_lost() || self.is_smothering) {
                self.ring(push.to, 0.5 + 0.5 * settled, Spark::Dust);
            }
        }
        for colour in Colour::ALL {
            if let Some(side) = event.closed.get(colour) {
                self.ring(side.front, 0.3 + done, Spark::Portal(colour));
            }
        }
        self.swing_doors(event, settled);
    }

    fn push(&mut self, push: Push, arrived: f32, done: f32) {
        let from = push.exit().map_or(push.from, Side::wall);
        let (at, size) =
            (between(from, push.to, arrived), if push.exit().is_some() { arrived } else { 1.0 });
        if push.fate == Fate::Fills {
            self.filling = Some(push.to);
            self.sink(Thing::Cube, at, size - 0.3 * done);
        } else {
            self.slide(push.to, at, size);
        }
        if let Some(exit) = push.exit() {
            self.flash(Side { front: push.from, dir: push.dir }, 1.0 - done);
            self.flash(exit, 0.5 + done);
        }
    }

    /// Puts a marble that `share` of its way along.
    fn roll(&mut self, push: Push, share: f32) {
        let runs = Run::all_of(push);
        // It goes only half a cell into a portal, and comes out from as deep in the other.
        let depth = if push.passage.is_some() { 0.5 } else { 0.0 };
        let length: f32 = runs.iter().map(|run| run.length() as f32 - depth).sum();
        let rolled = HEAD_START + (length - HEAD_START) * share;
        let past_portal = rolled - (runs[0].length() as f32 - depth);
        let (run, along) = match runs.get(1) {
            Some(&second) if past_portal > 0.0 => (second, depth + past_portal),
            _ => (runs[0], rolled),
        };
        let mut marble = Figure::at(Thing::Red, push.to);
        self.figures.retain(|figure| figure.place != marble.place);
        marble.place = between(run.from, run.to, along / run.length() as f32);
        if let Some((entry, exit)) = push.passage {
            marble.size = (0.5 + past_portal.abs()).min(1.0);
            if past_portal.abs() < 1.5 {
                // The sparks lead the eye to the end that the marble is at.
                let end = if past_portal > 0.0 { exit } else { entry };
                self.flash(end, 0.75 + past_portal.abs() / 4.0);
            }
        }
        self.figures.insert(0, marble);
        self.rolling_to = Some(push.to);
    }

    /// Shows a piece that the state no longer has, under all the others.
    fn sink(&mut self, thing: Thing, place: Place, size: f32) {
        self.figures.insert(0, Figure { place, size, ..Figure::at(thing, Pos::default()) });
    }

    /// A door that is stood in stays open, and shuts when it is left.
    fn swing_doors(&mut self, event: &Event, done: f32) {
        let Some((_, state, board)) = &self.game else { return };
        let left = match event.movement {
            Movement::Step { from, .. } => Some(from),
            Movement::Jump { entry, .. } => Some(entry.front),
            Movement::Shot { .. } | Movement::Tilt { .. } => None,
        };
        for door in board.doors() {
            let is_held =
                board.has_cube(door) || state.player() == Some(door) || left == Some(door);
            let circuit = board.tile(door).circuit().unwrap_or_default();
            let swings = match board.is_shut(door) {
                true => event.released.has(circuit) || left == Some(door),
                false => event.opened.has(circuit) && !is_held,
            };
            self.swinging.extend(swings.then_some((door, done)));
        }
    }

    /// The cake goes bite by bite, and confetti flies.
    fn celebrate(&mut self, done: f32) {
        let left = 1.0 - (done * 1.5 * BITES).floor() / BITES;
        if let Some(player) =
            self.figures.last_mut().filter(|last| last.thing == Thing::Fed && left > 0.0)
        {
            player.thing = Thing::Player;
            self.figures.push(Figure { size: left, ..Figure::at(Thing::Cake, self.focus) });
        }
        for spark in (0..SPARKS).filter(|_| done > 0.0) {
            let reach = 1.5 + (spark * 7 % 5) as f32 * 0.6;
            let (turn, radius) = (spark as f32 / SPARKS as f32, 0.9 + reach * done.sqrt());
            let kind = Spark::Confetti(spark);
            self.effects.push(Effect::Spark { centre: self.focus, turn, radius, kind });
        }
    }

    /// Puts the figure that rests on `home` somewhere on its way there.
    fn slide(&mut self, home: Pos, at: Place, size: f32) {
        if let Some(figure) = self.figures.iter_mut().find(|figure| figure.place == place(home)) {
            (figure.place, figure.size) = (at, size);
            if figure.thing == Thing::PlayerOnGoal && at != place(home) {
                figure.thing = Thing::Player;
            }
        }
    }

    fn flash(&mut self, side: Side, radius: f32) {
        let portal = self.portals.iter().find(|portal| portal.side == side);
        let colour = portal.map(|portal| portal.colour).unwrap_or_default();
        self.ring(side.front, radius, Spark::Portal(colour));
    }

    fn ring(&mut self, centre: Pos, radius: f32, kind: Spark) {
        let spark = |eighth| Effect::Spark { centre, turn: eighth as f32 / 8.0, radius, kind };
        self.effects.extend((0..8).map(spark));
    }
}

fn longest(red: Option<Roll>, blue: Option<Roll>) -> u32 {
    [red, blue].iter().flatten().map(|roll| roll.from.distance(roll.to)).max().unwrap_or(0)
}

fn between(from: Pos, to: Pos, share: f32) -> Place {
    let (from, to) = (place(from), place(to));
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

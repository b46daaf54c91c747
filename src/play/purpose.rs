//! A plan in words: its idea, and what each stretch is for.

use std::collections::HashSet;

use super::{
    Plan, Stretch, Way, box_story,
    detour::{CLOSE_THE_PORTALS, after_detour},
    idea::idea,
    landing::{Landing, Teller, is_shove, verb, wired},
};
use crate::{
    grid::{Dir, Pos, tile::Part},
    rules::{Event, Level, Movement, Push, Roll, Side, Status, Trick},
};

#[derive(Default)]
pub struct Story {
    /// One for each stretch.
    pub purposes: Vec<Purpose>,
    /// Sentences on what is done with each piece, and why. It is empty if nothing is pushed.
    pub idea: String,
    /// Such as "2nd", with where the piece lies that is called so.
    pub ordinals: Vec<(Pos, String)>,
}

pub struct Purpose {
    /// What is done first, such as "go to the left room".
    detour: Option<String>,
    /// Such as "push the cube onto the fire".
    deed: String,
    /// Such as "to put it out".
    reason: Option<String>,
}

impl Purpose {
    fn new(deed: impl Into<String>) -> Purpose {
        Purpose { detour: None, deed: deed.into(), reason: None }
    }

    fn because(self, reason: impl Into<String>) -> Purpose {
        Purpose { reason: Some(reason.into()), ..self }
    }

    /// The deed alone, which drops its articles if it is longer than so many characters.
    pub fn brief(&self, room: usize) -> String {
        if self.deed.len() <= room {
            self.deed.clone()
        } else {
            self.deed.replace(" the ", " ").replace(" a ", " ").replace(" an ", " ")
        }
    }

    pub fn full(&self) -> String {
        let reason = self.reason.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
        after_detour(self.detour.as_deref(), format!("{}{reason}", self.deed))
    }
}

impl Story {
    pub fn new(level: &Level, plan: &Plan) -> Story {
        Story::going_on(level, plan, &[])
    }

    /// That of the rest of a route, which has made the `past` pushes so far.
    pub fn going_on(level: &Level, plan: &Plan, past: &[Push]) -> Story {
        if plan.stretches.is_empty() {
            return Story::default();
        }
        let (teller, has_boxes) = (Teller::new(level, plan, past), level.mode().has_boxes());
        let purpose = |index| match teller.stop_in(index) {
            Some((way, stop)) if has_boxes => {
                let (deed, reason) = box_story::deed(level, way, stop);
                Purpose { reason: reason.map(Into::into), ..Purpose::new(deed) }
            }
            Some((way, stop)) => {
                Purpose { detour: teller.detour(index), ..teller.of_push(way, stop) }
            }
            None => {
                // A jump, or a shot through the door, is what the purpose tells of already.
                let stretch = &plan.stretches[index];
                let is_walk = stretch.jump().is_none() && !stretch.uses(Trick::Peek);
                Purpose {
                    detour: teller.dash(stretch).filter(|_| is_walk),
                    ..teller.of_travel(index)
                }
            }
        };
        let mut purposes: Vec<Purpose> = (0..plan.stretches.len()).map(purpose).collect();
        if has_boxes {
            let idea = box_story::idea(level, &teller.places, &teller.ways);
            return Story { purposes, idea, ordinals: Vec::new() };
        }
        let mut deeds = HashSet::new();
        for (purpose, stretch) in purposes.iter_mut().zip(&plan.stretches) {
            let at = stretch.after.player().unwrap_or_default();
            let room = teller.places.room_meant(&purpose.deed, at);
            if level.has_machinery() && !deeds.insert((purpose.deed.clone(), room)) {
                purpose.deed += " again";
            }
        }
        Story { purposes, idea: idea(&teller), ordinals: teller.ordinals() }
    }
}

impl Teller<'_> {
    fn of_push(&self, way: &Way, stop: usize) -> Purpose {
        let ((index, push), name) = (way.stops[stop], self.name(way));
        let stretch = &self.plan.stretches[index];
        let Landing { phrase, reason, .. } = self.landing(way, stop, &stretch.before);
        if is_shove(stretch) {
            let reason = reason.map(|reason| format!(" {reason}")).unwrap_or_default();
            return Purpose::new(format!("jump out behind {name}"))
                .because(format!("to knock it {phrase}{reason}"));
        }
        let deed = format!("{} {name} {phrase}", verb(push));
        Purpose { reason: reason.map(Into::into), ..Purpose::new(deed) }
    }

    /// A stretch that pushes nothing.
    fn of_travel(&self, index: usize) -> Purpose {
        let stretch = &self.plan.stretches[index];
        let movement = stretch.last_event().movement;
        if let Movement::Tilt { red, blue } = movement {
            return self.of_tilt(stretch.legs[0].dir, red, blue);
        }
        let [from, to] =
            [&stretch.before, &stretch.after].map(|at| at.player().unwrap_or_default());
        let jump = stretch.jump();
        let (verb, onwards) = if jump.is_some() { ("jump", "jump") } else { ("walk", "walk on") };
        let tile = self.level.grid().get(to);
        let peeks_next = self.plan.stretches.get(index + 1).is_some_and(|it| it.uses(Trick::Peek));
        let going = match self.places.elsewhere(from, to) {
            _ if peeks_next && tile.has(Part::Button) => {
                format!("{verb} onto {}", self.button(tile))
            }
            Some(place) => format!("{verb} to the {place}"),
            None => onwards.into(),
        };
        if stretch.after.status == Status::Won {
            let win = match self.level.mode().goal() {
                Some(goal) => format!("reach the {}", goal.name()),
                None if self.level.mode().has_boxes() => "take a step".into(),
                None => "get out".into(),
            };
            Purpose::new(after_detour(self.peek(stretch).as_deref(), win))
        } else if let Some(button) = self.peeks_from(stretch) {
            let door = wired(self.level, "door", button);
            Purpose::new(format!("shoot through {door}")).because("while you hold its button down")
        } else if self.closes_portals_for_a_marble(index) {
            Purpose::new(CLOSE_THE_PORTALS).because(match jump {
                Some(_) => format!("and {going}"),
                None => "so that a marble can stop where one stood".into(),
            })
        } else if let Some((way, end)) = self.served_later(index) {
            let shoot = Purpose::new(format!("shoot {}'s {end}", self.name(way)));
            match movement {
                // The walk comes first, and is only for the shot.
                Movement::Shot { .. } => shoot,
                _ => shoot.because(format!("and {going}")),
            }
        } else if let Some((way, stop)) = self.stop_in(index + 1) {
            let name = self.name(way);
            let is_sent_away =
                |push: &Push| push.passage.is_some() && !self.places.share_a_room(from, push.to);
            match way.stops[..stop].last().filter(|&&(last, _)| last + 1 == index && jump.is_some())
            {
                Some((_, push)) if push.passage == jump || is_sent_away(push) => {
                    Purpose::new(format!("follow {name}")).because(format!("and {going}"))
                }
                Some(_) => {
                    Purpose::new(format!("get round {name}")).because(format!("with a {going}"))
                }
                None if self.is_for_a_shot(index, way.stops[stop].1.from) => {
                    Purpose::new(going).because("for a shot")
                }
                None => Purpose::new(going).because(format!("to get at {name}")),
            }
        } else if stretch.before.moves == stretch.after.moves {
            Purpose::new("shoot")
        } else if matches!(movement, Movement::Shot { .. }) {
            Purpose::new(going).because("for a shot")
        } else {
            Purpose::new(going)
        }
    }

    /// Whether a stretch leads away from the piece that is pushed next, and a shot is fired from there.
    fn is_for_a_shot(&self, index: usize, piece: Pos) -> bool {
        let [this, next] = [index, index + 1].map(|index| &self.plan.stretches[index]);
        let Some(end) = this.after.player() else { return false };
        let is_from_there = |event: &Event| matches!(event.movement, Movement::Shot { from, .. } if self.places.share_a_room(from, end));
        let is_further = |start: Pos| end.distance(piece) > start.distance(piece);
        match self.places.share_a_room(end, piece) {
            true => {
                matches!(this.last_event().movement, Movement::Shot { .. })
                    && this.jump().is_none()
                    && this.before.player().is_some_and(is_further)
            }
            false => this.events.iter().chain(&next.events).any(is_from_there),
        }
    }

    /// The piece that a portal is for which this stretch fires, and does not use itself, with
    /// which of that piece's portals it is.
    fn served_later(&self, index: usize) -> Option<(&Way, &'static str)> {
        let (stretch, later) = (&self.plan.stretches[index], &self.plan.stretches[index + 1..]);
        let (next, push) =
            later.iter().take_while(|_| self.level.has_machinery()).enumerate().find_map(
                |(next, later)| Some((next, later.pushes().find(|push| push.passage.is_some())?)),
            )?;
        let fires_at = |stretch: &Stretch, target: Side| {
            let hits = |movement| matches!(movement, Movement::Shot { side, .. } if side == target);
            stretch.events.iter().any(|event| hits(event.movement))
        };
        let is_left_for_it = |&(side, _): &(Side, &str)| {
            fires_at(stretch, side) && !later[..=next].iter().any(|later| fires_at(later, side))
        };
        let (entry, exit) = push.passage?;
        // The entry is as likely to be the player's own way out, so only a walk is said to be for it.
        let ends = match stretch.jump() {
            Some((_, own)) if own == exit => &[][..],
            Some(_) => &[(exit, "exit portal")],
            None => &[(exit, "exit portal"), (entry, "entry portal")],
        };
        let mut served = ends.iter().copied().filter(is_left_for_it);
        let (_, first) = served.next()?;
        let end = if served.next().is_some() { "two portals" } else { first };
        Some((self.stop_in(index + 1 + next)?.0, end))
    }

    fn of_tilt(&self, dir: Dir, red: Option<Roll>, blue: Option<Roll>) -> Purpose {
        let Some((red, blue)) = red.zip(blue) else { return Purpose::new("tilt") };
        let way_of = |roll: Roll| self.places.way(roll.from, roll.to, dir);
        Purpose::new(if blue.dropped {
            if red.dropped { "drop both marbles" } else { "drop blue" }.into()
        } else if red.dropped {
            "sink red".into()
        } else if red.from == red.to {
            format!("roll blue {}", way_of(blue))
        } else if red.to.step(dir) == blue.to {
            "stop red against blue".into()
        } else {
            format!("roll red {}", way_of(red))
        })
    }
}

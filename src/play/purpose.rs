//! A plan in words: what each stretch is for, and where the cubes and marbles go.

use super::{Plan, Stretch, Way, box_story, places::Places, ways};
use crate::{
    grid::{Dir, Pos, Tile, tile::Part},
    rules::{Board, Fate, Level, Movement, Push, Roll, Side, Status, Trick},
};

pub struct Story {
    /// One for each stretch.
    pub purposes: Vec<Purpose>,
    /// Sentences on where each piece goes. It is empty if nothing is pushed.
    pub idea: String,
}

pub struct Purpose {
    /// Such as "push the cube onto the fire".
    deed: String,
    /// Such as "to put it out".
    reason: Option<String>,
}

impl Purpose {
    fn new(deed: impl Into<String>) -> Purpose {
        Purpose { deed: deed.into(), reason: None }
    }

    fn because(self, reason: impl Into<String>) -> Purpose {
        Purpose { reason: Some(reason.into()), ..self }
    }

    /// The deed alone, which drops its articles if it is longer than so many characters.
    pub fn brief(&self, room: usize) -> String {
        if self.deed.len() <= room {
            self.deed.clone()
        } else {
            self.deed.replace(" the ", " ").replace(" a ", " ")
        }
    }

    /// As [`Purpose::brief`], for under a picture, which shows what is pushed if the words cannot.
    pub fn label(&self, room: usize) -> String {
        let brief = self.brief(room);
        match brief.split_once(" cube ").or(brief.split_once(" marble ")) {
            Some((verb, place)) if brief.len() > room && verb.len() + place.len() < room => {
                format!("{verb} {place}")
            }
            Some((_, place)) if brief.len() > room => place.into(),
            _ => brief,
        }
    }

    pub fn full(&self) -> String {
        self.reason.as_ref().map_or(self.deed.clone(), |reason| format!("{} {reason}", self.deed))
    }
}

/// Where a stretch leaves a piece.
struct Landing {
    /// Such as "onto the button".
    phrase: String,
    reason: Option<&'static str>,
    /// Whether it is worth a mention in the idea, and is not just on the way to somewhere.
    is_notable: bool,
}

struct Teller<'a> {
    level: &'a Level,
    plan: &'a Plan,
    places: Places<'a>,
}

impl Story {
    pub fn new(level: &Level, plan: &Plan) -> Story {
        if plan.stretches.is_empty() {
            return Story { purposes: Vec::new(), idea: String::new() };
        }
        let (teller, ways) = (Teller { level, plan, places: Places::new(level) }, ways(plan));
        let purpose = |index| {
            let stop = |way| Some((way, Way::stop_in(way, index)?));
            match ways.iter().find_map(stop) {
                Some((way, stop)) if level.mode().has_boxes() => {
                    let (deed, reason) = box_story::deed(level, way, stop);
                    Purpose { deed, reason: reason.map(Into::into) }
                }
                Some((way, stop)) => teller.of_push(way, stop),
                None => teller.of_travel(index),
            }
        };
        let told = ways.iter().enumerate().map(|(index, way)| {
            let is_alike = |other: &&Way| other.end().is_marble == way.end().is_marble;
            let article = match ways[..index].iter().filter(is_alike).count() {
                0 if ways.iter().filter(is_alike).count() == 1 => "The",
                0 => "One",
                _ => "Another",
            };
            format!("{article} {} goes {}.", name(way.end()), teller.journey(way))
        });
        let peeks =
            !ways.is_empty() && plan.stretches.iter().any(|stretch| stretch.uses(Trick::Peek));
        let peek = peeks.then(|| "You fire through a door from its button.".into());
        let idea = match level.mode().has_boxes() {
            true => box_story::idea(level, &teller.places, &ways),
            false => told.chain(peek).collect::<Vec<_>>().join(" "),
        };
        Story { purposes: (0..plan.stretches.len()).map(purpose).collect(), idea }
    }
}

fn name(push: Push) -> &'static str {
    if push.is_marble { Tile::Marble.name() } else { Tile::Cube.name() }
}

impl Teller<'_> {
    fn of_push(&self, way: &Way, stop: usize) -> Purpose {
        let (index, push) = way.stops[stop];
        let verb = match push.passage {
            Some(_) => "send",
            None if self.plan.stretches[index].uses(Trick::Shove) => "shove",
            None if push.is_marble => "roll",
            None => "push",
        };
        let Landing { phrase, reason, .. } = self.landing(way, stop);
        let peeks = self.plan.stretches[index].uses(Trick::Peek);
        let reason = reason.or(peeks.then_some("after a shot through the door"));
        Purpose {
            deed: format!("{verb} the {} {phrase}", name(push)),
            reason: reason.map(Into::into),
        }
    }

    /// The notable places on a piece's way, and the last.
    fn journey(&self, way: &Way) -> String {
        let mut parts = Vec::new();
        for (stop, (index, push)) in way.stops.iter().enumerate() {
            let Landing { mut phrase, is_notable, .. } = self.landing(way, stop);
            let stretch = &self.plan.stretches[*index];
            match self.target(stretch, *push) {
                Some(_) if push.fate == Fate::Braked => {
                    phrase += &format!(", stopping against {}", self.obstacle(stretch, *push))
                }
                Some(_) => {}
                None => {
                    phrase.extend(self.use_at_rest(way, stop).map(|reason| format!(" {reason}")))
                }
            }
            if push.passage.is_some() {
                parts.push(format!("by portal {phrase}"));
            } else if is_notable || stop + 1 == way.stops.len() {
                parts.push(phrase);
            }
        }
        parts.dedup();
        match parts.split_last() {
            Some((last, before @ [_, ..])) => format!("{}, then {last}", before.join(", ")),
            _ => parts.concat(),
        }
    }

    fn landing(&self, way: &Way, stop: usize) -> Landing {
        let (index, push) = way.stops[stop];
        let stretch = &self.plan.stretches[index];
        let notable = |phrase: String, reason| Landing { phrase, reason, is_notable: true };
        if let Some((preposition, target, reason)) = self.target(stretch, push) {
            return notable(format!("{preposition} {target}"), reason);
        }
        let reason = self.use_at_rest(way, stop);
        if stretch.uses(Trick::Swap) {
            notable("to where you stood".into(), reason)
        } else if push.fate == Fate::Braked {
            notable(format!("up against {}", self.obstacle(stretch, push)), reason)
        } else if push.passage.is_some() {
            notable(format!("to the {}", self.places.name(push.from, push.to)), reason)
        } else if reason.is_some() {
            notable("into place".into(), reason)
        } else if stretch.uses(Trick::Shove) {
            notable("off the wall".into(), None)
        } else {
            Landing { phrase: self.heading_for(way, stop), reason, is_notable: false }
        }
    }

    /// The thing that a push leaves its piece on or in, with its preposition, and what that does.
    fn target(
        &self,
        stretch: &Stretch,
        push: Push,
    ) -> Option<(&'static str, String, Option<&'static str>)> {
        let tile = self.level.grid().get(push.to);
        Some(match push.fate {
            Fate::Fills => ("into", "the pit".into(), Some("to bridge it")),
            Fate::Falls => ("down", "the pit".into(), Some("to be rid of it")),
            _ if tile.has(Part::Button) => {
                let opens = stretch.last_event().opened.iter().next().map(|_| "to open the door");
                ("onto", self.button(tile), opens)
            }
            _ if tile.is(Part::Door) => ("into", "the doorway".into(), Some("to hold it open")),
            _ if stretch.uses(Trick::Smother) => ("onto", "the fire".into(), Some("to put it out")),
            _ => return None,
        })
    }

    fn button(&self, tile: Tile) -> String {
        match tile.circuit().filter(|_| self.level.tiles().circuits().iter().count() > 1) {
            Some(circuit) => format!("button {}", circuit.letter()),
            None => "the button".into(),
        }
    }

    /// Where a piece is bound that a stretch leaves on plain floor.
    fn heading_for(&self, way: &Way, stop: usize) -> String {
        for (later, &(index, push)) in way.stops[stop + 1..].iter().enumerate() {
            let stretch = &self.plan.stretches[index];
            if push.passage.is_some() {
                return if later == 0 { "to a portal" } else { "towards a portal" }.into();
            } else if stretch.uses(Trick::Shove) {
                return if later == 0 { "up to the wall" } else { "towards a wall" }.into();
            } else if let Some((_, target, _)) = self.target(stretch, push) {
                return format!("towards {target}");
            }
        }
        let (index, push) = way.stops[stop];
        match stop + 1 == way.stops.len() {
            true if self.plan.stretches[index].uses(Trick::Reuse) => "off the button".into(),
            true => "out of the way".into(),
            false => format!("to the {}", self.places.region(push.to)),
        }
    }

    /// What a piece does for the plan while it lies where a stretch has left it.
    fn use_at_rest(&self, way: &Way, stop: usize) -> Option<&'static str> {
        let (index, Push { to: place, .. }) = way.stops[stop];
        let moves_on = way.stops.get(stop + 1).map(|&(next, _)| next);
        let meanwhile =
            &self.plan.stretches[index + 1..moves_on.unwrap_or(self.plan.stretches.len())];
        let brakes = |stretch: &Stretch| {
            stretch.pushes().any(|push| push.fate == Fate::Braked && ahead(stretch, push) == place)
        };
        let holds_fire = |stretch: &Stretch| {
            let board = Board::new(self.level, &stretch.after);
            place.neighbours().into_iter().any(|near| board.burns(near))
        };
        if meanwhile.iter().any(brakes) {
            Some("as a brake")
        } else {
            (moves_on.is_none() && meanwhile.iter().any(holds_fire))
                .then_some("to hold the fire back")
        }
    }

    fn obstacle(&self, stretch: &Stretch, push: Push) -> &'static str {
        let (board, place) = (Board::new(self.level, &stretch.after), ahead(stretch, push));
        match (board.has_cube(place), board.has_marble(place)) {
            _ if stretch.after.player() == Some(place) => "you",
            (true, true) => "a marble",
            _ => "a cube",
        }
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
        let verb = if matches!(movement, Movement::Jump { .. }) { "jump" } else { "walk" };
        let tile = self.level.grid().get(to);
        let going =
            match self.plan.stretches.get(index + 1).is_some_and(|next| next.uses(Trick::Peek))
                && tile.has(Part::Button)
            {
                true => format!("{verb} onto {}", self.button(tile)),
                false => format!("{verb} to the {}", self.places.name(from, to)),
            };
        if stretch.uses(Trick::Peek) {
            Purpose::new("fire through the door").because("while you hold its button down")
        } else if stretch.after.status == Status::Won {
            let goal = self.level.mode().goal();
            Purpose::new(match goal {
                Some(goal) => format!("reach the {}", goal.name()),
                None if self.level.mode().has_boxes() => "take a step".into(),
                None => "get out".into(),
            })
        } else if let Some(push) = self.served_later(index) {
            Purpose::new(format!("open a way for the {}", name(push)))
                .because(format!("and {going}"))
        } else if let Some(push) =
            self.plan.stretches.get(index + 1).and_then(|next| next.pushes().next())
        {
            Purpose::new(going)
                .because(self.level.mode().worded(format!("to get at the {}", name(push))))
        } else {
            Purpose::new(going)
        }
    }

    /// The push that a portal is for which this stretch fires, and does not come out of itself.
    fn served_later(&self, index: usize) -> Option<Push> {
        let (stretch, later) = (&self.plan.stretches[index], &self.plan.stretches[index + 1..]);
        let (next, push) =
            later.iter().take_while(|_| self.level.has_machinery()).enumerate().find_map(
                |(next, later)| Some((next, later.pushes().find(|push| push.passage.is_some())?)),
            )?;
        let fires_at = |stretch: &Stretch, target: Side| {
            let hits = |movement| matches!(movement, Movement::Shot { side, .. } if side == target);
            stretch.events.iter().any(|event| hits(event.movement))
        };
        let exit = push.exit()?;
        let comes_out = matches!(stretch.last_event().movement, Movement::Jump { exit: own, .. } if own == exit);
        let is_fired_again = later[..=next].iter().any(|later| fires_at(later, exit));
        (fires_at(stretch, exit) && !comes_out && !is_fired_again).then_some(push)
    }

    fn of_tilt(&self, dir: Dir, red: Option<Roll>, blue: Option<Roll>) -> Purpose {
        let Some((red, blue)) = red.zip(blue) else { return Purpose::new("tilt") };
        Purpose::new(if red.dropped {
            "sink red".into()
        } else if red.from == red.to {
            format!("roll blue to the {}", self.places.region(blue.to))
        } else if red.to.step(dir) == blue.to {
            "stop red against blue".into()
        } else {
            format!("roll red to the {}", self.places.region(red.to))
        })
    }
}

/// The cell that a marble would have rolled to next, which may lie beyond a portal.
fn ahead(stretch: &Stretch, push: Push) -> Pos {
    let side =
        Side { front: push.to, dir: push.exit().map_or(push.dir, |exit| exit.dir.opposite()) };
    let portals = stretch.after.portals();
    let other = portals.colour_on(side).and_then(|colour| portals.get(colour.other()));
    other.map_or(side.wall(), |exit| exit.front)
}

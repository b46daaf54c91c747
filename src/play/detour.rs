//! What the player does on the way that the board hardly shows. To leave it out may look just the
//! same, and lose.

use super::{
    Stretch,
    landing::{Teller, is_door_of, wired},
};
use crate::{
    grid::tile::Part,
    rules::{Event, Fate, Movement, Push, Side},
};

pub const CLOSE_THE_PORTALS: &str = "close the portals on the grille";

impl Teller<'_> {
    /// What the stretch with this index does before its push.
    pub fn detour(&self, index: usize) -> Option<String> {
        let stretch = &self.plan.stretches[index];
        let closing = self.closes_portals_for_a_marble(index).then(|| CLOSE_THE_PORTALS.into());
        closing
            .or_else(|| self.peek(stretch))
            .or_else(|| self.visit(stretch))
            .or_else(|| self.dash(stretch))
    }

    /// Such as "shoot through door A from its button".
    pub fn peek(&self, stretch: &Stretch) -> Option<String> {
        let door = wired(self.level, "door", self.peeks_from(stretch)?);
        Some(format!("shoot through {door} from its button"))
    }

    /// Such as "step from button A into its door", where only the player's own weight opens that.
    pub fn dash(&self, stretch: &Stretch) -> Option<String> {
        let tile = |pos| self.level.grid().get(pos);
        let told = |event: &Event| {
            let (verb, from, to) = match event.movement {
                Movement::Step { from, to } => ("step", from, to),
                Movement::Jump { entry, exit } => ("jump", entry.front, exit.front),
                Movement::Shot { .. } | Movement::Tilt { .. } => return None,
            };
            (tile(from).has(Part::Button) && is_door_of(self.level, tile(from), to))
                .then(|| format!("{verb} from {} into its door", self.button(tile(from))))
        };
        // A piece that is pushed out of the doorway has held it open.
        stretch.events.iter().filter(|event| event.push.is_none()).find_map(told)
    }

    /// Such as "go to the left room", if a stretch walks there before it comes back to a piece in the
    /// room that it began in.
    pub fn visit(&self, stretch: &Stretch) -> Option<String> {
        let (start, piece) = (stretch.cells().next()?, stretch.pushes().next()?.from);
        let entered = |event: &Event| match event.movement {
            Movement::Step { to, .. } if event.push.is_none() => self.places.other_room(start, to),
            _ => None,
        };
        let room = stretch.events.iter().rev().find_map(entered)?;
        self.places.share_a_room(start, piece).then(|| format!("go to the {room}"))
    }

    /// Whether the stretch with this index has an action that [`closes_for_a_marble`].
    pub fn closes_portals_for_a_marble(&self, index: usize) -> bool {
        let stretches = &self.plan.stretches[index..];
        let events = stretches.iter().flat_map(|it| &it.events);
        let last = stretches[0].events.iter().rposition(closes_a_pair);
        last.is_some_and(|at| closes_for_a_marble(events.skip(at)))
    }
}

fn closes_a_pair(event: &Event) -> bool {
    event.closed.sides().count() == 2
}

/// Whether the first of these closes a pair of portals, and a marble later stops before one of their walls.
pub fn closes_for_a_marble<'a>(mut events: impl Iterator<Item = &'a Event>) -> bool {
    let Some(Event { closed, .. }) = events.next().filter(|it| closes_a_pair(it)) else {
        return false;
    };
    let would_roll_in = |push: Push| {
        push.is_marble
            && (push.fate, push.passage) == (Fate::Rests, None)
            && closed.colour_on(Side { front: push.to, dir: push.dir }).is_some()
    };
    events.take_while(|it| !closes_a_pair(it)).filter_map(|it| it.push).any(would_roll_in)
}

/// A deed, after what is done on the way to it.
pub fn after_detour(detour: Option<&str>, deed: String) -> String {
    match detour {
        Some(detour) => format!("{detour} and {deed}"),
        None => deed,
    }
}

//! A route as a player reads it: in stretches, each one line on the board and one in the list.

use std::collections::HashSet;

use crate::{
    grid::{Dir, Pos},
    rules::{Action, Colour, Event, Level, Movement, Push, Side, State, Trick},
};

/// So much of a route is drawn and listed. Following it brings the rest into view.
pub const MOST_ACTIONS: usize = 1000;

/// A stretch with this many legs takes only a jump or a roll more, so that it can be told in a breath.
const MOST_LEGS: usize = 6;

/// A walk over more cells than this ends where it would cross itself. One this short is a step aside.
const STEP_ASIDE: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub stretches: Vec<Stretch>,
    /// Whether the route goes on past the last of them.
    pub is_cut_off: bool,
}

/// It runs to the next jump, tilt or roll, or to the end of a push.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub before: State,
    pub after: State,
    /// The colour in the gun as it begins.
    pub loaded: Option<Colour>,
    pub legs: Vec<Leg>,
    pub events: Vec<Event>,
    visited: HashSet<Pos>,
}

/// What the board shows of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Whole,
    /// The stretch with this index, on the board as it will be then.
    Stretch(usize),
}

impl Page {
    /// Its place among the pages, of which the whole plan is the first. For a stretch, that is its number.
    pub fn number(self) -> usize {
        match self {
            Page::Whole => 0,
            Page::Stretch(index) => index + 1,
        }
    }

    /// Whether its board is one that is yet to come.
    pub fn looks_ahead(self) -> bool {
        matches!(self, Page::Stretch(1..))
    }
}

/// One action, so many times over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub verb: Verb,
    pub dir: Dir,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Walk,
    Push,
    /// A push into a portal.
    Send,
    Jump,
    /// A jump out onto a cube.
    Shove,
    /// A push of a marble.
    Roll,
    /// A roll through the portals.
    Bank,
    /// A jump out onto a marble.
    Launch,
    Tilt,
    /// `switch` says that the other colour is loaded by then.
    Fire {
        colour: Colour,
        switch: bool,
    },
}

impl Plan {
    /// Without `loaded`, no shot asks for the other colour.
    pub fn new(level: &Level, state: &State, loaded: Option<Colour>, route: &[Action]) -> Plan {
        let plan = Plan::whole(level, state, loaded, &route[..route.len().min(MOST_ACTIONS)]);
        Plan { is_cut_off: route.len() > MOST_ACTIONS, ..plan }
    }

    pub fn whole(
        level: &Level,
        state: &State,
        mut loaded: Option<Colour>,
        route: &[Action],
    ) -> Plan {
        let mut stretches: Vec<Stretch> = Vec::new();
        for (action, event, after) in state.trace(level, route) {
            let before = stretches.last().map_or(state, |last| &last.after).clone();
            let verb = match (event.movement, event.push) {
                (Movement::Step { .. }, None) => Verb::Walk,
                (Movement::Step { .. }, Some(push)) => match (push.is_marble, push.passage) {
                    (false, None) => Verb::Push,
                    (false, Some(_)) => Verb::Send,
                    (true, None) => Verb::Roll,
                    (true, Some(_)) => Verb::Bank,
                },
                (Movement::Jump { .. }, None) => Verb::Jump,
                (Movement::Jump { .. }, Some(push)) if push.is_marble => Verb::Launch,
                (Movement::Jump { .. }, Some(_)) => Verb::Shove,
                (Movement::Tilt { .. }, _) => Verb::Tilt,
                (Movement::Shot { colour, .. }, _) => {
                    Verb::Fire { colour, switch: loaded == Some(colour.other()) }
                }
            };
            let leg = Leg { verb, dir: action.dir(), count: 1 };
            let open = stretches.pop_if(|stretch| stretch.takes(leg, &event));
            let stretch = open.unwrap_or_else(|| Stretch::starting(&before, loaded));
            stretches.push(stretch.with(leg, event, after));
            loaded = loaded.map(|loaded| event.movement.leaves_loaded(before.portals(), loaded));
        }
        Plan { stretches, is_cut_off: false }
    }

    /// The page with this [number](Page::number), or the last if there are fewer.
    pub fn page(&self, number: usize) -> Page {
        number.min(self.stretches.len()).checked_sub(1).map_or(Page::Whole, Page::Stretch)
    }

    /// How many actions there are before each stretch, and last in all.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        let ends = self.stretches.iter().scan(0, |actions, stretch| {
            *actions += stretch.events.len();
            Some(*actions)
        });
        [0].into_iter().chain(ends)
    }

    /// The page that shows what to do next. The whole plan does, unless it is about what is pushed.
    pub fn next_page(&self) -> Page {
        if self.has_pushes() { Page::Stretch(0) } else { Page::Whole }
    }

    pub fn has_pushes(&self) -> bool {
        self.stretches.iter().any(|stretch| stretch.pushes().next().is_some())
    }

    /// The indices of the stretches that change something. Where something is pushed, a stretch that
    /// only takes the player elsewhere is not among them.
    pub fn changes(&self) -> Vec<usize> {
        let has_pushes = self.has_pushes();
        let counts = |&index: &usize| {
            let stretch = &self.stretches[index];
            !has_pushes || stretch.pushes().next().is_some() || stretch.uses(Trick::Peek)
        };
        (0..self.stretches.len()).filter(counts).collect()
    }
}

impl Stretch {
    /// The player's way in and out, if it ends with a jump.
    pub fn jump(&self) -> Option<(Side, Side)> {
        match self.last_event().movement {
            Movement::Jump { entry, exit } => Some((entry, exit)),
            _ => None,
        }
    }

    fn starting(state: &State, loaded: Option<Colour>) -> Stretch {
        let (legs, events, visited) = Default::default();
        Stretch { before: state.clone(), after: state.clone(), loaded, legs, events, visited }
    }

    /// They are all of one piece, and end the stretch.
    pub fn pushes(&self) -> impl Iterator<Item = Push> {
        self.events.iter().filter_map(|event| event.push)
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.legs.iter().flat_map(|&Leg { verb, dir, count }| {
            let action = match verb {
                Verb::Fire { colour, .. } => Action::Shoot(colour, dir),
                _ => Action::Move(dir),
            };
            std::iter::repeat_n(action, count)
        })
    }

    pub fn uses(&self, trick: Trick) -> bool {
        self.events.iter().any(|event| event.tricks.has(trick))
    }

    pub fn last_event(&self) -> &Event {
        &self.events[self.events.len() - 1]
    }

    /// The cells that the player stands on, from the first.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        let first = self.events.first().and_then(|event| match event.movement {
            Movement::Step { from, .. } | Movement::Shot { from, .. } => Some(from),
            Movement::Jump { entry, .. } => Some(entry.front),
            Movement::Tilt { .. } => None,
        });
        first.into_iter().chain(self.events.iter().filter_map(|event| match event.movement {
            Movement::Step { to, .. } => Some(to),
            Movement::Jump { .. } | Movement::Shot { .. } | Movement::Tilt { .. } => None,
        }))
    }

    /// Whether it ends with a push of a marble.
    pub fn rolls(&self) -> bool {
        self.pushes().any(|push| push.is_marble)
    }

    fn takes(&self, next: Leg, event: &Event) -> bool {
        let Some(last) = self.legs.last() else { return true };
        let goes_straight_on = (last.verb, last.dir) == (next.verb, next.dir);
        match (last.verb, event.movement) {
            (Verb::Jump | Verb::Shove | Verb::Tilt | Verb::Send, _) => false,
            _ if self.rolls() => false,
            (Verb::Push, _) => goes_straight_on || (next.verb, next.dir) == (Verb::Send, last.dir),
            (_, Movement::Jump { .. }) => true,
            // The walk round a marble is told with the roll that it is for.
            _ if matches!(next.verb, Verb::Roll | Verb::Bank) => true,
            _ if !goes_straight_on && self.legs.len() >= MOST_LEGS => false,
            (_, Movement::Step { to, .. }) => {
                self.visited.len() <= STEP_ASIDE || !self.visited.contains(&to)
            }
            _ => true,
        }
    }

    fn with(mut self, leg: Leg, event: Event, after: State) -> Stretch {
        match self.legs.last_mut() {
            Some(last) if (last.verb, last.dir) == (leg.verb, leg.dir) => last.count += 1,
            _ => self.legs.push(leg),
        }
        if let Movement::Step { from, to } = event.movement {
            self.visited.extend([from, to]);
        }
        self.events.push(event);
        self.after = after;
        self
    }
}

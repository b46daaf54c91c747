//! What a clue says, and whether that still holds as the player goes on.

use super::{Plan, Way, ways};
use crate::{
    grid::{Pos, Tile},
    rules::{Action, Event, Level, Movement, Side, State, Trick},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Cell(Pos),
    Side(Side),
}

impl Spot {
    /// The one that its mark is drawn on.
    pub fn cell(self) -> Pos {
        match self {
            Spot::Cell(pos) => pos,
            Spot::Side(side) => side.wall(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insight {
    /// A sentence.
    pub idea: String,
    pub place: Spot,
    /// A sentence on what the place is.
    pub there: String,
    pub(super) deed: Deed,
}

/// What the route does at a clue's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Trick(Trick),
    PushOnto,
    PushOff,
    ComeOut,
    StopRed,
    /// The last tilt, which finds blue there.
    Sink,
    /// The last step of a route with no jump.
    Leave,
}

/// When a route does what a clue says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// With no other piece moved before.
    Next,
    /// After it has moved one, such as "another cube". To obey at once may lose the level.
    After(String),
    /// Never, since the player has taken another way.
    Outdated,
}

impl Insight {
    /// Whether this action does what it tells of.
    pub fn is_met_by(&self, event: &Event) -> bool {
        let place = match (self.deed, event.movement) {
            (Deed::Trick(trick), _) => place_of(trick, event).filter(|_| event.tricks.has(trick)),
            (Deed::PushOnto, _) => event.push.map(|push| Spot::Cell(push.to)),
            (Deed::PushOff, _) => event.push.map(|push| Spot::Cell(push.from)),
            (Deed::ComeOut, Movement::Jump { exit, .. }) => Some(Spot::Side(exit)),
            (Deed::StopRed, Movement::Tilt { red, .. }) => red.map(|red| Spot::Cell(red.to)),
            (Deed::Sink, Movement::Tilt { red: Some(red), blue }) if red.dropped => {
                blue.map(|blue| Spot::Cell(blue.from))
            }
            (Deed::Leave, Movement::Step { from, .. }) => Some(Spot::Cell(from)),
            (Deed::ComeOut | Deed::StopRed | Deed::Sink | Deed::Leave, _) => None,
        };
        place == Some(self.place)
    }

    /// `route` wins from `state`, which may be later than the position that the clue was given for.
    pub fn standing(&self, level: &Level, state: &State, route: &[Action]) -> Standing {
        let events = state.trace(level, route).map(|(_, event, _)| event);
        let fits = |event: &Event| {
            self.deed != Deed::Leave || !matches!(event.movement, Movement::Jump { .. })
        };
        let mut events = events.take_while(fits).enumerate();
        let Some((index, event)) = events.find(|(_, event)| self.is_met_by(event)) else {
            return Standing::Outdated;
        };
        if !level.has_pushing() {
            return Standing::Next;
        }
        let ways = ways(&Plan::whole(level, state, None, &route[..=index]));
        let Some(other) = ways.iter().map(Way::end).find(|&end| Some(end) != event.push) else {
            return Standing::Next;
        };
        let is_alike = event.push.is_some_and(|push| push.is_marble == other.is_marble);
        let (article, piece) =
            (if is_alike { "another" } else { "a" }, Tile::pushed(other.is_marble));
        Standing::After(level.mode().worded(format!("{article} {}", piece.name())))
    }
}

/// Where an action that uses a trick does so.
pub(super) fn place_of(trick: Trick, event: &Event) -> Option<Spot> {
    Some(match (trick, event.movement, event.push) {
        (_, Movement::Shot { side, .. }, _)
        | (Trick::Shove, Movement::Jump { exit: side, .. }, _) => Spot::Side(side),
        (Trick::Bank, _, push) => Spot::Side(push?.exit()?),
        (Trick::Reuse, _, push) => Spot::Cell(push?.from),
        (_, _, push) => Spot::Cell(push?.to),
    })
}

//! What a clue says, and whether that still holds as the player goes on.

use super::{
    Plan,
    detour::{CLOSE_THE_PORTALS, closes_for_a_marble},
    manner::Manner,
    ways,
};
use crate::{
    grid::{Pos, Tile},
    rules::{Action, Board, Event, Level, Movement, Push, Side, State, Trick},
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
    /// The portals and pieces that its words take to be in place.
    pub(super) given: Vec<Spot>,
    pub(super) occasion: Option<Occasion>,
}

/// Which push a clue means, since other pieces may come by its place too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occasion {
    is_marble: bool,
    /// How many like it come after it. Unlike those before it, they stay as many while the route is followed.
    later: usize,
}

/// What the route does at a clue's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Trick(Trick, Manner),
    PushOnto,
    PushOff,
    ComeOut,
    StopRed,
    /// The last tilt, which finds blue there.
    Sink,
    /// The last step of a route with no jump.
    Leave,
}

/// How a route does what a clue says. To obey too soon, or with another piece, may lose the level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// What it moves before, such as "another cube".
    pub other: Option<String>,
    /// Whether the clue's own piece is pushed before that one.
    pub is_begun_first: bool,
    /// Whether it first closes the portals on a grille, for a marble's sake.
    pub closes_portals: bool,
    /// Where the piece lies that it uses, and what that is called, if another could be taken for it.
    pub piece: Option<(Pos, String)>,
}

impl Standing {
    /// A sentence on what comes before the clue's own deed, if anything does.
    pub fn caveat(&self) -> Option<String> {
        let when = if self.is_begun_first { "On the way" } else { "But first" };
        Some(match (&self.other, self.closes_portals) {
            (Some(other), true) => {
                format!("{when}, {other} moves, and the grille closes the portals.")
            }
            (Some(other), false) => format!("{when}, {other} moves."),
            (None, true) => format!("{when}, {CLOSE_THE_PORTALS}."),
            (None, false) => return None,
        })
    }
}

impl Insight {
    pub(super) fn new(idea: &str, (place, there): (Spot, &str), deed: Deed) -> Insight {
        let (idea, there) = (idea.into(), there.into());
        Insight { idea, place, there, deed, given: Vec::new(), occasion: None }
    }

    /// It is about the first action of `rest`, if that pushes something.
    pub(super) fn about(self, rest: &[(Action, Event, State)]) -> Insight {
        let Some(Push { is_marble, .. }) = rest[0].1.push else { return self };
        let found = Insight { occasion: Some(Occasion { is_marble, later: 0 }), ..self };
        let later = rest[1..].iter().filter(|it| found.is_met_by(&it.1)).count();
        Insight { occasion: Some(Occasion { is_marble, later }), ..found }
    }

    /// Whether this action does what it tells of.
    pub fn is_met_by(&self, event: &Event) -> bool {
        let place = match (self.deed, event.movement) {
            (Deed::Trick(trick, _), _) => {
                place_of(trick, event).filter(|_| event.tricks.has(trick))
            }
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
        let is_its_piece =
            |it: Occasion| event.push.is_some_and(|push| push.is_marble == it.is_marble);
        place == Some(self.place) && self.occasion.is_none_or(is_its_piece)
    }

    /// `route` wins from `state`, which may be later than the position that the clue was given for.
    /// Nothing, if it never does what the clue says, since the player has taken another way, or if
    /// they have moved what it takes as given.
    pub fn standing(&self, level: &Level, state: &State, route: &[Action]) -> Option<Standing> {
        let board = Board::new(level, state);
        let is_in_place = |&spot: &Spot| match spot {
            Spot::Cell(pos) => board.has_cube(pos),
            Spot::Side(side) => state.portals().colour_on(side).is_some(),
        };
        if !self.given.iter().all(is_in_place) {
            return None;
        }
        let fits = |(_, event, _): &(Action, Event, State)| {
            self.deed != Deed::Leave || !matches!(event.movement, Movement::Jump { .. })
        };
        let trace = state.trace(level, route).take_while(fits).enumerate();
        let mut meetings = trace.filter(|(_, (_, event, _))| self.is_met_by(event));
        let (index, (_, event, after)) = match self.occasion {
            Some(Occasion { later, .. }) => {
                let all: Vec<_> = meetings.collect();
                let earlier = all.len().saturating_sub(later + 1);
                all.into_iter().nth(earlier)?
            }
            None => meetings.next()?,
        };
        if matches!(self.deed, Deed::Trick(trick, manner) if manner != Manner::of(trick, level, &event, &after))
        {
            return None;
        }
        if !level.has_pushing() {
            return Some(Standing::default());
        }
        let ways = ways(&Plan::whole(level, state, None, &route[..=index]));
        let (own, others): (Vec<_>, Vec<_>) =
            ways.iter().partition(|way| Some(way.end()) == event.push);
        let name = |is_marble| level.mode().worded(Tile::pushed(is_marble).name());
        let other = others.first().map(|other| {
            let is_marble = other.end().is_marble;
            let article = match event.push {
                Some(push) if push.is_marble == is_marble => "another",
                _ if board.has_several(is_marble) => "a",
                _ => "the",
            };
            format!("{article} {}", name(is_marble))
        });
        let is_begun_first = other.is_some() && Some(ways[0].end()) == event.push;
        // A swap marks where the player stands, which would seem to be all that it takes.
        let is_swap = matches!(self.deed, Deed::Trick(Trick::Swap, _));
        let lined_up = own.first().filter(|way| is_swap && way.stops.len() > 1);
        let other = other.or(lined_up.map(|way| format!("that {}", name(way.end().is_marble))));
        let events = Vec::from_iter(state.trace(level, route).map(|(_, event, _)| event));
        let piece = own.first().filter(|way| {
            board.has_several(way.end().is_marble) && Spot::Cell(way.start) != self.place
        });
        Some(Standing {
            other,
            is_begun_first,
            closes_portals: (0..index).any(|at| closes_for_a_marble(events[at..].iter())),
            piece: piece.map(|way| (way.start, name(way.end().is_marble))),
        })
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

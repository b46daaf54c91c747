//! Groups a route into the numbered steps that a player reads.

use crate::{
    grid::Dir,
    rules::{Action, Colour, Deed as Event, Deed, Level, State},
};

/// So much of a route is drawn and listed. Following it brings the rest into view.
const MOST_ACTIONS: usize = 4000;

/// A walk goes on in a new step after this many straight stretches, so that it fits a line.
const STRETCHES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    pub events: Vec<(Dir, Event)>,
    /// Whether this is the last step that is listed, and the route goes on.
    pub is_cut_off: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// Straight stretches, each with its length.
    Walk(Vec<(Dir, usize)>),
    /// `switch` says that the other colour is loaded by then.
    Fire {
        colour: Colour,
        dir: Dir,
        switch: bool,
    },
    Jump(Dir),
    Tilt(Dir),
}

pub fn steps(level: &Level, state: &State, mut loaded: Colour, route: &[Action]) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (action, event, _) in state.trace(level, route).take(MOST_ACTIONS) {
        let event = event.deed;
        let dir = action.dir();
        let kind = match event {
            Deed::Step { .. } if steps.last_mut().is_some_and(|step| step.walk_on(dir, event)) => {
                continue;
            }
            Deed::Step { .. } => StepKind::Walk(vec![(dir, 1)]),
            Deed::Jump { .. } => StepKind::Jump(dir),
            Deed::Tilt { .. } => StepKind::Tilt(dir),
            Deed::Shot { colour, .. } => StepKind::Fire { colour, dir, switch: colour != loaded },
        };
        loaded = action.leaves_loaded(loaded);
        steps.push(Step { kind, events: vec![(dir, event)], is_cut_off: false });
    }
    if let Some(last) = steps.last_mut() {
        last.is_cut_off = route.len() > MOST_ACTIONS;
    }
    steps
}

impl Step {
    /// Adds to this step, if it is a walk with room left.
    fn walk_on(&mut self, dir: Dir, event: Event) -> bool {
        let StepKind::Walk(stretches) = &mut self.kind else { return false };
        let has_room = stretches.len() < STRETCHES;
        match stretches.last_mut() {
            Some((last, length)) if *last == dir => *length += 1,
            _ if has_room => stretches.push((dir, 1)),
            _ => return false,
        }
        self.events.push((dir, event));
        true
    }
}

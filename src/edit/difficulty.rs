//! A rough guess at how hard a level is, from its best route.

use crate::{
    generate::Difficulty,
    play::{Plan, Verb},
    rules::{Action, Level, State},
};

/// What a choice counts for, and a trick that cannot be done without, where a move counts 1.
const A_CHOICE: usize = 2;
const A_TRICK: usize = 2;

/// Going straight on for longer than this adds nothing, so a long corridor is easy.
const LONGEST_LEG: usize = 6;

/// Most of a Sokoban route is walking round boxes, so it takes so many times as much there.
const AMONG_BOXES: usize = 6;

/// Pushing a cube or a marble takes many short legs, so those count for so many fifths.
const FIFTHS_WITH_MACHINERY: usize = 4;

/// The least that makes a level medium, and hard. They are fitted to the generator's levels.
const MEDIUM: usize = 24;
const HARD: usize = 39;

/// It goes by the route's length and its choices: each turn, jump, tilt and push.
pub fn difficulty(level: &Level, route: &[Action], needed_tricks: usize) -> Difficulty {
    let plan = Plan::new(level, &State::start(level), None, route);
    let legs = plan.stretches.iter().flat_map(|stretch| &stretch.legs);
    let moves = legs.filter(|leg| !matches!(leg.verb, Verb::Fire { .. }));
    let effort: usize = moves.map(|leg| A_CHOICE + leg.count.min(LONGEST_LEG)).sum();
    let effort = match (level.mode().has_boxes(), level.has_machinery()) {
        (true, _) => effort / AMONG_BOXES,
        (false, true) => effort * FIFTHS_WITH_MACHINERY / 5,
        (false, false) => effort,
    };
    match effort + A_TRICK * needed_tricks {
        ..MEDIUM => Difficulty::Easy,
        MEDIUM..HARD => Difficulty::Medium,
        HARD.. => Difficulty::Hard,
    }
}

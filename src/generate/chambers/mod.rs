//! Portal levels with machinery: a floor [`plan`] is changed a piece at a time until the [`judge`]
//! finds no fault. A [`Hall`] is the plan for cubes, and a [`Court`] the one for marbles.

mod court;
mod glance;
mod hall;
mod idea;
mod judge;
mod outline;
mod plan;

pub use court::Court;
pub use hall::Hall;
use plan::Plan;

use super::{Difficulty, dice::Dice};
use crate::{
    rules::{Draft, Mode},
    solve::{Cancel, Cancelled},
};

pub fn attempt<P: Plan>(
    difficulty: Difficulty,
    dice: &mut Dice,
    cancel: &Cancel,
) -> Result<Option<Draft>, Cancelled> {
    let mut plan = P::random(difficulty, dice);
    let mut faults = judge::faults(&plan, difficulty, u32::MAX, cancel)?;
    for _ in 0..P::STEPS {
        cancel.check()?;
        let next = plan.mutated(dice);
        let most = faults + dice.below(3);
        let next_faults = judge::faults(&next, difficulty, most, cancel)?;
        if next_faults <= most {
            (plan, faults) = (next, next_faults);
        }
        if faults == 0 {
            return Ok(plan.grid().map(|grid| Draft::new(Mode::Portal, grid)));
        }
    }
    Ok(None)
}

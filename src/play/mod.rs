//! One attempt at a level: history, undo, hint, review and stars.

mod advice;
mod aim;
mod attempt;
mod box_story;
mod clue;
mod detour;
mod haul;
mod idea;
mod insight;
mod landing;
mod manner;
mod places;
mod plan;
mod purpose;
mod refusal;
mod review;
mod roll;
#[cfg(test)]
mod tests;
mod trick_clues;
mod usefulness;
mod way;

pub use advice::{Advice, Depth, advise};
pub use aim::{Aim, aim_at};
pub use attempt::{Attempt, Journal, Turn};
pub use clue::{Insight, Spot, Standing};
pub use haul::{haul, roll_stops};
pub use insight::insight;
pub use landing::wired;
pub use plan::{Leg, MOST_ACTIONS, Page, Plan, Stretch, Verb};
pub use purpose::{Purpose, Story};
pub use refusal::why_refused;
pub use review::{Misstep, Slip, review};
pub use roll::Run;
pub use way::{Way, ways};

pub const MOST_STARS: u8 = 3;

/// The most moves that earn two stars: a quarter over par, rounded up.
pub fn two_star_limit(par: u32) -> u32 {
    par + par.div_ceil(4)
}

pub fn stars(moves: u32, par: u32, helped: bool) -> u8 {
    if moves <= par && !helped { MOST_STARS } else { 1 + u8::from(moves <= two_star_limit(par)) }
}

//! A seed gives a level worth playing.
//!
//! A [`spec`] says what the level must be. The [`search`] edits a [`blueprint`] of rooms until
//! the [`judge`] finds no fault, and [`trim`] finishes the board. Levels with machinery are
//! smaller, and have a search of their own in [`chambers`].
//!
//! What a seed gives is a promise, on every platform. So all scores are integers, they ask the
//! solvers for pars and needed tricks and never for routes, and nothing here reads a clock. Any
//! change to a weight, a table or the order of the dice rolls changes the levels.

mod blueprint;
mod chambers;
mod dice;
mod judge;
mod kind;
mod lattice;
mod mask;
mod mutate;
mod puzzle;
mod room_graph;
mod score;
mod search;
mod shape_score;
mod spec;
#[cfg(test)]
mod standard;
mod sweep;
#[cfg(test)]
mod tests;
mod title;
mod trim;

use std::collections::HashSet;

use jiff::civil::{Date, Weekday};

pub use kind::{Difficulty, Kind, Style};

use crate::{
    format::row_lines,
    rules::{Draft, Level},
    solve::{Cancel, Cancelled, to_the_end},
};
use chambers::{Court, Hall};
use dice::Dice;
use spec::Spec;

/// Searches for one seed. Most succeed, so no seed is expected to use these up.
const ATTEMPTS: u32 = 256;

/// Carries on for a seed that did. The tests show that it succeeds for every spec.
const PROVEN_SEED: u64 = 0;

/// From one seed of a pack to the next. It is odd, so no seed comes twice, and near 2^64 over the
/// golden ratio, so packs with nearby seeds share none.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The kinds of the dailies, from 1970-01-01 on. It is fixed, so that a new kind changes no date.
const DAILY_ROTA: [Style; 5] =
    [Style::Portal, Style::Chasm, Style::Inferno, Style::Fire, Style::Marbles];

/// From this Monday on, three days of each week have cubes or a rolling marble.
const FIRST_WEEK_OF_MACHINERY: Date = Date::constant(2027, 2, 1);

const DAILY_TITLE: &str = "Daily ";

/// A level with a title, which meets its kind's condition and has a par in its difficulty's band.
pub fn level(
    kind: Kind,
    difficulty: Difficulty,
    seed: u64,
    cancel: &Cancel,
) -> Result<Level, Cancelled> {
    let title = title::choose(kind, &mut Dice::new(seed, difficulty.name()));
    titled(title, kind, difficulty, seed, cancel)
}

/// The [`level`] of this seed, and as many more as are taken. No board comes twice.
pub fn pack(kind: Kind, difficulty: Difficulty, seed: u64) -> impl Iterator<Item = Level> {
    let mut boards: HashSet<String> = HashSet::new();
    (0..=u64::MAX)
        .map(move |index| seed.wrapping_add(index.wrapping_mul(SEED_STRIDE)))
        .map(move |seed| to_the_end(|cancel| level(kind, difficulty, seed, cancel)))
        .filter(move |level| boards.insert(Vec::from_iter(row_lines(level.draft())).join("\n")))
}

/// The kinds take turns by the day, but for the days of machinery. Weekends are hard, and other
/// days medium.
pub fn daily_kind(date: Date) -> (Kind, Difficulty) {
    let day = day_number(date);
    let in_turn = Kind::Lattice(DAILY_ROTA[day.rem_euclid(DAILY_ROTA.len() as i64) as usize]);
    let kind = match date.weekday() {
        _ if date < FIRST_WEEK_OF_MACHINERY => in_turn,
        Weekday::Tuesday => Kind::Machinery,
        Weekday::Thursday => Kind::Rolling,
        // A week has an odd number of days, so Saturdays alternate.
        Weekday::Saturday if day % 2 == 0 => Kind::Machinery,
        Weekday::Saturday => Kind::Rolling,
        _ => in_turn,
    };
    let is_weekend = matches!(date.weekday(), Weekday::Saturday | Weekday::Sunday);
    (kind, if is_weekend { Difficulty::Hard } else { Difficulty::Medium })
}

pub fn daily(date: Date, cancel: &Cancel) -> Result<Level, Cancelled> {
    let (kind, difficulty) = daily_kind(date);
    // Hashed, so that the small seeds which people type do not give away coming days.
    let seed = dice::hash(day_number(date).cast_unsigned(), "daily");
    titled(format!("{DAILY_TITLE}{date}"), kind, difficulty, seed, cancel)
}

/// The date of a level that [`daily`] gave.
pub fn date_of_daily(level: &Level) -> Option<Date> {
    level.title().strip_prefix(DAILY_TITLE)?.parse().ok()
}

fn day_number(date: Date) -> i64 {
    date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24
}

fn titled(
    title: String,
    kind: Kind,
    difficulty: Difficulty,
    seed: u64,
    cancel: &Cancel,
) -> Result<Level, Cancelled> {
    let mut attempts = [seed, PROVEN_SEED]
        .into_iter()
        .flat_map(|seed| (0..ATTEMPTS).map(move |attempt| (seed, attempt)));
    let found = attempts.find_map(|(seed, attempt)| {
        // Nobody knows which attempt will succeed, so this only nears the end.
        cancel.report(attempt.into(), u64::from(attempt) + 4);
        let purpose = format!("{} {} {attempt}", kind.name(), difficulty.name());
        let (dice, cancel) = (&mut Dice::new(seed, &purpose), &cancel.quietly());
        let draft = match kind {
            Kind::Lattice(style) => {
                let spec = Spec::new(style, difficulty);
                search::attempt(&spec, dice, cancel).map(|grid| Some(spec.draft(grid?)))
            }
            Kind::Machinery => chambers::attempt::<Hall>(difficulty, dice, cancel),
            Kind::Rolling => chambers::attempt::<Court>(difficulty, dice, cancel),
        };
        draft.transpose()
    });
    let draft = found.expect("the proven seed meets every spec")?;
    Ok(Level::new(Draft { title, ..draft }).expect("the search has played this board"))
}

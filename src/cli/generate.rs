//! `cakewalk generate`.

use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    time::{Duration, Instant},
};

use clap::{ValueEnum, builder::PossibleValue};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Outcome, Verdict, args::Generate};
use crate::{
    format::level_text,
    generate::{self, Difficulty, Kind},
    solve::to_the_end,
};

/// From one level's seed to the next. It is odd, so no seed comes twice, and near 2^64 over the
/// golden ratio, so packs with nearby seeds share none.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A run that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn run(args: &Generate, out: &mut impl Write) -> Outcome {
    let &Generate { kind, difficulty, seed, count } = args;
    let seed = seed.unwrap_or_else(fresh_seed);
    let (kind_name, difficulty_name) = (kind.name(), difficulty.name());
    writeln!(
        out,
        "; cakewalk generate --kind {kind_name} --difficulty {difficulty_name} --seed {seed} \
         --count {count}\npack: Generated {kind_name}, {difficulty_name}, seed {seed}"
    )?;
    let started = Instant::now();
    let mut bar = None;
    for index in 0..u64::from(count) {
        let seed = seed.wrapping_add(index.wrapping_mul(SEED_STRIDE));
        let level = to_the_end(|cancel| generate::level(kind, difficulty, seed, cancel));
        // Flushing lets a reader start at once, and stops the work as soon as it has gone.
        let mut print =
            || write!(out, "\n{}", level_text(level.draft())).and_then(|()| out.flush());
        if started.elapsed() < PATIENCE {
            print()?;
        } else {
            let bar = bar.get_or_insert_with(|| progress_bar(count));
            bar.suspend(print)?;
            bar.set_position(index + 1);
        }
    }
    Ok(Verdict::Yes)
}

/// Short enough to pass on by word of mouth.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(count: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} levels, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(count.into()).with_style(style).with_finish(ProgressFinish::AndClear)
}

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Kind] {
        &Kind::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Difficulty] {
        &Difficulty::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

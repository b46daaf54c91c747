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
};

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
    for (done, level) in (1..=count).zip(generate::pack(kind, difficulty, seed)) {
        // Flushing lets a reader start at once, and stops the work as soon as it has gone.
        let mut print =
            || write!(out, "\n{}", level_text(level.draft())).and_then(|()| out.flush());
        if started.elapsed() < PATIENCE {
            print()?;
        } else {
            let bar = bar.get_or_insert_with(|| progress_bar(done, count));
            bar.suspend(print)?;
            bar.set_position(done.into());
        }
    }
    Ok(Verdict::Yes)
}

/// Short enough to pass on by word of mouth.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(done: u32, count: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} levels, {eta} left")
        .expect("the template is well formed");
    let bar = ProgressBar::new(count.into()).with_style(style).with_position(done.into());
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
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

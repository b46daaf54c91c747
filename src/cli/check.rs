//! `cakewalk check`.

use std::io::Write;

use super::{Outcome, Verdict, args::Check, parallel, select, tell};
use crate::{
    format::{Entry, Pack, text::counted},
    rules::Limit,
    solve::{self, to_the_end},
    source::Source,
};

pub fn run(args: &Check, out: &mut impl Write) -> Outcome {
    let mut verdict = Verdict::Yes;
    for word in &args.sources {
        let inputs = match Source::resolve(word).and_then(|source| source.files()) {
            Ok(files) => {
                files.binaries.iter().for_each(|name| select::tell_of_binary(name));
                files.inputs
            }
            Err(error) => Box::new([Err(error)].into_iter()),
        };
        for input in inputs {
            verdict = verdict.max(match input {
                Ok((name, bytes)) => check_file(&name, &bytes, args.limit.tilts, out)?,
                Err(error) => {
                    tell(error);
                    Verdict::BadInput
                }
            });
            out.flush()?;
        }
    }
    Ok(verdict)
}

fn check_file(name: &str, bytes: &[u8], limit: Option<Limit>, out: &mut impl Write) -> Outcome {
    let (mut pack, errors) = Pack::salvage(bytes);
    if let Some(limit) = limit {
        pack.replace_limit(limit);
    }
    pack.warnings.iter().for_each(|warning| tell(warning.report(name, "warning")));
    let hopeless = |index, entry: &Entry| {
        let level = entry.level.as_ref().ok()?;
        let report = || {
            format!("{name}:{}:1: error: {} cannot be won", entry.line, select::label(index, level))
        };
        to_the_end(|cancel| solve::par(level, cancel)).is_none().then(report)
    };
    let errors = pack.with_flaws(errors).into_iter().map(|error| error.report(name, "error"));
    let mut count = 0;
    for report in errors.chain(
        parallel::map_in_order(&pack.entries, |entry| entry.draft.grid.area(), hopeless).flatten(),
    ) {
        count += 1;
        writeln!(out, "{report}")?;
    }
    let summary = if count == 0 { "ok".into() } else { counted(count, "error") };
    writeln!(out, "{name}: {}, {summary}", counted(pack.entries.len(), "level"))?;
    Ok(if count == 0 { Verdict::Yes } else { Verdict::No })
}

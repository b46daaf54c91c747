//! `cakewalk check`.

use std::io::Write;

use super::{
    Outcome, Verdict,
    args::Check,
    parallel::{self, Jobs},
    select, tell,
};
use crate::{
    edit::remarks,
    format::{Entry, Pack, text::counted},
    rules::{Limit, Solution, State},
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
    pack.encoding_note.iter().for_each(|note| tell(note.report(name, "note")));
    let failed_solutions = pack.failed_solutions();
    for warning in pack.warnings.iter().chain(&failed_solutions) {
        tell(warning.report(name, "warning"));
    }
    let mut count = 0;
    for error in pack.with_flaws(errors) {
        count += 1;
        writeln!(out, "{}", error.report(name, "error"))?;
    }
    let par = |index, entry: &Entry| {
        let level = entry.level.as_ref().ok()?;
        let par = to_the_end(|cancel| solve::par(level, cancel));
        let why = || to_the_end(|cancel| solve::why(level, &State::start(level), cancel));
        let cause = (par == Solution::Impossible).then(why);
        // A contest's cases were not made to be played, and each remark costs a search.
        let remarks = par
            .found()
            .filter(|_| pack.contest.is_none())
            .map(|par| to_the_end(|cancel| remarks(level, par, cancel)));
        Some((entry.line, select::label(index, level), par, cause, remarks.unwrap_or_default()))
    };
    let jobs = Jobs { items: &pack.entries, cells: parallel::weight, cores: parallel::cores };
    jobs.print_in_order(out, par, |out, checked| {
        let Some((line, label, par, cause, remarks)) = checked else { return Ok(()) };
        for remark in remarks {
            tell(format_args!("{name}:{line}:1: note: {label}: {remark}"));
        }
        if let Some(cause) = cause {
            count += 1;
            writeln!(out, "{name}:{line}:1: error: {label} cannot be won: {cause}")?;
        } else if let Some(doubt) = solve::doubt(par) {
            tell(format_args!("{name}:{line}:1: warning: {label} is undecided: {doubt}"));
        }
        Ok(())
    })?;
    let summary = match (count, failed_solutions.len()) {
        (0, 0) => "ok".into(),
        (0, failed) => counted(failed, "failed solution"),
        _ => counted(count, "error"),
    };
    writeln!(out, "{name}: {}, {summary}", counted(pack.entries.len(), "level"))?;
    Ok(if count + failed_solutions.len() == 0 { Verdict::Yes } else { Verdict::No })
}

//! `cakewalk check`.

use std::io::Write;

use super::{
    Outcome, Verdict,
    args::Check,
    parallel::{self, Jobs},
    select, tell,
};
use crate::{
    edit::{Critique, criticise},
    format::{Entry, Pack, text::counted},
    rules::{Limit, Solution, State},
    solve::{self, Solver, to_the_end},
};

pub fn run(args: &Check, out: &mut impl Write) -> Outcome {
    let mut verdict = Verdict::Yes;
    for word in &args.sources {
        let inputs = match select::source(word).and_then(|source| source.files()) {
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

struct Note {
    /// Its line and column.
    place: (usize, usize),
    text: String,
}

/// How hard the level looks and what it takes, and then each remark at the cell that it is about.
fn notes(entry: &Entry, par: Solution<u32>, critique: &Critique) -> Vec<Note> {
    let (top, difficulty) = ((entry.line, 1), critique.difficulty.name());
    let tricks =
        if entry.parts.is_empty() { String::new() } else { format!("; {}", critique.tricks()) };
    let mut notes =
        vec![Note { place: top, text: format!("par {par}, looks {difficulty}{tricks}") }];
    for remark in &critique.remarks {
        let part = entry.parts.iter().find(|(pos, _)| remark.cells.contains(pos));
        notes
            .push(Note { place: part.map_or(top, |&(_, place)| place), text: remark.text.clone() });
    }
    notes
}

fn check_file(name: &str, bytes: &[u8], limit: Option<Limit>, out: &mut impl Write) -> Outcome {
    let (mut pack, errors) = Pack::salvage(name, bytes);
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
        let solver = Solver::new(level);
        let par = to_the_end(|cancel| solver.par(cancel));
        let why = || to_the_end(|cancel| solve::why(level, &State::start(level), cancel));
        let cause = (par == Solution::Impossible).then(why);
        // A contest's cases were not made to be played, and each remark costs a search.
        let is_criticised = pack.contest.is_none() && cause.is_none();
        let critique = is_criticised.then(|| to_the_end(|cancel| criticise(&solver, cancel)));
        let notes = critique.flatten().map(|critique| notes(entry, par, &critique));
        Some((entry.line, select::label(index, level), par, cause, notes.unwrap_or_default()))
    };
    let jobs = Jobs { items: &pack.entries, cells: parallel::weight, cores: parallel::cores };
    jobs.print_in_order(out, par, |out, checked| {
        let Some((line, label, par, cause, notes)) = checked else { return Ok(()) };
        for Note { place: (line, column), text } in notes {
            tell(format_args!("{name}:{line}:{column}: note: {label}: {text}"));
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
        (_, 0) => counted(count, "error"),
        (_, failed) => {
            format!("{}, {}", counted(count, "error"), counted(failed, "failed solution"))
        }
    };
    writeln!(out, "{name}: {}, {summary}", counted(pack.entries.len(), "level"))?;
    Ok(if count + failed_solutions.len() == 0 { Verdict::Yes } else { Verdict::No })
}

//! `cakewalk solve`.

use std::io::Write;

use serde::Serialize;

use super::{Failure, Outcome, Verdict, args::Solve, parallel, select, show, tell};
use crate::{
    format::text::counted,
    play::Attempt,
    rules::{Action, Solution, Trick, count_moves, notation},
    solve::{self, WHY_UNDECIDED, to_the_end},
    source::Item,
};

#[derive(Serialize)]
struct Record<'a> {
    level: usize,
    title: &'a str,
    mode: &'a str,
    moves: Option<u32>,
    route: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    undecided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs_undecided: Vec<&'static str>,
}

pub fn run(args: &Solve, out: &mut impl Write) -> Outcome {
    let after = select::actions("--after", args.after.as_deref().unwrap_or_default())?;
    let collection = args.selection.load()?;
    let range = args.selection.range(&collection)?;
    let skipped = !collection.skipped.is_empty() && args.selection.level.is_none();
    let mut verdict = if skipped { Verdict::BadInput } else { Verdict::Yes };
    let answer = |offset, item: &Item| answer(args, &after, range.start + offset, item);
    let items = &collection.items[range.clone()];
    for result in parallel::map_in_order(items, |item| parallel::weight(&item.entry), answer) {
        match result {
            Ok((text, of_level)) => {
                writeln!(out, "{text}")?;
                verdict = verdict.max(of_level);
            }
            Err(Failure::Message(message)) => {
                out.flush()?;
                tell(message);
                verdict = Verdict::BadInput;
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(verdict)
}

fn answer(
    args: &Solve,
    after: &[Action],
    index: usize,
    item: &Item,
) -> Result<(String, Verdict), Failure> {
    let level = item.level()?;
    let label = select::label(index, level);
    let mut attempt = Attempt::new(level.clone());
    for (&action, number) in after.iter().zip(1..) {
        attempt.act(action).map_err(|refusal| {
            Failure::new(format_args!(
                "{label}: action {number} of --after ({action}) is refused: {refusal}"
            ))
        })?;
    }
    let state = attempt.state();
    if let Some(contest) = item.contest.filter(|_| !args.json && !args.show) {
        let moves = to_the_end(|cancel| solve::moves_left(level, state, cancel));
        return Ok((contest.answer(item.case, moves.found()), Verdict::Yes));
    }
    let solution = to_the_end(|cancel| solve::route(level, state, attempt.loaded(), cancel));
    let undecided = solution == Solution::Undecided;
    let route = solution.found();
    let needs = args.needs.then(|| to_the_end(|cancel| solve::needs(level, state, cancel)));
    let is_decided = !undecided && needs.as_ref().is_none_or(|needs| needs.undecided.is_empty());
    let verdict = if is_decided { Verdict::Yes } else { Verdict::Undecided };
    if args.json {
        let names = |tricks: &[Trick]| tricks.iter().map(|trick| trick.name()).collect();
        let record = Record {
            level: index + 1,
            title: level.title(),
            mode: level.mode().name(),
            moves: route.as_deref().map(count_moves),
            route: route.as_deref().map(notation),
            undecided,
            needs: needs.as_ref().map(|needs| names(&needs.tricks)),
            needs_undecided: needs.as_ref().map_or_else(Vec::new, |needs| names(&needs.undecided)),
        };
        return Ok((serde_json::to_string(&record).map_err(Failure::new)?, verdict));
    }
    let mut text = match route.as_deref() {
        None if undecided => format!("{label}: undecided: {WHY_UNDECIDED}"),
        None => {
            format!(
                "{label}: no route wins: {}",
                to_the_end(|cancel| solve::why(level, state, cancel))
            )
        }
        Some([]) => format!("{label}: solved"),
        Some(route) => {
            format!("{label}: {}: {}", counted(count_moves(route), "move"), notation(route))
        }
    };
    if args.show {
        text += &format!("\n{}", show::drawing(level, state, &route.unwrap_or_default()));
    }
    Ok((text, verdict))
}

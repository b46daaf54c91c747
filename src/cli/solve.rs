//! `cakewalk solve`.

use std::io::Write;

use serde::Serialize;

use super::{Failure, Outcome, Verdict, args::Solve, parallel, select, show, tell};
use crate::{
    format::text::counted,
    play::Attempt,
    rules::{Action, count_moves, notation},
    solve::{self, to_the_end},
    source::Item,
};

#[derive(Serialize)]
struct Record<'a> {
    level: usize,
    title: &'a str,
    mode: &'a str,
    moves: Option<u32>,
    route: Option<String>,
}

pub fn run(args: &Solve, out: &mut impl Write) -> Outcome {
    let after = select::actions("--after", args.after.as_deref().unwrap_or_default())?;
    let collection = args.selection.load()?;
    let range = args.selection.range(&collection)?;
    let skipped = !collection.skipped.is_empty() && args.selection.level.is_none();
    let mut verdict = if skipped { Verdict::BadInput } else { Verdict::Yes };
    let answer = |offset, item: &Item| answer(args, &after, range.start + offset, item);
    for result in parallel::map_in_order(
        &collection.items[range.clone()],
        |item| item.entry.draft.grid.area(),
        answer,
    ) {
        match result {
            Ok(text) => writeln!(out, "{text}")?,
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

fn answer(args: &Solve, after: &[Action], index: usize, item: &Item) -> Result<String, Failure> {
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
        return Ok(
            contest.answer(item.case, to_the_end(|cancel| solve::moves_left(level, state, cancel)))
        );
    }
    let route = to_the_end(|cancel| solve::route(level, state, attempt.loaded(), cancel));
    let moves = route.as_deref().map(count_moves);
    if args.json {
        let (title, mode, route) =
            (level.title(), level.mode().name(), route.as_deref().map(notation));
        return serde_json::to_string(&Record { level: index + 1, title, mode, moves, route })
            .map_err(Failure::new);
    }
    let line = match route.as_deref() {
        None => format!("{label}: no route wins"),
        Some([]) => format!("{label}: solved"),
        Some(route) => {
            format!("{label}: {}: {}", counted(count_moves(route), "move"), notation(route))
        }
    };
    Ok(if args.show {
        format!("{line}\n{}", show::drawing(level, state, &route.unwrap_or_default()))
    } else {
        line
    })
}

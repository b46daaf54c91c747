//! `cakewalk solve`.

use std::io::Write;

use serde::Serialize;

use super::{
    Failure, Outcome, Verdict,
    args::Solve,
    parallel::{self, Jobs},
    select, show, tell,
};
use crate::{
    format::text::counted,
    play::Attempt,
    rules::{Action, Level, Solution, State, Trick, count_moves, lurd, notation},
    solve::{self, Budget, Needs, Solver, TO_THE_END, to_the_end},
    source::Item,
};

#[derive(Serialize)]
struct Record<'a> {
    level: usize,
    title: &'a str,
    mode: &'a str,
    moves: Option<u32>,
    route: Option<String>,
    #[serde(flatten)]
    lurd: Option<Lurd>,
    #[serde(flatten)]
    undecided: Option<Undecided>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs_undecided: Vec<&'static str>,
}

#[derive(Serialize)]
struct Undecided {
    undecided: bool,
    at_least: u32,
    found: Option<Found>,
}

#[derive(Serialize)]
struct Found {
    moves: u32,
    route: String,
    #[serde(flatten)]
    lurd: Option<Lurd>,
}

/// A Sokoban level's route, as other programs take it.
#[derive(Serialize)]
struct Lurd {
    lurd: Option<String>,
    pushes: Option<usize>,
}

impl<'a> Record<'a> {
    fn new(
        index: usize,
        (level, state): (&'a Level, &State),
        solution: &Solution<Vec<Action>>,
        needs: Option<Needs>,
    ) -> Self {
        let names = |tricks: &[Trick]| tricks.iter().map(|trick| trick.name()).collect();
        let in_lurd = |route: Option<&Vec<Action>>| {
            let lurd = route.filter(|_| level.mode().has_boxes()).map(|it| lurd(level, state, it));
            let pushes = lurd.as_ref().map(|lurd| lurd.matches(char::is_uppercase).count());
            level.mode().has_boxes().then_some(Lurd { lurd, pushes })
        };
        let found = |route: &Vec<Action>| Found {
            moves: count_moves(route),
            route: notation(route),
            lurd: in_lurd(Some(route)),
        };
        Record {
            level: index + 1,
            title: level.title(),
            mode: level.mode().name(),
            moves: solution.moves().found(),
            route: solution.as_ref().found().map(|route| notation(route)),
            lurd: in_lurd(solution.as_ref().found()),
            undecided: match solution.as_ref() {
                Solution::Undecided { at_least, best } => {
                    Some(Undecided { undecided: true, at_least, found: best.map(found) })
                }
                Solution::Found(_) | Solution::Impossible => None,
            },
            needs: needs.as_ref().map(|needs| names(&needs.tricks)),
            needs_undecided: needs.as_ref().map_or_else(Vec::new, |needs| names(&needs.undecided)),
        }
    }
}

pub fn run(args: &Solve, out: &mut impl Write) -> Outcome {
    let collection = args.selection.load()?;
    let range = args.selection.range(&collection)?;
    let mut verdict = args.selection.verdict_on(&collection);
    let items = &collection.items[range.clone()];
    // Only Sokoban levels take run lengths, so a text that any other level can read suits them all.
    let levels = items.iter().filter_map(|item| item.entry.level.as_ref().ok());
    let after = match args.after.as_deref().zip(levels.min_by_key(|it| it.mode().has_boxes())) {
        Some((text, level)) => select::actions("--after", level, text)?,
        None => Vec::new(),
    };
    let answer = |offset, item: &Item| answer(args, &after, range.start + offset, item);
    let jobs = Jobs { items, cells: |item| parallel::weight(&item.entry), cores: parallel::cores };
    jobs.print_in_order(out, answer, |out, result| {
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
        Ok(())
    })?;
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
    let (state, budget) = (attempt.state(), Budget::FULL.times(args.effort));
    let solver = Solver::with_budget(level, budget);
    if let Some(contest) = item.contest.filter(|_| !args.json && !args.show) {
        let moves = to_the_end(|cancel| solver.moves_left(state, TO_THE_END, cancel));
        return Ok((contest.answer(item.case, moves.found()), Verdict::Yes));
    }
    let solution = to_the_end(|cancel| solver.route(state, attempt.loaded(), cancel));
    let needs = args.needs.then(|| to_the_end(|cancel| solver.needs(state, budget, cancel)));
    let is_decided =
        !solution.is_undecided() && needs.as_ref().is_none_or(|needs| needs.undecided.is_empty());
    let verdict = if is_decided { Verdict::Yes } else { Verdict::Undecided };
    if args.json {
        let record = Record::new(index, (level, state), &solution, needs);
        return Ok((serde_json::to_string(&record).map_err(Failure::new)?, verdict));
    }
    let mut text = match &solution {
        Solution::Undecided { at_least, best: None } => {
            format!("{label}: undecided: at least {at_least} moves, and no route is known")
        }
        Solution::Undecided { at_least, best: Some(route) } => {
            let (moves, route) = (count_moves(route), notation(route));
            format!("{label}: undecided: {at_least} to {moves} moves: {route}")
        }
        Solution::Impossible => {
            let cause = to_the_end(|cancel| solve::why(level, state, cancel));
            format!("{label}: no route wins: {cause}")
        }
        Solution::Found(route) if route.is_empty() => format!("{label}: solved"),
        Solution::Found(route) => {
            format!("{label}: {}: {}", counted(count_moves(route), "move"), notation(route))
        }
    };
    if args.show {
        text += &format!("\n{}", show::drawing(level, state, &solution.best().unwrap_or_default()));
    }
    Ok((text, verdict))
}

//! `cakewalk verify`.

use std::io::Write;

use super::{Outcome, Verdict, args::Verify, select, tell};
use crate::{
    format::text::counted,
    rules::{Solution, State, Status},
    solve::{self, to_the_end},
};

pub fn run(args: &Verify, out: &mut impl Write) -> Outcome {
    let level = args.selection.load_one()?;
    let actions = select::actions("--moves", &level, &args.moves)?;
    let end = match State::start(&level).replay(&level, &actions) {
        Ok(end) => end,
        Err((index, refusal)) => {
            let refusal = level.mode().worded(refusal);
            writeln!(out, "Action {} ({}) is refused: {refusal}", index + 1, actions[index])?;
            return Ok(Verdict::No);
        }
    };
    let moves = counted(end.moves, "move");
    let win = (end.status == Status::Won).then_some(end.moves);
    let par = to_the_end(|cancel| solve::par(&level, cancel)).with_win(win);
    if let Some(doubt) = solve::doubt(par) {
        tell(format_args!("warning: the level is undecided: {doubt}"));
    }
    match (end.status, par) {
        (Status::Won, Solution::Undecided { .. }) => writeln!(out, "Solved in {moves}")?,
        (Status::Playing, Solution::Undecided { .. }) => writeln!(out, "Not solved after {moves}")?,
        (Status::Won, Solution::Found(par)) if end.moves > par => {
            writeln!(out, "Solved in {moves}, {} over par {par}", end.moves - par)?
        }
        (Status::Won, _) => writeln!(out, "Solved in {moves}, on par {}", end.moves)?,
        (Status::Lost(loss), _) => writeln!(out, "Lost after {moves}: {loss}")?,
        (Status::Playing, Solution::Found(par)) => {
            writeln!(out, "Not solved after {moves}; par is {par}")?
        }
        (Status::Playing, Solution::Impossible) => {
            writeln!(out, "Not solved after {moves}; no route wins")?
        }
    }
    Ok(if end.status == Status::Won { Verdict::Yes } else { Verdict::No })
}

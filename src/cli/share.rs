//! `cakewalk share`.

use std::io::Write;

use super::{Failure, Outcome, args::Selection, select, tell};
use crate::{
    edit::Workbook,
    format::{Heading, share, text::counted},
    rules::{Level, Solution, State},
    solve::{self, Solver, to_the_end},
};

/// In characters. The game's own field for a code takes a little more.
const LONGEST_PACK_CODE: usize = 16_000;

pub fn run(selection: &Selection, out: &mut impl Write) -> Outcome {
    let collection = selection.load()?;
    let range = selection.range(&collection)?;
    let items = &collection.items[range.clone()];
    let levels = items.iter().map(|item| item.level()).collect::<Result<Vec<_>, _>>()?;
    let code = match levels[..] {
        [level] if selection.level.is_some() || collection.heading().title.is_empty() => {
            share::encode_by(level.draft(), &items[0].credit().author)
        }
        _ => {
            let heading = Heading { title: collection.title.clone(), ..collection.heading() };
            let book = Workbook::of_pack(heading, collection.sheets());
            share::encode_file(&book.snapshot().bytes())
        }
    };
    if levels.len() > 1 && code.len() > LONGEST_PACK_CODE {
        return Err(Failure::new(format_args!(
            "the limit for a pack's code is 16,000 characters, and this one has {}: choose one level with --level N",
            code.len()
        )));
    }
    writeln!(out, "{code}")?;
    out.flush()?;
    warn_of_pars(&levels, range.start);
    Ok(selection.verdict_on(&collection))
}

/// A script waits for this too, so a Sokoban collection gets no longer a search than in a list.
fn warn_of_pars(levels: &[&Level], first: usize) {
    let mut glanced_in_vain = 0;
    for (&level, index) in levels.iter().zip(first..) {
        let is_in_full = levels.len() == 1 || solve::is_listed_in_full(level);
        let solver = if is_in_full { Solver::new(level) } else { solve::at_a_glance(level) };
        let (par, label) = (to_the_end(|cancel| solver.par(cancel)), select::label(index, level));
        match solve::doubt(par) {
            Some(doubt) if is_in_full => {
                tell(format_args!("warning: {label} is undecided: {doubt}"))
            }
            Some(_) => glanced_in_vain += 1,
            None if par == Solution::Impossible => {
                let cause = to_the_end(|cancel| solve::why(level, &State::start(level), cancel));
                tell(format_args!("warning: {label} cannot be won: {cause}"));
            }
            None => {}
        }
    }
    if glanced_in_vain > 0 {
        let levels = counted(glanced_in_vain, "level");
        tell(format_args!(
            "warning: a brief search leaves {levels} undecided; `check` searches in full"
        ));
    }
}

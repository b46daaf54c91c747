//! `cakewalk share`.

use std::io::Write;

use super::{Failure, Outcome, args::Selection, select, tell};
use crate::{
    edit::Workbook,
    format::{Heading, share},
    rules::{Solution, State},
    solve::{self, to_the_end},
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
    for (level, index) in levels.into_iter().zip(range) {
        let par = to_the_end(|cancel| solve::par(level, cancel));
        if let Some(doubt) = solve::doubt(par) {
            tell(format_args!("warning: {} is undecided: {doubt}", select::label(index, level)));
        } else if par == Solution::Impossible {
            let cause = to_the_end(|cancel| solve::why(level, &State::start(level), cancel));
            tell(format_args!("warning: {} cannot be won: {cause}", select::label(index, level)));
        }
    }
    Ok(selection.verdict_on(&collection))
}

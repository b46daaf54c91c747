//! `cakewalk share`.

use std::io::Write;

use super::{Outcome, Verdict, args::Selection};
use crate::format::share;

pub fn run(selection: &Selection, out: &mut impl Write) -> Outcome {
    writeln!(out, "{}", share::encode(selection.load_one()?.draft()))?;
    Ok(Verdict::Yes)
}

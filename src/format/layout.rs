//! Where a level and its parts stand in the text of its file.

use std::ops::Range;

use strum::EnumCount;

use super::{field::Field, solution_line::SolutionLine};

#[derive(Clone, Debug)]
pub struct Layout {
    /// Where its keys and title begin, or else its rows.
    pub start: usize,
    pub rows: Range<usize>,
    /// The line of each [`Field`] that it has.
    pub fields: [Option<Range<usize>>; Field::COUNT],
    pub solution: Option<SolutionLine>,
}

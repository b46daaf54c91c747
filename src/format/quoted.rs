//! Recognises levels that were copied out of a program's comment or a quoted message.

use super::{line::Lines, problem::Problem};

const MARKS: [&str; 3] = ["//", "--", ">"];

/// The one cause of all that is wrong with such a file.
pub fn problem(lines: Lines) -> Option<Problem> {
    let mut lines = lines.filter(|line| !line.whole.trim_ascii().is_empty()).peekable();
    let first = lines.peek()?.clone();
    let has = |line: &str, mark: &str| line.trim_ascii_start().starts_with(mark);
    let mark = MARKS.into_iter().find(|mark| has(first.whole, mark))?;
    let column = first.whole.len() - first.whole.trim_ascii_start().len() + 1;
    let cause = format!("every line starts with `{mark}`; remove that from each");
    lines.all(|line| has(line.whole, mark)).then(|| Problem::at(&first, column, cause))
}

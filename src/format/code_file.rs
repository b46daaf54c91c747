//! Reads a file or a paste that holds a share code, alone or in a message.

use super::{
    kind::Kind,
    line::{Line, Lines},
    problem::Problem,
    row::is_separator,
    share,
    title::{Reading, read_as_title},
};

pub const ALONE: &str =
    "a share code needs a file of its own; a folder of such files opens as one pack";

/// A longer text is not looked through for a code.
const LONGEST_MESSAGE: usize = 4 << 20;

/// The level file in a text that is one intact code, but for comments, fences and line breaks.
pub fn alone(lines: Lines) -> Option<Vec<u8>> {
    let is_quote = |c: char| is_separator(c) || "`\"'".contains(c);
    let content = lines.filter(|line| Kind::of(line).is_content());
    let mut parts = content.map(|line| line.whole.trim_matches(is_quote)).peekable();
    parts.peek().filter(|first| share::is_code(first))?;
    share::decode(&parts.collect::<String>()).ok()
}

/// The level file in the code of a message. A text with rows in it, even faulty ones, only mentions its code.
pub fn in_message(lines: Lines) -> Option<Result<Vec<u8>, Problem>> {
    let is_drawn = |line: Line| match Kind::of(&line) {
        Kind::Row(row) => row.has_terrain(),
        Kind::Text => !matches!(read_as_title(&line), Reading::Title(_)),
        _ => false,
    };
    if lines.rest().len() > LONGEST_MESSAGE || lines.clone().any(is_drawn) {
        return None;
    }
    let mut with_codes = message_lines(lines.clone()).filter(|it| share::find(it.whole).is_some());
    let first = with_codes.next()?;
    Some(match &share::all_in(&message(lines))[..] {
        [code] => share::decode(code).map_err(|cause| Problem::at(&first, 1, cause)),
        _ => Err(Problem::at(&with_codes.next().unwrap_or(first), 1, ALONE)),
    })
}

/// The code to take out of a paste, unless the paste is to be read as a file: a code with comments,
/// or a grid whose comments or keys only mention one.
pub fn code_in_paste(text: &str) -> Option<String> {
    let has = |test: fn(&Kind) -> bool| Lines::of(text).any(|line| test(&Kind::of(&line)));
    if alone(Lines::of(text)).is_some() && has(|kind| kind.is_comment()) {
        return None;
    }
    let has_rows = || has(|kind| matches!(kind, Kind::Row(_)));
    share::find(&message(Lines::of(text))).or_else(|| share::find(text).filter(|_| !has_rows()))
}

/// All but the comments and the keys of a level file.
fn message_lines(lines: Lines) -> impl Iterator<Item = Line> {
    lines.filter(|line| {
        let kind = Kind::of(line);
        !kind.is_comment() && kind.name().is_none()
    })
}

fn message(lines: Lines) -> String {
    message_lines(lines).flat_map(|line| [line.whole, "\n"]).collect()
}

//! Reads a file that holds only a share code.

use super::{
    kind::Kind,
    line::{Line, Lines},
    problem::Problem,
    row::is_separator,
    share,
};

pub const ALONE: &str =
    "a share code needs a file of its own; a folder of such files opens as one pack";

/// The level file in the code. Gives nothing if the text does not open with a code.
pub fn read(lines: Lines) -> Option<Result<Vec<u8>, Problem>> {
    let mut content = lines.filter(|line| Kind::of(line).is_content());
    let first = content.next().filter(|line| share::is_code(unquoted(line.whole)))?;
    let codes = |line: &Line| {
        line.whole.split(is_separator).filter(|word| share::is_code(unquoted(word))).count()
    };
    if codes(&first) > 1 {
        return Some(Err(Problem::at(&first, 1, ALONE)));
    }
    let mut code = unquoted(first.whole).to_owned();
    // A chat program may have wrapped the code. Other punctuation shows that it is something else.
    for line in content {
        let part = unquoted(line.whole);
        if codes(&line) > 0 {
            return Some(Err(Problem::at(&line, 1, ALONE)));
        }
        code += part;
        if part.contains(|c: char| c.is_ascii_punctuation() && !"-_".contains(c)) {
            break;
        }
    }
    Some(share::decode(&code).map_err(|cause| Problem::at(&first, 1, cause)))
}

/// The code to take out of a paste, unless the paste is to be read as a file: a code with comments,
/// or a grid whose comments or keys only mention one.
pub fn code_in_paste(text: &str) -> Option<String> {
    let (mut has_comments, mut has_rows, mut message) = (false, false, String::new());
    for line in Lines::of(text) {
        match Kind::of(&line) {
            Kind::Comment => has_comments = true,
            kind if kind.name().is_some() => {}
            kind => {
                has_rows |= matches!(kind, Kind::Row(_));
                message.extend([line.whole, "\n"]);
            }
        }
    }
    if has_comments && matches!(read(Lines::of(text)), Some(Ok(_))) {
        return None;
    }
    share::find(&message).or_else(|| if has_rows { None } else { share::find(text) })
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c| is_separator(c) || "`\"'".contains(c))
}

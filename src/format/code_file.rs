//! Reads a file that holds only a share code.

use super::{
    Form, Pack, Problem,
    document::Lines,
    line::{Keys, Kind, skip_idle},
    row::is_separator,
    share,
};

/// Gives nothing if the file is something else. What a code holds is never taken for a code again.
pub fn read(lines: &Lines) -> Option<(Pack, Vec<Problem>)> {
    let mut rest = lines.clone();
    let mut content = std::iter::from_fn(|| {
        skip_idle(&mut rest, Keys::All);
        rest.next()
    });
    let first = content.find(|line| Kind::of(line).is_content())?;
    let word = |text: &str| text.trim_matches(|c| is_separator(c) || "`\"'".contains(c)).to_owned();
    let mut code = Some(word(&first.text())).filter(|text| share::is_code(text))?;
    // A line's text is cut at a length that the code of a large pack may pass.
    if let Ok(whole) = str::from_utf8(first.bytes) {
        code = word(whole);
    }
    // The code may be wrapped, and a fence may close it.
    for line in content.filter(|line| !line.bytes.trim_ascii_start().starts_with(b"```")) {
        let part = word(&String::from_utf8_lossy(line.bytes));
        code += &part;
        if part.contains(|c: char| c.is_ascii_punctuation() && !"-_".contains(c)) {
            break;
        }
    }
    match share::decode(&code) {
        Ok(bytes) => {
            let (pack, errors) = Pack::decode(&bytes, Pack::parse);
            Some((Pack { form: Form::Code, ..pack }, errors))
        }
        // Above a grid, `cw1:` is an unknown key.
        Err(cause) => Some(match Pack::parse(lines.clone()) {
            (pack, errors) if !pack.entries.is_empty() => (pack, errors),
            _ => (Pack::default(), vec![Problem::at(&first, 1, cause.to_string())]),
        }),
    }
}

//! Small parts that several screens use.

mod choices;
mod field;
mod list;
mod stage;
pub mod step_list;

pub use choices::{Choice, Choices, pasted_code};
pub use field::Field;
pub use list::List;
pub use stage::Stage;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text, cut to `width` with an ellipsis if need be.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        text.into()
    } else {
        format!("{}…", fitting(text, width.saturating_sub(1)))
    }
}

/// The text in exactly `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    let text = shortened(text, width);
    let gap = " ".repeat(width.saturating_sub(text.width()));
    text + &gap
}

/// Breaks lines at spaces, and inside words that are too long.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        loop {
            let most = fitting(rest, width.into());
            if most.len() == rest.len() || most.is_empty() {
                break lines.push(most.into());
            }
            let at_space = if rest[most.len()..].starts_with(' ') {
                None
            } else {
                most.rfind(' ').filter(|&at| at > 0)
            };
            let (line, after) = rest.split_at(at_space.unwrap_or(most.len()));
            lines.push(line.into());
            rest = after.trim_start();
        }
    }
    lines
}

fn fitting(text: &str, width: usize) -> &str {
    let mut used = 0;
    let over = text.char_indices().find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used > width
    });
    &text[..over.map_or(text.len(), |(at, _)| at)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_measured_in_columns() {
        assert_eq!(
            wrapped("one two three\n\nabcdefghi", 7),
            ["one two", "three", "", "abcdefg", "hi"]
        );
        assert_eq!(padded("케이크다", 6), "케이… ");
        assert_eq!(wrapped("wide", 0), [""]);
    }
}

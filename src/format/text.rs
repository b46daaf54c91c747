//! Makes text from a file safe to show.

const MAX_CHARS: usize = 1000;

/// Whether a character could command the terminal, or reorder the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The characters of the text as one line, with nothing unprintable among them.
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    let spaced = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| !is_unprintable(c))
}

/// One trimmed, printable line of a length that can be shown.
pub fn clean(text: &str) -> String {
    printable(text).take(MAX_CHARS).collect::<String>().trim().to_owned()
}

/// The first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// "1 move", "2 moves".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A cause, such as "a wall is in the way", as a sentence of its own.
pub fn sentence(cause: impl std::fmt::Display) -> String {
    capitalised(&cause.to_string()) + "."
}

/// A character for a message. One that is not ASCII has its code, since it may look like one that is.
pub fn spelled(found: char) -> String {
    match found {
        _ if found.is_ascii_graphic() => format!("`{found}`"),
        _ if is_unprintable(found) => format!("U+{:04X}", found as u32),
        _ => format!("`{found}` (U+{:04X})", found as u32),
    }
}

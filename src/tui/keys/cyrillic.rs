//! On a Russian or Ukrainian layout, letter keys arrive as Cyrillic. This gives the keys back.

const TYPED: &str = "йцукенгшщзхъфывапролджэячсмитьбюії";
const KEYS: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]";

/// The key that was pressed to type `c`, with its Shift.
pub fn key(c: char) -> Option<char> {
    let lower = c.to_lowercase().next()?;
    let key = KEYS.chars().nth(TYPED.chars().position(|typed| typed == lower)?)?;
    Some(if c == lower { key } else { key.to_ascii_uppercase() })
}

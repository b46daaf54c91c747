//! Tells a photograph or a program from a level file by its first bytes.

use std::borrow::Cow;

/// How much of a file it takes to tell.
pub const GLANCE: usize = 8 << 10;

pub const NOT_TEXT: &str = "this is not a text file";
const UNMARKED: &str = "this looks like UTF-16 with no byte-order mark; save it as UTF-8";

/// A ninth of random bytes are control characters. Text has next to none.
const CONTROLS_IN_A_HUNDRED: usize = 3;

/// The first bytes as text. Legacy encodings have the same control characters, so none is guessed.
pub fn opening(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(GLANCE)]).0
}

/// What to say of a file whose opening has too many control characters.
pub fn objection(opening: &str) -> Option<&'static str> {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    let (controls, all) = (opening.bytes().filter(is_control).count(), opening.chars().count());
    // In UTF-16, every second byte of ASCII text is zero.
    let is_utf_16 = || opening.matches('\0').count() * 4 > all && !opening.contains("\0\0");
    (controls > 1 && controls * 100 > all * CONTROLS_IN_A_HUNDRED)
        .then(|| if is_utf_16() { UNMARKED } else { NOT_TEXT })
}

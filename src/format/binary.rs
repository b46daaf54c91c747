//! Tells a photograph or a program from a level file by its first bytes.

use super::{Pack, document::Document};

/// How much of a file it takes to tell.
pub const GLANCE: usize = 8 << 10;

pub const NOT_TEXT: &str = "this is not a text file";

/// A ninth of random bytes are control characters. Text has next to none.
const CONTROLS_IN_A_HUNDRED: usize = 3;

/// A title may hold stray control characters, so a file with a level in its first bytes is text.
pub fn is_binary(bytes: &[u8]) -> bool {
    let head = Document::new(&bytes[..bytes.len().min(GLANCE)]);
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    let controls = head.body().iter().filter(is_control).count();
    controls > 1
        && controls * 100 > head.body().len() * CONTROLS_IN_A_HUNDRED
        && !matches!(Pack::parse(head.lines()), (pack, errors) if errors.is_empty() && !pack.entries.is_empty())
}

//! The symbols of machinery were text before they were tiles, and a file keeps its meaning.

use super::row::{self, Symbols};

/// The symbols that the first release did not have.
const MACHINERY: &str = "$_&+%";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    /// A line with a symbol of machinery in it is text, such as the title `R&B`.
    Released,
    Current,
}

impl Grammar {
    /// Whether the two could read any line of this text differently.
    pub fn matters_in(text: &[u8]) -> bool {
        // Symbols may be full-width, in any encoding.
        !text.is_ascii()
            || memchr::memchr3(b'$', b'_', b'&', text).is_some()
            || memchr::memchr2(b'+', b'%', text).is_some()
    }

    pub fn has_symbol(self, symbol: char) -> bool {
        row::is_symbol(symbol) && (self == Grammar::Current || !MACHINERY.contains(symbol))
    }

    pub fn has_all(self, symbols: Symbols) -> bool {
        self == Grammar::Current || !symbols.any(MACHINERY)
    }
}

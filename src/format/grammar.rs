//! Some symbols were text before they were tiles, and a file keeps its meaning.

use super::row::{self, Symbols};

/// The symbols that the first release lacked. That of any new tile belongs here.
pub const MACHINERY: &str = "$_&+%";
pub const MAZE_GOALS: &str = "EG";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    /// A line with a symbol that the first release lacked is text, such as the title `R&B`.
    Released,
    Current,
}

impl Grammar {
    /// Whether the symbol makes a line look like a row. The goals of a maze are too common in words.
    pub fn suggests_a_row(self, symbol: char) -> bool {
        row::is_symbol(symbol)
            && !MAZE_GOALS.contains(symbol)
            && (self == Grammar::Current || !MACHINERY.contains(symbol))
    }

    pub fn has_all(self, symbols: Symbols) -> bool {
        self == Grammar::Current || !(symbols.any(MACHINERY) || symbols.any(MAZE_GOALS))
    }
}

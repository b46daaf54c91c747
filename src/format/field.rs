//! The keys that say something about one level.

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::{
    circuits,
    row::{is_separator, narrow, without_comment},
    text::{clean, printable},
};
use crate::rules::{Draft, Mode};

/// In the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Chapter,
    Title,
    Note,
    Clue,
    Mode,
    Limit,
    Circuits,
    Solution,
}

impl Field {
    pub const ALL: &[Field] = Field::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a level of this mode keeps the key's value.
    pub fn matters_in(self, mode: Mode) -> bool {
        self != Field::Limit || mode.has_limit()
    }

    /// Whether it only helps a player who asks, so that the level is whole without it.
    pub fn is_advice(self) -> bool {
        matches!(self, Field::Clue | Field::Solution)
    }

    pub fn value(self, draft: &Draft) -> String {
        match self {
            Field::Chapter => draft.chapter.clone(),
            Field::Title => draft.title.clone(),
            Field::Note => draft.note.clone(),
            Field::Clue => draft.clue.clone(),
            Field::Mode => draft.mode.to_string(),
            Field::Limit => draft.limit.to_string(),
            Field::Circuits => circuits::value(&draft.grid),
            Field::Solution => draft.solution.clone(),
        }
    }

    /// The comment at the end of this key's line, with the gap before it.
    pub fn comment(self, line: &str) -> &str {
        match self {
            Field::Chapter | Field::Title | Field::Note | Field::Clue => "",
            Field::Mode | Field::Limit | Field::Circuits | Field::Solution => {
                line[without_comment(line).trim_end().len()..].trim_end()
            }
        }
    }

    /// The value that is read from what is written after the key.
    pub fn cleaned(self, written: &str) -> String {
        match self {
            Field::Chapter | Field::Title | Field::Note | Field::Clue => clean(written),
            Field::Mode | Field::Limit => bare(&clean(written)).to_ascii_lowercase(),
            Field::Circuits | Field::Solution => bare(written),
        }
    }
}

/// A value that is not prose may be followed by a comment, and may be typed in full-width characters.
fn bare(written: &str) -> String {
    let value: String = printable(written).map(narrow).collect();
    without_comment(&value).trim_matches(is_separator).into()
}

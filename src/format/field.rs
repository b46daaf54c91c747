//! The keys that say something about one level.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::rules::Draft;

/// In the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, EnumCount, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Chapter,
    Title,
    Note,
    Clue,
    Mode,
    Limit,
}

impl Field {
    pub const ALL: &[Field] = Field::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn value(self, draft: &Draft) -> String {
        match self {
            Field::Chapter => draft.chapter.clone(),
            Field::Title => draft.title.clone(),
            Field::Note => draft.note.clone(),
            Field::Clue => draft.clue.clone(),
            Field::Mode => draft.mode.to_string(),
            Field::Limit => draft.limit.to_string(),
        }
    }
}

//! The copy that lets Continue bring back a pack that is in no file.

use crate::{
    format::pack_text,
    source::{Collection, Source},
};

/// A bookmark holds the text of a pack that is no longer than this.
const MOST_BYTES_TO_COPY: usize = 256 << 10;

/// Nothing, if the pack is too long.
pub(super) fn text_to_copy(collection: &Collection) -> Option<String> {
    let drafts = || collection.items.iter().map(|item| &item.entry.draft);
    let text = match &collection.source {
        _ if drafts().map(|draft| draft.grid.area()).sum::<usize>() > MOST_BYTES_TO_COPY => None,
        Source::Text(text) => Some(text.clone()),
        _ if collection.text.is_some() => collection.text.clone(),
        _ => Some(pack_text(&collection.heading(), drafts())),
    };
    text.filter(|text| text.len() <= MOST_BYTES_TO_COPY)
}

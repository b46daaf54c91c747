//! What a level of a pack is called in menus and bookmarks.

use super::chapters::path_length;
use crate::{rules::Draft, source::Collection};

/// A level's place and title, as the menu shows them beside Continue.
pub fn label(place: &str, draft: &Draft) -> String {
    let parts: Vec<&str> =
        [place, &draft.title].into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(": ")
}

pub fn label_in(collection: &Collection, index: usize) -> String {
    label(&place(collection, index), &collection.items[index].entry.draft)
}

pub fn place(collection: &Collection, index: usize) -> String {
    match path_length(collection) {
        count if index >= count => format!("Bonus room {}", index + 1),
        1 => collection.title.clone(),
        count => format!("{} {}/{count}", collection.title, index + 1),
    }
}

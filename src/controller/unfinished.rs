//! The list of levels that were begun and not won.

use std::path::Path;

use super::{
    Controller, OpenPack, Request, Task,
    likeness::resembles,
    locate::{copy_in, successor},
    next_up::{NextUp, left_off},
};
use crate::{
    format::text::counted,
    source::file_name,
    store::{Bookmark, Change, Record, SavedOrigin},
};

#[derive(Clone)]
pub struct Unfinished {
    pub label: String,
    /// What tells it from another with that label.
    pub detail: String,
    bookmark: Bookmark,
}

impl Unfinished {
    fn new(next: NextUp, bookmark: Bookmark, record: &Record) -> Unfinished {
        let place = match &bookmark.origin {
            SavedOrigin::Path { .. } if let NextUp::Bookmark(_, Some(file)) = &next => {
                let is_edited = successor(file.collection(), &bookmark).is_some();
                Some(if is_edited { "since edited" } else { "no longer in its file" }.into())
            }
            SavedOrigin::Path { path, .. }
                if let Some(place) = &bookmark.in_file
                    && place.file != file_name(Path::new(path)) =>
            {
                Some(format!("in {}", place.file))
            }
            SavedOrigin::Path { path, .. } => {
                Path::new(path).parent().map(|it| format!("in {}/", file_name(it)))
            }
            SavedOrigin::Loose => Some("in no file".into()),
            SavedOrigin::Pack { .. } | SavedOrigin::Endless { .. } | SavedOrigin::Daily => None,
        };
        let moves = record.is_begun().then(|| counted(record.attempt.moves(), "move"));
        let limit = bookmark.tilt_limit().map(|limit| format!("limit {limit}"));
        let detail = [moves, limit, place].into_iter().flatten().collect::<Vec<_>>().join(", ");
        let label = next.label();
        let label = if label.is_empty() { "A shared level".into() } else { label };
        Unfinished { label, detail, bookmark }
    }

    pub fn request(&self) -> Request {
        Request::Resume(Box::new(self.bookmark.clone()))
    }

    /// Whether the list may be the only way back to it.
    pub fn is_fleeting(&self) -> bool {
        matches!(self.bookmark.origin, SavedOrigin::Loose | SavedOrigin::Endless { .. })
    }
}

impl Controller {
    /// The latest comes first.
    pub fn unfinished(&self) -> Task<Vec<Unfinished>> {
        let saver = self.saver.clone();
        self.worker.request(move |cancel| {
            let mut entries = Vec::new();
            for bookmark in saver.index().unfinished {
                if let Some(next) = left_off(&bookmark, &saver, cancel)? {
                    let record = saver.level(bookmark.level);
                    entries.push(Unfinished::new(next, bookmark, &record));
                }
            }
            Ok(entries)
        })
    }

    /// Takes the earlier versions of a file's current level off the list, or an author's would crowd it.
    pub(super) fn forget_earlier_versions(&self, pack: &OpenPack) {
        let origin @ SavedOrigin::Path { .. } = pack.saved_origin() else { return };
        // Two levels may share a title, and the list has the only copy of one that was deleted.
        let is_another = |old: &Bookmark| {
            copy_in(old).is_ok_and(|(old, _)| !resembles(old.grid(), &pack.item().entry.draft.grid))
        };
        let is_earlier = |old: &Bookmark| {
            old.origin == origin
                && !pack.keys().contains(&old.level)
                && successor(pack.collection(), old) == Some(pack.current())
                && !is_another(old)
        };
        for old in self.saver.index().unfinished.into_iter().filter(is_earlier) {
            self.saver.record(Change::Forgotten(old));
        }
    }

    /// Its attempt stays in the save.
    pub fn forget(&self, level: &Unfinished) {
        self.saver.record(Change::Forgotten(level.bookmark.clone()));
    }
}

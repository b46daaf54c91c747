//! Keeps levels that are in no file among the player's own.

use std::path::{Path, PathBuf};

use super::{
    Controller, OpenPack, Origin,
    file_names::stem_for,
    origin::bookmark_in,
    pack_copy::{Kept, of_level, of_pack, text_to_copy},
};
use crate::{
    edit::Workbook,
    rules::Draft,
    source::{file_name, is_aside, list_folder, read_file},
    store::{Bookmark, Change, LevelFile, SavedOrigin, unused_path},
};

impl Controller {
    /// Keeps a level, or all of its pack if that would else be lost, and gives the file's name.
    pub fn keep_level(&self, draft: &Draft, origin: &Origin) -> Result<String, String> {
        match origin {
            Origin::Pack(pack) if origin.is_fleeting() => self.keep_pack(&mut pack.borrow_mut()),
            Origin::Pack(pack) if let Some(name) = self.own_file(&pack.borrow()) => Ok(name),
            Origin::Pack(pack) => {
                let pack = pack.borrow();
                self.keep(of_level(pack.collection(), pack.current())).map(|path| file_name(&path))
            }
            _ => self
                .keep(Workbook::of_copy(draft.clone(), &origin.credit()).into())
                .map(|path| file_name(&path)),
        }
    }

    /// The name of its file, if that is among the player's own already and is played as it stands.
    fn own_file(&self, pack: &OpenPack) -> Option<String> {
        let path = pack.current_file().filter(|path| self.lists(path))?;
        pack.collection().limit.is_none().then(|| file_name(&path))
    }

    /// Whether the menu lists a file of this name among the player's own, however its folder is named.
    pub(super) fn lists(&self, path: &Path) -> bool {
        let real = |folder: PathBuf| folder.canonicalize().unwrap_or(folder);
        real(path.with_file_name(".")) == real(self.dirs.levels())
            && !file_name(path).starts_with('.')
            && !is_aside(path)
    }

    /// From then on, Continue and Unfinished lead to the file.
    pub fn keep_pack(&self, pack: &mut OpenPack) -> Result<String, String> {
        if let Some(name) = self.own_file(pack) {
            return Ok(name);
        }
        let path = self.keep(of_pack(pack.collection()))?;
        pack.kept_as = Some(path.clone());
        let is_in_pack = |it: &Bookmark| {
            it.origin == SavedOrigin::Loose
                && pack.keys().contains(&it.level)
                && it.text == text_to_copy(pack.collection())
        };
        if let origin @ SavedOrigin::Path { .. } = pack.saved_origin() {
            let index = self.saver.index();
            for old in index.bookmark.into_iter().chain(index.unfinished).filter(is_in_pack) {
                let new =
                    Bookmark { origin: origin.clone(), text: None, limit: None, ..old.clone() };
                self.saver.record(Change::Redirect { old: old.into(), new: new.into() });
            }
            // The pack had one entry for all its levels, and those of a file each have their own.
            for (index, &key) in pack.keys().iter().enumerate() {
                if self.saver.level(key).is_begun()
                    && let Some(begun) =
                        bookmark_in(pack, index, &pack.items()[index].entry.draft, key)
                {
                    self.saver.record(Change::Begun(begun));
                }
            }
        }
        Ok(file_name(&path))
    }

    /// Saves levels in the player's folder, unless they are there already.
    fn keep(&self, Kept { book, text }: Kept) -> Result<PathBuf, String> {
        let stem = stem_for(match book.sheets() {
            [only] if !only.draft.title.is_empty() => &only.draft.title,
            _ => &book.heading().title,
        });
        let bytes = text.map(|it| it.as_bytes().to_vec()).or_else(|| book.bytes().ok());
        let is_copy = |path: &PathBuf| {
            file_name(path).starts_with(&stem)
                && read_file(path).is_ok_and(|file| bytes.as_deref() == Some(&**file))
        };
        if let Some(path) = list_folder(&self.dirs.levels()).into_iter().flatten().find(is_copy) {
            return Ok(path);
        }
        let path = unused_path(&self.dirs.levels(), &stem, "txt");
        let saved = match bytes {
            Some(bytes) => LevelFile::new(&path).save(&bytes),
            None => LevelFile::new(&path).save_book(&book),
        };
        saved.map(|()| path).map_err(|refusal| refusal.to_string())
    }
}

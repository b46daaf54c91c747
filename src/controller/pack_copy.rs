//! Copies of open levels, with the comments and credits that they came with: to keep, or to let
//! Continue bring back a pack that is in no file.

use std::sync::Arc;

use crate::{
    edit::Workbook,
    format::{Form, Heading, Import, Pack, Sheet, pack_text},
    rules::Limit,
    source::{Collection, Item, Source},
};

/// A bookmark holds the text of a pack that is no longer than this.
const MOST_BYTES_TO_COPY: usize = 256 << 10;

/// Nothing, if the pack is too long.
pub(super) fn text_to_copy(collection: &Collection) -> Option<String> {
    let drafts = || collection.items.iter().map(|item| &item.entry.draft);
    let text = match &collection.source {
        _ if drafts().map(|draft| draft.grid.area()).sum::<usize>() > MOST_BYTES_TO_COPY => None,
        Source::Text(text) => Some(text.clone()),
        _ if collection.is_fleeting
            && let Some(text) = &collection.items[0].text =>
        {
            Some(text.to_string())
        }
        _ => Some(pack_text(&collection.heading(), drafts())),
    };
    text.filter(|text| text.len() <= MOST_BYTES_TO_COPY)
}

/// Levels to be saved among the player's own.
pub(super) struct Kept {
    pub book: Workbook,
    /// Their own text, if it reads as they are played under any name.
    pub text: Option<Arc<str>>,
}

impl From<Workbook> for Kept {
    fn from(book: Workbook) -> Kept {
        Kept { book, text: None }
    }
}

/// The files of a folder become one pack, in which their headings are comments.
pub(super) fn of_pack(collection: &Collection) -> Kept {
    let whole = match &collection.items[..] {
        items @ [first, .., last] if first.file != last.file => {
            let heading = Heading { title: collection.title.clone(), ..Heading::default() };
            let files = items.chunk_by(|one, next| one.file == next.file);
            let sheets = files.map(|file| Some(import(file)?.sheets_under(&heading)));
            let sheets: Option<Vec<Vec<Sheet>>> = sheets.collect();
            sheets.map(|sheets| Workbook::of_pack(heading, sheets.concat()).into())
        }
        items => of_file(items),
    };
    whole.unwrap_or_else(|| Workbook::of_pack(collection.heading(), collection.sheets()).into())
}

/// One of several levels brings its own comments, and those at the top of its file.
pub(super) fn of_level(collection: &Collection, index: usize) -> Kept {
    let item = &collection.items[index];
    let from_its_first = &collection.items[index + 1 - item.case..];
    let file = &from_its_first[..from_its_first.partition_point(|it| it.file == item.file)];
    let excerpt = |mut import: Import| {
        let comments = import.sheets.swap_remove(item.case - 1).comments;
        let sheet = Sheet { comments, ..Sheet::new(item.entry.draft.clone()) };
        Workbook::of_excerpt(sheet, &item.credit(), without_number(&import.opening)).into()
    };
    let whole = if file.len() == 1 { of_file(file) } else { import(file).map(excerpt) };
    whole.unwrap_or_else(|| Workbook::of_copy(item.entry.draft.clone(), &item.credit()).into())
}

/// A bare number under a collection's opening comments is that of its first level.
fn without_number(opening: &str) -> &str {
    let is_number = |line: &str| line.trim_start_matches([';', ' ']).trim().parse::<u32>().is_ok();
    let last_line = opening.trim_end().rfind('\n').map_or(0, |end| end + 1);
    if is_number(&opening[last_line..]) { &opening[..last_line] } else { opening }
}

fn of_file(items: &[Item]) -> Option<Kept> {
    let text = items[0].text.clone()?;
    let will_do = Pack::read(text.as_bytes()).is_ok_and(|pack| {
        matches!(pack.form, Form::Ours | Form::Sokoban)
            && pack.entries.iter().map(|it| &it.draft).eq(items.iter().map(|it| &it.entry.draft))
    });
    Some(Kept { book: Workbook::of_import(import(items)?), text: will_do.then_some(text) })
}

/// The levels of one file, with any limit that replaced their own. Nothing, unless its text is held.
fn import(items: &[Item]) -> Option<Import> {
    let bytes = items[0].text.as_ref()?.as_bytes();
    let mut import = Import::new(bytes, &Pack::salvage(&items[0].file, bytes).0, &[]);
    for (sheet, item) in import.sheets.iter_mut().zip(items) {
        let (own, played) = (sheet.draft.limit, item.entry.draft.limit);
        if own != played && own != Limit::default() {
            sheet.comments += &format!("; limit: {own}\n");
        }
        sheet.draft.limit = played;
    }
    Some(import).filter(|it| it.sheets.len() == items.len())
}

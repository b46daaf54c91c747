//! Only a chapter's first level has its name, so a level that moves could take others out of theirs.

use std::ops::Range;

use crate::{format::Sheet, rules::Draft};

/// New sheets for as many old ones.
pub struct Reordering {
    pub at: usize,
    pub sheets: Vec<Sheet>,
    /// Where the level that was moved is then.
    pub moved: usize,
}

fn begins_one(sheet: &Sheet) -> bool {
    !sheet.draft.chapter.is_empty()
}

/// The levels that share a chapter with this one. Those before the first chapter count as one.
pub fn around(sheets: &[Sheet], index: usize) -> Range<usize> {
    let later = sheets[index + 1..].iter().take_while(|sheet| !begins_one(sheet)).count();
    sheets[..=index].iter().rposition(begins_one).unwrap_or(0)..index + 1 + later
}

/// The name of a level's chapter, which is empty before the first.
pub fn name(sheets: &[Sheet], index: usize) -> &str {
    sheets[..=index].iter().rfind(|sheet| begins_one(sheet)).map_or("", |it| &it.draft.chapter)
}

/// Moves a level past its neighbour `to`, and into that one's chapter. A level that is a chapter
/// by itself stays one, and passes all of the other.
pub fn shifted(sheets: &[Sheet], from: usize, to: usize) -> Reordering {
    let name = |index| name(sheets, index);
    if begins_one(&sheets[from]) && around(sheets, from).len() == 1 {
        let passed = if name(to).is_empty() { to..to + 1 } else { around(sheets, to) };
        let (at, mut new) = (passed.start.min(from), sheets[passed.clone()].to_vec());
        let moved = if to < from { passed.start } else { passed.end - 1 };
        new.insert(moved - at, sheets[from].clone());
        return Reordering { at, sheets: new, moved };
    }
    let at = to.min(from);
    let mut above = at.checked_sub(1).map_or("", name);
    let renamed = |index: usize| {
        let sheet = sheets.get(index)?;
        let own = name(if index == from { to } else { index });
        let chapter = if std::mem::replace(&mut above, own) == own { "" } else { own }.into();
        Some(Sheet { draft: Draft { chapter, ..sheet.draft.clone() }, ..sheet.clone() })
    };
    Reordering {
        at,
        sheets: [at + 1, at, at + 2].into_iter().filter_map(renamed).collect(),
        moved: to,
    }
}

//! A file in the editor, and the least disturbance of it that holds the edited levels.

use super::{
    Entry, Field, Heading, Pack,
    document::Document,
    heading::NewHeading,
    rewrite::{Style, render},
    text::clean,
    write::pack_text,
};
use crate::rules::Draft;

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A level of an edited pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub draft: Draft,
    /// Which level of the original file it was.
    pub origin: Option<usize>,
}

/// A file in our format, as it was read.
#[derive(Default)]
pub struct Original {
    bytes: Vec<u8>,
    heading: Heading,
    entries: Vec<Entry>,
}

/// No way of writing the levels into the file reads back as those levels.
#[derive(Debug, PartialEq, Eq)]
pub struct Garbled {
    /// The heading and levels written afresh, with nothing else of the file.
    pub levels_alone: Vec<u8>,
    /// Whether even that reads back.
    pub is_sound_alone: bool,
}

impl Original {
    /// `pack` must be what `bytes` read as, and of [`Form::Ours`](super::Form::Ours).
    pub fn new(bytes: Vec<u8>, pack: Pack) -> Original {
        Original { bytes, heading: pack.heading(), entries: pack.entries }
    }

    pub fn heading(&self) -> Heading {
        self.heading.clone()
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        self.entries
            .iter()
            .zip(0..)
            .map(|(entry, index)| Sheet { draft: entry.draft.clone(), origin: Some(index) })
            .collect()
    }

    /// The file byte for byte if nothing has changed, and otherwise in UTF-8.
    pub fn rewrite(&self, heading: &Heading, sheets: &[Sheet]) -> Result<Vec<u8>, Garbled> {
        let heading = heading.cleaned();
        if heading == self.heading && sheets == self.sheets() {
            return Ok(self.bytes.clone());
        }
        self.faithful(&heading, sheets).ok_or_else(|| {
            let drafts = sheets.iter().map(|sheet| &sheet.draft);
            let levels_alone = pack_text(&heading, drafts).into_bytes();
            Garbled { is_sound_alone: reads_as(&levels_alone, &heading, sheets), levels_alone }
        })
    }

    /// What a plain title or heading means depends on its neighbours, so each try spells out more.
    fn faithful(&self, heading: &Heading, sheets: &[Sheet]) -> Option<Vec<u8>> {
        let mark = if self.bytes.starts_with(UTF_8_MARK) { UTF_8_MARK } else { b"" };
        let document = Document::new(&self.bytes);
        let recoded = document.recoded();
        let recoded =
            recoded.as_ref().map(|body| (body, Pack::parse(Document::part(body).lines()).0));
        let (body, entries) = match &recoded {
            Some((_, pack)) if pack.entries.len() != self.entries.len() => return None,
            Some((body, pack)) => (&body[..], &pack.entries),
            None => (document.body(), &self.entries),
        };
        let attempt = |new_heading: &NewHeading, style| {
            let bytes = [mark, &render(body, entries, new_heading, sheets, style)].concat();
            reads_as(&bytes, heading, sheets).then_some(bytes)
        };
        if *heading == self.heading
            && let Some(bytes) = attempt(&NewHeading::default(), Style::AsWritten)
        {
            return Some(bytes);
        }
        let new_heading = NewHeading::new(heading, body, &self.heading.title, entries.first());
        attempt(&new_heading, Style::AsWritten).or_else(|| attempt(&new_heading, Style::SpeltOut))
    }
}

fn reads_as(bytes: &[u8], heading: &Heading, sheets: &[Sheet]) -> bool {
    let is_same = |(entry, Sheet { draft, .. }): (&Entry, &Sheet)| {
        let matters = |field: &&Field| **field != Field::Limit || draft.mode.has_limit();
        let is_kept = |field: &Field| field.value(&entry.draft) == clean(&field.value(draft));
        entry.draft.grid == draft.grid && Field::ALL.iter().filter(matters).all(is_kept)
    };
    Pack::read(bytes).is_ok_and(|pack| {
        pack.heading() == *heading
            && pack.entries.len() == sheets.len()
            && pack.entries.iter().zip(sheets).all(is_same)
    })
}

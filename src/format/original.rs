//! A file in the editor, and how its edited levels are saved with the fewest changes to it.

use super::{
    encoding::decode,
    field::Field,
    heading::{Authors, Heading, NewHeading, has_several_authors},
    key::Name,
    kind::Kind,
    line::Lines,
    pack::{Entry, Pack},
    rewrite::{OldLevel, Style, render},
    sheet::Sheet,
    write::{pack_text, row_lines},
};

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A file in our format, as it was read.
#[derive(Default)]
pub struct Original {
    bytes: Vec<u8>,
    heading: Heading,
    levels: Vec<OldLevel>,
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
        let heading = pack.heading();
        let old = |(Entry { draft, author, .. }, layout)| OldLevel { draft, layout, author };
        Original {
            bytes,
            heading,
            levels: pack.entries.into_iter().zip(pack.layouts).map(old).collect(),
        }
    }

    pub fn heading(&self) -> Heading {
        self.heading.clone()
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        self.levels
            .iter()
            .zip(0..)
            .map(|(level, index)| Sheet { origin: Some(index), ..Sheet::new(level.draft.clone()) })
            .collect()
    }

    /// A level's own, if it names one apart from the pack's.
    pub fn author_of(&self, sheet: &Sheet) -> Option<String> {
        match sheet.origin {
            Some(origin) => self.levels[origin].author.clone(),
            None => sheet.author(),
        }
    }

    /// The file byte for byte if nothing has changed, and otherwise in UTF-8.
    pub fn rewrite(&self, heading: &Heading, sheets: &[Sheet]) -> Result<Vec<u8>, Garbled> {
        let heading = heading.cleaned();
        if heading == self.heading && sheets == self.sheets() {
            return Ok(self.bytes.clone());
        }
        self.written_in_place(&heading, sheets).ok_or_else(|| {
            let drafts = sheets.iter().map(|sheet| &sheet.draft);
            let levels_alone = pack_text(&heading, drafts).into_bytes();
            Garbled { is_sound_alone: reads_as(&levels_alone, &heading, sheets), levels_alone }
        })
    }

    /// What a plain title or heading means depends on its neighbours, so each try spells out more.
    fn written_in_place(&self, heading: &Heading, sheets: &[Sheet]) -> Option<Vec<u8>> {
        let mark = if self.bytes.starts_with(UTF_8_MARK) { UTF_8_MARK } else { b"" };
        let body = &decode(&self.bytes).text;
        let attempt = |new_heading: &NewHeading, style| {
            let bytes =
                [mark, render(body, &self.levels, new_heading, sheets, style).as_bytes()].concat();
            reads_as(&bytes, heading, sheets).then_some(bytes)
        };
        if *heading == self.heading
            && let Some(bytes) = attempt(&NewHeading::default(), Style::AsWritten)
        {
            return Some(bytes);
        }
        let first = self.levels.first().map(|level| &level.layout);
        let new_heading = |authors| NewHeading::new(heading, body, &self.heading, first, authors);
        if heading.title != self.heading.title
            && has_several_authors(body)
            && let Some(bytes) = attempt(&new_heading(Authors::Stay), Style::AsWritten)
        {
            return Some(bytes);
        }
        let new_heading = new_heading(Authors::AreReplaced);
        attempt(&new_heading, Style::AsWritten).or_else(|| attempt(&new_heading, Style::SpeltOut))
    }
}

/// Whether a file has at most comments and a heading. An unknown key may be a share code.
pub fn is_only_begun(bytes: &[u8]) -> bool {
    Lines::of(&decode(bytes).text).all(|line| match Kind::of(&line) {
        Kind::Key(key) => matches!(key.name, Some(Name::Pack | Name::Author)),
        kind => !kind.is_content(),
    })
}

fn reads_as(bytes: &[u8], heading: &Heading, sheets: &[Sheet]) -> bool {
    let is_same = |(entry, Sheet { draft, .. }): (&Entry, &Sheet)| {
        let matters = |field: &&Field| field.matters_in(draft.mode);
        let is_kept =
            |field: &Field| field.value(&entry.draft) == field.cleaned(&field.value(draft));
        // The rows leave out the circuits, since the letter of a level's only one is not written.
        row_lines(&entry.draft).eq(row_lines(draft))
            && Field::ALL.iter().filter(matters).all(is_kept)
    };
    Pack::read(bytes).is_ok_and(|pack| {
        pack.heading().is_like(heading)
            && pack.entries.len() == sheets.len()
            && pack.entries.iter().zip(sheets).all(is_same)
    })
}

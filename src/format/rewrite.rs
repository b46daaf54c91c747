//! Writes edited levels back into their file, and disturbs nothing else in it.

use std::ops::Range;

use super::{Entry, Field, Pack, document::Document, line::Kind, row_lines, write::key_line};
use crate::rules::Draft;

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
    entries: Vec<Entry>,
}

impl Original {
    /// `pack` must be what `bytes` read as.
    pub fn new(bytes: Vec<u8>, pack: Pack) -> Original {
        Original { bytes, entries: pack.entries }
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        self.entries
            .iter()
            .zip(0..)
            .map(|(entry, index)| Sheet { draft: entry.draft.clone(), origin: Some(index) })
            .collect()
    }

    pub fn rewrite(&self, sheets: &[Sheet]) -> Vec<u8> {
        if sheets == self.sheets() {
            return self.bytes.clone();
        }
        // A legacy encoding is guessed from the text, so an edit can change how other lines read.
        self.render_intact(sheets).unwrap_or_else(|garbled| {
            let bytes = Document::new(&self.bytes).without_legacy_lines();
            let Ok(pack) = Pack::read(&bytes) else { return garbled };
            Original::new(bytes, pack).render_intact(sheets).unwrap_or(garbled)
        })
    }

    /// The error is a rendering that does not read back as `sheets`.
    fn render_intact(&self, sheets: &[Sheet]) -> Result<Vec<u8>, Vec<u8>> {
        let check = |bytes: Vec<u8>| {
            let drafts = sheets.iter().map(|sheet| &sheet.draft);
            let is_same = |pack: Pack| pack.entries.iter().map(|entry| &entry.draft).eq(drafts);
            if Pack::read(&bytes).is_ok_and(is_same) { Ok(bytes) } else { Err(bytes) }
        };
        // What a plain title means depends on its neighbours. If they changed it, spell titles out.
        check(self.render(sheets, false)).or_else(|_| check(self.render(sheets, true)))
    }

    fn render(&self, sheets: &[Sheet], spell_titles: bool) -> Vec<u8> {
        let document = Document::new(&self.bytes);
        let body = document.body();
        let ending = document.lines().next().map(|line| &body[line.bytes.len()..line.span.end]);
        let newline = ending.filter(|ending| !ending.is_empty()).unwrap_or(b"\n");
        let mut writer = Writer { body, newline, spell_titles, out: Vec::new(), in_grid: false };
        let mut kept = vec![false; self.entries.len()];
        sheets.iter().filter_map(|sheet| sheet.origin).for_each(|origin| kept[origin] = true);
        // The text between levels stays in place, and the levels fill the places that are left.
        let mut groups = sheets.chunk_by(|_, next| next.origin.is_none());
        let mut done = 0;
        for (entry, kept) in self.entries.iter().zip(kept) {
            writer.between(done..entry.layout.span.start);
            done = entry.layout.span.end;
            if !kept {
                writer.copy_where(entry.layout.span.clone(), outlives_its_level);
                continue;
            }
            for group in groups.by_ref() {
                group.iter().for_each(|sheet| {
                    writer.level(&sheet.draft, sheet.origin.map(|origin| &self.entries[origin]))
                });
                if group[0].origin.is_some() {
                    break;
                }
            }
        }
        groups.flatten().for_each(|sheet| writer.level(&sheet.draft, None));
        writer.between(done..body.len());
        document.form().encode(&writer.out)
    }
}

fn outlives_its_level(kind: &Kind, text: &[u8]) -> bool {
    match kind {
        Kind::Comment => true,
        Kind::Key(key) => matches!(key.name.as_str(), "pack" | "author"),
        Kind::Blank => text.contains(&b'`'),
        _ => false,
    }
}

struct Writer<'a> {
    body: &'a [u8],
    newline: &'a [u8],
    spell_titles: bool,
    out: Vec<u8>,
    /// Whether a row written now would join the grid before it.
    in_grid: bool,
}

impl Writer<'_> {
    fn level(&mut self, draft: &Draft, was: Option<&Entry>) {
        if self.in_grid {
            self.line(b"");
        }
        let spells_title = self.spell_titles;
        let line_of = |field| match key_line(draft, field) {
            None if spells_title && field == Field::Title => Some("title:".into()),
            line => line,
        };
        let Some(Entry { draft: old, layout, .. }) = was else {
            for line in
                Field::ALL.iter().filter_map(|&field| line_of(field)).chain(row_lines(draft))
            {
                self.line(line.as_bytes());
            }
            return self.in_grid = true;
        };
        let new_mode = draft.mode != old.mode;
        let new_rows = new_mode || draft.grid != old.grid;
        let is_outdated = |field: Field| match field {
            _ if field.value(draft) != field.value(old) => true,
            Field::Title => spells_title,
            Field::Mode => new_rows && layout.fields[field as usize].is_none(),
            Field::Limit => new_mode,
            Field::Chapter | Field::Note | Field::Clue => false,
        };
        let above_rows = layout.rows.start..layout.rows.start;
        let place =
            |field: Field| layout.fields[field as usize].clone().unwrap_or(above_rows.clone());
        let outdated = Field::ALL.iter().copied().filter(|&field| is_outdated(field));
        let mut edits: Vec<_> = outdated.map(|field| (place(field), line_of(field))).collect();
        edits.sort_by_key(|(place, _)| place.start);
        let mut done = layout.span.start;
        for (place, line) in edits {
            self.copy(done..place.start);
            if let Some(line) = line {
                self.line(line.as_bytes());
            }
            done = place.end;
        }
        if new_rows {
            self.copy(done..layout.rows.start);
            self.copy_where(layout.rows.clone(), outlives_its_level);
            row_lines(draft).for_each(|row| self.line(row.as_bytes()));
        } else {
            self.copy(done..layout.span.end);
        }
        self.in_grid = true;
    }

    fn between(&mut self, range: Range<usize>) {
        let text = &self.body[range.clone()];
        // A level that went leaves its blank line behind.
        if !self.in_grid && range.start > 0 && text.trim_ascii().is_empty() {
            return;
        }
        let part = Document::part(text);
        self.in_grid &= part.lines().all(|line| matches!(Kind::of(&line), Kind::Comment));
        let mut done = range.start;
        if self.spell_titles {
            // The file's heading may read as a row, like `BOX`, and would be one above a key.
            for line in part.lines().filter(|line| matches!(Kind::of(line), Kind::Row(_))) {
                self.copy(done..range.start + line.span.start);
                self.line(&[b"pack: ", line.bytes].concat());
                done = range.start + line.span.end;
            }
        }
        self.copy(done..range.end);
    }

    fn copy_where(&mut self, range: Range<usize>, wanted: fn(&Kind, &[u8]) -> bool) {
        let part = Document::part(&self.body[range]);
        for line in part.lines().filter(|line| wanted(&Kind::of(line), line.bytes)) {
            self.line(line.bytes);
        }
    }

    fn copy(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.end_line();
            self.out.extend(&self.body[range]);
        }
    }

    fn line(&mut self, text: &[u8]) {
        self.end_line();
        self.out.extend(text.iter().chain(self.newline));
    }

    /// The original's last line may have had no ending.
    fn end_line(&mut self) {
        if !matches!(self.out.last(), None | Some(b'\n' | b'\r')) {
            self.out.extend(self.newline);
        }
    }
}

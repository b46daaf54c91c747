//! Writes edited levels into the body of their file, and disturbs nothing else in it.

use std::ops::Range;

use super::{
    Entry, Field, Sheet,
    document::Document,
    heading::{NewHeading, opening_comments_end},
    line::Kind,
    row_lines,
    write::key_line,
};
use crate::rules::Draft;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    AsWritten,
    /// Every level gets its keys anew, `title:` among them, which leaves no line in doubt.
    SpeltOut,
}

/// `entries` are the levels of `body`. The text between them stays in place, and the sheets fill
/// the places that are left.
pub fn render(
    body: &[u8],
    entries: &[Entry],
    heading: &NewHeading,
    sheets: &[Sheet],
    style: Style,
) -> Vec<u8> {
    let document = Document::part(body);
    let spans = spans(&document, entries);
    let newline = document.newline();
    let mut writer = Writer { body, newline, heading, style, out: Vec::new(), in_grid: false };
    writer.copy(0..heading.place);
    heading.lines.iter().for_each(|line| writer.line(line.as_bytes()));
    let mut kept = vec![false; entries.len()];
    sheets.iter().filter_map(|sheet| sheet.origin).for_each(|origin| kept[origin] = true);
    let mut groups = sheets.chunk_by(|_, next| next.origin.is_none());
    let mut done = heading.place;
    for (span, kept) in spans.iter().zip(kept) {
        writer.between(done..span.start);
        done = span.end;
        if !kept {
            writer.copy_where(span.clone(), is_fence);
            continue;
        }
        for group in groups.by_ref() {
            for Sheet { draft, origin } in group {
                match *origin {
                    Some(origin) => writer.old_level(draft, &entries[origin], &spans[origin]),
                    None => writer.new_level(draft),
                }
            }
            if group[0].origin.is_some() {
                break;
            }
        }
    }
    groups.flatten().for_each(|sheet| writer.new_level(&sheet.draft));
    writer.between(done..body.len());
    writer.out
}

/// Each level with the comments that touch it. One that touches two belongs to the grid above.
fn spans(document: &Document, entries: &[Entry]) -> Vec<Range<usize>> {
    let body = document.body();
    let mut done = opening_comments_end(document);
    let span = |Entry { layout, .. }: &Entry| {
        let own = layout.keys.unwrap_or(layout.rows.start);
        let (above, below) =
            (Document::part(&body[done..own]), Document::part(&body[layout.rows.end..]));
        let other = above.lines().filter(|line| !is_comment(&Kind::of(line), line.bytes)).last();
        let comment =
            below.lines().take_while(|line| is_comment(&Kind::of(line), line.bytes)).last();
        let start = done + other.map_or(0, |line| line.span.end);
        done = layout.rows.end + comment.map_or(0, |line| line.span.end);
        start..done
    };
    entries.iter().map(span).collect()
}

fn is_comment(kind: &Kind, _: &[u8]) -> bool {
    matches!(kind, Kind::Comment)
}

fn is_fence(kind: &Kind, text: &[u8]) -> bool {
    matches!(kind, Kind::Blank) && text.contains(&b'`')
}

fn says_nothing_of_a_level(kind: &Kind, text: &[u8]) -> bool {
    is_comment(kind, text)
        || is_fence(kind, text)
        || matches!(kind, Kind::Key(key) if !key.is_known())
}

struct Writer<'a> {
    body: &'a [u8],
    newline: &'a [u8],
    heading: &'a NewHeading,
    style: Style,
    out: Vec<u8>,
    /// Whether a row written now would join the grid before it.
    in_grid: bool,
}

impl Writer<'_> {
    fn new_level(&mut self, draft: &Draft) {
        self.part_from_grid();
        self.keys(draft);
        self.rows(draft);
    }

    fn old_level(&mut self, draft: &Draft, was: &Entry, span: &Range<usize>) {
        let rows = &was.layout.rows;
        self.part_from_grid();
        self.part_comments(span);
        let new_rows = draft.mode != was.draft.mode || draft.grid != was.draft.grid;
        match self.style {
            Style::AsWritten => self.patch_keys(draft, was, span.start, new_rows),
            Style::SpeltOut => {
                self.copy_where(span.start..rows.start, says_nothing_of_a_level);
                self.keys(draft);
            }
        }
        if new_rows || self.style == Style::SpeltOut {
            self.copy_where(rows.clone(), is_comment);
            self.rows(draft);
        } else {
            self.copy(rows.clone());
        }
        self.copy(rows.end..span.end);
    }

    /// Copies what stands above the rows, with each changed key in its old place or else last.
    fn patch_keys(&mut self, draft: &Draft, was: &Entry, start: usize, new_rows: bool) {
        let Entry { draft: old, layout, .. } = was;
        let is_outdated = |field: Field| match field {
            _ if field.value(draft) != field.value(old) => true,
            Field::Title | Field::Mode => new_rows && layout.fields[field as usize].is_none(),
            Field::Limit => draft.mode != old.mode,
            Field::Chapter | Field::Note | Field::Clue => false,
        };
        let above_rows = layout.rows.start..layout.rows.start;
        let place =
            |field: Field| layout.fields[field as usize].clone().unwrap_or(above_rows.clone());
        let outdated = Field::ALL.iter().copied().filter(|&field| is_outdated(field));
        let mut edits: Vec<_> =
            outdated.map(|field| (place(field), key_line(draft, field))).collect();
        edits.sort_by_key(|(place, _)| place.start);
        let mut done = start;
        for (place, line) in edits {
            self.copy(done..place.start);
            if let Some(line) = line {
                self.line(line.as_bytes());
            }
            done = place.end;
        }
        self.copy(done..layout.rows.start);
    }

    fn keys(&mut self, draft: &Draft) {
        for &field in Field::ALL {
            match key_line(draft, field) {
                Some(line) => self.line(line.as_bytes()),
                None if field == Field::Title && self.style == Style::SpeltOut => {
                    self.line(b"title:")
                }
                None => {}
            }
        }
    }

    fn rows(&mut self, draft: &Draft) {
        row_lines(draft).for_each(|row| self.line(row.as_bytes()));
    }

    fn part_from_grid(&mut self) {
        if std::mem::replace(&mut self.in_grid, true) {
            self.line(b"");
        }
    }

    /// Keeps a level's comments from running into those that open the file.
    fn part_comments(&mut self, span: &Range<usize>) {
        let level = Document::part(&self.body[span.clone()]);
        if opening_comments_end(&level) > 0
            && !self.out.is_empty()
            && opening_comments_end(&Document::part(&self.out)) == self.out.len()
        {
            self.line(b"");
        }
    }

    fn between(&mut self, range: Range<usize>) {
        let text = &self.body[range.clone()];
        // A level that went leaves its blank line behind.
        if !self.in_grid && range.start > self.heading.place && text.trim_ascii().is_empty() {
            return;
        }
        self.in_grid &= text.is_empty();
        self.copy(range);
    }

    fn copy_where(&mut self, range: Range<usize>, wanted: fn(&Kind, &[u8]) -> bool) {
        let part = Document::part(&self.body[range]);
        for line in part.lines().filter(|line| wanted(&Kind::of(line), line.bytes)) {
            self.line(line.bytes);
        }
    }

    fn copy(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        self.end_line();
        let splices = &self.heading.splices;
        let first = splices.partition_point(|(place, _)| place.start < range.start);
        let mut done = range.start;
        for (place, text) in splices[first..].iter().take_while(|(place, _)| place.end <= range.end)
        {
            self.out.extend(self.body[done..place.start].iter().chain(text));
            done = place.end;
        }
        self.out.extend(&self.body[done..range.end]);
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

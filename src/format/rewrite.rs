//! Writes edited levels into the body of their file, and disturbs nothing else in it.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use super::{
    field::Field,
    heading::{NewHeading, opening_comments_end},
    kind::Kind,
    layout::Layout,
    line::{Lines, newline},
    sheet::Sheet,
    spans::{Span, spans},
    write::{key_line, row_lines},
};
use crate::rules::Draft;

/// A level as the original file has it.
pub struct OldLevel {
    pub draft: Draft,
    pub layout: Layout,
    pub author: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    AsWritten,
    /// Every level gets its keys anew, so a plain title gets `title:` and cannot pass for a row.
    /// Nor can a divider. It no longer touches the grid above it, and neither does a remark that stays.
    SpeltOut,
}

/// `levels` are the levels of `body`. The text between them stays in place, and the sheets fill
/// the places that are left.
pub fn render(
    body: &str,
    levels: &[OldLevel],
    heading: &NewHeading,
    sheets: &[Sheet],
    style: Style,
) -> String {
    let layouts: Vec<&Layout> = levels.iter().map(|level| &level.layout).collect();
    let spans = spans(body, &layouts, heading.place);
    let newline = newline(body);
    let prefaces = moving_prefaces(levels, &spans, sheets);
    let moving: HashSet<usize> = prefaces.values().map(|preface| preface.end).collect();
    let mut writer =
        Writer { body, newline, heading, style, prefaces, out: String::new(), in_grid: false };
    writer.copy(0..heading.place);
    heading.lines.iter().for_each(|line| writer.line(line));
    let mut kept = vec![false; levels.len()];
    sheets.iter().filter_map(|sheet| sheet.origin).for_each(|origin| kept[origin] = true);
    let mut groups = sheets.chunk_by(|_, next| next.origin.is_none());
    let mut done = heading.place;
    if levels.is_empty() {
        writer.copy(std::mem::replace(&mut done, body.len())..body.len());
        // A blank line parts the first level from the comments or the heading above it.
        writer.in_grid = Lines::of(&writer.out).last().is_some_and(|it| !it.text().is_empty());
    }
    for (Span { preface, lines, own }, kept) in spans.iter().zip(kept) {
        writer
            .between(done..if moving.contains(&preface.end) { preface.start } else { lines.start });
        done = lines.end;
        if !kept {
            writer.copy(lines.start..own.start);
            writer.copy_where(own.clone(), is_divider);
            writer.copy(own.end..lines.end);
            // The key of its author stays, and must not seem to be the next level's.
            let mut above = Lines::of(&body[lines.start..own.start]);
            writer.in_grid |= above.any(|line| Kind::of(&line).is_author_key());
            continue;
        }
        for group in groups.by_ref() {
            for sheet in group {
                writer.sheet(
                    sheet,
                    sheet.origin.map(|origin| (&levels[origin], &spans[origin].lines)),
                );
            }
            if group[0].origin.is_some() {
                break;
            }
        }
    }
    groups.flatten().for_each(|sheet| writer.sheet(sheet, None));
    writer.between(done..body.len());
    writer.out
}

/// By the name of their chapter, the remarks that follow it to whichever level now begins it. Those of
/// a chapter that is gone, or that shares its name with another, stay where they are.
fn moving_prefaces<'a>(
    levels: &'a [OldLevel],
    spans: &[Span],
    sheets: &'a [Sheet],
) -> HashMap<&'a str, Range<usize>> {
    let names: HashSet<&str> = sheets.iter().map(|sheet| sheet.draft.chapter.as_str()).collect();
    let mut prefaces = HashMap::new();
    let renamed: HashMap<usize, &str> =
        sheets.iter().filter_map(|it| Some((it.origin?, it.draft.chapter.as_str()))).collect();
    for (index, (level, span)) in levels.iter().zip(spans).enumerate() {
        let old = level.draft.chapter.as_str();
        let new = renamed.get(&index).filter(|_| !old.is_empty() && !names.contains(old));
        let known = prefaces.entry(*new.unwrap_or(&old));
        known.and_modify(|shared| *shared = 0..0).or_insert(span.preface.clone());
    }
    prefaces.retain(|name, preface| {
        !name.is_empty() && preface.start < preface.end && names.contains(name)
    });
    prefaces
}

fn is_divider(kind: &Kind) -> bool {
    matches!(kind, Kind::Divider)
}

fn says_nothing_of_a_level(kind: &Kind) -> bool {
    kind.is_remark() || is_divider(kind)
}

struct Writer<'a> {
    body: &'a str,
    newline: &'a str,
    heading: &'a NewHeading,
    style: Style,
    /// The remarks on each chapter that are yet to be written.
    prefaces: HashMap<&'a str, Range<usize>>,
    out: String,
    /// Whether a row written now would join the grid before it.
    in_grid: bool,
}

impl Writer<'_> {
    /// `old` is the level that it was, with its span.
    fn sheet(&mut self, sheet: &Sheet, old: Option<(&OldLevel, &Range<usize>)>) {
        self.apart(&sheet.before);
        if let Some(preface) = self.prefaces.remove(sheet.draft.chapter.as_str()) {
            self.part_from_grid();
            self.part_comments(&preface);
            self.copy(preface);
            self.in_grid = false;
        }
        if self.out.trim_ascii().is_empty() && self.opens_with_credit(sheet, old) {
            // Or else that would read back as one of the comments on the whole file.
            self.line("---");
        }
        match old {
            Some((was, span)) => self.old_level(&sheet.draft, was, span),
            None => self.new_level(sheet),
        }
        self.apart(&sheet.after);
    }

    fn opens_with_credit(&self, sheet: &Sheet, old: Option<(&OldLevel, &Range<usize>)>) -> bool {
        // A chapter's key comes first, unless the level had one already.
        let has_old_key = old.is_some_and(|(was, _)| !was.draft.chapter.is_empty());
        (sheet.draft.chapter.is_empty() || has_old_key)
            && old.map_or(sheet.author().is_some(), |(was, span)| {
                was.author.is_some() && opening_comments_end(&self.body[span.clone()]) > 0
            })
    }

    /// Its comments go under `chapter:`, since those above are about the chapter.
    fn new_level(&mut self, Sheet { draft, comments, .. }: &Sheet) {
        self.part_from_grid();
        for &field in Field::ALL {
            if let Some(line) = key_line(draft, field) {
                self.line(&line)
            }
            if field == Field::Chapter {
                Lines::of(comments).for_each(|line| self.line(line.whole));
            }
        }
        self.rows(draft);
    }

    /// Writes comments that touch no level.
    fn apart(&mut self, comments: &str) {
        if !comments.is_empty() {
            self.part_from_grid();
            Lines::of(comments).for_each(|line| self.line(line.whole));
        }
    }

    fn old_level(&mut self, draft: &Draft, was: &OldLevel, span: &Range<usize>) {
        let rows = &was.layout.rows;
        self.part_from_grid();
        self.part_comments(span);
        let new_rows = draft.mode != was.draft.mode || draft.grid != was.draft.grid;
        match self.style {
            Style::AsWritten => self.patch_keys(draft, was, span.start, new_rows),
            Style::SpeltOut => {
                self.copy_where(span.start..rows.start, says_nothing_of_a_level);
                Field::ALL.iter().for_each(|&field| self.key(draft, field, &was.layout));
            }
        }
        if new_rows || self.style == Style::SpeltOut {
            self.copy_where(rows.clone(), |kind| kind.is_comment());
            self.rows(draft);
        } else {
            self.copy(rows.clone());
        }
        self.under_grid(rows.end..span.end);
    }

    /// A key that stood under the last grid becomes a comment, or else a later level would take it.
    fn under_grid(&mut self, range: Range<usize>) {
        for line in Lines::of(&self.body[range.clone()]) {
            match Kind::of(&line).is_field() {
                true => self.line(&format!("; {}", line.whole)),
                false => self.copy(range.start + line.span.start..range.start + line.span.end),
            }
        }
    }

    /// Copies what stands above the rows, with each changed key in its old place. A new chapter
    /// comes first, under any comment on it, and another new key last.
    fn patch_keys(&mut self, draft: &Draft, was: &OldLevel, start: usize, new_rows: bool) {
        let OldLevel { draft: old, layout, .. } = was;
        let is_outdated = |field: Field| match field {
            _ if field.value(draft) != field.value(old) => true,
            Field::Mode => new_rows && layout.fields[field as usize].is_none(),
            Field::Limit => draft.mode != old.mode,
            // A line that names one circuit has no value to compare, and may not fit the new rows.
            Field::Circuits => new_rows && field.value(draft).is_empty(),
            Field::Chapter | Field::Title | Field::Note | Field::Clue | Field::Solution => false,
        };
        let place = |field: Field| {
            let new = if field == Field::Chapter { start } else { layout.rows.start };
            layout.fields[field as usize].clone().unwrap_or(new..new)
        };
        let outdated = Field::ALL.iter().copied().filter(|&field| is_outdated(field));
        let mut edits: Vec<_> = outdated.map(|field| (place(field), field)).collect();
        edits.sort_by_key(|(place, _)| place.start);
        let mut done = start;
        for (place, field) in edits {
            self.copy(done..place.start);
            self.key(draft, field, layout);
            done = place.end;
        }
        self.copy(done..layout.rows.start);
    }

    /// Writes a key anew, with the comment that it had. That gets a line to itself if the key goes.
    fn key(&mut self, draft: &Draft, field: Field, was: &Layout) {
        let old = was.fields[field as usize].clone().map_or("", |place| &self.body[place]);
        match (key_line(draft, field), field.comment(old)) {
            (Some(line), comment) => self.line(&(line + comment)),
            (None, "") => {}
            (None, comment) => self.line(&format!("; {}", comment.trim_start_matches([' ', ';']))),
        }
    }

    fn rows(&mut self, draft: &Draft) {
        row_lines(draft).for_each(|row| self.line(&row));
    }

    fn part_from_grid(&mut self) {
        if std::mem::replace(&mut self.in_grid, true) {
            self.line("");
        }
    }

    /// Keeps a level's comments from running into those that open the file.
    fn part_comments(&mut self, span: &Range<usize>) {
        if opening_comments_end(&self.body[span.clone()]) > 0
            && !self.out.is_empty()
            && opening_comments_end(&self.out) == self.out.len()
        {
            self.line("");
        }
    }

    fn between(&mut self, range: Range<usize>) {
        let text = &self.body[range.clone()];
        // A level that went leaves its blank line behind.
        if !self.in_grid && range.start > self.heading.place && text.trim_ascii().is_empty() {
            return;
        }
        let first = Lines::of(text).next();
        if self.style == Style::SpeltOut
            && first.is_some_and(|it| says_nothing_of_a_level(&Kind::of(&it)))
        {
            self.part_from_grid();
        }
        self.in_grid &= text.is_empty();
        self.copy(range);
    }

    fn copy_where(&mut self, range: Range<usize>, wanted: fn(&Kind) -> bool) {
        for line in Lines::of(&self.body[range]).filter(|line| wanted(&Kind::of(line))) {
            self.line(line.whole);
        }
    }

    fn copy(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        self.end_line(&self.body[range.clone()]);
        let splices = &self.heading.splices;
        let first = splices.partition_point(|(place, _)| place.start < range.start);
        let mut done = range.start;
        for (place, text) in splices[first..].iter().take_while(|(place, _)| place.end <= range.end)
        {
            self.out.push_str(&self.body[done..place.start]);
            // Its blank line is for parting two grids, which may have been done already.
            let is_parted = self.out.is_empty() || self.out.ends_with(&self.newline.repeat(2));
            self.out.push_str(if is_parted { text.trim_start_matches(['\r', '\n']) } else { text });
            done = place.end;
        }
        self.out.push_str(&self.body[done..range.end]);
    }

    fn line(&mut self, text: &str) {
        self.end_line(if text.is_empty() { self.newline } else { text });
        self.out.extend([text, self.newline]);
    }

    /// Makes sure that `next` begins a line. The original's last line may have had no ending.
    fn end_line(&mut self, next: &str) {
        if !self.out.is_empty() && !self.out.ends_with(['\n', '\r']) {
            self.out.push_str(self.newline);
        }
        // In a file with mixed endings, a lone CR and a blank line's LF would read as one ending.
        if next.starts_with('\n') || next.starts_with("\r\n") {
            let end = self.out.trim_end_matches('\r').len();
            self.out.replace_range(end.., &"\n".repeat(self.out.len() - end));
        }
    }
}

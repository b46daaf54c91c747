//! The levels of a text that the editor cannot write back, with all else in it as comments. Those
//! hold credits, and lines that an author may want to mend.

use std::{collections::BTreeSet, mem::take, ops::Range};

use super::{
    collection,
    encoding::decode,
    field::Field,
    heading::{Heading, plain_title},
    key::Name,
    kind::Kind,
    line::{Line, Lines},
    pack::{Entry, Form, Pack},
    problem::Problem,
    read::inside_code,
    sheet::Sheet,
    xsb::XsbRows,
};

pub struct Import {
    pub heading: Heading,
    /// The comments that are about the whole text, and not about its first level.
    pub opening: String,
    pub sheets: Vec<Sheet>,
}

impl Import {
    /// `pack` and `errors` must be what `bytes` read as.
    pub fn new(bytes: &[u8], pack: &Pack, errors: &[Problem]) -> Import {
        let text = decode(bytes).text;
        if pack.form == Form::Code
            && let Some((file, (pack, errors))) = inside_code(Lines::of(&text))
        {
            let import = Import::of_text(&decode(&file).text, &pack, &errors);
            let comments = Lines::of(&text).filter(|line| Kind::of(line).is_comment());
            let comments: String = comments.flat_map(|line| [line.whole, "\n"]).collect();
            return Import { opening: comments + &import.opening, ..import };
        }
        Import::of_text(&text, pack, errors)
    }

    /// Whether it is one level with no pack, whose author is named above it alone.
    pub fn is_lone(&self) -> bool {
        self.heading.title.is_empty() && matches!(&self.sheets[..], [it] if it.author().is_none())
    }

    /// Its levels for a pack with this heading. Its own becomes a comment, so that they keep their credit.
    pub fn sheets_under(self, other: &Heading) -> Vec<Sheet> {
        let is_foreign = |line: &String| !self.is_lone() && !other.lines().any(|it| it == *line);
        let credits = self.heading.lines().filter(is_foreign);
        let credits: String = credits.map(|line| format!("; {line}\n")).collect();
        let Import { heading, opening, mut sheets } = self;
        if heading.author != other.author {
            let unnamed = sheets.iter_mut().filter(|sheet| sheet.author().is_none());
            unnamed.for_each(|sheet| sheet.credit(&heading.author));
        }
        if let Some(first) = sheets.first_mut() {
            first.before = credits + &opening;
        }
        sheets
    }

    fn of_text(text: &str, pack: &Pack, errors: &[Problem]) -> Import {
        let entries: Vec<&Entry> = pack.entries.iter().filter(|entry| is_read(entry)).collect();
        let sieve = Sieve::new(pack, errors);
        let mut sheets: Vec<Sheet> = Vec::new();
        // The comments that touch no level, and those that may yet touch the next.
        let (mut apart, mut pending) = (String::new(), String::new());
        let mut is_under_grid = false;
        for line in Lines::of(text) {
            if let Some(entry) = entries.get(sheets.len()).filter(|it| it.line == line.number) {
                let (before, comments) = (ended(take(&mut apart)), take(&mut pending));
                sheets.push(Sheet { before, comments, ..Sheet::new(entry.draft.clone()) });
                is_under_grid = true;
            }
            let (kind, count) = (Kind::of(&line), sheets.len());
            is_under_grid &= !sieve.parts_levels(&line, &kind, entries.get(count).copied());
            let beside = &entries[count.saturating_sub(1)..entries.len().min(count + 1)];
            if sieve.is_left_over(&line, &kind, beside) {
                let mark = if kind.is_comment() { "" } else { "; " };
                let above =
                    sheets.last_mut().filter(|_| is_under_grid && pack.form != Form::Contest);
                above.map_or(&mut pending, |it| &mut it.comments).extend([mark, line.whole, "\n"]);
            } else if let Some(Name::Field(field)) = kind.name() {
                pending.extend(remark_on(field, &line));
            }
            let is_gap = matches!(kind, Kind::Blank | Kind::Divider);
            let is_chapter =
                pack.form == Form::Ours && kind.name() == Some(Name::Field(Field::Chapter));
            // What is said of a chapter outlasts its first level, and nothing tells which case a
            // contest's note is about.
            if is_gap || is_chapter || sieve.is_unread(&line) || pack.form == Form::Contest {
                apart += &take(&mut pending);
            }
            if is_gap && !apart.is_empty() && !apart.ends_with("\n\n") {
                apart.push('\n');
            }
        }
        for (sheet, entry) in sheets.iter_mut().zip(entries) {
            entry.author.iter().filter(|it| **it != pack.author).for_each(|it| sheet.credit(it));
        }
        let rest = ended(apart + &pending);
        let opening = match sheets.last_mut() {
            Some(last) => {
                last.after = rest;
                take(&mut sheets[0].before)
            }
            None => rest,
        };
        Import { heading: pack.heading(), opening, sheets }
    }
}

/// The comment at the end of a key's line, as a line of its own.
fn remark_on(field: Field, line: &Line) -> Option<String> {
    let remark = field.comment(line.whole).trim_start_matches([' ', '\t', ';', '#', '/']);
    (!remark.is_empty()).then(|| format!("; {}: {remark}\n", field.name()))
}

/// With no blank line at its end.
fn ended(mut comments: String) -> String {
    if comments.ends_with("\n\n") {
        comments.pop();
    }
    comments
}

/// A grid with a faulty row is left empty.
fn is_read(entry: &Entry) -> bool {
    entry.draft.grid.area() > 0
}

/// Tells the lines that went into a pack from those that did not.
struct Sieve<'a> {
    pack: &'a Pack,
    lines_with_errors: BTreeSet<usize>,
    /// In order, the parts of the text whose levels could not be read.
    unread: Vec<Range<usize>>,
    /// Where the titles and keys begin that its levels have taken in.
    taken: BTreeSet<usize>,
    xsb_rows: XsbRows,
}

impl<'a> Sieve<'a> {
    fn new(pack: &'a Pack, errors: &[Problem]) -> Sieve<'a> {
        let unread = pack.entries.iter().zip(&pack.layouts).filter(|(entry, _)| !is_read(entry));
        let unread = unread.map(|(_, layout)| layout.start..layout.rows.end);
        let taken = pack.entries.iter().zip(&pack.layouts).flat_map(|(entry, layout)| {
            let fields = Field::ALL.iter().filter(|field| field.matters_in(entry.draft.mode));
            fields.filter_map(|&field| Some(layout.fields[field as usize].as_ref()?.start))
        });
        Sieve {
            pack,
            lines_with_errors: errors.iter().map(|error| error.line).collect(),
            unread: unread.chain(pack.scraps.iter().cloned()).collect(),
            taken: taken.collect(),
            xsb_rows: XsbRows::default(),
        }
    }

    fn is_unread(&self, line: &Line) -> bool {
        let unread = self.unread.partition_point(|span| span.end <= line.span.start);
        self.unread.get(unread).is_some_and(|it| it.contains(&line.span.start))
    }

    /// Only a Sokoban collection has keys under their grid, and comments for titles.
    fn parts_levels(&self, line: &Line, kind: &Kind, next: Option<&Entry>) -> bool {
        let is_above_grid = next.is_some_and(|next| next.line == line.number + 1);
        match kind {
            _ if self.is_unread(line) => true,
            Kind::Comment => self.pack.form == Form::Sokoban && is_above_grid,
            Kind::Key(_) => self.pack.form != Form::Sokoban,
            // An empty row of a Sokoban level may look like a divider.
            Kind::Divider => self.pack.form != Form::Sokoban || self.xsb_rows.of(line).is_none(),
            kind => matches!(kind, Kind::Blank),
        }
    }

    /// `beside` are the levels before and after the line.
    fn is_left_over(&self, line: &Line, kind: &Kind, beside: &[&Entry]) -> bool {
        match kind {
            Kind::Blank | Kind::Divider => false,
            _ if self.lines_with_errors.contains(&line.number) => true,
            _ if self.is_unread(line) => true,
            _ if self.pack.form == Form::Sokoban => {
                let names = beside.iter().flat_map(|it| it.author.iter().chain([&it.draft.title]));
                let mut known = names.chain([&self.pack.title, &self.pack.author]);
                self.xsb_rows.of(line).is_none()
                    && collection::name_in(line).is_none_or(|name| !known.any(|it| *it == name))
            }
            Kind::Comment => true,
            Kind::Key(key) => match key.name {
                Some(Name::Field(_)) if self.pack.form == Form::Contest => false,
                Some(Name::Field(_)) => !self.taken.contains(&line.span.start),
                Some(Name::Pack | Name::Author) => self.pack.heading().differs_from(key),
                None => true,
            },
            Kind::Text if self.pack.form == Form::Contest => true,
            // A contest's cases have no layouts: a header is of the next, and a row of the last.
            Kind::Size(..) | Kind::Row(_) if self.pack.form == Form::Contest => {
                let begun = self.pack.entries.partition_point(|it| it.line <= line.number);
                let case = begun.checked_sub(matches!(kind, Kind::Row(_)).into());
                case.and_then(|case| self.pack.entries.get(case)).is_none_or(|it| !is_read(it))
            }
            Kind::Count(_) if self.pack.form == Form::Contest => false,
            _ => !self.is_in_level(line) && plain_title(line) != self.pack.title,
        }
    }

    fn is_in_level(&self, line: &Line) -> bool {
        let (layouts, at) = (&self.pack.layouts, line.span.start);
        let next = layouts.get(layouts.partition_point(|layout| layout.rows.end <= at));
        self.taken.contains(&at) || next.is_some_and(|layout| layout.rows.contains(&at))
    }
}

//! What stands above a grid in our own format: keys and plain titles.

use super::{
    Field, Layout,
    block::report_faulty_row,
    document::Line,
    key::{KEYS, Key},
    problem::Report,
    title::Said,
};
use crate::rules::{Draft, Limit, Mode};

pub const USE_TITLE: &str = "write `title:` before a title, or `;` before a comment";

#[derive(Default)]
pub struct Head<'a> {
    /// Whether a level has come before, so that no title can be the file's.
    is_late: bool,
    pub pack: Option<String>,
    pub author: Option<String>,
    pub mode: Option<Mode>,
    title: Option<String>,
    plain_title: Option<(Line<'a>, String)>,
    note: String,
    clue: String,
    chapter: String,
    limit: Option<(Line<'a>, Limit)>,
    /// The first and last of the keys that the first release held to a grid.
    firm: Option<(Line<'a>, Line<'a>)>,
    /// The last of the other keys of a level, which only ever get warnings.
    lax: Option<Line<'a>>,
    /// The fields that firm keys have set.
    is_firm: [bool; Field::ALL.len()],
    /// The first of several titles of one width, which may be a grid in unknown characters.
    drawing: Option<Line<'a>>,
    /// Where the unknown keys since the file's heading begin.
    unknown: Option<usize>,
    layout: Layout,
}

impl<'a> Head<'a> {
    pub fn new(is_late: bool) -> Head<'a> {
        Head { is_late, ..Head::default() }
    }

    pub fn said(&self) -> Said {
        Said { title: self.title.is_some(), anything: self.firm.is_some() }
    }

    pub fn key(&mut self, line: Line<'a>, key: Key, report: &mut Report) {
        if key.is_loose {
            warn_of_equals(&line, &key, report);
        }
        if matches!(key.name.as_str(), "title" | "pack") {
            self.retire_plain_title(key.name == "title", report);
        }
        match (key.name.as_str(), key.name.parse()) {
            ("pack", _) => (self.pack, self.unknown) = (Some(key.value), None),
            ("author", _) => (self.author, self.unknown) = (Some(key.value), None),
            (_, Ok(field)) => self.field(field, line, key, report),
            (name, Err(_)) => {
                let cause = format!("unknown key `{name}`; the keys are {}", KEYS.join(", "));
                report.warnings.add(&line, 1, cause);
                self.unknown.get_or_insert(line.span.start);
            }
        }
    }

    fn field(&mut self, field: Field, line: Line<'a>, key: Key, report: &mut Report) {
        let is_firm = !key.is_loose && !matches!(field, Field::Chapter | Field::Clue);
        let was_firm = self.is_firm[field as usize];
        if self.layout.fields[field as usize].is_some() {
            let problems =
                if is_firm && was_firm { &mut report.errors } else { &mut report.warnings };
            problems.add(&line, 1, format!("a second `{}:` for one grid", key.name));
        }
        self.layout.keys.get_or_insert(line.span.start);
        if was_firm && !is_firm {
            return;
        }
        let mut refuse = |cause| report.errors.add(&line, key.value_column, cause);
        match field {
            Field::Chapter => self.chapter = key.value,
            Field::Title => self.title = Some(key.value),
            Field::Note => self.note = key.value,
            Field::Clue => self.clue = key.value,
            Field::Mode => self.mode = key.mode().map_err(refuse).ok(),
            Field::Limit => match key.limit() {
                Ok(limit) => self.limit = Some((line.clone(), limit)),
                Err(cause) => refuse(cause),
            },
        }
        self.layout.fields[field as usize] = Some(line.span.clone());
        self.is_firm[field as usize] = is_firm;
        if is_firm {
            self.firm = Some((self.firm.take().map_or(line.clone(), |(first, _)| first), line));
        } else {
            self.lax = Some(line);
        }
    }

    pub fn plain_title(&mut self, line: Line<'a>, mut title: String, report: &mut Report) {
        let width = |line: &Line| line.text().chars().count();
        let above = self.plain_title.as_ref().map(|(above, _)| above);
        self.drawing = above
            .filter(|above| above.number + 1 == line.number && width(above) == width(&line))
            .map(|above| self.drawing.take().unwrap_or(above.clone()));
        self.retire_plain_title(false, report);
        if self.title.is_some() {
            let cause = format!("this level has a title already; {USE_TITLE}");
            return report.errors.add(&line, 1, cause);
        }
        if let Some(key) = Key::loose(&title).filter(|key| key.name == "title") {
            warn_of_equals(&line, &key, report);
            title = key.value;
        } else if let Some(name) = Key::resembled_by(&title) {
            let cause = format!("this is taken as a title; write `{name}:` to set the {name}");
            report.warnings.add(&line, 1, cause);
        }
        self.plain_title = Some((line, title));
    }

    /// Of two titles, the first can only be the file's own heading. Other keys may stand between
    /// the two if the second is `spelt` as a key, and so cannot be the rest of a note.
    fn retire_plain_title(&mut self, spelt: bool, report: &mut Report) {
        let Some((line, title)) = self.plain_title.take() else { return };
        let opens_file =
            self.firm.as_ref().is_none_or(|(first, _)| spelt && first.number > line.number);
        if self.is_late || !opens_file {
            self.refuse(&line, &format!("this level has two titles; {USE_TITLE}"), report);
        } else if self.pack.as_ref().is_none_or(String::is_empty) {
            (self.pack, self.unknown) = (Some(title), None);
        }
    }

    /// The file has ended where a grid should be.
    pub fn end_without_grid(&self, report: &mut Report) {
        let cause = "no grid follows this key; keys go above their grid";
        if let Some((_, line)) = &self.firm {
            self.refuse(line, cause, report);
        } else if let Some((line, _)) = &self.plain_title {
            self.refuse(line, "no grid follows this line; write `;` before a comment", report);
        } else if let Some(line) = &self.lax {
            report.warnings.add(line, 1, cause);
        }
    }

    fn refuse(&self, line: &Line, cause: &str, report: &mut Report) {
        match &self.drawing {
            Some(first) => report_faulty_row(first, &first.text(), &mut report.errors),
            None => report.errors.add(line, 1, cause),
        }
    }

    /// Gives the draft what was said of it, and tells where its lines are.
    pub fn describe(&mut self, draft: &mut Draft, report: &mut Report) -> Layout {
        use std::mem::take;
        let mut layout = take(&mut self.layout);
        draft.title = self.title.take().unwrap_or_default();
        if let Some((line, title)) = self.plain_title.take() {
            (draft.title, layout.fields[Field::Title as usize]) = (title, Some(line.span));
        }
        (draft.note, draft.clue) = (take(&mut self.note), take(&mut self.clue));
        draft.chapter = take(&mut self.chapter);
        match self.limit.take() {
            Some((_, limit)) if draft.mode.has_limit() => draft.limit = limit,
            Some((line, _)) => report.warnings.add(&line, 1, "only a marbles level has a limit"),
            None => {}
        }
        let starts = layout.fields.iter().flatten().map(|span| span.start);
        layout.keys = starts.chain(layout.keys).chain(self.unknown).min();
        layout
    }
}

fn warn_of_equals(line: &Line, key: &Key, report: &mut Report) {
    report.warnings.add(line, 1, format!("`{0} =` is read as `{0}:`", key.name));
}

//! What stands above a grid in our own format: keys and plain titles.

use std::{ops::Range, sync::Arc};

use strum::EnumCount;

use super::{
    circuits::Letters,
    code_file,
    field::Field,
    heading::Heading,
    key::{Key, Name},
    layout::Layout,
    line::Line,
    problem::{Problems, Report},
    row, share,
    solution_line::SolutionLine,
    text::clean,
    title::USE_TITLE,
};
use crate::rules::{Draft, Mode, expand_route};

/// Every solution is played through when its file opens, which must not take long.
const MAX_SOLUTION_BYTES: usize = 16 << 20;

const NO_GRID: &str = "no grid follows this key; keys go above their grid";

fn two_titles() -> String {
    format!("this level has two titles; {USE_TITLE}")
}

/// What a `solution:` counts for towards that limit. Run lengths count as they are written out.
fn played_length(written: &str) -> usize {
    let has_runs = written.contains(char::is_numeric);
    let whole = has_runs.then(|| expand_route(&Field::Solution.cleaned(written))).flatten();
    whole.map_or(0, |whole| whole.len()).max(written.len())
}

#[derive(Default)]
pub struct Head<'a> {
    /// The file's own title and author, which pass from each level's head to the next.
    pub heading: Heading,
    follows_a_level: bool,
    /// The length of the solutions in the file so far.
    solution_bytes: usize,
    keys: [Option<(Line<'a>, Key<'a>)>; Field::COUNT],
    plain_title: Option<(Line<'a>, String)>,
    /// The first line of text that a later title has displaced. Its fault depends on whether a grid follows.
    displaced: Option<Line<'a>>,
    /// The first of several titles of one width, which may be a grid in unknown characters.
    drawing: Option<Line<'a>>,
}

impl<'a> Head<'a> {
    /// The head of the following level.
    pub fn next(self) -> Head<'a> {
        let Head { heading, solution_bytes, .. } = self;
        Head { heading, solution_bytes, follows_a_level: true, ..Head::default() }
    }

    pub fn has_title_key(&self) -> bool {
        self.get(Field::Title).is_some()
    }

    fn get(&self, field: Field) -> Option<&(Line<'a>, Key<'a>)> {
        self.keys[field as usize].as_ref()
    }

    pub fn key(&mut self, line: Line<'a>, key: Key<'a>, report: &mut Report) {
        if key.mark == Some('=') {
            report.warnings.add(&line, 1, format!("`{0} =` is read as `{0}:`", key.word()));
        }
        if matches!(key.name, Some(Name::Pack | Name::Field(Field::Title))) {
            self.take_title_as_heading(key.name != Some(Name::Pack), &mut report.errors);
        }
        let has_name = self.follows_a_level && !self.heading.title.is_empty();
        if key.name == Some(Name::Pack) && has_name && self.heading.differs_from(&key) {
            report.warnings.add(&line, 1, "a file has one `pack:`, so this replaces the one above");
        }
        match key.name {
            Some(Name::Pack) => self.heading.title = clean(key.value),
            Some(Name::Author) => self.heading.credit(&clean(key.value)),
            Some(Name::Field(field)) => {
                if self.get(field).is_some() {
                    report.errors.add(&line, 1, format!("a second `{}:` for one grid", key.word()));
                }
                self.solution_bytes +=
                    if field == Field::Solution { played_length(key.value) } else { 0 };
                if self.solution_bytes > MAX_SOLUTION_BYTES {
                    report.errors.stop(&line, 1, "the limit for a file's solutions is 16 MiB");
                }
                self.keys[field as usize] = Some((line, key));
            }
            None if report.warnings.is_closed => {}
            None if share::is_code(line.whole) => report.warnings.add(&line, 1, code_file::ALONE),
            None => {
                let names = Name::all().map(|(_, name)| name).collect::<Vec<_>>().join(", ");
                let cause = format!("unknown key `{}`; the keys are {names}", key.word());
                report.warnings.add(&line, 1, cause);
            }
        }
    }

    pub fn plain_title(&mut self, line: Line<'a>, title: String, report: &mut Report) {
        let width = |line: &Line| line.text().chars().count();
        let above = self.plain_title.as_ref().map(|(above, _)| above);
        self.drawing = above
            .filter(|above| above.number + 1 == line.number && width(above) == width(&line))
            .map(|above| self.drawing.take().unwrap_or(above.clone()));
        self.take_title_as_heading(false, &mut report.errors);
        let wrapped =
            self.wrapped_onto(&line).map(|key| format!("a `{key}:` must stay on one line"));
        if self.has_title_key() {
            let advice = wrapped.as_deref().unwrap_or(USE_TITLE);
            return report.errors.add(
                &line,
                1,
                format!("this level has a title already; {advice}"),
            );
        } else if let Some(advice) = wrapped {
            report.warnings.add(&line, 1, format!("this is taken as a title; {advice}"));
        }
        if let Some(name) = Key::resembled_by(&title) {
            let cause = format!("this is taken as a title; write `{name}:` to set the {name}");
            report.warnings.add(&line, 1, cause);
        }
        self.plain_title = Some((line, title));
    }

    /// The key whose words seem to go on in this line, which is under it and begins as no title does.
    fn wrapped_onto(&self, line: &Line) -> Option<&'static str> {
        let goes_on = line.whole.starts_with(|c: char| c.is_lowercase() || c.is_whitespace());
        let is_above = |&field: &Field| {
            goes_on && self.get(field).is_some_and(|(key, _)| key.number + 1 == line.number)
        };
        [Field::Note, Field::Clue, Field::Solution].into_iter().find(is_above).map(Field::name)
    }

    /// When a second title comes, the plain one before it can only be the file's own. Keys other
    /// than `chapter:` may part the two only if the second is a key, and so not the rest of a note.
    fn take_title_as_heading(&mut self, second_is_key: bool, errors: &mut Problems) {
        let Some((line, title)) = self.plain_title.take() else { return };
        let fields = Field::ALL.iter().filter(|&&field| field != Field::Chapter);
        let mut keys = fields.filter_map(|&field| self.get(field));
        let opens_file = keys.all(|(key, _)| second_is_key && key.number > line.number);
        if self.follows_a_level && self.drawing.is_none() {
            self.displaced.get_or_insert(line);
        } else if self.follows_a_level || !opens_file {
            self.refuse(&line, &two_titles(), errors);
        } else if self.heading.title.is_empty() {
            self.heading.title = title;
        }
    }

    /// The file has ended where a grid should be.
    pub fn end_without_grid(&self, Report { errors, warnings }: &mut Report) {
        let lines = |is_advice| {
            let fields = Field::ALL.iter().filter(move |field| field.is_advice() == is_advice);
            fields.filter_map(|&field| Some(&self.get(field)?.0))
        };
        if let Some(line) = lines(false).max_by_key(|line| line.number) {
            self.refuse(line, NO_GRID, errors);
        } else if let Some(line) =
            self.displaced.as_ref().or(self.plain_title.as_ref().map(|it| &it.0))
        {
            self.refuse(line, "no grid follows this line; write `;` before a comment", errors);
        } else {
            lines(true).for_each(|line| warnings.add(line, 1, NO_GRID));
        }
    }

    fn refuse(&self, line: &Line, cause: &str, errors: &mut Problems) {
        match &self.drawing {
            Some(first) => {
                let (column, cause) = row::fault(&first.text());
                errors.add(first, column, cause)
            }
            None => errors.add(line, 1, cause),
        }
    }

    /// The value of a key, if it is there and sound. An error points at the value.
    fn parse<T>(
        &self,
        field: Field,
        parse: fn(&Key<'a>) -> Result<T, &'static str>,
        errors: &mut Problems,
    ) -> Option<T> {
        let (line, key) = self.get(field)?;
        parse(key).map_err(|cause| errors.add(line, key.value_column(), cause)).ok()
    }

    /// Whether the next grid is written in Sokoban's symbols.
    pub fn has_boxes(&self) -> bool {
        self.get(Field::Mode).is_some_and(|(_, key)| key.mode().is_ok_and(Mode::has_boxes))
    }

    pub fn mode(&self, errors: &mut Problems) -> Option<Mode> {
        self.parse(Field::Mode, Key::mode, errors)
    }

    /// Gives the draft its title and the values of its other keys.
    pub fn describe(&self, draft: &mut Draft, report: &mut Report) {
        self.displaced.iter().for_each(|line| report.errors.add(line, 1, two_titles()));
        let text = |field| self.get(field).map(|(_, key)| field.cleaned(key.value));
        let plain_title = self.plain_title.as_ref().map(|(_, title)| title.clone());
        draft.title = text(Field::Title).or(plain_title).unwrap_or_default();
        [draft.chapter, draft.note, draft.clue, draft.solution] =
            [Field::Chapter, Field::Note, Field::Clue, Field::Solution]
                .map(|field| text(field).unwrap_or_default());
        match self.parse(Field::Limit, Key::limit, &mut report.errors).zip(self.get(Field::Limit)) {
            Some((limit, _)) if draft.mode.has_limit() => draft.limit = limit,
            Some((_, (line, _))) => {
                report.warnings.add(line, 1, "only a marbles level has a limit")
            }
            None => {}
        }
    }

    /// Puts the draft's buttons and doors on their circuits, if there is a sound key for that.
    pub fn wire(&self, draft: &mut Draft, errors: &mut Problems) -> Option<Letters<'a>> {
        let (line, key) = self.get(Field::Circuits)?;
        let letters =
            Letters::read(line.clone(), key.value_column(), key.value).and_then(|letters| {
                // A grid with a faulty row is empty, and has nothing to count.
                if draft.grid.area() > 0 {
                    letters.wire(Arc::make_mut(&mut draft.grid))?;
                }
                Ok(letters)
            });
        letters.map_err(|(column, cause)| errors.add(line, column, cause)).ok()
    }

    pub fn layout(&self, rows: Range<usize>) -> Layout {
        let mut fields = self.keys.each_ref().map(|key| Some(key.as_ref()?.0.span.clone()));
        if let Some((line, _)) = &self.plain_title {
            fields[Field::Title as usize] = Some(line.span.clone());
        }
        let starts = fields.iter().flatten().map(|span| span.start);
        let solution = self
            .get(Field::Solution)
            .map(|(line, key)| SolutionLine::new(line, key.value_column()));
        Layout { start: starts.min().unwrap_or(rows.start), rows, fields, solution }
    }
}

//! Reads our own format and plain mazes: grids with no header, one level at a time.

use std::ops::Range;

use super::{
    Entry, Field, Form, Layout, Pack,
    alphabet::{Alphabet, MAZE},
    block::Block,
    document::{Line, Lines},
    grammar::{Grammar, MACHINERY},
    head::{Head, USE_TITLE},
    line::{Keys, Kind, skip_comments, skip_idle},
    problem::Report,
    row::Row,
    title::{Reading, opens_grid, read_as_title},
};
use crate::rules::Mode;

/// More lines than one level has keys, with a comment for each.
const MOST_KEY_LINES: usize = 16;

/// Reads the level at `lines`, after so many others.
type Next = for<'a> fn(&Lines<'a>, usize, &Report) -> Reader<'a>;

pub fn read(lines: Lines, report: &mut Report) -> Pack {
    let mut released_report = report.remainder();
    let pack = read_levels(lines.clone(), next_level, report);
    // A title that newer symbols make a level of can break the lines after it.
    if !report.errors.found.is_empty() && !report.errors.final_word {
        let released = read_levels(lines, next_released_level, &mut released_report);
        if released_report.errors.found.is_empty() && !released.entries.is_empty() {
            *report = released_report;
            return released;
        }
    }
    pack
}

fn read_levels(mut lines: Lines, next: Next, report: &mut Report) -> Pack {
    let mut pack = Pack::default();
    while !report.errors.final_word {
        let level = next(&lines, pack.entries.len(), report);
        if level.entry.is_some() && !pack.entries.is_empty() {
            warn_of_key_under_grid(lines, report);
        }
        report.absorb(level.report);
        pack.title = level.head.pack.unwrap_or(pack.title);
        pack.author = level.head.author.unwrap_or(pack.author);
        if level.is_maze {
            pack.form = Form::Maze;
        }
        let Some(entry) = level.entry else { break };
        pack.entries.push(entry);
        lines = level.lines;
    }
    pack
}

/// A level reads as it did in the first release, unless it was faulty or incomplete there and the
/// newer symbols mend that.
fn next_level<'a>(lines: &Lines<'a>, before: usize, report: &Report) -> Reader<'a> {
    let released = next_released_level(lines, before, report);
    let is_readable = released.report.errors.found.is_empty();
    // Without an error, only a plain title can read otherwise now.
    if released.is_complete() || is_readable && !released.has_plain_title {
        return released;
    }
    let current = Reader::new(Grammar::Current, lines.clone(), before, report.remainder()).read();
    if is_readable && !current.is_complete() { released } else { current }
}

fn next_released_level<'a>(lines: &Lines<'a>, before: usize, report: &Report) -> Reader<'a> {
    Reader::new(Grammar::Released, lines.clone(), before, report.until_first_error()).read()
}

/// `lines` begin where a grid has ended. A title that runs on into the next grid is plainly its.
fn warn_of_key_under_grid(lines: Lines, report: &mut Report) {
    let (mut first, mut is_parted) = (None, false);
    for line in lines.take(MOST_KEY_LINES) {
        match Kind::of(&line) {
            Kind::Comment => {}
            Kind::Key(key) => first = first.or(key.name.parse().ok().map(|field| (line, field))),
            kind => {
                is_parted = matches!(kind, Kind::Blank);
                break;
            }
        }
    }
    if let Some((line, field)) = first
        && (is_parted || !matches!(field, Field::Title | Field::Chapter))
    {
        let cause = "this key is under one grid, but goes to the next; keys go above their grid";
        report.warnings.add(&line, 1, cause);
    }
}

/// The mode that a grid's pieces tell. Where they tell none, it is a portal level that lacks a cake.
pub fn implied_mode(has: impl Fn(&str) -> bool) -> Mode {
    if !has("X") && has("RB") {
        Mode::Marbles
    } else if !has("XO=%") && has("@") && has("*") {
        Mode::Fire
    } else {
        Mode::Portal
    }
}

/// One reading of one level.
struct Reader<'a> {
    grammar: Grammar,
    lines: Lines<'a>,
    /// How many levels have come before.
    before: usize,
    report: Report,
    head: Head<'a>,
    block: Block<'a>,
    has_plain_title: bool,
    entry: Option<Entry>,
    is_maze: bool,
}

impl<'a> Reader<'a> {
    fn new(grammar: Grammar, lines: Lines<'a>, before: usize, report: Report) -> Self {
        Reader {
            grammar,
            lines,
            before,
            report,
            head: Head::new(before > 0),
            block: Block::default(),
            has_plain_title: false,
            entry: None,
            is_maze: false,
        }
    }

    fn is_complete(&self) -> bool {
        self.report.errors.found.is_empty()
            && self.entry.as_ref().is_some_and(|entry| entry.level.is_ok())
    }

    fn read(mut self) -> Self {
        self.read_head();
        self.read_rows();
        if self.report.errors.final_word {
            return self;
        }
        match self.block.span() {
            Some(rows) => self.finish(rows),
            None => self.head.end_without_grid(&mut self.report),
        }
        self
    }

    /// Reads up to the first row, and that row.
    fn read_head(&mut self) {
        while self.block.is_empty() && !self.report.errors.final_word {
            let wanted = if self.report.warnings.final_word { Keys::Known } else { Keys::All };
            skip_idle(&mut self.lines, wanted);
            let Some(line) = self.lines.next() else { return };
            match Kind::by(self.grammar, &line) {
                Kind::Blank | Kind::Comment => {}
                Kind::Key(key) => self.head.key(line, key, &mut self.report),
                Kind::Size(..) => self.refuse_header(&line),
                Kind::Row(row) if self.opens_grid(self.grammar, &line, &row) => {
                    self.block.push(line, Some(row), &mut self.report.errors)
                }
                kind => self.title_or_row(line, kind.into_row()),
            }
        }
    }

    /// Reads up to the blank line or key that ends the grid.
    fn read_rows(&mut self) {
        while !self.report.errors.final_word {
            let before = self.lines.clone();
            let Some(line) = self.lines.next() else { return };
            match Kind::by(self.grammar, &line) {
                Kind::Blank | Kind::Key(_) => return self.lines = before,
                Kind::Comment => skip_comments(&mut self.lines),
                Kind::Size(..) => self.refuse_header(&line),
                kind => self.block.push(line, kind.into_row(), &mut self.report.errors),
            }
        }
    }

    fn title_or_row(&mut self, line: Line<'a>, row: Option<Row>) {
        match read_as_title(self.grammar, &line) {
            Reading::Title(title) => {
                self.has_plain_title = true;
                self.warn_if_it_could_be_a_row(&line);
                self.head.plain_title(line, title, &mut self.report);
            }
            Reading::FaultyRow => self.block.push(line, row, &mut self.report.errors),
            Reading::InDoubt => self.block.push_doubtful(line, &mut self.report.errors),
        }
    }

    fn opens_grid(&self, grammar: Grammar, line: &Line, row: &Row) -> bool {
        opens_grid(grammar, line, row, &self.lines, self.head.said())
    }

    fn warn_if_it_could_be_a_row(&mut self, line: &Line) {
        if let Kind::Row(row) = Kind::of(line)
            && self.grammar == Grammar::Released
            && row.symbols.any(MACHINERY)
            && self.opens_grid(Grammar::Current, line, &row)
        {
            let cause = "this is taken as a title, but could be a row; write `title:` before it, or on a line above it to make it a row";
            self.report.warnings.add(line, 1, cause);
        }
    }

    fn refuse_header(&mut self, line: &Line) {
        let cause = format!("a contest header cannot follow other levels; {USE_TITLE}");
        self.report.errors.add(line, 1, cause);
    }

    fn finish(&mut self, rows: Range<usize>) {
        let symbols = self.block.symbols;
        let alphabet = Alphabet::of(symbols);
        self.is_maze = alphabet == MAZE || self.block.has_spaces_for_floor();
        let mode = self.head.mode.unwrap_or_else(|| implied_mode(|any| symbols.any(any)));
        let mut draft = self.block.draft(mode, alphabet, &mut self.report.errors);
        let layout = Layout { rows, ..self.head.describe(&mut draft, &mut self.report) };
        let entry = self.block.entry(draft, alphabet, self.before, &mut self.report.errors);
        self.entry = entry.map(|entry| Entry { layout, ..entry });
    }
}

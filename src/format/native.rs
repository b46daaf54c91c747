//! Reads our own format: grids, with keys or a plain title above them.

use super::{
    Field, Layout, Pack,
    block::Block,
    document::{Line, Lines},
    grammar::Grammar,
    line::{Idle, Key, Kind, Reading, read_as_title},
    problem::Problems,
    row::{Row, Symbols, TERRAIN, tiles_of},
};
use crate::{
    grid::{Tile, TileSet},
    rules::{Limit, Mode},
};

/// Those of our own format, in the order that an error lists them.
const SYMBOLS: &str = ".#OX@*~=RB$_&+%";
const _: () = assert!(
    tiles_of(SYMBOLS.as_bytes()).with(Tile::Hole).has_all(TileSet::of(Tile::ALL)),
    "a tile's symbol is taken, or is not in SYMBOLS"
);

const KEYS: [&str; 8] = ["title", "note", "clue", "chapter", "mode", "limit", "pack", "author"];
const USE_TITLE: &str = "write `title:` before a title, or `;` before a comment";

pub fn read(mut lines: Lines, errors: &mut Problems, warnings: &mut Problems) -> Pack {
    let grammar_matters = Grammar::matters_in(lines.rest());
    let mut reader = Reader::new(Grammar::Current, true, errors, warnings);
    loop {
        if grammar_matters {
            reader.grammar = grammar_for_level(&lines, reader.is_first);
        }
        if !reader.read_level(&mut lines) {
            return reader.pack;
        }
    }
}

/// The next level reads as it did in the first release, unless it was faulty or incomplete there
/// and the symbols of machinery mend that.
fn grammar_for_level(lines: &Lines, is_first: bool) -> Grammar {
    // Whether it reads without an error, and whether it is then complete.
    let trial = |grammar| {
        let (mut errors, mut warnings) = (Problems::first_only(), Problems::first_only());
        let mut reader = Reader::new(grammar, is_first, &mut errors, &mut warnings);
        reader.read_level(&mut lines.clone());
        let is_complete = reader.pack.entries.first().is_some_and(|entry| entry.level.is_ok());
        errors.found.is_empty().then_some(is_complete)
    };
    match trial(Grammar::Released) {
        Some(true) => Grammar::Released,
        Some(false) if trial(Grammar::Current) != Some(true) => Grammar::Released,
        Some(false) | None => Grammar::Current,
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

/// What has been said about the next grid.
#[derive(Default)]
struct Head<'a> {
    title: Option<String>,
    plain_title: Option<(Line<'a>, String)>,
    note: String,
    clue: String,
    chapter: String,
    mode: Option<Mode>,
    limit: Option<(Line<'a>, Limit)>,
    /// The last of the keys above.
    known: Option<Line<'a>>,
    /// Where the first of them begins.
    first_known: Option<usize>,
    start: Option<usize>,
    layout: Layout,
}

struct Reader<'a, 'p> {
    grammar: Grammar,
    /// Whether no level has come before.
    is_first: bool,
    pack: Pack,
    head: Head<'a>,
    block: Block<'a>,
    /// Where the comment lines just above the current line begin.
    comments: Option<usize>,
    errors: &'p mut Problems,
    warnings: &'p mut Problems,
}

impl<'a, 'p> Reader<'a, 'p> {
    fn new(
        grammar: Grammar,
        is_first: bool,
        errors: &'p mut Problems,
        warnings: &'p mut Problems,
    ) -> Self {
        let (pack, head, block) = (Pack::default(), Head::default(), Block::default());
        Reader { grammar, is_first, pack, head, block, comments: None, errors, warnings }
    }

    /// Reads up to the end of the next grid, and says whether there is more to read.
    fn read_level(&mut self, lines: &mut Lines<'a>) -> bool {
        while !self.errors.final_word {
            let before = lines.clone();
            let Some(line) = lines.next() else {
                self.end_grid();
                break;
            };
            let kind = Kind::by(self.grammar, &line);
            if matches!(kind, Kind::Blank | Kind::Key(_)) && !self.block.lines.is_empty() {
                self.end_grid();
                *lines = before;
                return true;
            }
            self.take(line, kind, lines);
            self.pass_idle_lines(lines);
        }
        let Head { known, plain_title, .. } = std::mem::take(&mut self.head);
        if let Some(line) = known.or(plain_title.map(|(line, _)| line)) {
            self.errors.add(&line, 1, "no grid follows this line; write `;` before a comment");
        }
        false
    }

    fn take(&mut self, line: Line<'a>, kind: Kind, rest: &Lines) {
        match kind {
            Kind::Comment => {
                self.comments.get_or_insert(line.span.start);
                return;
            }
            Kind::Blank => {}
            Kind::Key(key) => self.key(line, key),
            Kind::Size(..) => self.errors.add(
                &line,
                1,
                format!("a contest header cannot follow other levels; {USE_TITLE}"),
            ),
            Kind::Row(row)
                if !self.block.lines.is_empty()
                    || self.opens_grid(self.grammar, &line, &row, rest) =>
            {
                self.row(line, Some(row))
            }
            _ if !self.block.lines.is_empty() => self.row(line, None),
            kind => {
                match (read_as_title(self.grammar, &line), kind) {
                    (Reading::Title(title), _) => {
                        self.warn_if_it_could_be_a_row(&line, rest);
                        self.plain_title(line, title)
                    }
                    (Reading::FaultyRow, Kind::Row(row)) => self.row(line, Some(row)),
                    (Reading::FaultyRow, _) => self.row(line, None),
                    (Reading::InDoubt, _) => {
                        self.errors.add(&line, 1, format!("this could be a title or a faulty row; mend the row, or {USE_TITLE}"));
                        // Counted as a row, so that the pieces in it are not reported missing.
                        self.block.lines.push((line, None));
                    }
                }
            }
        }
        self.comments = None;
    }

    /// Does what [`Reader::take`] would for each line that says nothing about a level, but faster.
    fn pass_idle_lines(&mut self, lines: &mut Lines) {
        if self.block.lines.is_empty() && lines.skip_blank() {
            self.comments = None;
        }
        let keys_get_warnings = !self.warnings.final_word;
        lines.skip_lines(|start, line| {
            match Idle::of(line, &KEYS) {
                None => return false,
                Some(Idle::Key) if keys_get_warnings || self.head.start.is_none() => return false,
                Some(Idle::Comment) => _ = self.comments.get_or_insert(start),
                Some(Idle::Blank | Idle::Key) if !self.block.lines.is_empty() => return false,
                Some(Idle::Blank | Idle::Key) => self.comments = None,
            }
            true
        });
    }

    /// Whether a line that reads as a row is one, and not a title like `Box`.
    fn opens_grid(&self, grammar: Grammar, line: &Line, row: &Row, rest: &Lines) -> bool {
        let mut rest = rest.clone();
        rest.skip_lines(|_, line| Idle::of(line, &[]) == Some(Idle::Comment));
        match rest.map(|line| Kind::by(grammar, &line)).find(|kind| !matches!(kind, Kind::Comment))
        {
            Some(Kind::Row(below)) => {
                below.tiles.len() == row.tiles.len() || self.head.title.is_some()
            }
            // `R&B` or `____`, with a gap under it.
            _ if !Grammar::Released.has_all(row.symbols) => {
                row.symbols.any(TERRAIN) || row.symbols.any("O@") || self.head.title.is_some()
            }
            _ => {
                row.symbols.any(TERRAIN)
                    || self.head.known.is_some()
                    || !is_capitalised_word(line.text().trim())
            }
        }
    }

    fn warn_if_it_could_be_a_row(&mut self, line: &Line, rest: &Lines) {
        if let Kind::Row(row) = Kind::of(line)
            && !self.grammar.has_all(row.symbols)
            && self.opens_grid(Grammar::Current, line, &row, rest)
        {
            let cause = "this is taken as a title, but could be a row; write `title:` before it, or on a line above it to make it a row";
            self.warnings.add(line, 1, cause);
        }
    }

    fn claim(&mut self, line: &Line) {
        // Comments that open the file are about the file.
        self.head
            .start
            .get_or_insert(self.comments.filter(|&start| start > 0).unwrap_or(line.span.start));
    }

    fn row(&mut self, line: Line<'a>, row: Option<Row>) {
        self.claim(&line);
        self.block.push(line, row, self.errors);
    }

    fn plain_title(&mut self, line: Line<'a>, title: String) {
        self.retire_plain_title(false);
        if self.head.title.is_some() {
            return self.errors.add(
                &line,
                1,
                format!("this level has a title already; {USE_TITLE}"),
            );
        }
        self.claim(&line);
        self.head.plain_title = Some((line, title));
    }

    /// Of two titles, the first can only be the file's own heading. Other keys may stand between
    /// the two if the second is `spelt` as a key, and so cannot be the rest of a note.
    fn retire_plain_title(&mut self, spelt: bool) {
        let Some((line, title)) = self.head.plain_title.take() else { return };
        let opens_file = self.head.first_known.is_none_or(|key| spelt && key > line.span.start);
        if self.is_first && opens_file {
            if self.pack.title.is_empty() {
                self.pack.title = title;
            }
            self.head.start = self.head.first_known;
        } else {
            self.errors.add(&line, 1, format!("this level has two titles; {USE_TITLE}"));
        }
    }

    fn key(&mut self, line: Line<'a>, key: Key) {
        let word = key.word();
        if matches!(key.name.as_str(), "title" | "pack") {
            self.retire_plain_title(key.name == "title");
        }
        let field = match (key.name.as_str(), key.name.parse()) {
            ("pack", _) => return self.pack.title = key.value,
            ("author", _) => return self.pack.author = key.value,
            (_, Ok(field)) => field,
            (name, Err(_)) => {
                let cause = format!("unknown key `{name}`; the keys are {}", KEYS.join(", "));
                self.warnings.add(&line, 1, cause);
                return self.claim(&line);
            }
        };
        let head = &mut self.head;
        match field {
            Field::Chapter => head.chapter = key.value,
            Field::Title => head.title = Some(key.value),
            Field::Note => head.note = key.value,
            Field::Clue => head.clue = key.value,
            Field::Mode => {
                head.mode = Mode::ALL.into_iter().find(|mode| mode.name() == word);
                if head.mode.is_none() {
                    let cause = "the mode is `portal`, `fire` or `marbles`";
                    self.errors.add(&line, key.value_column, cause);
                }
            }
            Field::Limit => match word.parse() {
                Ok(value) => head.limit = Some((line.clone(), value)),
                Err(cause) => self.errors.add(&line, key.value_column, cause),
            },
        }
        // The first release passed over these two with a warning, so they can spoil no file.
        let is_harmless = matches!(field, Field::Chapter | Field::Clue);
        if head.layout.fields[field as usize].replace(line.span.clone()).is_some() {
            let problems = if is_harmless { &mut self.warnings } else { &mut self.errors };
            problems.add(&line, 1, format!("a second `{}:` for one grid", key.name));
        }
        if is_harmless {
            return self.claim(&line);
        }
        self.claim(&line);
        self.head.first_known.get_or_insert(self.comments.unwrap_or(line.span.start));
        self.head.known = Some(line);
    }

    fn end_grid(&mut self) {
        let (Some((first, _)), Some((last, _))) =
            (self.block.lines.first(), self.block.lines.last())
        else {
            return;
        };
        let rows = first.span.start..last.span.end;
        let (mut block, head) = (std::mem::take(&mut self.block), std::mem::take(&mut self.head));
        let symbols: Symbols = block.symbols;
        let format = if symbols.any("SCJF") {
            "with no `rows cols` line above it, a grid"
        } else {
            "a grid"
        };
        let grid = block.take_grid(SYMBOLS, format, self.errors);
        let mode = head.mode.unwrap_or_else(|| implied_mode(|any| symbols.any(any)));
        let mut draft = block.draft(mode, grid);
        let mut layout =
            Layout { span: head.start.unwrap_or(rows.start)..rows.end, rows, ..head.layout };
        (draft.note, draft.clue, draft.chapter) = (head.note, head.clue, head.chapter);
        draft.title = head.title.unwrap_or_default();
        if let Some((line, title)) = head.plain_title {
            (draft.title, layout.fields[Field::Title as usize]) = (title, Some(line.span));
        }
        match head.limit {
            Some((_, limit)) if mode.has_limit() => draft.limit = limit,
            Some((line, _)) => self.warnings.add(&line, 1, "only a marbles level has a limit"),
            None => {}
        }
        block.finish(draft, layout, &mut self.pack.entries, self.errors);
        self.is_first = false;
    }
}

fn is_capitalised_word(text: &str) -> bool {
    let mut letters = text.chars();
    text.len() > 2
        && letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
}

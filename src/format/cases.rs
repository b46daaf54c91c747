//! Reads grids that each have a `rows cols` header: contest files, and mazes written like them.

use super::{
    alphabet::{MAZE, is_maze},
    block::Block,
    contest::Contest,
    count::Counts,
    kind::{Kind, Kinds},
    line::Line,
    pack::{Form, Pack},
    problem::{Problems, Report},
    row::{self, Symbols},
    text::counted,
    title::{Reading, is_note, read_as_title},
};
use crate::grid::Grid;

/// How many lines of text may stand before the first header.
const MOST_OPENING_LINES: usize = 1000;
/// How many of those may read as a row, like the title `BFS`.
const MOST_TITLE_LINES: usize = 8;
/// Ten for each level. A file with more is not a level file.
const MOST_NOTES: usize = 1_000_000;

/// Whether a header comes before any row.
pub fn opens_with_header(kinds: Kinds) -> bool {
    let content = kinds.filter(|(_, kind)| kind.is_content());
    for (index, (line, kind)) in content.take(MOST_OPENING_LINES).enumerate() {
        match kind {
            Kind::Size(..) => return true,
            Kind::Key(_) | Kind::Count(_) => {}
            Kind::Row(_) if index >= MOST_TITLE_LINES => break,
            _ if is_note(&line) => {}
            _ => break,
        }
    }
    false
}

pub fn read(mut kinds: Kinds, report: &mut Report) -> Pack {
    let pack = Pack { form: Form::Contest, ..Pack::default() };
    let mut reader = Reader { pack, ..Reader::default() };
    while !report.errors.is_closed
        && let Some((line, kind)) = kinds.next()
    {
        match kind {
            // Outside a case, `answer: 4` is a note like any other.
            Kind::Key(key) if key.name.is_some() || reader.is_in_case() => {
                if !report.warnings.is_closed {
                    let cause =
                        format!("a contest file has no keys, so `{}` is ignored", key.word());
                    report.warnings.add(&line, 1, cause);
                }
            }
            Kind::Blank | Kind::Key(_) => {}
            Kind::Size(first, second) => reader.header(line, (first, second), &mut report.errors),
            kind => reader.row_or_note(line, kind, &mut report.errors),
        }
    }
    if !report.errors.is_closed {
        reader.close(&mut report.errors);
        reader.counts.end(&mut report.errors);
    }
    reader.pack
}

#[derive(Default)]
struct Reader<'a> {
    pack: Pack,
    counts: Counts<'a>,
    /// The case that a row would join.
    case: Option<Case<'a>>,
    /// Whether the last line was a row outside any case.
    has_stray_row: bool,
    notes: usize,
}

impl<'a> Reader<'a> {
    fn is_in_case(&self) -> bool {
        self.case.as_ref().is_some_and(|case| !case.is_full())
    }

    fn header(&mut self, header: Line<'a>, size: (u64, u64), errors: &mut Problems) {
        self.close(errors);
        self.counts.header(&header, errors);
        let max = Grid::MAX_SIDE;
        if size.0.max(size.1) > max as u64 {
            let cause = format!("the limit for a level is {max} rows and {max} columns");
            return errors.stop(&header, 1, cause);
        }
        let size = (size.0 as usize, size.1 as usize);
        self.case = Some(Case { header, size, block: Block::default(), interruption: None });
        self.has_stray_row = false;
    }

    fn row_or_note(&mut self, line: Line<'a>, kind: Kind, errors: &mut Problems) {
        match &mut self.case {
            Some(case) if case.has_as_row(&line, &kind) => {
                if let Some(note) = case.interruption.take() {
                    let cause =
                        "this line is inside a case, and is not a row; write `;` before a comment";
                    errors.add(&note, 1, cause);
                }
                case.block.push(line, kind.into_row(), errors);
            }
            None if !is_note(&line) => self.stray_row(&line, errors),
            _ => self.note(line, kind, errors),
        }
    }

    fn note(&mut self, line: Line<'a>, kind: Kind, errors: &mut Problems) {
        self.notes += 1;
        if self.notes > MOST_NOTES {
            errors.stop(&line, 1, "the limit for a file is 1,000,000 lines between its cases");
        }
        match &mut self.case {
            Some(case) if !case.is_full() => _ = case.interruption.get_or_insert(line.clone()),
            _ => self.close(errors),
        }
        self.has_stray_row = false;
        if let Kind::Count(number) = kind {
            self.counts.number(line, number);
        } else if self.pack.entries.is_empty()
            && self.case.is_none()
            && let Reading::Title(title) = read_as_title(&line)
        {
            self.pack.title = title;
        }
    }

    fn stray_row(&mut self, line: &Line, errors: &mut Problems) {
        if std::mem::replace(&mut self.has_stray_row, true) {
            return;
        }
        match self.counts.number_above(line) {
            Some(number) => {
                errors.add(number, 1, "one number stands where a case's size needs two")
            }
            None => errors.add(
                line,
                1,
                "this row is in no case: add its `rows cols` line, or write `;` before a comment",
            ),
        }
        self.counts.lost_case();
    }

    /// The first case with any pieces tells the format of all.
    fn close(&mut self, errors: &mut Problems) {
        let Some(mut case) = self.case.take() else { return };
        let (pack, symbols) = (&mut self.pack, case.block.symbols);
        if pack.contest.is_none() && pack.form != Form::Maze {
            // A lone `S` is BOI's, with its cake forgotten.
            if is_maze(symbols) && symbols.any("EGXF") {
                pack.form = Form::Maze;
            } else {
                pack.contest = Contest::of(symbols);
            }
        }
        case.check_size(pack.contest, pack.form == Form::Maze, errors);
        let contest = pack.contest.unwrap_or(Contest::CodeJam);
        let alphabet = if pack.form == Form::Maze { MAZE } else { contest.alphabet() };
        let mut draft = case.block.draft(contest.mode(), alphabet, errors);
        draft.title = format!("Case {}", pack.entries.len() + 1);
        pack.entries.extend(case.block.entry(draft, alphabet, pack.entries.len(), errors));
    }
}

struct Case<'a> {
    header: Line<'a>,
    size: (usize, usize),
    block: Block<'a>,
    /// The first note since the last row, while rows are still due.
    interruption: Option<Line<'a>>,
}

impl Case<'_> {
    /// Its rows and columns. The first row shows their order, before any piece tells the contest.
    fn shape(&self) -> (usize, usize) {
        let (first, second) = self.size;
        if self.block.first_width() == Some(first) { (second, first) } else { (first, second) }
    }

    fn is_full(&self) -> bool {
        self.block.height() >= self.shape().0
    }

    /// While rows are due, a line of their width is one. After that only what looks like one is.
    fn has_as_row(&self, line: &Line, kind: &Kind) -> bool {
        let (_, cols) = self.shape();
        match kind {
            Kind::Row(_) if !self.is_full() => true,
            Kind::Row(row) => {
                row.tiles.len() == cols && self.could_have(row.symbols)
                    || row.has_terrain() && !is_note(line)
            }
            _ if self.is_full() => !is_note(line),
            _ => {
                row::cells(&line.text()).count() == cols
                    || self.block.floored(line).is_some()
                    || !is_note(line)
            }
        }
    }

    /// Whether one format has both these symbols and its own. A word like `Score` is made of several formats'.
    fn could_have(&self, mut symbols: Symbols) -> bool {
        symbols.extend(self.block.symbols);
        MAZE.has_all(symbols)
            || Contest::of(symbols).is_some_and(|it| it.alphabet().has_all(symbols))
    }

    fn check_size(&self, contest: Option<Contest>, is_maze: bool, errors: &mut Problems) {
        let width_first = contest == Some(Contest::Bapc);
        let declared = match contest {
            _ if width_first => (self.size.1, self.size.0),
            None if !is_maze => self.shape(),
            _ => self.size,
        };
        let found = (self.block.height(), self.block.width().unwrap_or(declared.1));
        let shape =
            |(rows, cols)| format!("{} and {}", counted(rows, "row"), counted(cols, "column"));
        let cause = if self.block.is_empty() {
            "no grid follows this header".into()
        } else if found == declared {
            return;
        } else if found.1 == declared.1 {
            let verb = if found.0 == 1 { "is" } else { "are" };
            format!("the header says {}, and there {verb} {}", counted(declared.0, "row"), found.0)
        } else {
            let order = if width_first { " (BAPC puts the width first)" } else { "" };
            format!("the header says {}{order}, but the grid has {}", shape(declared), shape(found))
        };
        errors.add(&self.header, 1, cause);
    }
}

//! Reads our own format and plain mazes: grids with no header, each under its keys and title.

use std::iter::Peekable;

use super::{
    alphabet::{Alphabet, MAZE, implied_mode},
    block::Block,
    field::Field,
    head::Head,
    key::Name,
    kind::{Kind, Kinds},
    line::Line,
    pack::{Form, Pack},
    problem::Report,
    row::Row,
    text::counted,
    title::{
        Reading, USE_TITLE, could_be_top_row, ends_in_a_row, is_row_with_remark, is_top_row,
        read_as_title,
    },
    xsb::{self, XsbRows},
    xsb_block::XsbBlock,
};
use crate::grid::{Grid, Tile};

pub fn read(kinds: Kinds, report: &mut Report) -> Pack {
    let (mut kinds, mut pack, mut head) = (kinds.peekable(), Pack::default(), Head::default());
    let xsb_rows = XsbRows::default();
    loop {
        let mut level = LevelReader {
            kinds: &mut kinds,
            report,
            head,
            block: Block::default(),
            xsb: XsbBlock::default(),
            xsb_rows: &xsb_rows,
        };
        let misplaced = if pack.entries.is_empty() { None } else { level.read_keys_under_grid() };
        level.read_lines();
        let has_more = level.finish(misplaced, &mut pack);
        head = level.head.next();
        if !has_more {
            tell_of_cuts(&mut pack);
            return Pack { title: head.heading.title, author: head.heading.author, ..pack };
        }
    }
}

/// A stray blank line makes two incomplete levels of one, whose flaws would not name that cause.
fn tell_of_cuts(pack: &mut Pack) {
    for lower in 1..pack.entries.len() {
        let [above, below] = &mut pack.entries[lower - 1..=lower] else { continue };
        let (top, rest, blank) = (&above.draft.grid, &below.draft.grid, below.line - 1);
        let has_start = |grid: &Grid| grid.find(Tile::Start).next().is_some();
        // A lone row such as `R&B` is more likely a title, and its flaws say so.
        let is_title =
            top.rows() == 1 && top.row(0).iter().all(|it| !it.is_wall() && *it != Tile::Floor);
        if pack.layouts[lower].fields.iter().all(Option::is_none)
            && (above.line + top.rows(), top.cols()) == (blank, rest.cols())
            && !is_title
            && !(has_start(top) && has_start(rest))
            && let Some(flaw) =
                [above, below].into_iter().find_map(|it| it.level.as_mut().err()?.first_mut())
        {
            flaw.cause +=
                &format!("; if the grid goes on past line {blank}, remove that blank line");
        }
    }
}

struct LevelReader<'a, 'r> {
    kinds: &'r mut Peekable<Kinds<'a>>,
    report: &'r mut Report,
    head: Head<'a>,
    block: Block<'a>,
    /// It takes the rows instead, under `mode: sokoban`.
    xsb: XsbBlock<'a>,
    xsb_rows: &'r XsbRows,
}

impl<'a> LevelReader<'a, '_> {
    /// Reads the keys that touch the grid before, and gives the first if it may have been meant for
    /// that grid. A title or chapter that runs on into this level plainly belongs here.
    fn read_keys_under_grid(&mut self) -> Option<Line<'a>> {
        let mut first = None;
        while !self.report.errors.is_closed
            && let Some((line, Kind::Key(key))) =
                self.kinds.next_if(|(_, kind)| matches!(kind, Kind::Key(_)))
        {
            if let Some(Name::Field(field)) = key.name {
                first.get_or_insert((line.clone(), field));
            }
            self.head.key(line, key, self.report);
        }
        let (line, field) = first?;
        let runs_on = !matches!(self.kinds.peek(), Some((_, Kind::Blank)));
        (!runs_on || !matches!(field, Field::Title | Field::Chapter)).then_some(line)
    }

    /// Reads up to the blank line or key that ends the grid.
    fn read_lines(&mut self) {
        while !self.report.errors.is_closed
            && let Some((line, kind)) = self.kinds.next_if(|(_, kind)| {
                self.block.is_empty() || !matches!(kind, Kind::Blank | Kind::Key(_))
            })
        {
            match kind {
                _ if self.head.has_boxes()
                    && self.block.is_empty()
                    && let Some(rows) = self.xsb_rows.of(&line) =>
                {
                    self.xsb.push(line, rows);
                    return self.read_xsb_rows();
                }
                Kind::Blank => {}
                Kind::Key(key) => self.head.key(line, key, self.report),
                Kind::Size(..) => {
                    let cause = format!("a contest header cannot follow other levels; {USE_TITLE}");
                    self.report.errors.add(&line, 1, cause);
                }
                _ if self.head.has_boxes()
                    && (matches!(kind, Kind::Row(_)) || line.whole.contains("##")) =>
                {
                    self.refuse_xsb_row(&line)
                }
                kind if self.block.is_empty() => self.title_or_top_row(line, kind.into_row()),
                kind => self.block.push(line, kind.into_row(), &mut self.report.errors),
            }
        }
    }

    /// A line of dashes is an empty row here, unless a blank line follows it.
    fn read_xsb_rows(&mut self) {
        while !self.report.errors.is_closed
            && let Some((line, kind)) = self.kinds.next_if(|(line, kind)| {
                !matches!(kind, Kind::Blank | Kind::Key(_)) || self.xsb_rows.of(line).is_some()
            })
        {
            let number = line.number;
            match self.xsb_rows.of(&line) {
                Some(rows) => self.xsb.push(line, rows),
                None => self.refuse_xsb_row(&line),
            }
            if matches!(kind, Kind::Blank)
                && self.kinds.peek().is_none_or(|(next, _)| next.number > number + 1)
            {
                return;
            }
        }
    }

    fn refuse_xsb_row(&mut self, line: &Line<'a>) {
        let (column, cause) = xsb::fault(line);
        self.xsb_rows.check_limit(line, &mut self.report.errors);
        self.report.errors.add(line, column, cause);
        self.xsb.slip.get_or_insert(line.clone());
    }

    fn title_or_top_row(&mut self, line: Line<'a>, row: Option<Row>) {
        let below = match self.kinds.peek() {
            Some((_, Kind::Row(below))) => Some(below),
            _ => None,
        };
        let has_title = self.head.has_title_key();
        let reading = match &row {
            Some(row) if has_title || is_top_row(&line, row, below) => {
                self.block.top_could_be_title = !has_title && !row.has_terrain();
                Reading::Row
            }
            None if is_row_with_remark(&line, below) => Reading::Row,
            _ => read_as_title(&line),
        };
        let misfit = row.as_ref().zip(below).filter(|(top, it)| top.tiles.len() != it.tiles.len());
        match reading {
            Reading::Title(title) => {
                if let Some((top, below)) = misfit
                    && could_be_top_row(&line, top, below)
                {
                    let (cells, width) = (counted(top.tiles.len(), "cell"), below.tiles.len());
                    let cause = format!(
                        "this is taken as a title, since it has {cells} and the next row has {width}; mend the row, or write `title:` before a title"
                    );
                    self.report.warnings.add(&line, 1, cause);
                } else if below.is_some_and(|below| ends_in_a_row(&title, below)) {
                    let cause = "this is taken as a title, though it ends like a row; give the row a line of its own, or write `title:` before a title";
                    self.report.warnings.add(&line, 1, cause);
                }
                self.head.plain_title(line, title, self.report)
            }
            // The other rows tell which of the two has the wrong width.
            Reading::InDoubt if misfit.is_some() => {
                self.block.top_could_be_title = true;
                self.block.push(line, row, &mut self.report.errors)
            }
            Reading::Row => self.block.push(line, row, &mut self.report.errors),
            Reading::InDoubt => self.block.push_doubtful(line, &mut self.report.errors),
        }
    }

    /// Adds the level to the pack, and says whether there was one.
    fn finish(&mut self, misplaced: Option<Line>, pack: &mut Pack) -> bool {
        let LevelReader { report, head, block, xsb, xsb_rows, .. } = self;
        if block.is_empty() && xsb.lines.is_none() || report.errors.is_closed {
            head.end_without_grid(report);
            return false;
        }
        if let Some(line) = misplaced {
            let cause =
                "this key is under one grid, but goes to the next; keys go above their grid";
            report.warnings.add(&line, 1, cause);
        }
        xsb.keep_margin();
        if let Some((first, last)) = &xsb.lines {
            let Some(mut draft) = xsb.draft(xsb_rows, &mut report.errors) else { return false };
            head.describe(&mut draft, report);
            head.wire(&mut draft, &mut report.errors);
            if let Some(entry) = xsb.entry(draft, pack.entries.len(), &mut report.errors) {
                pack.entries.push(entry);
                pack.layouts.push(head.layout(first.span.start..last.span.end));
            }
            return true;
        }
        let (symbols, alphabet) = (block.symbols, Alphabet::of(block.symbols));
        if alphabet == MAZE || block.has_spaces_for_floor() {
            pack.form = Form::Maze;
        }
        let errors = report.errors.found.len();
        let mode = head.mode(&mut report.errors).unwrap_or(implied_mode(|any| symbols.any(any)));
        let mut draft = block.draft(mode, alphabet, &mut report.errors);
        head.describe(&mut draft, report);
        block.letters = head.wire(&mut draft, &mut report.errors);
        let is_as_written = report.errors.found.len() == errors;
        let entry = block.entry(draft, alphabet, pack.entries.len(), &mut report.errors);
        if let Some(mut entry) = entry {
            // Without a key that it was meant to have it is another level, of which nothing is to be said.
            if !is_as_written && entry.level.is_ok() {
                entry.level = Err(Vec::new());
            }
            pack.entries.push(entry);
            pack.layouts.push(head.layout(block.span()));
        }
        true
    }
}

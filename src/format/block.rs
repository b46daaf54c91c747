//! The rows of one grid, checked and turned into tiles. All formats share this.

use std::{borrow::Cow, ops::Range};

use super::{
    alphabet::{Alphabet, NO_HOLE},
    circuits::Letters,
    line::Line,
    pack::{Entry, MAX_LEVELS, TOO_MANY},
    problem::{Problem, Problems},
    row::{self, Row, Symbols, is_separator},
    text::counted,
    title::USE_TITLE,
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Draft, Flaw, Level, Mode},
};

const NOT_TILTED: &str = "`mode: marbles` is for tilting, which has no cake; for marbles that the player pushes, remove that line";

#[derive(Default)]
pub struct Block<'a> {
    rows: Vec<Written<'a>>,
    pub symbols: Symbols,
    /// Whether the top row, like `R&B`, may have been meant as a title. Its faults then say so.
    pub top_could_be_title: bool,
    /// Those of its `circuits:` key, which is to blame for a circuit that lacks a part.
    pub letters: Option<Letters<'a>>,
    grid: Option<Grid>,
}

/// A row as it stands in the file.
struct Written<'a> {
    line: Line<'a>,
    /// If it reads as a row.
    width: Option<usize>,
    /// Its text with `.` for each space, if those are floor.
    floored: Option<String>,
}

impl Written<'_> {
    fn text(&self) -> Cow<'_, str> {
        self.floored.as_deref().map_or_else(|| self.line.text(), Cow::Borrowed)
    }

    /// The column of a cell, or the one after the last cell.
    fn column_of(&self, cell: usize) -> usize {
        let text = self.text();
        row::cells(&text).nth(cell).map_or_else(|| text.chars().count() + 1, |cell| cell.column)
    }
}

impl<'a> Block<'a> {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// That of the first line that read as a row.
    pub fn first_width(&self) -> Option<usize> {
        self.grid.as_ref().map(Grid::cols)
    }

    /// The width that most rows have. In a tie the wider wins, since short rows are the usual slip.
    pub fn width(&self) -> Option<usize> {
        let mut widths: Vec<usize> = self.rows.iter().filter_map(|row| row.width).collect();
        widths.sort_unstable();
        widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
    }

    pub fn span(&self) -> Range<usize> {
        let ends = self.rows.first().zip(self.rows.last());
        ends.map_or(0..0, |(first, last)| first.line.span.start..last.line.span.end)
    }

    pub fn has_spaces_for_floor(&self) -> bool {
        self.rows.iter().any(|row| row.floored.is_some())
    }

    /// The line with `.` for its spaces, if they are floor. That takes an unbroken wall on top.
    pub fn floored(&self, line: &Line) -> Option<String> {
        let top = self.rows.first().filter(|top| top.width.is_some())?;
        let is_unbroken = self.grid.as_ref()?.row(0).iter().all(|&tile| tile == Tile::Wall)
            && !top.text().trim_matches(is_separator).contains(is_separator);
        is_unbroken.then(|| row::with_floor_for_spaces(&line.text()))?
    }

    /// `row` is what the line reads as by itself, if it reads as one.
    pub fn push(&mut self, line: Line<'a>, mut row: Option<Row>, errors: &mut Problems) {
        let max = Grid::MAX_SIDE;
        if self.rows.len() == max {
            return errors.stop(&line, 1, format!("the limit for a level is {max} rows"));
        }
        let width = self.first_width();
        let fits = row.as_ref().is_some_and(|row| Some(row.tiles.len()) == width);
        let has_floor = row.as_ref().is_some_and(|row| row.symbols.any("."));
        // Spaces part the cells of a row that fits as it is, or that has dots and then comes nearer to fitting.
        let misfit = |cells: usize| width.map(|width| width.abs_diff(cells));
        let parted = row.as_ref().and_then(|row| misfit(row.tiles.len()));
        let floored = if fits { None } else { self.floored(&line) }
            .filter(|text| !has_floor || misfit(row::cells(text).count()) < parted);
        if let Some(text) = &floored {
            row = Row::plain(text.as_bytes()).or_else(|| Row::read(text).ok());
        }
        let written = Written { line, width: row.as_ref().map(|row| row.tiles.len()), floored };
        match row {
            Some(row) if row.tiles.len() > max => {
                let cause = format!("the limit for a level is {max} columns");
                return errors.stop(&written.line, written.column_of(max), cause);
            }
            Some(row) => {
                self.symbols.extend(row.symbols);
                let grid = self.grid.get_or_insert_with(|| Grid::with_width(row.tiles.len()));
                if grid.cols() == row.tiles.len() {
                    grid.push_row(&row.tiles);
                }
            }
            None => {
                let (column, cause) = row::fault(&written.text());
                errors.add(&written.line, column, cause + &self.title_advice(self.height() == 1));
            }
        }
        self.rows.push(written);
    }

    /// The line counts as a row, so that the pieces in it are not reported missing.
    pub fn push_doubtful(&mut self, line: Line<'a>, errors: &mut Problems) {
        let fault = Row::read(&line.text()).err().map(|fault| format!(" ({fault})"));
        let cause = format!(
            "this could be a title or a faulty row{}; mend the row, or {USE_TITLE}",
            fault.unwrap_or_default()
        );
        errors.add(&line, 1, cause);
        self.rows.push(Written { line, width: None, floored: None });
    }

    /// A draft in which `O` means what it means in that mode. If any row is faulty, its grid is empty.
    pub fn draft(&mut self, mode: Mode, alphabet: Alphabet, errors: &mut Problems) -> Draft {
        self.report_misfits(alphabet, errors);
        let is_sound =
            |grid: &Grid| grid.rows() == self.rows.len() && alphabet.has_all(self.symbols);
        let mut grid = self.grid.take().filter(is_sound).unwrap_or_else(|| Grid::with_width(0));
        if mode == Mode::Marbles {
            for (written, row) in self.rows.iter().zip(0..) {
                let text = written.text();
                for (_, col) in row::cells(&text).zip(0..).filter(|(cell, _)| cell.symbol == 'O') {
                    grid.set(Pos::new(row, col), Tile::Hole);
                }
            }
        } else if self.symbols.any("R") {
            grid.replace(Tile::Red, Tile::Marble);
        }
        Draft::new(mode, grid)
    }

    /// Reports rows of another width, and symbols that the alphabet lacks.
    fn report_misfits(&self, alphabet: Alphabet, errors: &mut Problems) {
        let Some(width) = self.width() else { return };
        let has_foreign = !alphabet.has_all(self.symbols);
        let is_rest_even = self.rows.windows(2).skip(1).all(|pair| pair[0].width == pair[1].width);
        for (row, found) in self.rows.iter().filter_map(|row| Some((row, row.width?))) {
            if found != width {
                let fault = if found < width { "short" } else { "long" };
                let cells = counted(found, "cell");
                let cause = format!("{fault} row: it has {cells}, and the grid is {width} wide");
                errors.add(
                    &row.line,
                    row.column_of(found.min(width)),
                    cause + &self.title_advice(is_rest_even),
                );
            }
            if has_foreign
                && let Some(cell) = row::cells(&row.text()).find(|cell| !alphabet.has(cell.symbol))
            {
                let advice = self.title_advice(row.line.number == self.rows[0].line.number);
                errors.add(&row.line, cell.column, alphabet.objection(cell) + &advice);
            }
        }
    }

    /// What to add to a fault that the top row is to blame for.
    fn title_advice(&self, is_to_blame: bool) -> String {
        if !(is_to_blame && self.top_could_be_title) {
            return String::new();
        }
        let number = self.rows[0].line.number;
        format!("; line {number} is read as a row, so if it is a title, write `title:` before it")
    }

    /// The level that follows `before` others. A faulty grid gives one too, so that `check` numbers
    /// the later levels rightly.
    pub fn entry(
        &self,
        draft: Draft,
        alphabet: Alphabet,
        before: usize,
        errors: &mut Problems,
    ) -> Option<Entry> {
        let first = &self.rows.first()?.line;
        if before == MAX_LEVELS {
            errors.stop(first, 1, TOO_MANY);
            return None;
        }
        let level = match draft.grid.area() {
            0 => Err(Vec::new()),
            _ => Level::new(draft.clone()).map_err(|_| self.flaws(&draft, alphabet)),
        };
        let with_parts = level.iter().filter(|level| level.has_machinery());
        let cells = with_parts.flat_map(|level| level.grid().positions());
        let place = |pos: Pos| {
            let row = &self.rows[pos.row as usize];
            (pos, (row.line.number, row.column_of(pos.col as usize)))
        };
        let parts =
            cells.filter(|&pos| draft.grid.get(pos).traits().part.is_some()).map(place).collect();
        Some(Entry { draft, level, line: first.number, parts, author: None })
    }

    fn flaws(&self, draft: &Draft, alphabet: Alphabet) -> Vec<Problem> {
        let at = |pos: Pos, cause: String| {
            let row = &self.rows[pos.row as usize];
            Problem::at(&row.line, row.column_of(pos.col as usize), cause)
        };
        // Where tilting and a cake are mixed up, every other flaw follows from that.
        let mix_up = match (self.symbols.any("B"), self.symbols.any("O@")) {
            (true, false) if self.symbols.any("R") => Some(NO_HOLE),
            (false, true) if draft.mode == Mode::Marbles => Some(NOT_TILTED),
            _ => None,
        };
        if let Some(cause) = mix_up
            && let Some(cake) = draft.grid.find(Tile::Cake).next()
        {
            return vec![at(cake, cause.into())];
        }
        let advice = |flaw| match flaw {
            Flaw::Missing(Tile::Cake) if self.symbols.any("@") && self.symbols.any("$") => {
                ": add `X`, or `mode: fire` or `mode: sokoban` above the grid".into()
            }
            Flaw::Missing(Tile::Cake) if self.symbols.any("@") => {
                ": add `X`, or `mode: fire` above the grid".into()
            }
            Flaw::Missing(Tile::Cake) => format!(": add {}", alphabet.cake()),
            Flaw::Missing(Tile::Blue) if !self.symbols.any("X") => {
                ": add `B`, or a cake `X` if `R` is to be pushed".into()
            }
            _ => String::new(),
        };
        let blames_top_row = |flaw| match flaw {
            // Marbles in the top row are what makes it a level that needs a hole.
            Flaw::Missing(Tile::Hole) => draft.grid.row(0).contains(&Tile::Red),
            Flaw::Missing(_) => self.height() == 1,
            Flaw::Second(tile, _) => draft.grid.row(0).contains(&tile),
            _ => flaw.pos().is_some_and(|pos| pos.row == 0),
        };
        let locate = |flaw: Flaw| {
            if let Some(problem) = self.miswired(draft, flaw) {
                return problem;
            }
            let cause =
                format!("{flaw}{}{}", advice(flaw), self.title_advice(blames_top_row(flaw)));
            at(flaw.pos().unwrap_or_default(), cause)
        };
        draft.flaws().into_iter().map(locate).collect()
    }

    /// A flaw of one circuit among several points at a letter, and names the cell that it is for.
    fn miswired(&self, draft: &Draft, flaw: Flaw) -> Option<Problem> {
        let Flaw::Unpaired { at, has, circuit: Some(_), .. } = flaw else { return None };
        let row = &self.rows[at.row as usize];
        let (part, line, column) = (has.name(), row.line.number, row.column_of(at.col as usize));
        let cause =
            format!("{flaw}: this letter is for the {part} at line {line}, column {column}");
        self.letters.as_ref()?.blame(&draft.grid, at, cause)
    }
}

//! The rows of one grid, checked and turned into tiles. All formats share this.

use super::{
    Entry, Layout, MAX_LEVELS, Problem, TOO_MANY,
    document::Line,
    problem::Problems,
    row::{self, Row, RowFault, Symbols},
    text::{counted, is_unprintable},
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Draft, Flaw, Level, Mode},
};

#[derive(Default)]
pub struct Block<'a> {
    /// Each line, with its width if it reads as a row.
    pub lines: Vec<(Line<'a>, Option<usize>)>,
    pub symbols: Symbols,
    grid: Option<Grid>,
}

impl<'a> Block<'a> {
    /// `row` is what the line reads as, if it reads as one.
    pub fn push(&mut self, line: Line<'a>, row: Option<Row>, errors: &mut Problems) {
        let max = Grid::MAX_SIDE;
        let width = row.as_ref().map(|row| row.tiles.len());
        if self.lines.len() == max {
            return errors.stop(&line, 1, format!("the limit for a level is {max} rows"));
        }
        match row {
            Some(_) if width > Some(max) => {
                return errors.stop(
                    &line,
                    column_of(&line, max),
                    format!("the limit for a level is {max} columns"),
                );
            }
            Some(row) => {
                self.symbols.extend(row.symbols);
                let grid = self.grid.get_or_insert_with(|| Grid::with_width(row.tiles.len()));
                if grid.cols() == row.tiles.len() {
                    grid.push_row(&row.tiles);
                }
            }
            None => report_faulty_row(&line, errors),
        }
        self.lines.push((line, width));
    }

    /// The width that most rows have. In a tie the wider wins, since short rows are the usual slip.
    pub fn width(&self) -> Option<usize> {
        let mut widths: Vec<usize> = self.lines.iter().filter_map(|(_, width)| *width).collect();
        widths.sort_unstable();
        widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
    }

    /// Reports rows of another width and symbols that are not `allowed`. A grid comes out if all is well.
    pub fn take_grid(
        &mut self,
        allowed: &str,
        format: &str,
        errors: &mut Problems,
    ) -> Option<Grid> {
        let width = self.width()?;
        let foreign = self.symbols.iter().any(|symbol| !allowed.contains(symbol));
        for (line, found) in self.lines.iter().filter_map(|(line, found)| Some((line, (*found)?))) {
            if found != width {
                let fault = if found < width { "short" } else { "long" };
                let cause = format!(
                    "{fault} row: it has {}, and the grid is {width} wide",
                    counted(found, "cell")
                );
                errors.add(line, column_of(line, found.min(width)), cause);
            }
            if foreign
                && let Some(cell) =
                    row::cells(&line.text()).find(|cell| !allowed.contains(cell.symbol))
            {
                let known = allowed.chars().map(String::from).collect::<Vec<_>>().join(" ");
                errors.add(
                    line,
                    cell.column,
                    format!("unknown character `{}`: {format} uses {known}", cell.written),
                );
            }
        }
        self.grid.take().filter(|grid| grid.rows() == self.lines.len() && !foreign)
    }

    /// Adds the level to the pack. One with no grid only keeps its number, for `check`.
    pub fn finish(
        self,
        draft: Draft,
        layout: Layout,
        entries: &mut Vec<Entry>,
        errors: &mut Problems,
    ) {
        let Some((first, _)) = self.lines.first() else { return };
        if entries.len() == MAX_LEVELS {
            return errors.stop(first, 1, TOO_MANY);
        }
        let locate = |flaw: Flaw| {
            let pos = flaw.pos().unwrap_or_default();
            let (line, _) = &self.lines[pos.row as usize];
            let advice = match flaw {
                Flaw::Missing(Tile::Cake) if self.symbols.any("@") => {
                    ": add `X`, or `mode: fire` above the grid"
                }
                Flaw::Missing(Tile::Cake) => ": add `X`",
                _ => "",
            };
            Problem::at(line, column_of(line, pos.col as usize), format!("{flaw}{advice}"))
        };
        let level = match draft.grid.area() {
            0 => Err(Vec::new()),
            _ => Level::new(draft.clone())
                .map_err(|_| draft.flaws().into_iter().map(locate).collect()),
        };
        entries.push(Entry { draft, level, line: first.number, layout });
    }

    /// A draft in which `O` means what it means in that mode.
    pub fn draft(&self, mode: Mode, grid: Option<Grid>) -> Draft {
        let mut grid = grid.unwrap_or_else(|| Grid::with_width(0));
        if mode == Mode::Marbles {
            for ((line, _), row) in self.lines.iter().zip(0..) {
                for (_, col) in
                    row::cells(&line.text()).zip(0..).filter(|(cell, _)| cell.symbol == 'O')
                {
                    grid.set(Pos::new(row, col), Tile::Hole);
                }
            }
        }
        Draft::new(mode, grid)
    }
}

/// The column of a row's cell, or the one after the last cell.
fn column_of(line: &Line, cell: usize) -> usize {
    let text = line.text();
    row::cells(&text).nth(cell).map_or_else(|| text.chars().count() + 1, |cell| cell.column)
}

fn report_faulty_row(line: &Line, errors: &mut Problems) {
    match Row::read(&line.text()) {
        Err(RowFault::Unknown(column, found)) => {
            let name = match found {
                _ if found.is_ascii_graphic() => format!("`{found}`"),
                _ if is_unprintable(found) => format!("U+{:04X}", found as u32),
                _ => format!("`{found}` (U+{:04X})", found as u32),
            };
            errors.add(line, column, format!("unknown character {name} in a row"));
        }
        Err(RowFault::UnevenGap(column)) => {
            errors.add(
                line,
                column,
                "uneven gap in a row: part all of its cells or none, and write floor as `.`",
            );
        }
        Ok(_) => errors.add(line, 1, "this row has symbols that its level cannot have"),
    }
}

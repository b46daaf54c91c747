//! The rows of Sokoban's grids, which are written in XSB: ragged, with spaces for floor.

use std::cell::Cell;

use super::{
    alphabet::symbol,
    line::Line,
    pack::{MAX_BYTES, TOO_LARGE},
    problem::Problems,
    row::{is_separator, narrow, unfenced},
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Mode, expand_runs, kernel::MAX_YARD_SIDE},
};

/// A line with run lengths may be a whole level, with its `|`s and some indentation.
const MOST_CELLS_A_LINE: usize = 2 * MAX_YARD_SIDE * MAX_YARD_SIDE;

/// Run lengths could otherwise make a small file into more rows than can ever be read.
const MOST_CODED_CELLS: usize = 32 << 20;
const TOO_MUCH_CODED: &str = "the limit for a file's run lengths is 32 MiB, once written out";

pub const SYMBOLS: &str = "a Sokoban row has only # @ + $ * . - _ and spaces";

/// A line with more characters than this that are no symbols is text.
const MOST_STRAYS: usize = 2;

const TAB_STOP: usize = 8;

#[inline]
fn tile_of(written: char) -> Option<Tile> {
    Some(match narrow(written) {
        '#' => Tile::Wall,
        ' ' | '-' | '_' | '\u{a0}' | '\u{3000}' => Tile::Floor,
        '.' => Tile::Goal,
        '$' | 'b' => Tile::Box,
        '*' | 'B' => Tile::BoxOnGoal,
        '@' | 'p' => Tile::Start,
        '+' | 'P' => Tile::StartOnGoal,
        _ => return None,
    })
}

/// Reads the rows of one file.
#[derive(Default)]
pub struct XsbRows {
    /// How many cells its run lengths have come to.
    coded: Cell<usize>,
    /// How many cells its grids have that are too large to play.
    large: Cell<usize>,
}

impl XsbRows {
    /// The rows that a line holds, if it has nothing but Sokoban's symbols.
    pub fn of(&self, line: &Line) -> Option<Vec<Vec<Tile>>> {
        let text = line.text();
        let text = unfenced(&text).1.trim_end_matches(is_separator);
        let is_symbol = |c| tile_of(c).is_some() || matches!(c, '\t' | '…');
        let is_coded = !text.chars().all(is_symbol);
        // Letters and run lengths are also what titles are made of, so they count only beside a wall.
        let is_empty_row = text.ends_with("-|") && text.chars().all(|c| c == '-' || is_run_mark(c));
        let could_be_words = is_coded && !is_empty_row || text.contains(char::is_alphabetic);
        if text.is_empty()
            || is_coded && !text.chars().all(|c| is_symbol(c) || is_run_mark(c))
            || is_coded && is_framed_number(text)
            || could_be_words && !text.chars().any(|c| narrow(c) == '#')
        {
            return None;
        } else if !is_coded {
            return Some(vec![row(text)]);
        }
        let whole = (!self.is_spent()).then(|| expand_runs(text, MOST_CELLS_A_LINE))??;
        self.coded.set(self.coded.get() + whole.len());
        Some(whole.split_terminator('|').map(row).collect())
    }

    /// Short rows are filled up with floor, which could otherwise make a small file huge.
    pub fn count_large_grid(&self, cells: usize, line: &Line, errors: &mut Problems) {
        self.large.set(self.large.get() + cells);
        if self.large.get() > MAX_BYTES {
            errors.stop(line, 1, format!("{TOO_LARGE}, once its rows are filled up"));
        }
    }

    pub fn is_spent(&self) -> bool {
        self.coded.get() > MOST_CODED_CELLS
    }

    /// Ends the reading at a line that was not taken as a row, if the file has passed its limit.
    pub fn check_limit(&self, line: &Line, errors: &mut Problems) {
        if self.is_spent() {
            errors.stop(line, 1, TOO_MUCH_CODED);
        }
    }
}

fn row(text: &str) -> Vec<Tile> {
    let mut row = Vec::with_capacity(text.len());
    for written in text.chars() {
        match tile_of(written) {
            Some(tile) => row.push(tile),
            None if written == '…' => row.extend([Tile::Goal; 3]),
            None => row.resize((row.len() + 1).next_multiple_of(TAB_STOP), Tile::Floor),
        }
    }
    row
}

/// What can be read of a line that is a row but for a slip, or for words after it.
pub fn mended(line: &Line) -> Option<Vec<Tile>> {
    let text = line.text();
    let text = unfenced(&text).1;
    let tile = |c: char| tile_of(c).filter(|_| !c.is_alphabetic());
    let tiles = |text: &str| text.chars().map(|c| tile(c).unwrap_or(Tile::Floor)).collect();
    let strays = text.chars().filter(|&c| tile(c).is_none() && !is_run_mark(c)).count();
    let walls = text.matches('#').count();
    // Such as `#12`, or `### 12 ###`.
    let is_title = walls <= 2 && text.ends_with(char::is_numeric) || is_framed_number(text);
    if text.trim_start().starts_with(';') || is_title {
        None
    } else if walls > 0 && strays <= walls.min(MOST_STRAYS) {
        Some(tiles(text))
    } else {
        let opening = text.split(|c| tile(c).is_none()).next()?.trim();
        let inside = opening.strip_prefix('#')?.strip_suffix('#')?;
        inside.contains(|c| c != '#').then(|| tiles(opening))
    }
}

/// Whether it is a heading such as `### 12 ###`, which no one would write for thirteen cells of floor.
pub fn is_framed_number(text: &str) -> bool {
    let is_frame = |word: &str| word.chars().all(|c| matches!(c, '#' | '-'));
    matches!(text.split_whitespace().take(4).collect::<Vec<_>>()[..], [left, number, right]
        if is_frame(left) && is_frame(right) && number.chars().all(|c| c.is_ascii_digit()))
}

fn is_run_mark(c: char) -> bool {
    c.is_ascii_digit() || "|()".contains(c)
}

/// The column and the cause of what keeps a line from being a row.
pub fn fault(line: &Line) -> (usize, &'static str) {
    let text = line.text();
    let (before, text) = unfenced(&text);
    let first = |is_stray: fn(char) -> bool| text.chars().position(is_stray);
    let stray = first(|c| tile_of(c).is_none() && !is_run_mark(c));
    (before + stray.or_else(|| first(is_run_mark)).unwrap_or(0) + 1, SYMBOLS)
}

/// The rows as they are written. An empty margin reads back only from a rectangle with `_` for floor.
pub fn row_lines(grid: &Grid) -> Vec<String> {
    let has_margin = has_empty_margin(grid);
    let line = |row| {
        let text: String = grid.row(row).iter().map(|&tile| symbol(Mode::Sokoban, tile)).collect();
        match text.trim_end() {
            _ if has_margin => text.replace(' ', "_"),
            "" => "-".into(),
            trimmed => trimmed.into(),
        }
    };
    (0..grid.rows()).map(line).collect()
}

/// Whether it may be a row of such a rectangle.
pub fn is_spelt_out(line: &Line) -> bool {
    unfenced(&line.text()).1.chars().all(|c| "#_.$*@+".contains(c))
}

/// Whether an outermost row or column is all floor.
fn has_empty_margin(grid: &Grid) -> bool {
    let (rows, cols) = (grid.rows() as i32, grid.cols() as i32);
    let is_floor = |row, col| grid.get(Pos::new(row, col)) == Tile::Floor;
    [0, rows - 1].into_iter().any(|row| (0..cols).all(|col| is_floor(row, col)))
        || [0, cols - 1].into_iter().any(|col| (0..rows).all(|row| is_floor(row, col)))
}

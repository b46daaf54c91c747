//! The `circuits:` key: a letter for every button and door, in reading order.

use super::{
    line::Line,
    problem::Problem,
    row::{is_separator, narrow, without_comment},
    text::{counted, is_unprintable, spelled},
};
use crate::grid::{Circuit, Grid, Pos};

/// The circuits that a line names, each with the column of its letter.
pub struct Letters<'a> {
    line: Line<'a>,
    /// The column at which the value begins.
    start: usize,
    named: Vec<(Circuit, usize)>,
}

/// The circuit of each button and door, in reading order. A level with one circuit has none to tell.
pub fn wiring(grid: &Grid) -> Vec<Circuit> {
    if !grid.census().circuits().are_several() {
        return Vec::new();
    }
    grid.tiles().iter().filter_map(|tile| tile.circuit()).collect()
}

/// The key's value, which is empty where the key is not written.
pub fn value(grid: &Grid) -> String {
    let spaced = wiring(grid).into_iter().flat_map(|circuit| [' ', circuit.letter()]);
    spaced.skip(1).collect()
}

/// Each character of a value that is meant as a letter, with how many characters stand before it.
fn marks(value: &str) -> impl Iterator<Item = (usize, char)> {
    let chars = without_comment(value).chars().enumerate();
    chars.filter(|&(_, c)| !is_separator(c) && !is_unprintable(c))
}

fn circuit_of(mark: char) -> Option<Circuit> {
    Circuit::ALL.into_iter().find(|circuit| circuit.letter() == narrow(mark).to_ascii_uppercase())
}

/// Whether the text is one or more circuits' letters, and nothing else.
pub fn are_letters(value: &str) -> bool {
    marks(value).next().is_some() && marks(value).all(|(_, mark)| circuit_of(mark).is_some())
}

fn wired_cells(grid: &Grid) -> impl Iterator<Item = Pos> {
    grid.positions().filter(|&pos| grid.get(pos).circuit().is_some())
}

impl<'a> Letters<'a> {
    /// `value` begins at column `start` of the line. A fault comes with its column.
    pub fn read(line: Line<'a>, start: usize, value: &str) -> Result<Self, (usize, String)> {
        let letter = |(offset, mark)| match circuit_of(mark) {
            Some(circuit) => Ok((circuit, start + offset)),
            None => Err((
                start + offset,
                format!("{} is no circuit: the letters are A to D", spelled(mark)),
            )),
        };
        Ok(Letters { line, start, named: marks(value).map(letter).collect::<Result<_, _>>()? })
    }

    /// Puts every button and door on its circuit. A fault comes with its column.
    pub fn wire(&self, grid: &mut Grid) -> Result<(), (usize, String)> {
        let (letters, parts) = (self.named.len(), wired_cells(grid).count());
        if letters != parts {
            let after_last = self.named.last().map_or(self.start, |&(_, column)| column + 1);
            let column = self.named.get(parts).map_or(after_last, |&(_, column)| column);
            let letters = counted(letters, "letter");
            let why = match parts {
                0 => "the grid has no button or door",
                _ => "one for each button and door of the grid, in reading order",
            };
            let cause = format!("`circuits:` has {letters} and needs {parts}: {why}");
            return Err((column, cause));
        }
        // A level's only circuit is the first, as it will be once the level is written with no key.
        if self.named.windows(2).all(|pair| pair[0].0 == pair[1].0) {
            return Ok(());
        }
        let cells: Vec<Pos> = wired_cells(grid).collect();
        for (pos, &(circuit, _)) in cells.into_iter().zip(&self.named) {
            grid.set(pos, grid.get(pos).on(circuit));
        }
        Ok(())
    }

    /// A problem that points at the letter of the button or door in this cell.
    pub fn blame(&self, grid: &Grid, cell: Pos, cause: String) -> Option<Problem> {
        let &(_, column) = self.named.get(wired_cells(grid).position(|pos| pos == cell)?)?;
        Some(Problem::at(&self.line, column, cause))
    }
}

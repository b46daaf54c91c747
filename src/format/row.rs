//! One line of a grid, in all the ways that people type it.

use std::fmt;

use super::text::spelled;
use crate::grid::{Grid, Tile, TileSet};

/// The tile of each ASCII character, in any format. `O` is a start until the level turns out to
/// have marbles, since the first tile with a symbol keeps it.
const TILES: [Option<Tile>; 128] = {
    let (mut tiles, mut index) = ([None; 128], Tile::ALL.len());
    while index > 0 {
        index -= 1;
        let (tile, traits) = (Tile::ALL[index], Tile::ALL[index].traits());
        tiles[traits.symbol as usize] = Some(tile);
        let mut aliases = traits.aliases.as_bytes();
        while let [alias, rest @ ..] = aliases {
            tiles[*alias as usize] = Some(tile);
            aliases = rest;
        }
    }
    tiles
};

/// The tiles that these symbols stand for.
pub const fn tiles_of(symbols: &[u8]) -> TileSet {
    match symbols {
        [] => TileSet::of(&[]),
        [first, rest @ ..] => match TILES[*first as usize] {
            Some(tile) => tiles_of(rest).with(tile),
            None => tiles_of(rest),
        },
    }
}

/// The symbols that most of a grid is made of, and that are no ordinary part of a title.
pub const TERRAIN: &str = ".#*~=";

pub const FENCE: &str = "```";

/// A set of symbols, as a bit for each ASCII character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbols(u128);

impl Symbols {
    pub fn any(self, symbols: &str) -> bool {
        symbols.bytes().any(|symbol| self.0 >> symbol & 1 == 1)
    }

    pub fn iter(self) -> impl Iterator<Item = char> {
        let without_lowest = |bits: &u128| Some(bits & bits.checked_sub(1)?);
        let rests =
            std::iter::successors(Some(self.0), without_lowest).take_while(|&bits| bits != 0);
        rests.map(|bits| char::from(bits.trailing_zeros() as u8))
    }

    pub fn extend(&mut self, other: Symbols) {
        self.0 |= other.0;
    }

    fn note(&mut self, symbol: char) -> Option<Tile> {
        let tile = (*TILES.get(symbol as usize)?)?;
        self.0 |= 1 << symbol as u32;
        Some(tile)
    }
}

pub fn is_symbol(symbol: char) -> bool {
    Symbols::default().note(symbol).is_some()
}

#[derive(Default)]
pub struct Row {
    /// Cut off one cell past the limit.
    pub tiles: Vec<Tile>,
    pub symbols: Symbols,
}

/// Why a line is not a row, and at which column.
pub enum RowFault {
    Unknown(usize, char),
    UnevenGap(usize),
}

impl fmt::Display for RowFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RowFault::Unknown(_, found) = *self else {
            return f.write_str(
                "uneven gap in a row: part all of its cells or none, and write floor as `.`",
            );
        };
        let slip = match narrow(found) {
            '0' => ": it is the digit 0, and not the letter `O`",
            ';' => ": a comment needs a line of its own",
            _ => "",
        };
        write!(f, "unknown character {} in a row{slip}", spelled(found))
    }
}

impl Row {
    pub fn has_terrain(&self) -> bool {
        self.symbols.any(TERRAIN)
    }

    /// The quick way to read a row that is symbols alone. Large maps spend their time here.
    pub fn plain(bytes: &[u8]) -> Option<Row> {
        if bytes.len() > Grid::MAX_SIDE || !is_symbol(char::from(*bytes.first()?)) {
            return None;
        }
        let mut row = Row { tiles: vec![Tile::Floor; bytes.len()], symbols: Symbols::default() };
        // The three commonest symbols are read in a loop that the compiler vectorises.
        let [mut floors, mut walls, mut fires, mut others] = [false; 4];
        for (&byte, tile) in bytes.iter().zip(&mut row.tiles) {
            let [floor, wall, fire] = [byte == b'.', byte == b'#', byte == b'*'];
            *tile = if wall {
                Tile::Wall
            } else if fire {
                Tile::Fire
            } else {
                Tile::Floor
            };
            (floors, walls, fires) = (floors | floor, walls | wall, fires | fire);
            others |= !(floor | wall | fire);
        }
        for (symbol, seen) in [('.', floors), ('#', walls), ('*', fires)] {
            if seen {
                row.symbols.note(symbol);
            }
        }
        if others {
            for (&byte, tile) in bytes.iter().zip(&mut row.tiles) {
                if !matches!(byte, b'.' | b'#' | b'*') {
                    *tile = row.symbols.note(char::from(byte))?;
                }
            }
        }
        Some(row)
    }

    pub fn read(text: &str) -> Result<Row, RowFault> {
        let mut row = Row::default();
        let mut spaced = None;
        for cell in cells(text).take(Grid::MAX_SIDE + 1) {
            let tile = row
                .symbols
                .note(cell.symbol)
                .ok_or(RowFault::Unknown(cell.column, cell.written))?;
            let uneven =
                !row.tiles.is_empty() && *spaced.get_or_insert(cell.gap > 0) != (cell.gap > 0);
            // Two commas in a row are a spreadsheet's empty cell.
            if uneven || cell.commas > usize::from(!row.tiles.is_empty()) {
                return Err(RowFault::UnevenGap(cell.column - cell.gap.min(1)));
            }
            row.tiles.push(tile);
        }
        Ok(row)
    }
}

/// The column and the cause of what keeps a line from being a row of its level.
pub fn fault(text: &str) -> (usize, String) {
    match Row::read(text) {
        Err(fault @ RowFault::UnevenGap(column)) if text.contains('$') && text.contains('#') => {
            (column, format!("{fault}; for Sokoban, write `mode: sokoban` above the grid"))
        }
        Err(fault @ (RowFault::Unknown(column, _) | RowFault::UnevenGap(column))) => {
            (column, fault.to_string())
        }
        Ok(_) => (1, "this row has symbols that its level cannot have".into()),
    }
}

/// The line with `.` for each space between its walls, if it has any. A piece may stand in the
/// place of one of those walls, as a maze's way in or out does.
pub fn with_floor_for_spaces(text: &str) -> Option<String> {
    let is_space = |c| matches!(c, ' ' | '\u{a0}' | '\u{3000}');
    let inner = text.trim_matches(is_separator);
    let ends = [inner.chars().next()?, inner.chars().next_back()?].map(narrow);
    let indent = &text[..text.len() - text.trim_start_matches(is_separator).len()];
    (ends.contains(&'#') && !ends.contains(&'.') && inner.contains(is_space))
        .then(|| indent.to_owned() + &inner.replace(is_space, "."))
}

/// A character of a line, taken as a cell.
#[derive(Clone, Copy)]
pub struct Cell {
    pub column: usize,
    pub written: char,
    pub symbol: char,
    /// How many separators stand before it, and how many of those are commas.
    gap: usize,
    commas: usize,
}

pub fn cells(text: &str) -> impl Iterator<Item = Cell> {
    let (mut gap, mut commas) = (0, 0);
    let (columns_before, text) = unfenced(text);
    text.chars()
        .zip(1 + columns_before..)
        .flat_map(move |(written, column)| {
            let cell =
                Cell { column, written, symbol: narrow(written).to_ascii_uppercase(), gap, commas };
            if is_separator(written) {
                (gap, commas) = (gap + 1, commas + usize::from(cell.symbol == ','));
                return [None; 3];
            }
            (gap, commas) = (0, 0);
            let dot = Cell { symbol: '.', ..cell };
            let more = Some(Cell { gap: 0, commas: 0, ..dot });
            if written == '…' { [Some(dot), more, more] } else { [Some(cell), None, None] }
        })
        .flatten()
}

/// The code fence that opens a line, which may be none, and the rest. In a chat, people type on behind it.
pub fn past_fence(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(is_separator).strip_prefix(FENCE).unwrap_or(text);
    text.split_at(text.len() - rest.len())
}

/// The line without a code fence at either end, and how many columns that takes off its start.
pub fn unfenced(text: &str) -> (usize, &str) {
    let (before, rest) = past_fence(text);
    let inside = rest.trim_end_matches(is_separator).strip_suffix(FENCE).unwrap_or(rest);
    (before.chars().count(), inside)
}

/// Spaces of every kind, commas, and the invisible marks that editors and `cat` leave behind.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(narrow(c), ',' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The ASCII character for a full-width one.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// The text up to a `;`, `#` or `//`, in either width.
pub fn without_comment(text: &str) -> &str {
    let opens_comment = |&(at, _): &(usize, char)| {
        let mut rest = text[at..].chars().map(narrow);
        matches!((rest.next(), rest.next()), (Some(';' | '#'), _) | (Some('/'), Some('/')))
    };
    text.char_indices().find(opens_comment).map_or(text, |(at, _)| &text[..at])
}

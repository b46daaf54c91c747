//! The symbols that each format has, and what to say of one that it lacks.

use super::row::{Cell, Symbols, tiles_of};
use crate::{
    grid::{Tile, TileSet},
    rules::Mode,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Alphabet {
    /// As an error calls the format.
    pub name: &'static str,
    /// In the order that an error lists them.
    pub symbols: &'static str,
}

pub const OURS: Alphabet = Alphabet { name: "a grid", symbols: ".#OX@*~=RB$_&+%" };
const _: () = assert!(
    tiles_of(OURS.symbols.as_bytes())
        .with(Tile::Hole)
        .with(Tile::Marble)
        .union(Mode::Sokoban.tile_set())
        .on_every_circuit()
        .has_all(TileSet::of(Tile::ALL)),
    "a tile's symbol is taken, or is not in OURS"
);

pub const MAZE: Alphabet = Alphabet { name: "a maze", symbols: ".#SEGX" };

pub const NO_HOLE: &str = "`X` is a cake; in a marbles level the hole is `O`";

/// How our own files write the tile.
pub fn symbol(mode: Mode, tile: Tile) -> char {
    match tile {
        Tile::Start if !mode.has_gun() => '@',
        Tile::Floor if mode.has_boxes() => ' ',
        _ => tile.traits().symbol,
    }
}

/// Whether the pieces are a maze's, if only in part.
pub fn is_maze(symbols: Symbols) -> bool {
    symbols.any("SEG") && !symbols.any("O@JCRB")
}

/// The mode that a grid's pieces tell. Where they tell none, it is a portal level that lacks a cake.
pub fn implied_mode(has: impl Fn(&str) -> bool) -> Mode {
    // A walker pushes `R` too, so alone it tells of tilting only among that mode's own tiles.
    if !has("X") && (has("B") || has("R") && !has("@*~=$_&+%")) {
        Mode::Marbles
    } else if !has("XO=%") && has("@") && has("*") {
        Mode::Fire
    } else {
        Mode::Portal
    }
}

impl Alphabet {
    /// That of a grid with no header.
    pub fn of(symbols: Symbols) -> Alphabet {
        if is_maze(symbols) {
            MAZE
        } else if symbols.any("SCJF") {
            Alphabet { name: "with no `rows cols` line above it, a grid", ..OURS }
        } else {
            OURS
        }
    }

    pub fn has(self, symbol: char) -> bool {
        self.symbols.contains(symbol)
    }

    pub fn has_all(self, symbols: Symbols) -> bool {
        symbols.iter().all(|symbol| self.has(symbol))
    }

    /// How it writes the cake.
    pub fn cake(self) -> &'static str {
        match self {
            MAZE => "`E`, `G` or `X`",
            _ if self.has('C') => "`C`",
            _ => "`X`",
        }
    }

    /// Why the cell cannot stand in this format.
    pub fn objection(self, cell: Cell) -> String {
        match cell.symbol {
            'F' if self == MAZE => {
                format!("`F` is fire here; the goal of a maze is {}", self.cake())
            }
            'X' if self.has('R') => NO_HOLE.into(),
            _ => {
                let known: Vec<String> = self.symbols.chars().map(String::from).collect();
                let (written, name) = (cell.written, self.name);
                format!("unknown character `{written}`: {name} uses {}", known.join(" "))
            }
        }
    }
}

//! What painting does to a cell.

use crate::{
    grid::{Circuit, Tile, tile::Part},
    rules::Mode,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Tile(Tile),
    /// Puts a button or door on this circuit, and leaves other cells as they are.
    Wire(Circuit),
}

impl From<Tile> for Brush {
    fn from(tile: Tile) -> Brush {
        Brush::Tile(tile)
    }
}

impl Brush {
    /// What a cell that holds `old` becomes. A cube goes on top of a button, which keeps its circuit.
    /// A goal shares its cell with a box or the start.
    pub fn over(self, old: Tile) -> Tile {
        match (self, old.circuit()) {
            (Brush::Wire(circuit), _) => old.on(circuit),
            (Brush::Tile(Tile::Cube), Some(circuit)) if old.has(Part::Button) => {
                Tile::CubeOnButton.on(circuit)
            }
            (Brush::Tile(Tile::Goal), _) if old.on_goal().has_goal() => old.on_goal(),
            (Brush::Tile(tile), _) => old.under(tile),
        }
    }

    pub fn circuit(self) -> Option<Circuit> {
        match self {
            Brush::Tile(tile) => tile.circuit(),
            Brush::Wire(circuit) => Some(circuit),
        }
    }

    /// The same brush for this circuit. One that has no circuit stays as it is.
    pub fn on(self, circuit: Circuit) -> Brush {
        match self {
            Brush::Tile(tile) => Brush::Tile(tile.on(circuit)),
            Brush::Wire(_) => Brush::Wire(circuit),
        }
    }

    /// Its tile, if a level of this mode has exactly one of those.
    pub fn piece(self, mode: Mode) -> Option<Tile> {
        mode.pieces()
            .iter()
            .copied()
            .find(|&piece| [piece, piece.on_goal()].map(Brush::Tile).contains(&self))
    }

    pub fn suits(self, mode: Mode) -> bool {
        match self {
            Brush::Tile(tile) => mode.tile_set().has(tile),
            Brush::Wire(circuit) => mode.tile_set().circuits().has(circuit),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Brush::Tile(tile) => tile.name(),
            Brush::Wire(_) => "wire",
        }
    }
}

//! A position with some of its obstacles taken away, to learn which of them matter.

use std::sync::Arc;

use super::{
    Budget, Cancel, Cancelled, Wave,
    solver::{ANY_ROUTE, Solver},
};
use crate::{
    grid::{Circuit, Grid, Tile},
    rules::{
        Draft, Level, Mode, Solution, State, Status,
        kernel::{Cells, Piece},
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Fire,
    /// Those of one circuit, or else all.
    Doors(Option<Circuit>),
    Grilles,
    Pits,
    Cubes,
    Marbles,
}

impl Obstacle {
    /// In the order in which they are taken away.
    pub const ALL: [Obstacle; 6] = {
        use Obstacle::*;
        [Fire, Doors(None), Grilles, Pits, Cubes, Marbles]
    };

    /// The tiles that are changed to be rid of it, of which its own comes first.
    fn changes(self) -> &'static [(Tile, Tile)] {
        use Tile::*;
        match self {
            Obstacle::Fire => &[(Fire, Floor)],
            Obstacle::Doors(_) => &[(Door, Floor), (Button, Floor), (CubeOnButton, Cube)],
            Obstacle::Grilles => &[(Grille, Floor)],
            Obstacle::Pits => &[(Pit, Floor)],
            Obstacle::Cubes => &[(Cube, Floor), (CubeOnButton, Button)],
            Obstacle::Marbles => &[(Marble, Floor)],
        }
    }

    pub fn is(self, tile: Tile) -> bool {
        tile.plain() == self.changes()[0].0 && self.has(tile.circuit().unwrap_or_default())
    }

    fn has(self, circuit: Circuit) -> bool {
        !matches!(self, Obstacle::Doors(Some(own)) if own != circuit)
    }

    /// The kind of piece that goes with it. A cube in a pit goes with the pit.
    fn piece(self) -> Option<Piece> {
        match self {
            Obstacle::Pits => Some(Piece::Sunk),
            Obstacle::Cubes => Some(Piece::Cube),
            Obstacle::Marbles => Some(Piece::Marble),
            Obstacle::Fire | Obstacle::Doors(_) | Obstacle::Grilles => None,
        }
    }
}

#[derive(Clone)]
pub struct Eased {
    mode: Mode,
    grid: Grid,
    state: State,
}

impl Eased {
    /// Nothing is taken away yet, but a game that is lost goes on.
    pub fn new(level: &Level, state: &State) -> Eased {
        let state = State { status: Status::Playing, ..state.clone() };
        Eased { mode: level.mode(), grid: Grid::clone(level.grid()), state }
    }

    pub fn has(&self, obstacle: Obstacle) -> bool {
        let is_cube =
            |tile: Tile| obstacle == Obstacle::Cubes && tile.plain() == Tile::CubeOnButton;
        self.grid.census().iter().any(|tile| obstacle.is(tile) || is_cube(tile))
    }

    pub fn without(&self, obstacle: Obstacle) -> Eased {
        let mut eased = self.clone();
        for &(old, new) in obstacle.changes() {
            let circuits = Circuit::ALL.into_iter().filter(|&it| obstacle.has(it));
            circuits.for_each(|it| eased.grid.replace(old.on(it), new.on(it)));
        }
        if let Some(parts) = eased.state.machinery.as_mut().map(Arc::make_mut) {
            parts.cubes = parts.cubes.iter().filter(|it| Some(it.1) != obstacle.piece()).collect();
            if obstacle == Obstacle::Fire {
                parts.fire = Cells::NONE;
            }
        }
        eased
    }

    /// Whether it can be won, if that is known.
    pub fn wins(&self, budget: Budget, cancel: &Cancel) -> Result<Option<bool>, Cancelled> {
        let Some((level, state)) = self.game() else { return Ok(None) };
        Ok(match Solver::with_budget(&level, budget).moves_left(&state, ANY_ROUTE, cancel)? {
            Solution::Impossible => Some(false),
            Solution::Undecided { best: None, .. } => None,
            Solution::Found(_) | Solution::Undecided { .. } => Some(true),
        })
    }

    /// Whether the player may get to a cell that `wave` has not reached.
    pub fn leads_past(&self, wave: &Wave, cancel: &Cancel) -> Result<bool, Cancelled> {
        let Some((level, state)) = self.game() else { return Ok(true) };
        Ok(Wave::new(&level, &state, Budget::MOMENT, cancel)?.is_none_or(|own| {
            let is_new = |pos| own.moves_to(pos).is_some() && wave.moves_to(pos).is_none();
            !own.is_whole || self.grid.positions().any(is_new)
        }))
    }

    fn game(&self) -> Option<(Level, State)> {
        let level = Level::new(Draft::new(self.mode, self.grid.clone())).ok()?;
        let machinery = self.state.machinery.clone().filter(|_| level.has_machinery());
        Some((level, State { machinery, ..self.state.clone() }))
    }
}

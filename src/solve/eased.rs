//! A position with some of its obstacles taken away, to learn which of them matter.

use std::sync::Arc;

use super::{
    Budget, Cancel, Cancelled, Wave,
    solver::{ANY_ROUTE, Solver},
};
use crate::{
    grid::{Circuit, Grid, Tile, tile::Part},
    rules::{
        Action, Draft, Level, Mode, Solution, State, Status,
        kernel::{Cells, Piece},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Those that are taken away before it.
    pub fn earlier(self) -> &'static [Obstacle] {
        &Obstacle::ALL[..Obstacle::ALL.iter().position(|&it| it == self).unwrap_or(0)]
    }

    pub fn is(self, tile: Tile) -> bool {
        match self {
            Obstacle::Fire => tile == Tile::Fire,
            Obstacle::Doors(_) => tile.is(Part::Door) && self.wires(tile),
            Obstacle::Grilles => tile.is(Part::Grille),
            Obstacle::Pits => tile == Tile::Pit,
            Obstacle::Cubes => tile.has(Part::Cube),
            Obstacle::Marbles => tile.is(Part::Marble),
        }
    }

    /// What is left of a tile without it. Buttons go with their doors.
    fn taken_from(self, tile: Tile) -> Tile {
        match self {
            Obstacle::Cubes => tile.without(Part::Cube),
            _ if self.is(tile) => Tile::Floor,
            Obstacle::Doors(_) if self.wires(tile) => tile.without(Part::Button),
            _ => tile,
        }
    }

    fn wires(self, tile: Tile) -> bool {
        [None, tile.circuit()].map(Obstacle::Doors).contains(&self)
    }

    /// The kind of piece that goes with it. A cube in a pit goes with the pit.
    pub fn piece(self) -> Option<Piece> {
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
        self.grid.census().iter().any(|tile| obstacle.taken_from(tile) != tile)
    }

    pub fn without(&self, obstacle: Obstacle) -> Eased {
        let mut eased = self.clone();
        for tile in self.grid.census().iter().filter(|&tile| obstacle.taken_from(tile) != tile) {
            eased.grid.replace(tile, obstacle.taken_from(tile));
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

    /// Whether all of `route` can be played, with no loss.
    pub fn allows(&self, route: &[Action]) -> bool {
        self.game().is_some_and(|(level, state)| state.survives(&level, route))
    }

    /// Whether the player may get to a cell that `wave` has not reached.
    pub fn leads_past(&self, wave: &Wave, cancel: &Cancel) -> Result<bool, Cancelled> {
        Ok(self.wave(cancel)?.is_none_or(|own| {
            let is_new = |pos| own.moves_to(pos).is_some() && wave.moves_to(pos).is_none();
            !own.is_whole || self.grid.positions().any(is_new)
        }))
    }

    pub fn wave(&self, cancel: &Cancel) -> Result<Option<Wave>, Cancelled> {
        let Some((level, state)) = self.game() else { return Ok(None) };
        Wave::new(&level, &state, Budget::MOMENT, cancel)
    }

    fn game(&self) -> Option<(Level, State)> {
        let level = Level::new(Draft::new(self.mode, self.grid.clone())).ok()?;
        let machinery = self.state.machinery.clone().filter(|_| level.has_machinery());
        Some((level, State { machinery, ..self.state.clone() }))
    }
}

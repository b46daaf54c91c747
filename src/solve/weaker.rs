//! Players who lack one insight. A level is worth playing when it defeats them.

use super::{
    Budget, Cancel, Solved,
    machinery::Handicap,
    marbles, portal,
    solver::{Solver, TO_THE_END},
};
use crate::{
    grid::{Grid, Tile},
    rules::{Draft, Level, Marbles, Solution, State, count_moves},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weaker {
    /// Never fires.
    OnFoot,
    /// Fires both portals from the cell of the jump.
    NoCarriedShots,
    /// Plays the level with the fire put out.
    NoFire,
    /// Plays the level with the blue marble taken away.
    NoBlue,
}

impl Weaker {
    /// Whether the level has the thing that this player does without.
    pub fn applies_to(self, level: &Level) -> bool {
        match self {
            Weaker::OnFoot => level.mode().has_gun(),
            Weaker::NoCarriedShots => level.mode().has_gun() && !level.has_machinery(),
            Weaker::NoFire => level.flames().is_lit(),
            Weaker::NoBlue => level.piece(Tile::Blue).is_some(),
        }
    }

    /// The fewest moves in which this player wins. Where it does not apply, that is par.
    pub fn par(self, level: &Level, cancel: &Cancel) -> Solved<u32> {
        let with_gun = |gun| {
            let player = level.piece(Tile::Start).unwrap_or_default();
            portal::moves_left(level, &State::start(level), player, gun, cancel).map(Solution::from)
        };
        match self {
            _ if !self.applies_to(level) => super::par(level, cancel),
            Weaker::OnFoot if level.has_machinery() => {
                let limits = (Budget::BRIEF, TO_THE_END);
                Solver::new(level).moves_with(Handicap::NoGun, &State::start(level), limits, cancel)
            }
            Weaker::OnFoot => with_gun(portal::Gun::None),
            Weaker::NoCarriedShots => with_gun(portal::Gun::Uncarried),
            Weaker::NoFire => {
                let mut grid = Grid::clone(level.grid());
                grid.replace(Tile::Fire, Tile::Floor);
                Level::new(Draft::new(level.mode(), grid))
                    .map_or(Ok(Solution::Impossible), |cold| {
                        Solver::with_budget(&cold, Budget::BRIEF).par(cancel)
                    })
            }
            Weaker::NoBlue => {
                let alone = Marbles { red: level.piece(Tile::Red), blue: None };
                Ok(marbles::route(level, alone, 0, cancel)?.as_deref().map(count_moves).into())
            }
        }
    }
}

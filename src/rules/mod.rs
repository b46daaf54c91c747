//! The rules: (level, state, action) gives a new state and what happened, or a refusal.

mod action;
mod fire;
mod flames;
mod level;
mod marbles;
mod mode;
mod outcome;
pub mod portal;
#[cfg(test)]
mod tests;

pub use action::{Action, Colour, NotationError, count_moves, notation};
pub use flames::{NEVER, distances};
pub use level::{Draft, Flaw, Level};
pub use marbles::{Marbles, Roll};
pub use mode::{Limit, Mode};
pub use outcome::{Event, Loss, Refusal, Status};
pub use portal::{Portals, Side};

use crate::grid::{Pos, Tile, tile::Walker};

/// Everything that undo reverts. The fire is not here: it follows from `moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub moves: u32,
    pub status: Status,
    pub pieces: Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pieces {
    Portal { player: Pos, portals: Portals },
    Fire { player: Pos },
    Marbles(Marbles),
}

impl State {
    pub fn start(level: &Level) -> State {
        let player = level.piece(Tile::Start).unwrap_or_default();
        let pieces = match level.mode() {
            Mode::Portal => Pieces::Portal { player, portals: Portals::default() },
            Mode::Fire => Pieces::Fire { player },
            Mode::Marbles => Pieces::Marbles(Marbles {
                red: level.piece(Tile::Red),
                blue: level.piece(Tile::Blue),
            }),
        };
        State::judged(level, pieces, 0)
    }

    pub fn step(&self, level: &Level, action: Action) -> Result<(State, Event), Refusal> {
        // A walker who has lost may still do what the board allows, and stays lost.
        if matches!(self.status, Status::Won | Status::Lost(Loss::BlueFell | Loss::OutOfTilts)) {
            return Err(Refusal::GameOver);
        }
        let moves = self.moves + action.cost();
        let (pieces, event) = match (self.pieces, action) {
            (Pieces::Portal { player, portals }, Action::Shoot(colour, dir)) => {
                portal::shoot(level, player, portals, colour, dir)?
            }
            (_, Action::Shoot(..)) => return Err(Refusal::NoGun),
            (Pieces::Portal { player, portals }, Action::Move(dir)) => {
                portal::walk(level, player, portals, dir, moves)?
            }
            (Pieces::Fire { player }, Action::Move(dir)) => fire::walk(level, player, dir, moves)?,
            (Pieces::Marbles(marbles), Action::Move(dir)) => marbles::tilt(level, marbles, dir)?,
        };
        Ok((State::judged(level, pieces, moves), event))
    }

    /// Plays actions in order. A refusal comes with the index of its action.
    pub fn replay(&self, level: &Level, actions: &[Action]) -> Result<State, (usize, Refusal)> {
        actions.iter().enumerate().try_fold(*self, |state, (index, &action)| {
            state.step(level, action).map(|(next, _)| next).map_err(|refusal| (index, refusal))
        })
    }

    /// Each action with what it did and the state after it, up to the first refusal.
    pub fn trace<'a>(
        &self,
        level: &'a Level,
        actions: &'a [Action],
    ) -> impl Iterator<Item = (Action, Event, State)> + use<'a> {
        actions.iter().scan(*self, |state, &action| {
            let (next, event) = state.step(level, action).ok()?;
            *state = next;
            Some((action, event, next))
        })
    }

    pub fn portals(&self) -> Portals {
        match self.pieces {
            Pieces::Portal { portals, .. } => portals,
            _ => Portals::default(),
        }
    }

    fn judged(level: &Level, pieces: Pieces, moves: u32) -> State {
        let status = match pieces {
            Pieces::Portal { player, portals } => portal::judge(level, player, portals, moves),
            Pieces::Fire { player } => fire::judge(level, player, moves),
            Pieces::Marbles(marbles) => marbles::judge(level, marbles, moves),
        };
        State { moves, status, pieces }
    }
}

/// Whether a walker may be on `pos` once `moves` moves are made.
fn enter(level: &Level, pos: Pos, moves: u32) -> Result<(), Refusal> {
    let burns = |moves| level.flames().burns(pos, moves);
    match level.grid().get(pos).traits().walker {
        Walker::Bumps => Err(Refusal::Wall),
        Walker::Falls => Err(Refusal::Pit),
        Walker::Walks if !burns(moves) => Ok(()),
        Walker::Walks if burns(moves - 1) => Err(Refusal::Burning),
        Walker::Walks => Err(Refusal::Catching),
    }
}

/// How a walker with no move left has lost.
fn cornered(level: &Level, player: Pos, moves: u32) -> Status {
    let near_fire = player.neighbours().into_iter().any(|pos| level.flames().burns(pos, moves + 1));
    Status::Lost(if near_fire { Loss::Caught } else { Loss::Stuck })
}

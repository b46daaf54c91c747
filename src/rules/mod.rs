//! The rules: (level, state, action) gives a new state and what happened, or a refusal.

mod action;
mod author_route;
mod bits;
mod board;
mod event;
mod findings;
mod flames;
mod flaw;
pub mod kernel;
mod level;
mod lurd;
mod marbles;
mod mode;
mod outcome;
mod portal;
mod run_lengths;
mod solution;
#[cfg(test)]
mod tests;
mod walker;

use std::sync::Arc;

pub use action::{Action, Colour, NotationError, count_moves, is_direction, notation, turned};
pub use author_route::RouteFault;
pub use bits::Bits;
pub use board::Board;
pub use event::{Event, Movement, Roll};
pub use findings::Findings;
pub use flames::{NEVER, distances};
pub use flaw::Flaw;
use kernel::{Area, Cells, Cubes, Piece};
pub use kernel::{Fate, Push, Trick, Tricks};
pub use level::{Draft, Level};
pub use lurd::{expand_route, has_runs, lurd};
pub use marbles::Marbles;
pub use mode::{Limit, Mode};
pub use outcome::{Loss, Refusal, Status};
pub use portal::{Portals, Side};
pub use run_lengths::expand_runs;
pub use solution::Solution;
use walker::{Moved, Walker};

use crate::grid::{Pos, Tile, tile::Part};

/// Everything that undo reverts. Without machinery the fire is not here: it follows from `moves`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub moves: u32,
    pub status: Status,
    pub pieces: Pieces,
    pub machinery: Option<Arc<Machinery>>,
    /// Those of a Sokoban level, less any that are decoration.
    pub boxes: Option<Arc<Area>>,
}

/// What a move can change, besides the player and the portals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Machinery {
    pub cubes: Cubes,
    /// Cubes and doors hold fire back, so here it does not follow from the move count.
    pub fire: Cells,
}

impl Machinery {
    fn start(level: &Level) -> Machinery {
        let all = |part, piece| {
            level.terrain().cells_where(move |tile| tile.is(part)).map(move |cell| (cell, piece))
        };
        let cubes = all(Part::Cube, Piece::Cube).chain(all(Part::Marble, Piece::Marble));
        Machinery {
            cubes: cubes.collect(),
            fire: level.terrain().cells_where(Tile::starts_burning).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pieces {
    /// Without a gun, there are never any portals.
    Walker {
        player: Pos,
        portals: Portals,
    },
    Marbles(Marbles),
}

impl State {
    pub fn start(level: &Level) -> State {
        let player = level.piece(Tile::Start).unwrap_or_default();
        let pieces = match level.mode() {
            Mode::Portal | Mode::Fire | Mode::Sokoban => {
                Pieces::Walker { player, portals: Portals::default() }
            }
            Mode::Marbles => Pieces::Marbles(Marbles {
                red: level.piece(Tile::Red),
                blue: level.piece(Tile::Blue),
            }),
        };
        let machinery = level.has_machinery().then(|| Arc::new(Machinery::start(level)));
        let boxes = level.yard().map(|yard| Arc::new(yard.boxes));
        State { moves: 0, status: Status::Playing, pieces, machinery, boxes }.judged(level)
    }

    pub fn step(&self, level: &Level, action: Action) -> Result<(State, Event), Refusal> {
        // A walker who has lost may still do what the board allows, and stays lost.
        if matches!(self.status, Status::Won | Status::Lost(Loss::BlueFell | Loss::OutOfTilts)) {
            return Err(Refusal::GameOver);
        }
        let (pieces, machinery, event) = match (self.pieces, action) {
            (Pieces::Walker { player, portals }, Action::Shoot(colour, dir))
                if level.mode().has_gun() =>
            {
                let (portals, event) = self.walker(level, portals).shoot(colour, dir)?;
                (Pieces::Walker { player, portals }, self.machinery.clone(), event)
            }
            (_, Action::Shoot(..)) => return Err(Refusal::NoGun),
            (Pieces::Walker { portals, .. }, Action::Move(dir)) => {
                let Moved { player, portals, machinery, event } =
                    self.walker(level, portals).walk(dir)?;
                (Pieces::Walker { player, portals }, machinery, event)
            }
            (Pieces::Marbles(marbles), Action::Move(dir)) => {
                let (pieces, event) = marbles::tilt(level, marbles, dir)?;
                (pieces, None, event)
            }
        };
        let mut boxes = self.boxes.clone();
        if let Some((boxes, push)) = boxes.as_mut().zip(event.push) {
            let boxes = Arc::make_mut(boxes);
            boxes.remove(level.terrain().cell(push.from));
            boxes.insert(level.terrain().cell(push.to));
        }
        let (moves, status) = (self.moves + action.cost(), Status::Playing);
        Ok((State { moves, status, pieces, machinery, boxes }.judged(level), event))
    }

    /// Plays actions in order. A refusal comes with the index of its action.
    pub fn replay(&self, level: &Level, actions: &[Action]) -> Result<State, (usize, Refusal)> {
        actions.iter().enumerate().try_fold(self.clone(), |state, (index, &action)| {
            state.step(level, action).map(|(next, _)| next).map_err(|refusal| (index, refusal))
        })
    }

    pub(crate) fn is_won_by(&self, level: &Level, route: &[Action]) -> bool {
        self.replay(level, route).is_ok_and(|end| end.status == Status::Won)
    }

    /// Whether no action is refused, and the game is not lost after the last.
    pub(crate) fn survives(&self, level: &Level, route: &[Action]) -> bool {
        self.replay(level, route).is_ok_and(|end| !matches!(end.status, Status::Lost(_)))
    }

    /// Each action with what it did and the state after it, up to the first refusal.
    pub fn trace<'a>(
        &self,
        level: &'a Level,
        actions: &'a [Action],
    ) -> impl Iterator<Item = (Action, Event, State)> + use<'a> {
        actions.iter().scan(self.clone(), |state, &action| {
            let (next, event) = state.step(level, action).ok()?;
            *state = next.clone();
            Some((action, event, next))
        })
    }

    /// Whether everything stands in the same place, however many moves that took.
    pub fn is_like(&self, other: &State) -> bool {
        (self.pieces, &self.machinery, &self.boxes)
            == (other.pieces, &other.machinery, &other.boxes)
    }

    pub fn without_portals(&self) -> State {
        let walker = |player| Pieces::Walker { player, portals: Portals::default() };
        State { pieces: self.player().map_or(self.pieces, walker), ..self.clone() }
    }

    pub fn player(&self) -> Option<Pos> {
        match self.pieces {
            Pieces::Walker { player, .. } => Some(player),
            Pieces::Marbles(_) => None,
        }
    }

    pub fn portals(&self) -> Portals {
        match self.pieces {
            Pieces::Walker { portals, .. } => portals,
            Pieces::Marbles(_) => Portals::default(),
        }
    }

    fn walker<'a>(&'a self, level: &'a Level, portals: Portals) -> Walker<'a> {
        Walker { board: Board::new(level, self), portals }
    }

    fn judged(self, level: &Level) -> State {
        let status = match self.pieces {
            Pieces::Walker { portals, .. } => self.walker(level, portals).judge(),
            Pieces::Marbles(marbles) => marbles::judge(level, marbles, self.moves),
        };
        State { status, ..self }
    }
}

/// The state before each action of a run, and after the last.
pub fn states(level: &Level, run: &[Action]) -> Vec<State> {
    let start = State::start(level);
    std::iter::once(start.clone())
        .chain(start.trace(level, run).map(|(_, _, state)| state))
        .collect()
}

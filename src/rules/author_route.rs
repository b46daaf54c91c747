//! The route that a level's author wrote down in its `solution:` key.

use std::fmt;

use super::{Action, Level, NotationError, Refusal, State, Status};

/// Why a `solution:` is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteFault {
    Notation(NotationError),
    /// With the action's index.
    Refused(usize, Action, Refusal),
    NoWin,
    /// It wins with so many of its actions, and has more.
    GoesOn(usize),
}

impl fmt::Display for RouteFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NO_WIN: &str = "the solution does not win";
        match self {
            RouteFault::Notation(error) => write!(f, "{NO_WIN}: {error}"),
            RouteFault::Refused(index, action, refusal) => {
                write!(f, "{NO_WIN}: action {} ({action}) is refused: {refusal}", index + 1)
            }
            RouteFault::NoWin => f.write_str(NO_WIN),
            RouteFault::GoesOn(count) => {
                write!(f, "the solution has won by action {count}, and must end there")
            }
        }
    }
}

impl Level {
    /// The actions of the level's `solution:`, if it has one.
    pub(crate) fn author_route(&self) -> Result<Option<Vec<Action>>, RouteFault> {
        let route = self.mode().read_route(&self.draft().solution).map_err(RouteFault::Notation)?;
        if route.is_empty() {
            return Ok(None);
        }
        match State::start(self).replay(self, &route) {
            Ok(end) if end.status == Status::Won => Ok(Some(route)),
            Ok(_) => Err(RouteFault::NoWin),
            Err((index, Refusal::GameOver))
                if State::start(self).is_won_by(self, &route[..index]) =>
            {
                Err(RouteFault::GoesOn(index))
            }
            Err((index, refusal)) => Err(RouteFault::Refused(index, route[index], refusal)),
        }
    }
}

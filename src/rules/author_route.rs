//! The route that a level's author wrote down in its `solution:` key.

use std::fmt;

use super::{Action, Level, Loss, NotationError, Refusal, State, Status};

/// Why a `solution:` is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteFault {
    Notation(NotationError),
    /// With the action's index.
    Refused(usize, Action, Refusal),
    Lost(usize, Action, Loss),
    /// The game goes on after its last action.
    EndsEarly,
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
            RouteFault::EndsEarly => write!(f, "{NO_WIN}: it ends too soon"),
            RouteFault::Lost(index, action, loss) => {
                write!(f, "{NO_WIN}: action {} ({action}) loses: {loss}", index + 1)
            }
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
        let mut state = State::start(self);
        for (index, &action) in route.iter().enumerate() {
            if state.status == Status::Won {
                return Err(RouteFault::GoesOn(index));
            }
            let refused = |refusal| RouteFault::Refused(index, action, refusal);
            state = state.step(self, action).map_err(refused)?.0;
            if let Status::Lost(loss) = state.status {
                return Err(RouteFault::Lost(index, action, loss));
            }
        }
        if state.status == Status::Won { Ok(Some(route)) } else { Err(RouteFault::EndsEarly) }
    }
}

//! How an action does a trick, where there are several ways and a clue tells them apart.

use super::landing::{Brake, ahead};
use crate::{
    grid::Dir,
    rules::{Event, Level, Movement, State, Trick},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Usual,
    /// A swap in which the player comes out of a portal behind the piece.
    ByJump,
    /// The brake has no `side` if it lies beyond a portal.
    Braked {
        by_portal: bool,
        brake: Brake,
        side: Option<Dir>,
    },
}

impl Manner {
    pub fn of(trick: Trick, level: &Level, event: &Event, after: &State) -> Manner {
        match (trick, event.movement, event.push) {
            (Trick::Swap, Movement::Jump { .. }, _) => Manner::ByJump,
            (Trick::Brake, _, Some(push)) => {
                let place = ahead(after, push);
                let brake = Brake::at(place, level, after);
                let side = push.to.dir_to(place);
                Manner::Braked { by_portal: push.passage.is_some(), brake, side }
            }
            _ => Manner::Usual,
        }
    }
}

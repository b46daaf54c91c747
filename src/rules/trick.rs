//! The tricks that follow from the rules of machinery, and are what its levels are about.

use strum::{IntoStaticStr, VariantArray};

use super::{Deed, Event, Level};
use crate::grid::tile::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Trick {
    /// Pushes a cube into a pit.
    Bridge,
    /// Pushes a cube into a portal.
    Send,
    /// Pushes a cube by jumping out behind it.
    Shove,
    /// Sends a cube to the cell that the player is leaving.
    Swap,
    /// Fires into or through a door while standing on a button.
    Peek,
    /// Pushes a cube into a doorway.
    Wedge,
    /// Pushes a cube off a button.
    Reuse,
    /// Pushes a cube onto fire.
    Smother,
}

impl Trick {
    pub const ALL: &[Trick] = Trick::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_used_in(self, event: &Event, level: &Level) -> bool {
        let is = |pos, part| level.grid().get(pos).has(part);
        match (self, event.deed, event.push) {
            (Trick::Peek, Deed::Shot { from, side, .. }, _) => {
                is(from, Part::Button)
                    && from.line_to(side.front, side.dir).any(|pos| is(pos, Part::Door))
            }
            (Trick::Peek, ..) | (_, _, None) => false,
            (Trick::Bridge, _, Some(push)) => push.fills_pit,
            (Trick::Send, _, Some(push)) => push.exit.is_some(),
            (Trick::Shove, deed, Some(_)) => matches!(deed, Deed::Jump { .. }),
            (Trick::Swap, Deed::Step { from, .. }, Some(push)) => from == push.to,
            // Where two portals face each other, a jump does just what the push would.
            (Trick::Swap, Deed::Jump { entry, .. }, Some(push)) => entry.front == push.to,
            (Trick::Swap, ..) => false,
            (Trick::Wedge, _, Some(push)) => is(push.to, Part::Door),
            (Trick::Reuse, _, Some(push)) => is(push.from, Part::Button),
            (Trick::Smother, _, Some(push)) => push.smothers,
        }
    }
}

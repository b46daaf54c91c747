//! The tricks that follow from the rules of machinery, and are what its levels are about.

use strum::{IntoStaticStr, VariantArray};

use super::{Cells, Fate, Step, Terrain, World, sight::Ray};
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
    /// Fires into or through a door while standing on one of its buttons.
    Peek,
    /// Pushes a cube into a doorway.
    Wedge,
    /// Pushes a cube off a button.
    Reuse,
    /// Pushes a cube onto fire.
    Smother,
    /// Rolls a marble through a portal.
    Bank,
    /// Stops a marble against a cube, another marble or the player.
    Brake,
}

impl Trick {
    pub const ALL: &[Trick] = Trick::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The tricks that one action used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tricks(u16);

impl Tricks {
    fn of<const COUNT: usize>(tests: [(Trick, bool); COUNT]) -> Tricks {
        Tricks(tests.into_iter().map(|(trick, is_used)| u16::from(is_used) << trick as u16).sum())
    }

    pub fn has(self, trick: Trick) -> bool {
        self.0 >> trick as u16 & 1 == 1
    }
}

impl Terrain {
    /// `fire` is as it was before the step.
    #[inline]
    pub fn tricks_of_step(&self, before: &World, fire: &Cells, step: &Step) -> Tricks {
        let Some(push) = step.push else { return Tricks::default() };
        let is_sent = push.passage.is_some();
        Tricks::of([
            (Trick::Bridge, push.fate == Fate::Fills),
            (Trick::Send, is_sent && !push.is_marble),
            (Trick::Shove, step.exit.is_some()),
            // Where two portals face each other, a jump does just what the push would.
            (Trick::Swap, push.to == before.player),
            (Trick::Wedge, self.tile(push.to).is(Part::Door)),
            (Trick::Reuse, self.tile(push.from).has(Part::Button)),
            (Trick::Smother, fire.has(push.to)),
            (Trick::Bank, is_sent && push.is_marble),
            (Trick::Brake, push.fate == Fate::Braked),
        ])
    }

    #[inline]
    pub fn tricks_of_shot(&self, world: &World, ray: Ray) -> Tricks {
        let under = self.tile(world.player);
        let holds_open = under.circuit().is_some_and(|circuit| ray.doors.has(circuit));
        Tricks::of([(Trick::Peek, holds_open && under.has(Part::Button))])
    }
}

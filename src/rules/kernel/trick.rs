//! The tricks that follow from the rules of machinery, and are what its levels are about.

use strum::{IntoStaticStr, VariantArray};

use super::{Cell, Cells, Fate, Step, Terrain, World};
use crate::grid::{Circuits, tile::Part};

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
        let start = self.tricks_of_start(push.from, push.is_marble, push.passage.is_some());
        let others = Tricks::of([
            (Trick::Shove, step.exit.is_some()),
            // Where two portals face each other, a jump does just what the push would.
            (Trick::Swap, push.to == before.player),
            (Trick::Smother, fire.has(push.to)),
        ]);
        Tricks(start.0 | self.tricks_of_end(push.to, push.fate).0 | others.0)
    }

    /// Those of a push that go by where the piece sets off, and whether it goes through a portal.
    #[inline]
    pub fn tricks_of_start(&self, from: Cell, is_marble: bool, is_sent: bool) -> Tricks {
        Tricks::of([
            (Trick::Reuse, self.tile(from).has(Part::Button)),
            (Trick::Send, is_sent && !is_marble),
            (Trick::Bank, is_sent && is_marble),
        ])
    }

    /// Those that go by where and how it comes to rest.
    #[inline]
    pub fn tricks_of_end(&self, to: Cell, fate: Fate) -> Tricks {
        Tricks::of([
            (Trick::Bridge, fate == Fate::Fills),
            (Trick::Wedge, self.tile(to).is(Part::Door)),
            (Trick::Brake, fate == Fate::Braked),
        ])
    }

    /// The shot is fired into or through the `doors` of these circuits.
    #[inline]
    pub fn tricks_of_shot(&self, player: Cell, doors: Circuits) -> Tricks {
        let under = self.tile(player);
        let holds_open = under.circuit().is_some_and(|circuit| doors.has(circuit));
        Tricks::of([(Trick::Peek, holds_open && under.has(Part::Button))])
    }
}

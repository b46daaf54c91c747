//! The search for Sokoban levels, which have too many boxes for the one for machinery.
//!
//! Between two pushes the player only walks, and the shortest walk is the best. So a position is the
//! boxes and the cell on which the last push left the player, and an edge costs the walk and the
//! push. [`frontier`] runs A* over those, steered by the pushes that are still needed ([`weights`]).
//!
//! Most positions are dead, and most of the speed comes from seeing that early: a box where no goal
//! can be reached, boxes that are frozen ([`dead`]), and any few boxes that could not be solved
//! even with all others gone ([`groups`]).

mod dead;
mod floor;
mod frontier;
mod groups;
mod known;
mod search;
mod seen;
#[cfg(test)]
mod tests;
mod weights;

pub use dead::{Deadlock, deadlock};
pub use search::Sokoban;

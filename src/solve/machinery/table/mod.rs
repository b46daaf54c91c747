//! A far better lower bound: the exact distance of every board in an easier game.
//!
//! In that game the cubes, pits and doors are as they really are, but there is no fire, and any side
//! is an entry with no shot. In a level's first table any side is an exit too, but for those behind
//! doors, which have to be seen. In the fine one that may follow it, every exit has to be seen
//! ([`layers`]). That is much nearer the truth, and many times as large.
//!
//! The table belongs to the level, and serves every search in it. It takes a byte for each board, so
//! it is made only where the cubes are few or the room is small. A level with several rooms, or with
//! cubes to spare, may have a smaller one for each [`stage`] instead.

mod chain;
mod distances;
mod ends;
mod fill;
mod layers;
mod layouts;
mod puller;
mod pulls;
mod rolls;
mod rows;
mod shape;
mod stage;

pub use chain::{Chain, Plan};
pub use shape::Detail;

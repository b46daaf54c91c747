//! Far better lower bounds: the exact distances of boards in an easier game.
//!
//! In that game the cubes, pits and doors are as they really are, but there is no fire, and the
//! portals are easier to come by. There are two tables, and both are filled by a search back from
//! the goal that takes back the same [`pulls`].
//!
//! In the [`coarse`] one any side leads to any other, but for those behind doors. It takes a byte
//! for every board, belongs to the level, and serves every search in it. In the [`fine`] one each
//! side has to be seen. That is much nearer the truth, and far too large to fill whole, so it
//! holds only the boards that a short route from one position could pass.
//!
//! A level with several rooms, or with cubes to spare, has a table for each [`stage`].

mod allowed;
mod coarse;
mod doors;
mod ends;
mod fine;
mod layers;
mod layouts;
mod plan;
mod puller;
mod pulls;
mod rolls;
mod shape;
mod stage;

pub use coarse::{Coarse, CoarseFill};
pub use fine::{Fine, FineFill};
pub use plan::Plan;

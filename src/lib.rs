//! The rules and exact solvers of cakewalk, a terminal puzzle game of portals, fire and marbles.
//!
//! ```
//! use cakewalk::{Game, Status, read_levels};
//!
//! let levels = read_levels(b"O.......\n#######.\nX.......")?;
//! let mut game = Game::new(&levels[0]);
//! for action in game.solve().expect("this level can be won") {
//!     game.play(action)?;
//! }
//! assert_eq!((game.status(), game.moves()), (Status::Won, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod cli;
mod controller;
mod edit;
mod environment;
mod format;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod grid;
mod lock;
mod paint;
mod play;
mod report;
mod rules;
mod scene;
mod solve;
mod source;
mod store;
#[cfg(test)]
mod testing;
mod tui;

pub use api::{Game, Outlook, ReadError, Undecided, read_levels};
pub use cli::run;
pub use grid::Dir;
pub use rules::{Action, Colour, Level, Loss, Mode, NotationError, Refusal, Status};

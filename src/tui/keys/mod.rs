//! From key presses to commands.

mod command;
pub mod hangul;
mod key;
mod keymap;

pub use command::{Binding, COMMANDS, Command, Scope};
pub use key::Key;
pub use keymap::Keymap;

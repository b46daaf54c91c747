//! From key presses to commands.

mod command;
mod cyrillic;
pub mod hangul;
mod key;
mod keymap;
pub mod pad;
mod preset;

pub use command::{Binding, COMMANDS, Command, Property, Scope};
pub use key::Key;
pub use keymap::Keymap;
pub use preset::Preset;

//! How panics, and failures of I/O and the terminal, are printed.

use std::{
    env,
    io::{self, IsTerminal},
};

use color_eyre::config::{HookBuilder, Theme};

/// Whether the player has asked every program for no colour.
pub fn no_colour() -> bool {
    env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// A program that calls `run` with its own hooks in place keeps them.
pub fn install() {
    let theme =
        if no_colour() || !io::stderr().is_terminal() { Theme::new() } else { Theme::dark() };
    let _ = HookBuilder::default().theme(theme).display_env_section(false).install();
}

//! What is said on standard error, and whether in colour.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use color_eyre::config::{HookBuilder, Theme};

use crate::{environment::no_colour, format::text::is_unprintable};

/// Sets how a panic is printed. A program that calls `run` with its own hooks in place keeps them.
pub fn install() {
    let theme =
        if no_colour() || !io::stderr().is_terminal() { Theme::new() } else { Theme::dark() };
    let _ = HookBuilder::default().theme(theme).display_env_section(false).install();
}

/// Unlike `eprintln!`, does not panic when standard error is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Prints what clap has to say instead of running a command: an error, the help or the version.
pub fn usage(error: &clap::Error) {
    // Clap quotes the arguments among its own colour codes, so the two can only be removed together.
    if !env::args_os().any(|word| word.to_string_lossy().contains(is_unprintable)) {
        let _ = error.print();
    } else if error.use_stderr() {
        tell(error.to_string().trim_end());
    } else {
        let _ = write!(io::stdout(), "{}", printable(error));
    }
}

/// A message may quote an argument or a file's name, which must not command the terminal.
fn printable(message: impl Display) -> String {
    message.to_string().replace(|c| c != '\n' && is_unprintable(c), "\u{fffd}")
}

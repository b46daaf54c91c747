//! The program that may stand between the game and its terminal, and what it lets through.

use std::env;

use crate::{environment::is_set, format::locale};

#[derive(Clone, Copy, PartialEq)]
enum Multiplexer {
    Screen,
    Tmux,
    Zellij,
}

/// The innermost, as far as the environment tells.
fn multiplexer() -> Option<Multiplexer> {
    let name = env::var("TERM").unwrap_or_default();
    // Over SSH there is only the name. Plain `screen` is tmux's too, but a dot after it is not.
    if is_set("TMUX") || name.starts_with("tmux") {
        Some(Multiplexer::Tmux)
    } else if is_set("STY") || name.starts_with("screen.") {
        Some(Multiplexer::Screen)
    } else if name.starts_with("screen") {
        Some(Multiplexer::Tmux)
    } else {
        is_set("ZELLIJ").then_some(Multiplexer::Zellij)
    }
}

pub fn is_there() -> bool {
    multiplexer().is_some()
}

/// While GNU screen reports the mouse, it holds Esc back until the next key.
pub fn allows_mouse() -> bool {
    multiplexer() != Some(Multiplexer::Screen)
}

/// GNU screen and tmux garble all but ASCII, unless the locale is UTF-8.
pub fn allows_unicode() -> bool {
    let is_utf_8 = |name: String| name.to_lowercase().replace('-', "").contains("utf8");
    matches!(multiplexer(), None | Some(Multiplexer::Zellij)) || locale().is_some_and(is_utf_8)
}

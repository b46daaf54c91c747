//! What the variables of the environment say.

use std::env;

/// An empty variable counts as not set.
pub fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Whether the player has asked every program for no colour.
pub fn no_colour() -> bool {
    is_set("NO_COLOR")
}

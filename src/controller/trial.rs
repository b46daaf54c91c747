//! What a test play shares with the editor that started it.

use std::cell::Cell;

use crate::{rules::Action, solve::Solver};

pub struct Trial {
    /// Whether it is still a level that the editor was opened on, so that help here counts against
    /// that level.
    pub is_unchanged: bool,
    /// The editor's own, so that no search is made twice.
    pub solver: Solver,
    /// A win that the author wants as the level's `solution:`, until the editor takes it.
    pub kept: Cell<Option<Vec<Action>>>,
}

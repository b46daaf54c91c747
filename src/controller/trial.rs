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

/// A win that the author asked to keep.
pub struct KeptWin {
    pub moves: u32,
    /// The moves of the level's `solution:`, if that is shorter and so has stayed.
    pub shorter: Option<u32>,
}

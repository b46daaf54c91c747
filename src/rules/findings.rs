//! What the solver leaves with a level, so that par is searched for once and its bounds only narrow.

use std::sync::{Mutex, OnceLock};

use super::{Action, Solution};
use crate::lock::locked;

#[derive(Debug, Default)]
pub struct Findings {
    /// As the first search to end has left it.
    pub par: OnceLock<Solution<u32>>,
    /// What a search with less than the usual budget has left undecided.
    pub brief_par: OnceLock<Solution<u32>>,
    /// Where things are pushed, the work that par took to find.
    pub work: OnceLock<u64>,
    so_far: Mutex<SoFar>,
}

/// The best bound and route from the start, by any full search, even one that was left, or from play.
#[derive(Debug)]
struct SoFar {
    moves: Solution<u32>,
    route: Option<Vec<Action>>,
}

impl Default for SoFar {
    fn default() -> SoFar {
        SoFar { moves: Solution::UNKNOWN, route: None }
    }
}

impl Findings {
    pub fn note(&self, found: &Solution<Vec<Action>>) {
        let (mut so_far, moves) = (locked(&self.so_far), found.moves());
        let shortest = so_far.moves.best().unwrap_or(u32::MAX);
        if moves.best().is_some_and(|moves| moves < shortest) {
            so_far.route = found.clone().best();
        }
        so_far.moves = so_far.moves.with(moves);
    }

    /// The same, when the search has ended.
    pub fn keep(&self, found: &Solution<Vec<Action>>, work: u64) {
        self.note(found);
        self.work.get_or_init(|| work);
        self.par.get_or_init(|| found.moves());
    }

    /// The shortest route from the start that has been noted.
    pub fn route(&self) -> Option<Vec<Action>> {
        locked(&self.so_far).route.clone()
    }

    /// An answer for the start, with all that has been noted.
    pub fn narrowed(&self, par: Solution<u32>) -> Solution<u32> {
        // A list asks this of every level in each frame, and most are decided.
        if par.is_undecided() { par.with(locked(&self.so_far).moves) } else { par }
    }

    /// The same for an answer with its route.
    pub fn improved(&self, found: Solution<Vec<Action>>) -> Solution<Vec<Action>> {
        let (so_far, own) = (locked(&self.so_far), found.moves());
        let moves = own.with(so_far.moves);
        let route = if moves.best() == own.best() { found.best() } else { so_far.route.clone() };
        moves.map(|_| route.unwrap_or_default())
    }
}

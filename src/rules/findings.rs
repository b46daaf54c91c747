//! What the solver leaves with a level, so that par is searched for once and its bounds only narrow.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Action, Solution};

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
#[derive(Debug, Default)]
struct SoFar {
    moves: Option<Solution<u32>>,
    route: Option<Vec<Action>>,
}

impl Findings {
    pub fn note(&self, found: &Solution<Vec<Action>>) {
        let (mut so_far, moves) = (self.so_far(), found.moves());
        let shortest = so_far.moves.and_then(Solution::best).unwrap_or(u32::MAX);
        if moves.best().is_some_and(|moves| moves < shortest) {
            so_far.route = found.clone().best();
        }
        so_far.moves = Some(so_far.moves.map_or(moves, |known| known.with(moves)));
    }

    /// The same, when the search has ended.
    pub fn keep(&self, found: &Solution<Vec<Action>>, work: u64) {
        self.note(found);
        self.work.get_or_init(|| work);
        self.par.get_or_init(|| found.moves());
    }

    /// The shortest route from the start that has been noted.
    pub fn route(&self) -> Option<Vec<Action>> {
        self.so_far().route.clone()
    }

    /// An answer for the start, with all that has been noted.
    pub fn narrowed(&self, par: Solution<u32>) -> Solution<u32> {
        self.so_far().moves.map_or(par, |known| par.with(known))
    }

    /// The same for an answer with its route.
    pub fn improved(&self, found: Solution<Vec<Action>>) -> Solution<Vec<Action>> {
        let (so_far, own) = (self.so_far(), found.moves());
        let moves = so_far.moves.map_or(own, |known| own.with(known));
        let route = if moves.best() == own.best() { found.best() } else { so_far.route.clone() };
        moves.map(|_| route.unwrap_or_default())
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

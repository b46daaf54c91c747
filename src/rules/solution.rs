//! The three answers that a search can give.

use std::{fmt, sync::OnceLock};

use super::{Action, count_moves};

/// `T` is a route, or only its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution<T> {
    /// Nothing is shorter.
    Found(T),
    /// Nothing wins.
    Impossible,
    /// The proof has run out, or is still under way. That is never to be shown as "cannot be won".
    Undecided {
        /// No route has fewer moves.
        at_least: u32,
        /// The shortest route that is known.
        best: Option<T>,
    },
}

impl<T> Solution<T> {
    /// The route, if it is proven shortest.
    pub fn found(self) -> Option<T> {
        match self {
            Solution::Found(value) => Some(value),
            Solution::Impossible | Solution::Undecided { .. } => None,
        }
    }

    /// The shortest route that is known, proven or not.
    pub fn best(self) -> Option<T> {
        match self {
            Solution::Undecided { best, .. } => best,
            decided => decided.found(),
        }
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self, Solution::Undecided { .. })
    }

    pub fn as_ref(&self) -> Solution<&T> {
        match self {
            Solution::Found(value) => Solution::Found(value),
            Solution::Impossible => Solution::Impossible,
            Solution::Undecided { at_least, best } => {
                Solution::Undecided { at_least: *at_least, best: best.as_ref() }
            }
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Solution<U> {
        match self {
            Solution::Found(value) => Solution::Found(change(value)),
            Solution::Impossible => Solution::Impossible,
            Solution::Undecided { at_least, best } => {
                Solution::Undecided { at_least, best: best.map(change) }
            }
        }
    }
}

impl Solution<Vec<Action>> {
    pub fn moves(&self) -> Solution<u32> {
        self.as_ref().map(|route| count_moves(route))
    }
}

impl Solution<u32> {
    /// What is known, given also a win in so many moves. One that meets the bound decides the level.
    pub fn with_win(self, moves: Option<u32>) -> Solution<u32> {
        let Solution::Undecided { at_least, best } = self else { return self };
        match best.into_iter().chain(moves).min() {
            Some(best) if best <= at_least => Solution::Found(best),
            best => Solution::Undecided { at_least, best },
        }
    }
}

/// As it is written after the word "Par".
impl fmt::Display for Solution<u32> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Solution::Found(par) => write!(f, "{par}"),
            Solution::Impossible => f.write_str("none"),
            Solution::Undecided { at_least, best: Some(best) } => write!(f, "{at_least}–{best}"),
            Solution::Undecided { best: None, .. } => f.write_str("?"),
        }
    }
}

/// What the solver leaves with a level, so that par is searched for once.
#[derive(Debug, Default)]
pub struct Findings {
    pub par: OnceLock<Solution<u32>>,
    /// What a search with less than the usual budget has left undecided.
    pub brief_par: OnceLock<Solution<u32>>,
    /// Where things are pushed, also the route from the start, and the work that it took to find.
    pub route: OnceLock<Solution<Vec<Action>>>,
    pub work: OnceLock<u64>,
}

impl Findings {
    pub fn keep(&self, route: &Solution<Vec<Action>>, work: u64) {
        self.work.get_or_init(|| work);
        self.par.get_or_init(|| self.route.get_or_init(|| route.clone()).moves());
    }
}

/// The answer of a search that has no budget.
impl<T> From<Option<T>> for Solution<T> {
    fn from(found: Option<T>) -> Solution<T> {
        found.map_or(Solution::Impossible, Solution::Found)
    }
}

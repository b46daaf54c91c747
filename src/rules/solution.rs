//! The three answers that a search can give.

use std::fmt;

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
    /// What is known before any search.
    pub const UNKNOWN: Solution<u32> = Solution::Undecided { at_least: 0, best: None };

    /// What is known, given also a win in so many moves. One that meets the bound decides the level.
    pub fn with_win(self, moves: Option<u32>) -> Solution<u32> {
        let Solution::Undecided { at_least, best } = self else { return self };
        match best.into_iter().chain(moves).min() {
            Some(best) if best <= at_least => Solution::Found(best),
            best => Solution::Undecided { at_least, best },
        }
    }

    /// No route has fewer moves.
    pub fn at_least(self) -> u32 {
        match self {
            Solution::Found(at_least) | Solution::Undecided { at_least, .. } => at_least,
            Solution::Impossible => u32::MAX,
        }
    }

    /// What is known, given also another answer for the same position.
    pub fn with(self, other: Solution<u32>) -> Solution<u32> {
        match (self, other) {
            (Solution::Undecided { at_least, best }, Solution::Undecided { .. }) => {
                let at_least = at_least.max(other.at_least());
                Solution::Undecided { at_least, best }.with_win(other.best())
            }
            (Solution::Undecided { .. }, decided) | (decided, _) => decided,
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

/// The answer of a search that has no budget.
impl<T> From<Option<T>> for Solution<T> {
    fn from(found: Option<T>) -> Solution<T> {
        found.map_or(Solution::Impossible, Solution::Found)
    }
}

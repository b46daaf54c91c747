//! The three answers that a search can give.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution<T> {
    Found(T),
    /// Nothing wins.
    Impossible,
    /// The search ran out of its budget. That is never to be shown as "cannot be won".
    Undecided,
}

impl<T> Solution<T> {
    pub fn found(self) -> Option<T> {
        match self {
            Solution::Found(value) => Some(value),
            Solution::Impossible | Solution::Undecided => None,
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Solution<U> {
        match self {
            Solution::Found(value) => Solution::Found(change(value)),
            Solution::Impossible => Solution::Impossible,
            Solution::Undecided => Solution::Undecided,
        }
    }
}

/// The answer of a search that has no budget.
impl<T> From<Option<T>> for Solution<T> {
    fn from(found: Option<T>) -> Solution<T> {
        found.map_or(Solution::Impossible, Solution::Found)
    }
}

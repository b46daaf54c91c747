//! The hint as it is shown: it follows the player, and asks the solver again when they stray.

use super::{Task, Worker};
use crate::{
    play::{Advice, Attempt, advise},
    rules::Action,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Route,
    /// The next action only, until it or another is played.
    Nudge,
}

pub struct Hint {
    pub reach: Reach,
    /// Nothing until it is needed, so that a burst of keys asks once.
    advice: Option<Task<Advice>>,
    /// How many actions have been played since, all of them as advised.
    followed: usize,
}

/// What the hint says about the current position.
#[derive(Clone, Copy)]
pub enum Says<'a> {
    /// With how much of its budget the search has spent, in percent.
    Thinking(u8),
    Route(&'a [Action]),
    Undo(usize),
    Hopeless,
    Lost,
    Undecided,
}

impl Hint {
    pub(super) fn new(reach: Reach) -> Hint {
        Hint { reach, advice: None, followed: 0 }
    }

    pub(super) fn ask(&mut self, attempt: &Attempt, worker: &Worker) {
        self.advice.get_or_insert_with(|| {
            let attempt = attempt.clone();
            worker.request(move |cancel| advise(&attempt, cancel))
        });
    }

    pub fn says(&self) -> Says<'_> {
        match self.advice.as_ref().and_then(Task::get) {
            None => Says::Thinking(self.advice.as_ref().map_or(0, Task::percent)),
            Some(Advice::Route(route)) => Says::Route(&route[self.followed..]),
            Some(&Advice::Undo(undos)) => Says::Undo(undos + self.followed),
            Some(Advice::Hopeless) => Says::Hopeless,
            Some(Advice::Lost) => Says::Lost,
            Some(Advice::Undecided) => Says::Undecided,
        }
    }

    pub fn next_action(&self) -> Option<Action> {
        match self.says() {
            Says::Route(route) => route.first().copied(),
            _ => None,
        }
    }

    /// The hint for the position after a change. `played` is the change, if it was an action.
    pub(super) fn after(self, played: Option<Action>) -> Option<Hint> {
        let still_holds = match self.says() {
            _ if self.reach == Reach::Nudge => return None,
            Says::Thinking(_) | Says::Undecided => false,
            Says::Route(route) => played.is_some() && played.as_ref() == route.first(),
            // No action makes a lost position better.
            Says::Undo(_) | Says::Hopeless | Says::Lost => played.is_some(),
        };
        Some(if still_holds {
            Hint { followed: self.followed + 1, ..self }
        } else {
            Hint::new(self.reach)
        })
    }
}

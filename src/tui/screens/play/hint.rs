//! The hint as it is shown: it follows the player, and asks the solver again when they stray.

use crate::{
    play::{Advice, Attempt, advise},
    rules::Action,
    tui::task::{Task, Waker},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Route,
    /// The next action only, until it or another is played.
    Nudge,
}

pub struct Hint {
    pub reach: Reach,
    advice: Task<Advice>,
    /// How many actions of the route have been played.
    followed: usize,
}

/// What the hint says about the current position.
#[derive(Clone, Copy)]
pub enum Says<'a> {
    Thinking,
    Route(&'a [Action]),
    Undo(usize),
    Hopeless,
}

impl Hint {
    pub fn new(reach: Reach, attempt: &Attempt, waker: &Waker) -> Hint {
        let (level, run, loaded) = (attempt.level().clone(), attempt.run(), attempt.loaded());
        let advice = Task::on(attempt.level().grid(), waker, move |cancel| {
            advise(&level, &run, loaded, cancel)
        });
        Hint { reach, advice, followed: 0 }
    }

    pub fn says(&self) -> Says<'_> {
        match self.advice.get() {
            None => Says::Thinking,
            Some(Advice::Route(route)) => Says::Route(&route[self.followed..]),
            Some(&Advice::Undo(undos)) => Says::Undo(undos),
            Some(Advice::Hopeless) => Says::Hopeless,
        }
    }

    pub fn next_action(&self) -> Option<Action> {
        match self.says() {
            Says::Route(route) => route.first().copied(),
            _ => None,
        }
    }

    /// The hint for the position after a change. `played` is the change, if it was an action.
    pub fn after(
        mut self,
        played: Option<Action>,
        attempt: &Attempt,
        waker: &Waker,
    ) -> Option<Hint> {
        if self.reach == Reach::Nudge {
            None
        } else if played.is_some() && played == self.next_action() {
            self.followed += 1;
            Some(self)
        } else {
            Some(Hint::new(self.reach, attempt, waker))
        }
    }
}

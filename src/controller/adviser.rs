//! The advice for the position on the board. It follows the player, and asks the solver again only
//! when they stray. The hint, the clues and the warnings all share it.

use super::{Task, Worker};
use crate::{
    play::{Advice, Attempt, advise},
    rules::Action,
    solve::Cause,
};

#[derive(Default)]
pub struct Adviser {
    /// Nothing until it is needed, so that a burst of keys asks once.
    advice: Option<Task<Advice>>,
    /// How many actions have been played since, all of them as advised.
    followed: usize,
}

/// What is known of the current position.
#[derive(Clone, Copy)]
pub enum Says<'a> {
    /// With how much of its budget the search has spent, in percent.
    Thinking(u8),
    Route(&'a [Action]),
    Undo(usize, Cause),
    Hopeless(Cause),
    /// Nothing wins from here, and whether anything did before is undecided.
    Lost(Cause),
    Undecided,
}

impl Says<'_> {
    pub fn is_no_win(self) -> bool {
        matches!(self, Says::Undo(..) | Says::Hopeless(_) | Says::Lost(_))
    }
}

impl Adviser {
    pub fn ask(&mut self, attempt: &Attempt, worker: &Worker) {
        self.advice.get_or_insert_with(|| {
            let attempt = attempt.clone();
            worker.request(move |cancel| advise(&attempt, cancel))
        });
    }

    pub fn says(&self) -> Says<'_> {
        match self.advice.as_ref().and_then(Task::get) {
            None => Says::Thinking(self.advice.as_ref().map_or(0, Task::percent)),
            Some(Advice::Route(route)) => Says::Route(&route[self.followed..]),
            Some(&Advice::Undo(undos, cause)) => Says::Undo(undos + self.followed, cause),
            Some(&Advice::Hopeless(cause)) => Says::Hopeless(cause),
            Some(&Advice::Lost(cause)) => Says::Lost(cause),
            Some(Advice::Undecided) => Says::Undecided,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.advice.as_ref().is_some_and(|advice| advice.get().is_none())
    }

    pub fn next_action(&self) -> Option<Action> {
        match self.says() {
            Says::Route(route) => route.first().copied(),
            _ => None,
        }
    }

    /// Keeps up with a change of position. `played` is the change, if it was an action.
    pub fn follow(&mut self, played: Option<Action>) {
        // No action makes a lost position better.
        if played.is_some() && (played == self.next_action() || self.says().is_no_win()) {
            self.followed += 1;
        } else {
            *self = Adviser::default();
        }
    }
}

//! Help that the player gets away from a level's own screen: in a replay, or in the editor.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use super::Controller;
use crate::store::{Change, LevelKey};

/// How often each level's route has been shown. A game under another screen learns of it here.
pub type Showings = Rc<RefCell<BTreeMap<LevelKey, u64>>>;

/// Whichever screen shows a level's route holds this, and notes it once the route is there.
pub struct HelpMark {
    pub(super) controller: Controller,
    pub(super) key: LevelKey,
    /// A level that has just been won has no saved attempt for the help to count against.
    pub(super) is_saved: bool,
}

impl HelpMark {
    pub fn note(self) {
        *self.controller.showings.borrow_mut().entry(self.key).or_default() += 1;
        if self.is_saved {
            self.controller.saver.record(Change::Help(self.key));
        }
    }
}

impl Controller {
    pub(super) fn times_shown(&self, key: LevelKey) -> u64 {
        self.showings.borrow().get(&key).copied().unwrap_or(0)
    }
}

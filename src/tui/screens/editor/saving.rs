//! Saving, and leaving without losing work.

use std::path::Path;

use super::{Editor, dialog::Dialog};
use crate::{
    source::shown,
    store::SaveRefusal,
    tui::{
        effect::Effect,
        look::Ink,
        widgets::{Field, List},
    },
};

/// What follows once the work is saved or given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Stay,
    Back,
    Quit,
}

impl Then {
    pub(super) fn effect(self) -> Effect {
        match self {
            Then::Stay => Effect::Stay,
            Then::Back => Effect::Pop,
            Then::Quit => Effect::Quit,
        }
    }
}

impl Editor {
    pub(super) fn leave(&mut self, then: Then) -> Effect {
        if self.editing.book.is_saved() {
            return then.effect();
        }
        self.dialog = Some(Dialog::Leave(List::default(), then));
        Effect::Stay
    }

    pub(super) fn save(&mut self, then: Then) -> Effect {
        let path = self.editing.path().map(Path::to_owned);
        match self.editing.save().zip(path) {
            Some((result, path)) => self.after_saving(result, &path, then),
            None => self.ask_for_name(then),
        }
    }

    pub(super) fn save_as(&mut self, name: &str, then: Then) -> Effect {
        let path = self.editing.path_for(name);
        let result = self.editing.save_as(&path);
        self.after_saving(result, &path, then)
    }

    fn after_saving(
        &mut self,
        result: Result<(), SaveRefusal>,
        tried: &Path,
        then: Then,
    ) -> Effect {
        if let Err(refusal) = result {
            return self.offer_name(
                self.editing.free_name(Some(tried)),
                format!("{refusal} "),
                then,
            );
        }
        let listed = if self.editing.is_listed() { ", which is listed under Levels." } else { "" };
        self.say(
            Ink::Good,
            format!("Saved {}{listed}", shown(self.editing.path().unwrap_or(tried))),
        );
        then.effect()
    }

    pub(super) fn ask_for_name(&mut self, then: Then) -> Effect {
        self.offer_name(self.editing.free_name(self.editing.path()), String::new(), then)
    }

    fn offer_name(&mut self, name: String, reason: String, then: Then) -> Effect {
        self.dialog = Some(Dialog::SaveAs { field: Field::suggesting(&name), reason, then });
        Effect::Stay
    }
}

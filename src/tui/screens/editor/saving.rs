//! Saving, and leaving without losing work.

use std::path::{Path, is_separator};

use super::{
    Editor,
    dialog::{Dialog, Then},
};
use crate::{
    controller::{FileNews, ReloadRefusal},
    source::shown,
    store::{FileLoss, LevelFile, SaveRefusal, Sighting},
    tui::{
        context::Context,
        effect::Effect,
        keys::Command,
        look::Ink,
        widgets::{Field, List},
    },
};

impl Editor {
    pub(super) fn leave(&mut self, then: Then) -> Effect {
        self.editing.poll_file();
        if self.editing.is_saved() {
            return then.effect();
        }
        let is_last_copy = self.editing.is_last_copy();
        self.dialog = Some(Dialog::Leave { list: List::default(), is_last_copy, then });
        Effect::Stay
    }

    /// It asks again if the file has been lost while the question was open, which raises the stakes.
    pub(super) fn discard(&mut self, was_told: bool, then: Then) -> Effect {
        self.editing.poll_file();
        if self.editing.is_last_copy() && !was_told {
            return self.leave(then);
        }
        self.editing.let_go();
        then.effect()
    }

    pub(super) fn save(&mut self, then: Then) -> Effect {
        match self.editing.look_at_file() {
            Sighting { changed: Some(theirs), loss: Some(FileLoss::Blank) } => {
                self.overwrite(theirs, then)
            }
            Sighting { changed: Some(theirs), .. } => {
                self.dialog = Some(Dialog::changed(&self.editing, theirs, then));
                Effect::Stay
            }
            Sighting { changed: None, .. } => {
                let result = self.editing.save();
                self.after_saving_in_place(result, then)
            }
        }
    }

    /// It only tells, since a dialog that opened unasked would take keys that were meant for the board.
    pub(super) fn tell_of_file(&mut self, context: &Context) -> Option<Effect> {
        let (news, key) = (self.editing.poll_file()?, context.key(Command::Save));
        match news {
            // The key means something else there, and the header tells enough.
            _ if self.dialog.is_some() => {}
            FileNews::Changed => self.say(
                Ink::Warn,
                format!("Another program has changed the file. {key} offers to reload it."),
            ),
            FileNews::Overwritten => self.say(
                Ink::Warn,
                format!("Another program has changed what you saved. {key} offers to keep both versions, or to reload."),
            ),
            FileNews::Gone => self.say(Ink::Warn, "The file is gone, so your work is unsaved."),
            FileNews::Emptied => self
                .say(Ink::Warn, "No level can be read from the file now, so your work is unsaved."),
            FileNews::Broken => {
                self.say(Ink::Warn, "The file has errors now, so your work is unsaved.")
            }
            FileNews::AsItWas => self.message = None,
        }
        Some(Effect::Stay)
    }

    /// It asks again if the file has changed once more, since nobody has agreed to lose that.
    pub(super) fn overwrite(&mut self, theirs: LevelFile, then: Then) -> Effect {
        let result = self.editing.save_to(theirs);
        if !matches!(result, Err(SaveRefusal::Changed)) {
            return self.after_saving_in_place(Some(result), then);
        }
        let effect = self.save(then);
        if let Some(Dialog::Changed { is_again, .. }) = &mut self.dialog {
            *is_again = true;
        }
        effect
    }

    pub(super) fn reload(&mut self) -> Effect {
        match self.editing.reload() {
            Ok(()) => {
                self.drop_selection();
                self.say(Ink::Good, "Reloaded. Undo brings back your version.");
            }
            Err(ReloadRefusal::NoLevel) => self.say(
                Ink::Warn,
                "The file is gone or has no level now, so your version stays open.",
            ),
            Err(ReloadRefusal::Errors(error)) => {
                self.dialog = Some(Dialog::NotReloaded(error.to_string()))
            }
        }
        Effect::Stay
    }

    /// There is no result if the pack has no file yet.
    fn after_saving_in_place(
        &mut self,
        result: Option<Result<(), SaveRefusal>>,
        then: Then,
    ) -> Effect {
        match result.zip(self.editing.path().map(Path::to_owned)) {
            Some((result, path)) => self.after_saving(result, &path, then),
            None => self.ask_for_name(then),
        }
    }

    pub(super) fn save_as(&mut self, name: &str, then: Then) -> Effect {
        let path = self.editing.path_for(name);
        match self.editing.save_as(&path) {
            // A path stays to be mended, since a free name would lead to another folder.
            Err(refusal) if name.contains(is_separator) => {
                self.offer_name(Field::new(name), Some(refusal), then)
            }
            result => self.after_saving(result, &path, then),
        }
    }

    fn after_saving(
        &mut self,
        result: Result<(), SaveRefusal>,
        tried: &Path,
        then: Then,
    ) -> Effect {
        if let Err(refusal) = result {
            return self.offer_name(self.free_name(Some(tried)), Some(refusal), then);
        }
        let listed = if self.editing.is_listed() { ", which is listed under Levels." } else { "" };
        self.say(
            Ink::Good,
            format!("Saved {}{listed}", shown(self.editing.path().unwrap_or(tried))),
        );
        then.effect()
    }

    pub(super) fn ask_for_name(&mut self, then: Then) -> Effect {
        self.offer_name(self.free_name(self.editing.path()), None, then)
    }

    fn free_name(&self, instead_of: Option<&Path>) -> Field {
        Field::suggesting(&self.editing.free_name(instead_of))
    }

    fn offer_name(&mut self, field: Field, refusal: Option<SaveRefusal>, then: Then) -> Effect {
        let reason = refusal.map(|refusal| format!("{refusal} ")).unwrap_or_default();
        self.dialog = Some(Dialog::SaveAs { field, reason, then });
        Effect::Stay
    }
}

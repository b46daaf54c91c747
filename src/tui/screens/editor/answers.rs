//! What keys do while one of the editor's dialogs is open.

use strum::VariantArray;

use super::{
    Editor,
    dialog::{Dialog, OnChange, OnLeaving, Then, rarer_commands},
};
use crate::{
    edit::converted,
    format::{
        Heading,
        text::{clean, sentence},
    },
    grid::Dir,
    rules::{Draft, Mode},
    tui::{
        effect::Effect,
        keys::{Command, Property},
        look::Ink,
        widgets::List,
    },
};

impl Editor {
    /// The dialog has been taken out, and is put back if it stays open.
    pub(super) fn answer(&mut self, mut dialog: Dialog, command: Command) -> Effect {
        match (&mut dialog, command) {
            (_, Command::Back)
            | (Dialog::Unreadable(_) | Dialog::NotReloaded(_), Command::Confirm)
            | (Dialog::Levels(_), Command::Switch) => return Effect::Stay,
            (Dialog::Leave { then, .. }, Command::Quit) => *then = Then::Quit,
            (Dialog::Property(property, field), Command::Quit) => {
                // What has been typed is unsaved work too. A limit that is no number is not.
                let _ = self.set(*property, field.text());
                return self.leave(Then::Quit);
            }
            (_, Command::Quit) => return self.leave(Then::Quit),
            // If the prompt closed on a typo, the letters that mend it would be taken for commands.
            (Dialog::Property(Property::Solution, field), Command::Confirm)
                if let Err(typo) = self.editing.book.draft().mode.read_route(field.text()) =>
            {
                self.say(Ink::Bad, sentence(typo))
            }
            (Dialog::Property(property, field), Command::Confirm | Command::Save) => {
                match self.set(*property, field.text()) {
                    Ok(()) if command == Command::Save => return self.save(Then::Stay),
                    Ok(()) => return Effect::Stay,
                    Err(cause) => self.say(Ink::Bad, sentence(cause)),
                }
            }
            (Dialog::SaveAs { field, then, .. }, Command::Confirm | Command::Save)
                if !field.text().trim().is_empty() =>
            {
                return self.save_as(field.text().trim(), *then);
            }
            (Dialog::Leave { list, is_last_copy, then }, Command::Confirm) => {
                return match OnLeaving::VARIANTS[list.chosen] {
                    OnLeaving::Save => self.save(*then),
                    OnLeaving::Stay => Effect::Stay,
                    OnLeaving::Discard => self.discard(*is_last_copy, *then),
                };
            }
            (Dialog::Leave { then, .. }, Command::Save) => return self.save(*then),
            (Dialog::Leave { list, .. }, _) => _ = list.command(command, OnLeaving::VARIANTS.len()),
            (Dialog::Changed { list, theirs, then, .. }, Command::Confirm) => {
                return match OnChange::choices(theirs)[list.chosen] {
                    OnChange::Copy => self.ask_for_name(*then),
                    OnChange::Overwrite => self.overwrite(theirs.clone(), *then),
                    OnChange::Reload => self.reload(),
                    OnChange::Stay => Effect::Stay,
                };
            }
            (Dialog::Changed { list, theirs, .. }, _) => {
                _ = list.command(command, OnChange::choices(theirs).len())
            }
            (Dialog::Levels(list), Command::Confirm) => {
                self.drop_selection();
                self.editing.book.select(list.chosen);
                return Effect::Stay;
            }
            (Dialog::Modes(list, _), Command::Confirm) => {
                let (draft, mode) = (self.editing.book.draft(), Mode::ALL[list.chosen]);
                if mode != draft.mode {
                    self.editing.book.replace(converted(draft, mode));
                    self.drop_selection();
                }
                return Effect::Stay;
            }
            (Dialog::Modes(list, costs), Command::SetMode) => {
                _ = list.command(Command::Go(Dir::Down), costs.len())
            }
            (Dialog::Modes(list, costs), _) => _ = list.command(command, costs.len()),
            (Dialog::More(list), Command::Confirm) => {
                self.use_tool(rarer_commands()[list.chosen].command);
                return Effect::Stay;
            }
            (Dialog::More(list), _) => {
                let moved = list.command(command, rarer_commands().len());
                if !moved && (command == Command::More || self.use_tool(command)) {
                    return Effect::Stay;
                }
            }
            (Dialog::Levels(_), Command::Save) => return self.save(Then::Stay),
            (Dialog::Levels(list), _) => self.arrange(list, command),
            _ => {}
        }
        self.dialog = Some(dialog);
        Effect::Stay
    }

    fn set(&mut self, property: Property, text: &str) -> Result<(), &'static str> {
        let (draft, heading) = self.with_property(property, text)?;
        self.editing.book.replace(draft);
        self.editing.book.set_heading(heading);
        Ok(())
    }

    /// What Enter would make of the level and the heading, if the text in an open field changes them.
    pub(super) fn typed(&self) -> Option<(Draft, Heading)> {
        let Some(Dialog::Property(property, field)) = &self.dialog else { return None };
        let book = &self.editing.book;
        let typed = self.with_property(*property, field.text()).ok();
        typed.filter(|(draft, heading)| draft != book.draft() || heading != book.heading())
    }

    fn with_property(
        &self,
        property: Property,
        text: &str,
    ) -> Result<(Draft, Heading), &'static str> {
        let (mut draft, mut heading) =
            (self.editing.book.draft().clone(), self.editing.book.heading().clone());
        let text = &if property == Property::Solution { text.trim().into() } else { clean(text) };
        match property {
            Property::Solution => draft.solution = text.into(),
            Property::Title => draft.title = text.into(),
            Property::Note => draft.note = text.into(),
            Property::Clue => draft.clue = text.into(),
            Property::Chapter => draft.chapter = text.into(),
            Property::Pack => heading.title = text.into(),
            Property::Author => heading.author = text.into(),
            Property::Limit => draft.limit = text.parse()?,
        }
        Ok((draft, heading))
    }

    fn arrange(&mut self, list: &mut List, command: Command) {
        self.drop_selection();
        match command {
            _ if list.command(command, self.editing.book.sheets().len()) => {
                self.editing.book.select(list.chosen)
            }
            Command::Draw(Dir::Up) => self.editing.book.shift(-1),
            Command::Draw(Dir::Down) => self.editing.book.shift(1),
            Command::Erase => {
                let number = self.editing.book.current() + 1;
                self.editing.book.delete();
                self.say(
                    Ink::Warn,
                    format!("Deleted what was level {number}. Undo brings it back."),
                );
            }
            Command::AddLevel | Command::CopyLevel | Command::Undo | Command::Redo => {
                _ = self.use_tool(command)
            }
            _ => {}
        }
        list.chosen = self.editing.book.current();
    }
}

//! The editor's dialogs: what each holds, and how it is drawn.

use strum::{Display, VariantArray};

use super::{
    Editor,
    modes::{Cost, Costs},
};
use crate::{
    controller::{Editing, FileNews},
    edit::Workbook,
    rules::{Draft, Mode},
    store::LevelFile,
    tui::{
        effect::Effect,
        keys::{Binding, COMMANDS, Command, Property},
        look::Ink,
        view::{Tip, View},
        widgets::{Field, List, padded},
    },
};

pub enum Dialog {
    Property(Property, Field),
    SaveAs {
        field: Field,
        reason: String,
        then: Then,
    },
    Leave {
        list: List,
        /// Whether it says that the work may be the only copy.
        is_last_copy: bool,
        then: Then,
    },
    /// Another program has written the file.
    Changed {
        list: List,
        theirs: LevelFile,
        /// Whether it changed once more while this was being asked.
        is_again: bool,
        then: Then,
    },
    Levels(List),
    Modes(List, Costs),
    More(List),
    Unreadable(String),
    /// With the errors that the file has now.
    NotReloaded(String),
}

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

/// Saving comes first, so that a stray Enter loses nothing.
#[derive(Clone, Copy, VariantArray, Display)]
pub enum OnLeaving {
    Save,
    #[strum(to_string = "Keep editing")]
    Stay,
    #[strum(to_string = "Discard the changes")]
    Discard,
}

/// The one that loses nothing comes first.
#[derive(Clone, Copy, PartialEq, VariantArray, Display)]
pub enum OnChange {
    #[strum(to_string = "Save a copy")]
    Copy,
    Overwrite,
    Reload,
    #[strum(to_string = "Keep editing")]
    Stay,
}

impl OnChange {
    pub fn choices(theirs: &LevelFile) -> Vec<OnChange> {
        let is_offered = |&choice: &OnChange| choice != OnChange::Overwrite || theirs.is_writable();
        OnChange::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn cost(self, editing: &Editing) -> &'static str {
        match self {
            OnChange::Copy => "keeps both versions",
            OnChange::Overwrite => "loses their changes",
            OnChange::Reload if editing.file_news() == FileNews::Broken => "only lists its errors",
            OnChange::Reload if editing.is_saved() => "shows their version",
            OnChange::Reload => "loses yours, unless you undo it",
            OnChange::Stay => "",
        }
    }
}

pub fn rarer_commands() -> Vec<&'static Binding> {
    COMMANDS
        .iter()
        .filter(|binding| matches!(binding.command, Command::Reshape(_) | Command::Set(_)))
        .collect()
}

impl Dialog {
    pub fn property(property: Property, book: &Workbook) -> Dialog {
        let draft = book.draft();
        let field = match property {
            Property::Title => Field::new(&draft.title),
            Property::Note => Field::new(&draft.note),
            Property::Clue => Field::new(&draft.clue),
            Property::Solution => Field::new(&draft.solution),
            Property::Chapter => Field::new(&draft.chapter),
            Property::Pack => Field::new(&book.heading().title),
            Property::Author => Field::new(&book.heading().author),
            Property::Limit => Field::suggesting(&draft.limit.to_string()),
        };
        Dialog::Property(property, field)
    }

    /// With no unsaved work to keep, it opens on the other program's version.
    pub fn changed(editing: &Editing, theirs: LevelFile, then: Then) -> Dialog {
        let choice = if editing.is_saved() { OnChange::Reload } else { OnChange::Copy };
        let place = OnChange::choices(&theirs).iter().position(|&it| it == choice);
        Dialog::Changed {
            list: List::default().at(place.unwrap_or(0)),
            theirs,
            is_again: false,
            then,
        }
    }

    /// It opens on the mode after the level's own.
    pub fn modes(draft: &Draft) -> Dialog {
        let next = (draft.mode as usize + 1) % Mode::ALL.len();
        Dialog::Modes(List::default().at(next), Mode::ALL.map(|mode| Cost::of(draft, mode)))
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        match self {
            Dialog::Property(_, field) | Dialog::SaveAs { field, .. } => Some(field),
            _ => None,
        }
    }

    pub fn list(&mut self) -> Option<&mut List> {
        match self {
            Dialog::Leave { list, .. }
            | Dialog::Changed { list, .. }
            | Dialog::Levels(list)
            | Dialog::Modes(list, _)
            | Dialog::More(list) => Some(list),
            _ => None,
        }
    }
}

impl Editor {
    pub(super) fn draw_dialog(&self, view: &mut View) {
        use {
            Command::{Back, Confirm},
            Tip::Key,
        };
        let theme = view.theme;
        let typing = [Key(Confirm, "done"), Key(Back, "cancel")];
        match &self.dialog {
            None => {}
            Some(Dialog::Property(property, field)) => {
                let (title, text) = match property {
                    Property::Title => ("Title", ""),
                    Property::Note => ("Note", "One line that shows under the board."),
                    Property::Clue => ("Clue", "The idea in one sentence, for a player who asks."),
                    Property::Chapter => {
                        ("Chapter", "The name of a chapter that begins here, or nothing.")
                    }
                    Property::Solution => (
                        "Solution",
                        "A route that wins, such as R R bU, or nothing. A win in a test play can be kept as one.",
                    ),
                    Property::Pack => ("Name of the pack", ""),
                    Property::Author => ("Author of the pack", ""),
                    Property::Limit => ("Tilt limit", "A number, or none."),
                };
                let area = view.dialog(title, text, 1, &typing);
                field.draw(view, area);
            }
            Some(Dialog::SaveAs { field, reason, .. }) => {
                let text = format!(
                    "{reason}A plain name goes into your level folder, which the menu lists. A path goes where it says."
                );
                let area = view.dialog("Save as", &text, 1, &typing);
                field.draw(view, area);
            }
            Some(Dialog::Leave { list, is_last_copy, .. }) => {
                let question = match is_last_copy {
                    true => {
                        "Another program has changed or deleted the file, so this may be the only copy. Save it before you leave?"
                    }
                    false => "Save them before you leave?",
                };
                let area = view.dialog(
                    "Unsaved changes",
                    question,
                    3,
                    &[Key(Confirm, "choose"), Key(Back, "keep editing")],
                );
                let choices = OnLeaving::VARIANTS;
                list.draw(view, area, choices.len(), |index| choices[index].to_string().into());
            }
            Some(Dialog::Changed { list, theirs, is_again, .. }) => {
                let choices = OnChange::choices(theirs);
                let text = match is_again {
                    true => {
                        "It has changed again while you were choosing, so nothing is saved yet."
                    }
                    false => "Another program has changed it while you were working on it.",
                };
                let area = view.dialog(
                    "The file has changed",
                    text,
                    choices.len() as u16,
                    &[Key(Confirm, "choose"), Key(Back, "keep editing")],
                );
                list.draw(view, area, choices.len(), |index| {
                    let choice = choices[index];
                    vec![
                        theme.span(Ink::Text, padded(&choice.to_string(), 14)),
                        theme.span(Ink::Dim, choice.cost(&self.editing)),
                    ]
                    .into()
                });
            }
            Some(Dialog::Levels(list)) => self.draw_levels(view, list),
            Some(Dialog::Modes(list, costs)) => self.draw_modes(view, list, costs),
            Some(Dialog::More(list)) => {
                let commands = rarer_commands();
                let area = view.dialog(
                    "More commands",
                    "",
                    commands.len() as u16,
                    &[Key(Confirm, "do it"), Key(Back, "back")],
                );
                let context = view.context;
                list.draw(view, area, commands.len(), |index| {
                    let Binding { command, meaning, .. } = commands[index];
                    vec![
                        theme.strong(Ink::Text, padded(&context.key(*command), 12)),
                        theme.span(Ink::Text, *meaning),
                    ]
                    .into()
                });
            }
            Some(Dialog::Unreadable(report)) => {
                let open = match self.editing.book.is_blank() {
                    true => "No level could be read, so this is a new one.",
                    false => {
                        "The levels that could be read are open, without any key that is named below."
                    }
                };
                let text = format!("{open} The file itself will not be written over.\n\n{report}");
                view.dialog("This file has errors", &text, 0, &[Key(Confirm, "go on")]);
            }
            Some(Dialog::NotReloaded(report)) => {
                let text = format!("It is not reloaded, and your version stays open.\n\n{report}");
                view.dialog("The file has errors now", &text, 0, &[Key(Confirm, "go on")]);
            }
        }
    }
}

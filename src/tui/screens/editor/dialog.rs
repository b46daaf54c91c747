//! The editor's dialogs: text to type, the list of levels, and the question before leaving.

use ratatui::text::Line;

use super::{Editor, saving::Then};
use crate::{
    edit::Workbook,
    format::text::{clean, sentence},
    grid::Dir,
    rules::{Draft, Solution},
    tui::{
        effect::Effect,
        keys::{Binding, COMMANDS, Command, Property},
        look::{self, Ink},
        view::{Tip, View},
        widgets::{Field, List, padded},
    },
};

pub enum Dialog {
    Property(Property, Field),
    SaveAs { field: Field, reason: String, then: Then },
    Leave(List, Then),
    Levels(List),
    More(List),
    Unreadable(String),
}

/// Saving comes first, so that a stray Enter loses nothing.
const LEAVE_CHOICES: [&str; 3] = ["Save", "Keep editing", "Discard the changes"];

fn rarer_commands() -> Vec<&'static Binding> {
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
            Property::Chapter => Field::new(&draft.chapter),
            Property::Pack => Field::new(&book.heading().title),
            Property::Author => Field::new(&book.heading().author),
            Property::Limit => Field::suggesting(&draft.limit.to_string()),
        };
        Dialog::Property(property, field)
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        match self {
            Dialog::Property(_, field) | Dialog::SaveAs { field, .. } => Some(field),
            _ => None,
        }
    }

    pub fn list(&mut self) -> Option<&mut List> {
        match self {
            Dialog::Leave(list, _) | Dialog::Levels(list) | Dialog::More(list) => Some(list),
            _ => None,
        }
    }
}

impl Editor {
    /// The dialog has been taken out, and is put back if it stays open.
    pub(super) fn answer(&mut self, mut dialog: Dialog, command: Command) -> Effect {
        match (&mut dialog, command) {
            (_, Command::Back)
            | (Dialog::Unreadable(_), Command::Confirm)
            | (Dialog::Levels(_), Command::Switch) => return Effect::Stay,
            (Dialog::Leave(_, then), Command::Quit) => *then = Then::Quit,
            (_, Command::Quit) => return self.leave(Then::Quit),
            (Dialog::Property(property, field), Command::Confirm) => {
                match self.set(*property, &clean(field.text())) {
                    Ok(()) => return Effect::Stay,
                    Err(cause) => self.say(Ink::Bad, sentence(cause)),
                }
            }
            (Dialog::SaveAs { field, then, .. }, Command::Confirm | Command::Save)
                if !field.text().trim().is_empty() =>
            {
                return self.save_as(field.text().trim(), *then);
            }
            (Dialog::Leave(list, then), Command::Confirm) => {
                return match list.chosen {
                    0 => self.save(*then),
                    1 => Effect::Stay,
                    _ => {
                        self.editing.let_go();
                        then.effect()
                    }
                };
            }
            (Dialog::Leave(list, _), _) => _ = list.command(command, LEAVE_CHOICES.len()),
            (Dialog::Levels(list), Command::Confirm) => {
                self.editing.book.select(list.chosen);
                return Effect::Stay;
            }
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
        let (mut draft, mut heading) =
            (self.editing.book.draft().clone(), self.editing.book.heading().clone());
        match property {
            Property::Title => draft.title = text.into(),
            Property::Note => draft.note = text.into(),
            Property::Clue => draft.clue = text.into(),
            Property::Chapter => draft.chapter = text.into(),
            Property::Pack => heading.title = text.into(),
            Property::Author => heading.author = text.into(),
            Property::Limit => draft.limit = text.parse()?,
        }
        self.editing.book.replace(draft);
        self.editing.book.set_heading(heading);
        Ok(())
    }

    fn arrange(&mut self, list: &mut List, command: Command) {
        match command {
            _ if list.command(command, self.editing.book.sheets().len()) => {
                self.editing.book.select(list.chosen)
            }
            Command::Draw(Dir::Up) => self.editing.book.shift(-1),
            Command::Draw(Dir::Down) => self.editing.book.shift(1),
            Command::Erase => self.editing.book.delete(),
            Command::AddLevel | Command::CopyLevel | Command::Undo | Command::Redo => {
                _ = self.use_tool(command)
            }
            _ => {}
        }
        list.chosen = self.editing.book.current();
    }

    pub(super) fn draw_dialog(&self, view: &mut View) {
        use {
            Command::{AddLevel, Back, Confirm, CopyLevel, Draw, Erase, Undo},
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
            Some(Dialog::Leave(list, _)) => {
                let area = view.dialog(
                    "Unsaved changes",
                    "Save them before you leave?",
                    3,
                    &[Key(Confirm, "choose"), Key(Back, "keep editing")],
                );
                list.draw(view, area, LEAVE_CHOICES.len(), |index| LEAVE_CHOICES[index].into());
            }
            Some(Dialog::Levels(list)) => {
                let tips = [
                    Key(AddLevel, "add"),
                    Key(CopyLevel, "copy"),
                    Key(Erase, "delete"),
                    Key(Draw(Dir::Up), "raise"),
                    Key(Draw(Dir::Down), "lower"),
                    Key(Undo, "undo"),
                    Key(Confirm, "edit"),
                ];
                let sheets = self.editing.book.sheets();
                let area =
                    view.dialog("Levels of this pack", "", sheets.len().clamp(3, 16) as u16, &tips);
                list.draw(view, area, sheets.len(), |index| {
                    let Draft { title, mode, grid, .. } = &sheets[index].draft;
                    let title = padded(
                        if title.is_empty() { "(no title)" } else { title },
                        usize::from(area.width).saturating_sub(38),
                    );
                    Line::from(vec![
                        theme.span(Ink::Text, format!("{:3} {title}", index + 1)),
                        theme.span(
                            Ink::Dim,
                            format!(
                                " {:8}{:10}",
                                mode.name(),
                                format!("{}×{}", grid.rows(), grid.cols())
                            ),
                        ),
                        match self.editing.survey.finding(index) {
                            Some(None) => theme.span(Ink::Warn, "incomplete"),
                            Some(Some(Solution::Impossible)) => theme.span(Ink::Bad, "cannot win"),
                            par => {
                                theme.span(Ink::Good, format!("par {}", look::par(par.flatten())))
                            }
                        },
                    ])
                });
            }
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
                let text = format!(
                    "The levels that could be read are open. The file itself will not be written over.\n\n{report}"
                );
                view.dialog("This file has errors", &text, 0, &[Key(Confirm, "go on")]);
            }
        }
    }
}

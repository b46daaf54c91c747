//! Gives commands other keys.

use crossterm::event::KeyCode;
use ratatui::{
    layout::{Constraint, Layout, Margin},
    text::Line,
};

use crate::tui::{
    context::Context,
    effect::Effect,
    keys::{Binding, COMMANDS, Command, Key, Scope},
    look::Ink,
    screen::{Input, Screen},
    view::{Tip, View},
    widgets::{List, padded},
};

#[derive(Default)]
pub struct Bindings {
    list: List,
    /// Whether the next key is the one to bind.
    is_listening: bool,
    message: String,
}

fn keys_of(binding: &Binding, without: Option<Key>, context: &Context) -> Vec<String> {
    context
        .keymap()
        .keys(binding.command)
        .filter(|&key| Some(key) != without)
        .map(|key| key.to_string())
        .collect()
}

impl Bindings {
    fn chosen(&self) -> &'static Binding {
        &COMMANDS[self.list.chosen]
    }

    /// No command is left with no key, or the player could lock themselves out.
    fn add(&mut self, key: Key, context: &Context) -> Effect {
        let (binding, rivals) = (self.chosen(), context.keymap().rivals(key, self.chosen()));
        if key.to_string().parse() != Ok(key) {
            self.message = "That key has no name in the settings file.".into();
            return Effect::Stay;
        } else if let Some(rival) =
            rivals.iter().find(|rival| keys_of(rival, Some(key), context).is_empty())
        {
            self.message =
                format!("{key} is the only key of `{}`. Give that another first.", rival.name);
            return Effect::Stay;
        }
        let taken: Vec<_> =
            rivals.iter().map(|rival| format!(", and no longer `{}`", rival.name)).collect();
        self.message = format!("{key} is now `{}`{}.", binding.name, taken.concat());
        let keys = [vec![key.to_string()], keys_of(binding, Some(key), context)].concat();
        // One that has its defaults loses the key by itself, and gets it back once it is free.
        let losses = rivals
            .iter()
            .filter(|rival| context.settings.is_rebound(rival.name))
            .map(|rival| Effect::Bind(rival.name, Some(keys_of(rival, Some(key), context))));
        Effect::All(losses.chain([Effect::Bind(binding.name, Some(keys))]).collect())
    }

    fn remove_first(&mut self, context: &Context) -> Effect {
        let keys: Vec<_> = keys_of(self.chosen(), None, context).into_iter().skip(1).collect();
        if keys.is_empty() {
            self.message = "A command keeps at least one key.".into();
            return Effect::Stay;
        }
        Effect::Bind(self.chosen().name, Some(keys))
    }
}

impl Screen for Bindings {
    fn draw(&self, view: &mut View) {
        let tips = [
            Tip::Key(Command::Confirm, "add a key"),
            Tip::Key(Command::Undo, "remove the first"),
            Tip::Key(Command::Restart, "its defaults"),
            Tip::Key(Command::Back, "back"),
        ];
        let (context, theme) = (view.context, view.theme);
        let body = view.frame("Settings", "Keys", Line::default(), &tips).inner(Margin::new(1, 0));
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1);
        let [list, caption] = body.centered_horizontally(Constraint::Max(96)).layout(&rows);
        self.list.draw(view, list, COMMANDS.len(), |index| {
            let binding = &COMMANDS[index];
            let place = if binding.scope == Scope::Editor { "editor: " } else { "" };
            let keys = padded(
                &keys_of(binding, None, context).join("  "),
                usize::from(list.width / 3).min(24),
            );
            let meaning = padded(
                &format!(" {place}{}", binding.meaning),
                usize::from(list.width).saturating_sub(28),
            );
            vec![theme.strong(Ink::Text, keys), theme.span(Ink::Dim, meaning)].into()
        });
        view.text(caption, Ink::Warn, &self.message);
        if self.is_listening {
            view.dialog(
                "Press a key",
                &format!("It will mean: {}.\nEsc cancels.", self.chosen().meaning),
                0,
                &[],
            );
        }
    }

    fn handle(&mut self, input: Input, context: &Context) -> Option<Effect> {
        match input {
            Input::Key(key) if std::mem::take(&mut self.is_listening) => {
                // Ctrl+C is pressed to get out, and not to give it a new meaning.
                let is_way_out =
                    key.to_string() == "Ctrl+C" && self.chosen().command != Command::Quit;
                let cancels = key.code == KeyCode::Esc || is_way_out;
                return Some(if cancels { Effect::Stay } else { self.add(key, context) });
            }
            Input::Key(_) => {
                self.message.clear();
                return None;
            }
            Input::Shown | Input::Tick => {
                return context.newer_keys().map(|it| Effect::TakeKeys(it.into()));
            }
            Input::Pick(item) => (self.list.chosen, self.is_listening) = (item, true),
            Input::Command(Command::Confirm) => self.is_listening = true,
            Input::Command(Command::Undo) => return Some(self.remove_first(context)),
            Input::Command(Command::Restart)
                if context.settings.has_a_free_default(self.chosen()) =>
            {
                return Some(Effect::Bind(self.chosen().name, None));
            }
            Input::Command(Command::Restart) => {
                self.message = "Other commands have taken its default keys.".into()
            }
            Input::Command(command) if self.list.command(command, COMMANDS.len()) => {}
            _ => return None,
        }
        Some(Effect::Stay)
    }
}

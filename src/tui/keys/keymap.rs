//! The keys as they are bound.

use super::{Binding, COMMANDS, Command, Key, Preset, Scope};
use crate::{format::text::clean, grid::Dir, tui::look};

pub struct Keymap(Vec<(Key, &'static Binding)>);

impl Keymap {
    /// An entry replaces its command's default keys, and takes its keys from other defaults.
    pub fn new(
        preset: Preset,
        entries: &[(String, Vec<String>)],
        problems: &mut Vec<String>,
    ) -> Keymap {
        let mut keymap = Keymap(Vec::new());
        let mut rebound = Vec::new();
        for (name, words) in entries {
            let Some(binding) = COMMANDS.iter().find(|binding| binding.name == name) else {
                problems.push(format!("`keys.{}` is no command", clean(name)));
                continue;
            };
            let mut any = words.is_empty();
            if any && binding.command == Command::Quit {
                problems.push("`keys.quit` needs a key, or nothing would end the game".into());
                continue;
            }
            for word in words {
                if let Some(other) = word.parse().ok().and_then(Key::arrives_as) {
                    problems.push(format!(
                        "`keys.{name}`: terminals cannot send `{word}`, which arrives as `{other}`"
                    ));
                }
                match word.parse().map(|key| keymap.add(key, binding)) {
                    Ok(Ok(())) => any = true,
                    Ok(Err(other)) => {
                        problems.push(format!("`keys.{name}`: `{word}` is taken by `{other}`"))
                    }
                    Err(fault) => {
                        problems.push(format!("`keys.{name}`: `{}` {fault}", clean(word)))
                    }
                }
            }
            rebound.extend(any.then_some(binding.command));
        }
        for binding in COMMANDS.iter().filter(|binding| !rebound.contains(&binding.command)) {
            let keys = preset.keys(binding).filter_map(|word| word.parse().ok());
            if keys.filter(|&key| keymap.add(key, binding).is_ok()).count() == 0 {
                problems.push(format!("`keys.{}` is left with no key", binding.name));
            }
        }
        keymap
    }

    fn add(&mut self, key: Key, binding: &'static Binding) -> Result<(), &'static str> {
        match self
            .0
            .iter()
            .find(|(bound, other)| *bound == key && other.scope.overlaps(binding.scope))
        {
            Some((_, other)) if other.command == binding.command => {}
            Some((_, other)) => return Err(other.name),
            None => self.0.push((key, binding)),
        }
        Ok(())
    }

    pub fn command(&self, key: Key, scope: Scope) -> Option<Command> {
        self.0
            .iter()
            .find(|(bound, binding)| *bound == key && binding.scope.overlaps(scope))
            .map(|(_, binding)| binding.command)
    }

    /// The commands that would lose this key if `binding` took it.
    pub fn rivals(&self, key: Key, binding: &Binding) -> Vec<&'static Binding> {
        let is_rival = |(bound, other): &&(Key, &Binding)| {
            *bound == key && other.scope.overlaps(binding.scope) && other.command != binding.command
        };
        self.0.iter().filter(is_rival).map(|&(_, other)| other).collect()
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, binding)| binding.command == command).map(|&(key, _)| key)
    }

    /// The command's first key.
    pub fn label(&self, command: Command) -> String {
        self.keys(command).next().map_or("(no key)".into(), |key| key.to_string())
    }

    /// One name for the four directions of a command, such as `Shift+arrow`.
    pub fn group_label(&self, command: fn(Dir) -> Command) -> String {
        let prefixes = |dir| {
            self.keys(command(dir)).filter(move |key| key.arrow() == Some(dir)).map(Key::prefix)
        };
        let is_shared =
            |it: &String| Dir::ALL.iter().all(|&dir| prefixes(dir).any(|own| own == *it));
        let dirs = [Dir::Up, Dir::Left, Dir::Down, Dir::Right];
        // A player who has put other keys first in every direction wants to see those.
        let leads_with_arrow =
            |&dir: &Dir| self.keys(command(dir)).next().and_then(Key::arrow).is_some();
        match prefixes(Dir::Up).find(is_shared).filter(|_| dirs.iter().any(leads_with_arrow)) {
            Some(prefix) if prefix.is_empty() => "Arrows".into(),
            Some(prefix) => prefix + "arrow",
            None => self.listed(dirs.map(command)),
        }
    }

    /// Such as `Alt+↑/Shift+←↓→`. In full, four keys would crowd the others out of the key bar.
    fn listed(&self, commands: [Command; 4]) -> String {
        let (mut text, mut open) = (String::new(), None);
        for command in commands {
            let arrow =
                self.keys(command).next().and_then(|key| Some((key.prefix(), key.arrow()?)));
            let gap = if text.is_empty() { "" } else { "/" };
            text += &match &arrow {
                Some((prefix, dir)) if open.as_ref() == Some(prefix) => {
                    look::text_arrow(*dir).into()
                }
                Some((prefix, dir)) => format!("{gap}{prefix}{}", look::text_arrow(*dir)),
                None => format!("{gap}{}", self.label(command)),
            };
            open = arrow.map(|(prefix, _)| prefix);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_preset_loses_a_key_to_another_command() {
        for preset in [Preset::Azerty, Preset::Dvorak, Preset::Numpad] {
            let keymap = Keymap::new(preset, &[], &mut Vec::new());
            for binding in COMMANDS {
                let keys: Vec<_> =
                    keymap.keys(binding.command).map(|key| key.to_string()).collect();
                assert_eq!(
                    keys,
                    preset.keys(binding).collect::<Vec<_>>(),
                    "{preset:?} {}",
                    binding.name
                );
            }
        }
    }

    #[test]
    fn the_four_directions_keep_a_short_name_however_they_are_bound() {
        let label = |entries: &[(&str, &str)]| {
            let entry = |&(name, keys): &(&str, &str)| {
                (name.into(), keys.split(' ').map(Into::into).collect())
            };
            let (entries, mut problems): (Vec<_>, _) =
                (entries.iter().map(entry).collect(), Vec::new());
            let keymap = Keymap::new(Preset::Qwerty, &entries, &mut problems);
            assert_eq!(problems, [""; 0]);
            keymap.group_label(Command::Fire)
        };
        assert_eq!(label(&[("fire-up", "Alt+Up")]), "Alt+↑/Shift+←↓→");
        assert_eq!(label(&[("fire-up", "Alt+Up Shift+Up")]), "Shift+arrow");
        assert_eq!(label(&[("fire-down", "X X")]), "Shift+↑←/X/Shift+→");
        let letters = [
            ("fire-up", "W Shift+Up"),
            ("fire-left", "A Shift+Left"),
            ("fire-down", "S Shift+Down"),
            ("fire-right", "D Shift+Right"),
        ];
        assert_eq!(label(&letters), "W/A/S/D");
    }

    #[test]
    fn the_game_can_always_be_ended() {
        let mut problems = Vec::new();
        let keymap = Keymap::new(Preset::Qwerty, &[("quit".into(), Vec::new())], &mut problems);
        assert_eq!((keymap.label(Command::Quit), problems.len()), ("q".into(), 1));
    }

    #[test]
    fn a_key_that_cannot_arrive_gets_a_warning() {
        let keys = ["Ctrl+I", "Shift+Enter", "Shift+1", "Ctrl+J", "Shift+z"].map(String::from);
        let mut problems = Vec::new();
        let keymap = Keymap::new(Preset::Qwerty, &[("undo".into(), keys.into())], &mut problems);
        assert_eq!(problems.len(), 3, "{problems:?}");
        assert!(problems[0].contains("as `Tab`") && problems[2].contains("`Shift+1` never"));
        assert_ne!(keymap.command("1".parse().unwrap(), Scope::Play), Some(Command::Undo));
    }

    #[test]
    fn every_default_key_is_bound_and_play_needs_no_letter() {
        let keymap = Keymap::new(Preset::Qwerty, &[], &mut Vec::new());
        for binding in COMMANDS {
            let keys: Vec<_> = keymap.keys(binding.command).collect();
            assert_eq!(
                keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
                binding.default_keys
            );
            let needs_letter = keys.iter().all(|key| key.typed().is_some_and(char::is_alphabetic));
            assert!(binding.scope == Scope::Editor || !needs_letter, "{}", binding.name);
        }
    }
}

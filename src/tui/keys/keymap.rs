//! The keys as they are bound.

use super::{Binding, COMMANDS, Command, Key, Scope};
use crate::{format::text::clean, grid::Dir};

pub struct Keymap(Vec<(Key, &'static Binding)>);

impl Keymap {
    /// An entry replaces its command's default keys, and takes its keys from other defaults.
    pub fn new(entries: &[(String, Vec<String>)], problems: &mut Vec<String>) -> Keymap {
        let mut keymap = Keymap(Vec::new());
        let mut rebound = Vec::new();
        for (name, words) in entries {
            let Some(binding) = COMMANDS.iter().find(|binding| binding.name == name) else {
                problems.push(format!("`keys.{}` is no command", clean(name)));
                continue;
            };
            let mut any = words.is_empty();
            for word in words {
                match word.parse().map(|key| keymap.add(key, binding)) {
                    Ok(Ok(())) => any = true,
                    Ok(Err(other)) => {
                        problems.push(format!("`keys.{name}`: `{word}` is taken by `{other}`"))
                    }
                    Err(()) => problems.push(format!("`keys.{name}`: `{}` is no key", clean(word))),
                }
            }
            rebound.extend(any.then_some(binding.command));
        }
        for binding in COMMANDS.iter().filter(|binding| !rebound.contains(&binding.command)) {
            let keys = binding.default_keys.split(' ').filter_map(|word| word.parse().ok());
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

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, binding)| binding.command == command).map(|&(key, _)| key)
    }

    /// The command's first key.
    pub fn label(&self, command: Command) -> String {
        self.keys(command).next().map_or("(no key)".into(), |key| key.to_string())
    }

    /// One name for the four directions of a command, such as `Shift+arrow`.
    pub fn group_label(&self, command: fn(Dir) -> Command) -> String {
        let arrow = |dir| {
            self.keys(command(dir)).next().filter(|key| key.arrow() == Some(dir)).map(Key::prefix)
        };
        match Dir::ALL.map(arrow) {
            [Some(prefix), rest @ ..]
                if rest.iter().all(|other| other.as_ref() == Some(&prefix)) =>
            {
                if prefix.is_empty() { "Arrows".into() } else { prefix + "arrow" }
            }
            _ => [Dir::Up, Dir::Left, Dir::Down, Dir::Right]
                .map(|dir| self.label(command(dir)))
                .join("/"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_is_bound_and_play_needs_no_letter() {
        let keymap = Keymap::new(&[], &mut Vec::new());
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

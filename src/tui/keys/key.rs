//! One key with its modifiers, as the settings file writes it and the screen shows it.

use std::{fmt, str::FromStr};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::cyrillic;
use crate::{format::text::is_unprintable, grid::Dir};

const NAMES: [(&str, KeyCode); 15] = [
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

const MODIFIERS: [(&str, KeyModifiers); 3] = [
    ("Ctrl+", KeyModifiers::CONTROL),
    ("Alt+", KeyModifiers::ALT),
    ("Shift+", KeyModifiers::SHIFT),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

impl Key {
    /// A character carries its own Shift, and terminals do not tell Ctrl+R from Ctrl+r.
    pub fn new(code: KeyCode, modifiers: KeyModifiers) -> Key {
        let unshifted = modifiers - KeyModifiers::SHIFT;
        let (code, modifiers) = match code {
            KeyCode::BackTab => (KeyCode::Tab, modifiers | KeyModifiers::SHIFT),
            // Windows reports AltGr, which only helps to type a character, as Ctrl+Alt.
            KeyCode::Char(_)
                if cfg!(windows) && unshifted == KeyModifiers::CONTROL | KeyModifiers::ALT =>
            {
                (code, KeyModifiers::NONE)
            }
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => {
                (KeyCode::Char(c.to_ascii_lowercase()), unshifted)
            }
            KeyCode::Char(c) if modifiers != unshifted => {
                (KeyCode::Char(c.to_ascii_uppercase()), unshifted)
            }
            _ => (code, modifiers),
        };
        Key { code, modifiers }
    }

    pub fn arrow(self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| NAMES[dir as usize].1 == self.code)
    }

    /// The character that it types.
    pub fn typed(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }

    /// The keys that it may stand for, if it is bound to nothing itself: the same key on a Cyrillic
    /// layout or without Caps Lock, or Backspace as some terminals send it.
    pub fn stand_ins(self) -> Vec<Key> {
        if (self.code, self.modifiers) == (KeyCode::Char('h'), KeyModifiers::CONTROL) {
            return vec![Key::new(KeyCode::Backspace, KeyModifiers::NONE)];
        }
        let latin = self.code.as_char().map(|c| cyrillic::key(c).unwrap_or(c));
        let letters = latin.into_iter().flat_map(|c| [c, c.to_ascii_lowercase()]);
        letters.map(|c| Key::new(KeyCode::Char(c), self.modifiers)).collect()
    }

    /// What terminals send instead of it, if they cannot send it.
    pub fn arrives_as(self) -> Option<Key> {
        let (control, shift) = (KeyModifiers::CONTROL, KeyModifiers::SHIFT);
        let plain = |code| Some(Key { code, modifiers: self.modifiers - control - shift });
        match self.code {
            KeyCode::Enter | KeyCode::Esc | KeyCode::Backspace
                if self.modifiers.intersects(control | shift) =>
            {
                plain(self.code)
            }
            _ if !self.modifiers.contains(control) => None,
            KeyCode::Char('i') | KeyCode::Tab => plain(KeyCode::Tab),
            KeyCode::Char('m') => plain(KeyCode::Enter),
            KeyCode::Char('[') => plain(KeyCode::Esc),
            KeyCode::Char('a'..='z' | '4'..='7' | ' ') => None,
            KeyCode::Char(_) => plain(self.code),
            _ => None,
        }
    }

    /// Such as `Ctrl+Shift+`.
    pub fn prefix(self) -> String {
        MODIFIERS
            .iter()
            .filter(|(_, modifier)| self.modifiers.contains(*modifier))
            .map(|(name, _)| *name)
            .collect()
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        Key::new(event.code, event.modifiers)
    }
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(mut text: &str) -> Result<Key, &'static str> {
        let mut modifiers = KeyModifiers::NONE;
        while let Some((name, modifier)) = MODIFIERS.iter().find(|(name, _)| {
            text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        }) {
            (text, modifiers) = (&text[name.len()..], modifiers | *modifier);
        }
        let named =
            NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, code)| code);
        let character = || text.parse().ok().filter(|&c| !is_unprintable(c)).map(KeyCode::Char);
        let function = || {
            text.strip_prefix(['f', 'F'])?
                .parse()
                .ok()
                .filter(|n| (1..=24).contains(n))
                .map(KeyCode::F)
        };
        match named.or_else(character).or_else(function).ok_or("is no key")? {
            KeyCode::Char(c)
                if modifiers.contains(KeyModifiers::SHIFT) && !c.is_ascii_alphabetic() =>
            {
                Err("never arrives as that: write the character that it types")
            }
            code => Ok(Key::new(code, modifiers)),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.prefix())?;
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (_, KeyCode::Char(c)) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                c.to_ascii_uppercase().fmt(f)
            }
            (_, code) => code.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_read_back_as_they_are_shown() {
        let shown = |text: &str| text.parse::<Key>().map(|key| key.to_string());
        for text in [
            "w",
            "W",
            "Shift+Up",
            "Ctrl+R",
            "Space",
            "+",
            "Alt++",
            "ㅈ",
            "é",
            "F12",
            "f",
            "Shift+Tab",
        ] {
            assert_eq!(shown(text).as_deref(), Ok(text));
        }
        assert_eq!(shown("shift+w"), shown("W"));
        assert_eq!(shown("CTRL+r"), shown("Ctrl+R"));
        for text in ["", "ctrl+", "f0", "upp", "\u{1b}"] {
            assert_eq!(shown(text), Err("is no key"));
        }
    }
}

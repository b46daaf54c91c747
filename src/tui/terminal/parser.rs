//! Bytes from a Unix terminal, told apart into keys and the replies to our questions.
//!
//! Crossterm's own reader would hide one kind of reply and turn another into keys.

use crossterm::event::{Event, KeyCode};

const ESC: u8 = 0x1b;

/// A reply that runs on for longer than this is none.
const LONGEST_REPLY: usize = 512;

#[derive(Debug, PartialEq)]
pub enum Heard {
    Event(Event),
    Attributes {
        has_sixel: bool,
    },
    KittyGraphics {
        is_ok: bool,
    },
    /// In pixels.
    CellSize {
        width: i32,
        height: i32,
    },
}

#[derive(Default)]
pub struct Parser {
    pending: Vec<u8>,
}

impl Parser {
    /// Whether Esc has come, which is a key only if nothing follows at once.
    pub fn is_in_doubt(&self) -> bool {
        matches!(self.pending[..], [ESC] | [ESC, b'_' | b'[' | b'O'])
    }

    pub fn give_up(&mut self) -> Option<Heard> {
        (std::mem::take(&mut self.pending) == [ESC])
            .then(|| Heard::Event(Event::Key(KeyCode::Esc.into())))
    }

    pub fn take(&mut self, byte: u8) -> Option<Heard> {
        if (&self.pending[..], byte) == (&[ESC], ESC) {
            return Some(Heard::Event(Event::Key(KeyCode::Esc.into())));
        }
        self.pending.push(byte);
        let is_short = self.pending.len() < LONGEST_REPLY;
        let numbers = |text: &[u8]| -> Vec<i32> {
            String::from_utf8_lossy(text)
                .split(';')
                .filter_map(|number| number.parse().ok())
                .collect()
        };
        let heard = match &self.pending[..] {
            [ESC] | [ESC, b'_'] => return None,
            [ESC, b'_', b'G', body @ .., ESC, b'\\'] => {
                Some(Heard::KittyGraphics { is_ok: body.ends_with(b";OK") })
            }
            [ESC, b'_', b'G', ..] if is_short => return None,
            [ESC, b'[', b'?', body @ .., b'c'] => Some(Heard::Attributes {
                has_sixel: numbers(body).iter().skip(1).any(|&feature| feature == 4),
            }),
            [ESC, b'[', b'?', .., b'@'..=b'~'] => None,
            [ESC, b'[', b'6', b';', body @ .., b't'] => match numbers(body)[..] {
                [height, width] => Some(Heard::CellSize { width, height }),
                _ => None,
            },
            bytes => match terminput::Event::parse_from(bytes) {
                Ok(None) if is_short || bytes.starts_with(b"\x1b[200~") => return None,
                parsed => parsed
                    .ok()
                    .flatten()
                    .and_then(|event| terminput_crossterm::to_crossterm(event).ok())
                    .map(Heard::Event),
            },
        };
        self.pending.clear();
        heard
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn replies_among_keys_are_no_keys() {
        let mut parser = Parser::default();
        let bytes = b"a\x1b_Gi=31;OK\x1b\\\x1b[1;2A\x1b[6;20;10t\x1b\x1b[?62;4;22c\x1b[?1;0S\x1b[200~q\x1b[201~\x1b[?4;6c";
        let key = |code, modifiers| Heard::Event(Event::Key(KeyEvent::new(code, modifiers)));
        assert_eq!(
            bytes.iter().filter_map(|&byte| parser.take(byte)).collect::<Vec<_>>(),
            [
                key(KeyCode::Char('a'), KeyModifiers::NONE),
                Heard::KittyGraphics { is_ok: true },
                key(KeyCode::Up, KeyModifiers::SHIFT),
                Heard::CellSize { width: 10, height: 20 },
                key(KeyCode::Esc, KeyModifiers::NONE),
                Heard::Attributes { has_sixel: true },
                Heard::Event(Event::Paste("q".into())),
                Heard::Attributes { has_sixel: false },
            ]
        );
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn keys_come_through_again_after_any_noise(
            start in prop::sample::select(&["", "\x1b", "\x1b[", "\x1b[<", "\x1b[M", "\x1b[?", "\x1bO", "\x1b_G"][..]),
            noise in prop::collection::vec(prop_oneof![
                1 => any::<u8>(),
                6 => prop::sample::select(&b"0001369;;;;: !MmuR~tc\x1b["[..]),
            ], 0..12),
        ) {
            let mut parser = Parser::default();
            let bytes = start.bytes().chain(noise).chain([b'q'; LONGEST_REPLY + 1]);
            let last = bytes.filter_map(|byte| parser.take(byte)).last();
            prop_assert_eq!(last, Some(Heard::Event(Event::Key(KeyCode::Char('q').into()))));
        }
    }
}

//! Bytes from a Unix terminal, told apart into keys and the replies to our questions.
//!
//! Crossterm's own reader would hide one kind of reply and turn another into keys.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};

use super::graphics::Reply;

pub const ESC: u8 = 0x1b;
pub const CTRL_C: u8 = 3;

/// A reply that runs on for longer than this is none.
const LONGEST_REPLY: usize = 512;

#[derive(Debug, PartialEq)]
pub enum Heard {
    Event(Event),
    Reply(Reply),
    PasteStart,
    /// It comes as such only when the paste has been given up.
    PasteEnd,
}

/// What the bytes that have come so far may be the start of.
#[derive(Clone, Copy, PartialEq)]
pub enum Unfinished {
    /// A key by itself, if nothing follows.
    Esc,
    Key,
    Reply,
}

#[derive(Default)]
pub struct Parser {
    pending: Vec<u8>,
}

impl Parser {
    pub fn unfinished(&self) -> Option<Unfinished> {
        Some(match self.pending[..] {
            [] => return None,
            [ESC] => Unfinished::Esc,
            [ESC, b'_' | b'P', _, ..] | [ESC, b'[', b'?', ..] | [ESC, b'[', b'6', b';', ..] => {
                Unfinished::Reply
            }
            _ => Unfinished::Key,
        })
    }

    pub fn give_up(&mut self) -> Option<Event> {
        (std::mem::take(&mut self.pending) == [ESC]).then(|| Event::Key(KeyCode::Esc.into()))
    }

    pub fn take(&mut self, byte: u8) -> Option<Heard> {
        // Ctrl+C is part of no sequence, and Esc only of the end of a string.
        let is_string = matches!(self.pending[..], [ESC, b'_' | b'P', _, ..]);
        if byte == ESC && !is_string {
            let esc = self.give_up();
            self.pending.push(ESC);
            return esc.map(Heard::Event);
        } else if byte == CTRL_C {
            self.pending.clear();
        }
        self.pending.push(byte);
        let is_short = self.pending.len() < LONGEST_REPLY;
        let heard = match &self.pending[..] {
            [ESC, b'_' | b'P'] => return None,
            [ESC, b'_', b'G', body @ .., ESC, b'\\'] => {
                Some(Heard::Reply(Reply::KittyGraphics { is_ok: body.ends_with(b";OK") }))
            }
            [ESC, b'P', b'>', b'|', name @ .., ESC, b'\\'] => {
                Some(Heard::Reply(Reply::Name(String::from_utf8_lossy(name).into())))
            }
            [ESC, b'_', b'G', ..] | [ESC, b'P', b'>', ..] if is_short => return None,
            [ESC, b'[', b'?', body @ .., last @ b'@'..=b'~'] => match (last, &numbers(body)[..]) {
                (b'c', attributes) => Some(Reply::Attributes(attributes.into())),
                (b'S', &[1, 0, colours]) => Some(Reply::SixelColours(colours)),
                (b'S', &[2, 0, width, height]) => Some(Reply::LargestSixel((width, height))),
                _ => None,
            }
            .map(Heard::Reply),
            [ESC, b'[', body @ .., b't'] if !body.starts_with(b"M") => match numbers(body)[..] {
                [6, height, width] => Some(Heard::Reply(Reply::CellSize((width, height)))),
                _ => None,
            },
            b"\x1b[200~" => Some(Heard::PasteStart),
            b"\x1b[201~" => Some(Heard::PasteEnd),
            [ESC, b'O', b'M'] => Some(pad_key(KeyCode::Enter)),
            // The pad's keys come as the characters on them, moved up by 64.
            [ESC, b'O', key @ b'j'..=b'y'] => Some(pad_key(KeyCode::Char(char::from(key - 64)))),
            bytes => match terminput::Event::parse_from(bytes) {
                Ok(None) if is_short => return None,
                parsed => parsed
                    .ok()
                    .flatten()
                    .and_then(|event| terminput_crossterm::to_crossterm(event).ok())
                    .and_then(|event| as_typed(event, bytes))
                    .map(Heard::Event),
            },
        };
        self.pending.clear();
        heard
    }
}

fn numbers(text: &[u8]) -> Vec<i32> {
    String::from_utf8_lossy(text).split(';').filter_map(|number| number.parse().ok()).collect()
}

fn pad_key(code: KeyCode) -> Heard {
    let (modifiers, kind) = (KeyModifiers::NONE, KeyEventKind::Press);
    let key = KeyEvent::new_with_kind_and_state(code, modifiers, kind, KeyEventState::KEYPAD);
    Heard::Event(Event::Key(key))
}

/// In kitty's keyboard protocol a key comes as `ESC [ key:shifted:US key ; modifiers ; text u`. The
/// text is what it types on this layout. Shift or a lock by itself comes too.
fn as_typed(event: Event, bytes: &[u8]) -> Option<Event> {
    let (Event::Key(mut key), [ESC, b'[', body @ .., b'u']) = (event.clone(), bytes) else {
        return Some(event);
    };
    let body = String::from_utf8_lossy(body);
    let field = |index: usize| body.split(';').nth(index).unwrap_or_default().split(':');
    let character = |number: &str| char::from_u32(number.parse().ok()?);
    let text: Vec<char> = field(2).filter_map(character).collect();
    match text[..] {
        [typed] => (key.code, key.modifiers) = (KeyCode::Char(typed), KeyModifiers::NONE),
        // Ctrl+C is the same key on a Greek keyboard.
        [] if key.code.as_char().is_some_and(|letter| !letter.is_ascii()) => {
            key.code = field(0).nth(2).and_then(character).map_or(key.code, KeyCode::Char)
        }
        [] => {}
        // An input method can give a whole word at once.
        _ => return Some(Event::Paste(text.into_iter().collect())),
    }
    use KeyCode::{CapsLock, Modifier, NumLock, ScrollLock};
    (!matches!(key.code, Modifier(_) | CapsLock | NumLock | ScrollLock)).then_some(Event::Key(key))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn heard(bytes: &[u8]) -> Vec<Heard> {
        let mut parser = Parser::default();
        bytes.iter().filter_map(|&byte| parser.take(byte)).collect()
    }

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Heard {
        Heard::Event(Event::Key(KeyEvent::new(code, modifiers)))
    }

    #[test]
    fn replies_among_keys_are_no_keys() {
        let bytes = b"a\x1b_Gi=31;OK\x1b\\\x1b[1;2A\x1b[6;20;10t\x1b\x1b[?62;4;22c\x1b[?2;3;0S\
            \x1bP>|tmux 3.6a\x1b\\\x1b[?2;0;800;480S\x1b[?1;0;16S\x1b_Gi=1;O\x03";
        assert_eq!(
            heard(bytes),
            [
                key(KeyCode::Char('a'), KeyModifiers::NONE),
                Heard::Reply(Reply::KittyGraphics { is_ok: true }),
                key(KeyCode::Up, KeyModifiers::SHIFT),
                Heard::Reply(Reply::CellSize((10, 20))),
                key(KeyCode::Esc, KeyModifiers::NONE),
                Heard::Reply(Reply::Attributes(vec![62, 4, 22])),
                Heard::Reply(Reply::Name("tmux 3.6a".into())),
                Heard::Reply(Reply::LargestSixel((800, 480))),
                Heard::Reply(Reply::SixelColours(16)),
                key(KeyCode::Char('c'), KeyModifiers::CONTROL),
            ]
        );
    }

    #[test]
    fn the_pad_is_told_from_the_digits_in_both_protocols() {
        let pad = |typed| pad_key(KeyCode::Char(typed));
        assert_eq!(
            heard(b"\x1bOx\x1bOo\x1bOM\x1b[57403;1;52u"),
            [pad('8'), pad('/'), pad_key(KeyCode::Enter), pad('4')]
        );
    }

    #[test]
    fn a_key_in_kittys_protocol_is_what_it_types() {
        let plain = |typed| key(KeyCode::Char(typed), KeyModifiers::NONE);
        assert_eq!(
            heard(b"\x1b[57441;2u\x1b[47:63;2;63u\x1b[52;;52u\x1b[0;;233u\x1b[968::99;5u"),
            [plain('?'), plain('4'), plain('é'), key(KeyCode::Char('c'), KeyModifiers::CONTROL)]
        );
        assert_eq!(heard(b"\x1b[0;;26085:26412u"), [Heard::Event(Event::Paste("日本".into()))]);
    }

    proptest! {
        #![proptest_config(seeded(5_000))]

        #[test]
        fn keys_come_through_again_after_any_noise(
            start in prop::sample::select(&["", "\x1b", "\x1b[", "\x1b[<", "\x1b[M", "\x1b[?", "\x1bO", "\x1b_G", "\x1bP>"][..]),
            noise in prop::collection::vec(prop_oneof![
                1 => any::<u8>(),
                6 => prop::sample::select(&b"0001369;;;;: !MmuR~tc\x1b["[..]),
            ], 0..12),
        ) {
            let bytes: Vec<u8> = start.bytes().chain(noise).chain([b'q'; LONGEST_REPLY + 1]).collect();
            prop_assert_eq!(heard(&bytes).pop(), Some(key(KeyCode::Char('q'), KeyModifiers::NONE)));
        }
    }
}

//! Decides how long to wait for the rest of what has begun to arrive. It is told the time, and never waits.

use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::{
    burst::{Burst, GAP, PASTE_PACE},
    graphics::Reply,
    parser::{CTRL_C, ESC, Heard, Parser, Unfinished},
};

const PASTE_END: &[u8] = b"\x1b[201~";

/// After this long with no more of a paste or of a key's sequence, its end is taken to be lost.
const STALL: Duration = Duration::from_millis(700);

/// No key begins as a reply does, so its rest is worth a longer wait.
const REPLY_STALL: Duration = Duration::from_secs(5);

/// More text than this at once is not typed.
const MOST_TYPED: usize = 8;

/// A paste whose end marker has not come yet.
struct Paste {
    bytes: Vec<u8>,
    /// How many of them came as pasted text does, and when the last of those came. The others may
    /// be keys that were pressed since.
    certain: (usize, Instant),
}

pub struct Listener {
    parser: Parser,
    burst: Burst,
    paste: Option<Paste>,
    last_heard: Instant,
}

impl Listener {
    pub fn new(now: Instant) -> Listener {
        Listener {
            parser: Parser::default(),
            burst: Burst::default(),
            paste: None,
            last_heard: now,
        }
    }

    /// Gives the replies in it at once. Its events wait for [`Listener::events`].
    pub fn hear(&mut self, chunk: &[u8], now: Instant) -> Vec<Reply> {
        let (mut replies, was_pasting) = (Vec::new(), self.paste.is_some());
        // An Esc that has waited for a reply was a key, unless a reply goes on from it.
        if self.parser.unfinished() == Some(Unfinished::Esc)
            && self.last_heard + GAP <= now
            && !matches!(chunk, [b'[' | b'_' | b'P', ..])
            && let Some(esc) = self.parser.give_up()
        {
            self.burst.push(esc, now);
        }
        for &byte in chunk {
            if let Some(paste) = &mut self.paste {
                paste.bytes.push(byte);
                if let Some(text) = paste.bytes.strip_suffix(PASTE_END) {
                    self.burst.push(pasted(text), now);
                    self.paste = None;
                }
                continue;
            }
            match self.parser.take(byte) {
                Some(Heard::Event(event)) => self.burst.push(event, now),
                Some(Heard::Reply(reply)) => replies.push(reply),
                Some(Heard::PasteStart) => {
                    self.paste = Some(Paste { bytes: Vec::new(), certain: (0, now) })
                }
                // What came with it is the rest of a paste that stalled, and no keys.
                Some(Heard::PasteEnd) => self.burst = Burst::default(),
                None => {}
            }
        }
        let is_text = !chunk.starts_with(&[ESC])
            && (chunk.len() > MOST_TYPED || now < self.last_heard + PASTE_PACE);
        if let Some(paste) = self.paste.as_mut().filter(|_| is_text || !was_pasting) {
            paste.certain = (paste.bytes.len(), now);
        }
        self.last_heard = now;
        replies
    }

    /// When what is unfinished is given up. `reply_due` is the last moment for a reply that is owed,
    /// of which any Esc may be the first piece.
    fn patience(&self, reply_due: Option<Instant>) -> Option<Instant> {
        if let Some(paste) = &self.paste {
            return Some(paste.certain.1 + STALL);
        }
        let wait = match self.parser.unfinished()? {
            Unfinished::Esc => GAP,
            Unfinished::Key => STALL,
            Unfinished::Reply => REPLY_STALL,
        };
        Some(self.last_heard + wait).max(reply_due)
    }

    /// When to ask for [`Listener::events`] again, if nothing is heard before.
    pub fn deadline(&self, reply_due: Option<Instant>) -> Option<Instant> {
        self.patience(reply_due).into_iter().chain(self.burst.held_until()).min()
    }

    /// The events that need wait no longer, and any replies that a lost paste had swallowed.
    pub fn events(&mut self, now: Instant, reply_due: Option<Instant>) -> (Vec<Event>, Vec<Reply>) {
        let mut replies = Vec::new();
        if self.patience(reply_due).is_some_and(|end| end <= now) {
            if let Some(Paste { bytes, certain: (length, _) }) = self.paste.take() {
                let length =
                    bytes[..length].iter().position(|&byte| byte == CTRL_C).unwrap_or(length);
                let (text, keys) = bytes.split_at(length);
                self.burst.push(pasted(text), now);
                replies = self.hear(keys, now);
            } else if let Some(esc) = self.parser.give_up() {
                self.burst.push(esc, now);
            }
        }
        let is_held = self.burst.held_until().is_some_and(|end| now < end);
        (if is_held { Vec::new() } else { self.burst.take() }, replies)
    }
}

fn pasted(text: &[u8]) -> Event {
    Event::Paste(String::from_utf8_lossy(text).into())
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyModifiers;

    use super::*;

    /// Plays chunks at their milliseconds, with a reply owed until `owed`. Gives each event with the
    /// millisecond at which it was let through, and the number of replies.
    fn listen(chunks: &[(u64, &str)], owed: u64) -> (Vec<(u64, String)>, usize) {
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let (mut listener, mut seen, mut replies) = (Listener::new(start), Vec::new(), 0);
        for time in 0..3000 {
            let (due, mut wakes) = (Some(at(owed)), false);
            for (_, chunk) in chunks.iter().filter(|(when, _)| *when == time) {
                replies += listener.hear(chunk.as_bytes(), at(time)).len();
                wakes = true;
            }
            if wakes || listener.deadline(due).is_some_and(|end| end <= at(time)) {
                let (events, swallowed) = listener.events(at(time), due);
                replies += swallowed.len();
                seen.extend(events.into_iter().map(|event| match event {
                    Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
                        (time, format!("^{}", key.code))
                    }
                    Event::Key(key) => (time, key.code.to_string()),
                    Event::Paste(text) => (time, format!("<{text}>")),
                    other => (time, format!("{other:?}")),
                }));
            }
        }
        (seen, replies)
    }

    fn words(chunks: &[(u64, &str)]) -> String {
        listen(chunks, 0).0.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_paste_with_no_end_gives_back_the_keys_after_it() {
        assert_eq!(words(&[(0, "\x1b[200~O..X\x03")]), "<O..X> ^c");
        let keys = [(0, "\x1b[200~O..X"), (200, "d"), (400, "\x1b[A"), (600, "\x03")];
        assert_eq!(words(&keys), "<O..X> d Up ^c");
        let held = (1..90).map(|press| (press * 30, "d"));
        let (seen, _) =
            listen(&[(0, "\x1b[200~O..X")].into_iter().chain(held).collect::<Vec<_>>(), 0);
        assert_eq!((seen.len(), seen[1].0), (90, 700));
    }

    #[test]
    fn a_slow_paste_stays_whole_and_the_rest_of_a_stalled_one_is_no_keys() {
        let row = "#..qq....#\r";
        let slow = [(0, "\x1b[200~"), (500, row), (1000, row), (1500, "q\x1b[20"), (1600, "1~")];
        assert_eq!(words(&slow), format!("<{row}{row}q>"));
        assert_eq!(words(&[(0, "\x1b[200~ab"), (2000, "oq\x1b[201~"), (2500, "d")]), "<ab> d");
    }

    #[test]
    fn a_key_that_repeats_fast_after_a_burst_keeps_moving() {
        let repeats = (1..=100).map(|press| (press * 10, "d"));
        let (seen, _) = listen(&[(0, "wasd")].into_iter().chain(repeats).collect::<Vec<_>>(), 0);
        assert_eq!(seen.len(), 104);
        assert!(seen[0].0 < 60 && seen[50].0 == 470, "{seen:?}");
    }

    #[test]
    fn a_grid_that_comes_as_keys_in_pieces_is_one_paste() {
        assert_eq!(words(&[(0, "O..."), (15, "q..\r"), (150, "..X")]), "<O...q..\n..X>");
    }

    #[test]
    fn replies_that_are_cut_anywhere_are_no_keys() {
        let replies =
            "\x1bP>|kitty(0.26.5)\x1b\\\x1b_Gi=1;OK\x1b\\\x1b[6;19;10t\x1b[?2;0;8;4S\x1b[?62;c";
        for cut in 1..replies.len() {
            let (first, second) = replies.split_at(cut);
            assert_eq!(listen(&[(0, first), (1500, second)], 2000), (Vec::new(), 5), "{first:?}");
        }
    }

    #[test]
    fn esc_waits_only_while_a_reply_is_owed() {
        assert_eq!(listen(&[(0, "\x1b")], 0).0, [(20, "Esc".into())]);
        assert_eq!(listen(&[(0, "\x1b"), (50, "\x1b[?62c")], 2000).0, [(50, "Esc".into())]);
        let esc_and_key = [(300, "Esc".into()), (300, "d".into())];
        assert_eq!(listen(&[(0, "\x1b"), (300, "d")], 2000).0, esc_and_key);
    }
}

//! Where a paste comes as plain keys, as on Windows, its letters must not act as commands.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind};

use crate::format::share;

/// So many characters at once may be a paste, whose rest comes with gaps shorter than [`GAP`].
const BURST: usize = 4;
pub const GAP: Duration = Duration::from_millis(20);

/// What is already known to be a paste is worth a longer wait, on a busy machine or a slow link.
const GAP_IN_A_PASTE: Duration = Duration::from_millis(200);

/// A paste takes less than this for each character, and a key that is held down takes more.
pub const PASTE_PACE: Duration = Duration::from_millis(4);

/// Events that have come together.
#[derive(Default)]
pub struct Burst {
    events: Vec<Event>,
    text: String,
    /// Whether any of them types nothing.
    has_other: bool,
    /// Whether the text has been seen to hold a grid or a code, so that it is not searched at each key.
    has_level: Cell<bool>,
    /// When the first and the last of them came.
    times: Option<(Instant, Instant)>,
}

impl Burst {
    pub fn push(&mut self, event: Event, now: Instant) {
        let typed = match &event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. }) => return,
            Event::Key(key) => match (key.code, key.modifiers - KeyModifiers::SHIFT) {
                (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
                (KeyCode::Tab, _) => Some('\t'),
                (_, KeyModifiers::CONTROL) => None,
                (code, _) => code.as_char(),
            },
            _ => None,
        };
        self.text.extend(typed);
        self.has_other |= typed.is_none();
        self.events.push(event);
        self.times = Some((self.times.map_or(now, |(first, _)| first), now));
    }

    /// Until when to wait for more, if it may be the start of a paste.
    pub fn held_until(&self) -> Option<Instant> {
        let (first, last) = self.times.filter(|_| self.events.len() >= BURST && !self.has_other)?;
        let (pace, gap) = if self.is_paste() { (GAP, GAP_IN_A_PASTE) } else { (PASTE_PACE, GAP) };
        Some(last.min(first + pace * self.events.len() as u32) + gap)
    }

    fn is_paste(&self) -> bool {
        if !self.has_level.get() {
            let mut symbols = self.text.matches(['#', '.', '=', '~']);
            let is_grid = self.text.contains('\n') && symbols.nth(BURST - 1).is_some();
            self.has_level.set(is_grid || share::find(&self.text).is_some());
        }
        self.has_level.get() && !self.has_other
    }

    /// How long to wait for another event from the Windows console, which hands over even a paste one
    /// key at a time.
    #[cfg(any(not(unix), test))]
    pub fn wait_for_console(&self, now: Instant) -> Duration {
        match self.held_until() {
            Some(end) => end.saturating_duration_since(now).max(PASTE_PACE),
            None if self.has_other || self.events.is_empty() => Duration::ZERO,
            None => GAP,
        }
    }

    pub fn take(&mut self) -> Vec<Event> {
        let burst = std::mem::take(self);
        if burst.is_paste() { vec![Event::Paste(burst.text)] } else { burst.events }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_console_is_waited_for_after_a_letter_but_not_after_an_arrow() {
        let now = Instant::now();
        for (code, wait) in [(KeyCode::Char('c'), GAP), (KeyCode::Up, Duration::ZERO)] {
            let mut burst = Burst::default();
            burst.push(Event::Key(code.into()), now);
            assert_eq!(burst.wait_for_console(now), wait);
        }
    }
}

//! Where a paste comes as plain keys, as on Windows, its letters must not act as commands.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind};

use crate::format::share;

/// So many characters at once may be a paste, whose rest comes with gaps shorter than [`GAP`].
const BURST: usize = 4;
pub const GAP: Duration = Duration::from_millis(20);

/// A paste takes less than this for each character, and a key that is held down takes more.
pub const PASTE_PACE: Duration = Duration::from_millis(4);

/// Events that have come together.
#[derive(Default)]
pub struct Burst {
    events: Vec<Event>,
    text: String,
    /// Whether any of them types nothing.
    has_other: bool,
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
        Some(last.min(first + PASTE_PACE * self.events.len() as u32) + GAP)
    }

    pub fn take(&mut self) -> Vec<Event> {
        let Burst { events, text, has_other, .. } = std::mem::take(self);
        let is_grid = text.contains('\n') && text.matches(['#', '.', '=', '~']).count() >= BURST;
        let is_paste = !has_other && (is_grid || share::find(&text).is_some());
        if is_paste { vec![Event::Paste(text)] } else { events }
    }
}

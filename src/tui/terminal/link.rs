//! The way out to the terminal, which may be slow or may have stopped reading.
//!
//! A thread of its own writes, so that nothing else ever blocks. Buffers on the way hide how far
//! behind the terminal is, so now and then a frame ends with a question that every terminal answers.
//! No frame is drawn while too much is unanswered: a slow link drops frames, and keeps up with the keys.

use std::{
    io::{Write, stdout},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{Message, Protocol, Sender};
use crate::store::locked;

/// Primary device attributes.
pub const QUESTION: &[u8] = b"\x1b[c";

/// A quarter of a second at 16 KB/s. A question is asked at half of it.
const WINDOW: usize = 4096;

/// An answer is given up for lost after this long, and a second more for each window before it.
const LOST_AFTER: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct State {
    unwritten: Vec<u8>,
    is_writing: bool,
    /// Whether a frame is waiting for the link.
    is_wanted: bool,
    /// The bytes that the terminal is not known to have read.
    unconfirmed: usize,
    /// How many of them came before the open question, and when to stop waiting for its answer.
    asked: Option<(usize, Instant)>,
    pub has_answered: bool,
    pub protocol: Option<Protocol>,
    pub cell: Option<(i32, i32)>,
}

#[derive(Default)]
pub struct Link {
    state: Mutex<State>,
    changed: Condvar,
}

impl Link {
    pub fn start(&'static self, wake: Sender) {
        thread::spawn(move || {
            loop {
                let mut state = self.wait(Duration::MAX, |state| !state.unwritten.is_empty());
                let bytes = std::mem::take(&mut state.unwritten);
                state.is_writing = true;
                drop(state);
                // A terminal that has gone is noticed by its reader.
                let _ = stdout().write_all(&bytes).and_then(|()| stdout().flush());
                self.update(&wake, |state| state.is_writing = false);
            }
        });
    }

    pub fn send(&self, bytes: &[u8]) {
        let mut state = locked(&self.state);
        state.unwritten.extend(bytes);
        state.unconfirmed += bytes.len();
        self.changed.notify_all();
    }

    /// The question to put after so many more bytes, if one is due.
    pub fn question_after(&self, more: usize, always: bool) -> &'static [u8] {
        let mut state = locked(&self.state);
        let bytes = state.unconfirmed + more;
        if !always && (!state.has_answered || state.asked.is_some() || bytes < WINDOW / 2) {
            return b"";
        }
        state.asked = Some((
            bytes,
            Instant::now() + LOST_AFTER + Duration::from_secs((bytes / WINDOW) as u64),
        ));
        QUESTION
    }

    /// If it is not, the main loop is woken when that may have changed.
    pub fn is_ready(&self) -> bool {
        let mut state = locked(&self.state);
        if state.asked.is_some_and(|(_, lost)| lost < Instant::now()) {
            (state.asked, state.has_answered) = (None, false);
        }
        let is_behind = state.has_answered && state.asked.is_some() && state.unconfirmed > WINDOW;
        state.is_wanted = is_behind || state.is_writing || !state.unwritten.is_empty();
        !state.is_wanted
    }

    /// The protocol for images and the size of a cell, as far as the terminal has told them.
    pub fn graphics(&self) -> (Option<Protocol>, Option<(i32, i32)>) {
        let state = locked(&self.state);
        (state.protocol, state.cell)
    }

    /// Takes in a reply from the terminal, or the end of a write.
    pub fn update(&self, wake: &Sender, change: impl FnOnce(&mut State)) {
        let mut state = locked(&self.state);
        change(&mut state);
        if std::mem::take(&mut state.is_wanted) {
            let _ = wake.send(Message::Redraw);
        }
        self.changed.notify_all();
    }

    pub fn wait(&self, most: Duration, is_so: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited =
            self.changed.wait_timeout_while(locked(&self.state), most, |state| !is_so(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    /// An answer that came after the game had gone would land in the shell.
    pub fn drain(&self, most: Duration) {
        drop(self.wait(most, |state| {
            state.unwritten.is_empty()
                && !state.is_writing
                && !(state.has_answered && state.asked.is_some())
        }));
    }
}

impl State {
    #[cfg_attr(not(unix), expect(dead_code))]
    pub fn take_answer(&mut self) {
        let confirmed = self.asked.take().map_or(0, |(bytes, _)| bytes);
        (self.unconfirmed, self.has_answered) = (self.unconfirmed.saturating_sub(confirmed), true);
    }
}

//! The way out to the terminal, which may be slow or may have stopped reading.
//!
//! A thread of its own writes, so that nothing else ever blocks. Buffers on the way hide how far
//! behind the terminal is, so now and then a frame ends with a question that every terminal answers.
//! No frame is drawn while too much is unanswered: a slow link drops frames, and keeps up with the keys.

use std::{
    collections::VecDeque,
    io::{Write, stdout},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{
    Message, Sender,
    graphics::{Answers, Reply},
};
use crate::lock::locked;

/// Primary device attributes.
const QUESTION: &[u8] = b"\x1b[c";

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
    /// How many bytes have been sent, and how many of them the terminal is known to have read.
    sent: usize,
    confirmed: usize,
    /// For each open question, the bytes sent before it, and when to stop waiting for its answer.
    asked: VecDeque<(usize, Instant)>,
    pub has_answered: bool,
    answers: Answers,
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
        state.sent += bytes.len();
        self.changed.notify_all();
    }

    /// The question to put after so many more bytes, if one is due.
    pub fn question_after(&self, more: usize, always: bool) -> &'static [u8] {
        let mut state = locked(&self.state);
        let (sent, unread) =
            (state.sent + more, (state.sent + more).saturating_sub(state.confirmed));
        if !always && (!state.has_answered || !state.asked.is_empty() || unread < WINDOW / 2) {
            return b"";
        }
        let lost = Instant::now() + LOST_AFTER + Duration::from_secs((unread / WINDOW) as u64);
        state.asked.push_back((sent, lost));
        QUESTION
    }

    /// If it is not, the main loop is woken when that may have changed.
    pub fn is_ready(&self) -> bool {
        let mut state = locked(&self.state);
        if state.reply_due().is_some_and(|lost| lost < Instant::now()) {
            (state.asked, state.has_answered) = (VecDeque::new(), false);
        }
        let is_behind = state.has_answered
            && !state.asked.is_empty()
            && state.sent.saturating_sub(state.confirmed) > WINDOW;
        state.is_wanted = is_behind || state.is_writing || !state.unwritten.is_empty();
        !state.is_wanted
    }

    pub fn answers(&self) -> Answers {
        locked(&self.state).answers.clone()
    }

    /// Until when an answer may still come, if one is owed.
    pub fn reply_due(&self) -> Option<Instant> {
        locked(&self.state).reply_due()
    }

    #[cfg_attr(not(unix), expect(dead_code))]
    pub fn hear(&self, replies: Vec<Reply>, wake: &Sender) {
        for reply in replies {
            self.update(wake, |state| {
                if matches!(reply, Reply::Attributes(_)) {
                    let read = state.asked.pop_front().map(|(sent, _)| sent);
                    (state.confirmed, state.has_answered) = (read.unwrap_or(state.confirmed), true);
                }
                let before = state.answers.clone();
                state.answers.note(reply);
                state.is_wanted |= state.answers != before;
            });
        }
    }

    /// Takes in a reply from the terminal, or the end of a write.
    fn update(&self, wake: &Sender, change: impl FnOnce(&mut State)) {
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
        let end = Instant::now() + most;
        drop(self.wait(most, |state| state.unwritten.is_empty() && !state.is_writing));
        let end = self.reply_due().map_or(end, |due| due.min(end));
        drop(
            self.wait(end.saturating_duration_since(Instant::now()), |state| {
                state.asked.is_empty()
            }),
        );
    }
}

impl State {
    fn reply_due(&self) -> Option<Instant> {
        self.asked.back().map(|&(_, lost)| lost)
    }
}

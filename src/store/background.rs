//! A thread that writes soon after a change and retries after a failure, so that no key waits.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

const RETRY: Duration = Duration::from_secs(2);

/// Clones share the thread, which ends with the last of them.
#[derive(Clone)]
pub struct Background(Sender<Order>);

enum Order {
    WriteSoon,
    /// The thread writes at once, and then drops the sender.
    Flush {
        _done: Sender<()>,
    },
}

impl Background {
    /// Changes that come within `delay` share a call of `write`, which says whether it succeeded.
    pub fn spawn(delay: Duration, mut write: impl FnMut() -> bool + Send + 'static) -> Background {
        let (sender, orders) = mpsc::channel();
        thread::spawn(move || {
            let mut due: Option<Instant> = None;
            loop {
                let wait = due.map_or(Duration::MAX, |due| due.duration_since(Instant::now()));
                match orders.recv_timeout(wait) {
                    Ok(Order::WriteSoon) => _ = due.get_or_insert(Instant::now() + delay),
                    Err(RecvTimeoutError::Disconnected) => return,
                    _flush_or_timeout => due = (!write()).then(|| Instant::now() + RETRY),
                }
            }
        });
        Background(sender)
    }

    pub fn write_soon(&self) {
        let _ = self.0.send(Order::WriteSoon);
    }

    /// Waits until everything is written, or has failed to be.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        let _ = self.0.send(Order::Flush { _done: done });
        let _ = wait.recv();
    }
}

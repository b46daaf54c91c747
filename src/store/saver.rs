//! Keeps progress in memory, and writes it on a thread of its own.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{
    Change, Progress,
    save_file::{SaveFile, Trouble},
};

/// Changes that come this close together share a write.
const GATHER: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_secs(5);

pub struct Saver {
    progress: Progress,
    orders: Sender<Order>,
    news: Receiver<String>,
}

enum Order {
    Record(Change),
    /// Write now, and then drop the sender.
    Flush(Sender<()>),
}

impl Saver {
    pub fn open(folder: &Path) -> Saver {
        let (reporter, news) = mpsc::channel();
        let mut told = false;
        let mut tell = move |trouble: Trouble| {
            if matches!(trouble, Trouble::SetAside { .. }) || !std::mem::replace(&mut told, true) {
                let _ = reporter.send(trouble.to_string());
            }
        };
        let mut file = SaveFile::new(folder);
        let progress = file.load(&mut tell);
        let (orders, inbox) = mpsc::channel();
        thread::spawn(move || write_until_closed(file, &inbox, &mut tell));
        Saver { progress, orders, news }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn record(&mut self, change: Change) {
        self.progress.apply(change.clone());
        let _ = self.orders.send(Order::Record(change));
    }

    /// What has gone wrong since the last call. That the game cannot save is said once.
    pub fn news(&self) -> Vec<String> {
        self.news.try_iter().collect()
    }

    /// Waits until everything is written, or has failed to be.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        let _ = self.orders.send(Order::Flush(done));
        let _ = wait.recv();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
    }
}

fn write_until_closed(mut file: SaveFile, orders: &Receiver<Order>, tell: &mut dyn FnMut(Trouble)) {
    let mut pending: Vec<Change> = Vec::new();
    let mut due: Option<Instant> = None;
    loop {
        let order = match due {
            Some(due) => orders.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => orders.recv().or(Err(RecvTimeoutError::Disconnected)),
        };
        let waiter = match order {
            Ok(Order::Record(change)) => {
                pending.retain(|earlier| !change.outdates(earlier));
                pending.push(change);
                due = due.into_iter().chain([Instant::now() + GATHER]).min();
                None
            }
            Ok(Order::Flush(waiter)) => Some(waiter),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if due.take_if(|due| waiter.is_some() || *due <= Instant::now()).is_some() {
            match file.update(&pending, tell) {
                Ok(()) => pending.clear(),
                Err(trouble) => {
                    tell(trouble);
                    due = Some(Instant::now() + RETRY);
                }
            }
        }
    }
}

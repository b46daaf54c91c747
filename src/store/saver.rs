//! Keeps progress in memory, and writes it on a thread of its own.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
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
    writer: Option<(Sender<Change>, JoinHandle<()>)>,
    news: Receiver<String>,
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
        let (sender, changes) = mpsc::channel();
        let thread = thread::spawn(move || write_until_closed(file, &changes, &mut tell));
        Saver { progress, writer: Some((sender, thread)), news }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn record(&mut self, change: Change) {
        self.progress.apply(change.clone());
        if let Some((sender, _)) = &self.writer {
            let _ = sender.send(change);
        }
    }

    /// What has gone wrong since the last call. That the game cannot save is said once.
    pub fn news(&self) -> Vec<String> {
        self.news.try_iter().collect()
    }

    /// Waits until everything is written, or has failed to be.
    pub fn close(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.close();
    }
}

fn write_until_closed(mut file: SaveFile, changes: &Receiver<Change>, tell: &mut dyn FnMut(Trouble)) {
    let mut pending: Vec<Change> = Vec::new();
    let mut due: Option<Instant> = None;
    loop {
        let received = match due {
            Some(due) => changes.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => changes.recv().or(Err(RecvTimeoutError::Disconnected)),
        };
        let closed = matches!(received, Err(RecvTimeoutError::Disconnected));
        if let Ok(change) = received {
            pending.retain(|earlier| !change.outdates(earlier));
            pending.push(change);
            due = due.into_iter().chain([Instant::now() + GATHER]).min();
        }
        if due.is_some_and(|due| closed || due <= Instant::now()) {
            due = None;
            match file.update(&pending, tell) {
                Ok(()) => pending.clear(),
                Err(trouble) => {
                    tell(trouble);
                    due = Some(Instant::now() + RETRY);
                }
            }
        }
        if closed {
            return;
        }
    }
}

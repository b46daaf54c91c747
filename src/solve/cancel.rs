//! The line between long work and the thread that waits for it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU8, Ordering::Relaxed},
};

/// Lets another thread stop a search, and see how far it has come.
#[derive(Debug, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
    percent: AtomicU8,
    /// Stands for another thread that cancels after so many checks.
    #[cfg(test)]
    fuse: Option<std::sync::atomic::AtomicU32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Cancel {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Lets the work be tried again.
    pub fn reset(&self) {
        self.is_cancelled.store(false, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        #[cfg(test)]
        if self.fuse.as_ref().is_some_and(|fuse| fuse.fetch_sub(1, Relaxed) == 0) {
            self.cancel();
        }
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// For a part of the work, whose own progress would mislead.
    pub fn quietly(&self) -> Cancel {
        Cancel { is_cancelled: self.is_cancelled.clone(), ..Cancel::default() }
    }

    pub fn report(&self, done: u64, total: u64) {
        self.percent.store((done * 100 / total.max(1)).min(100) as u8, Relaxed);
    }

    pub fn percent(&self) -> u8 {
        self.percent.load(Relaxed)
    }

    #[cfg(test)]
    pub fn after_checks(checks: u32) -> Cancel {
        Cancel { fuse: Some(checks.into()), ..Cancel::default() }
    }
}

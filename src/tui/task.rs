//! Work off the input path. A screen holds the task for the answer that it wants, so replacing the
//! task cancels the old work, and a stale answer has nowhere to go.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use crate::{
    grid::Grid,
    solve::{Cancel, Cancelled},
};

/// Boards up to this many cells are solved in less time than it takes to show "thinking".
const INSTANT_CELLS: usize = 17 * 24;

/// Tells the main loop that a task has finished.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Task<T>(Arc<(Cancel, OnceLock<T>)>);

impl<T: Send + Sync + 'static> Task<T> {
    pub fn spawn(
        waker: &Waker,
        work: impl FnOnce(&Cancel) -> Result<T, Cancelled> + Send + 'static,
    ) -> Task<T> {
        let task = Task(Arc::default());
        let (shared, waker) = (task.0.clone(), waker.clone());
        thread::spawn(move || {
            if let Ok(value) = work(&shared.0) {
                shared.1.get_or_init(|| value);
                waker();
            }
        });
        task
    }

    /// Work whose cost goes with the size of `grid`.
    pub fn on(
        grid: &Grid,
        waker: &Waker,
        work: impl FnOnce(&Cancel) -> Result<T, Cancelled> + Send + 'static,
    ) -> Task<T> {
        if !is_instant(grid) {
            return Task::spawn(waker, work);
        }
        let cancel = Cancel::default();
        let value = work(&cancel).map_or_else(|Cancelled| OnceLock::new(), OnceLock::from);
        Task(Arc::new((cancel, value)))
    }

    pub fn ready(value: T) -> Task<T> {
        Task(Arc::new((Cancel::default(), value.into())))
    }

    pub fn get(&self) -> Option<&T> {
        self.0.1.get()
    }
}

pub fn is_instant(grid: &Grid) -> bool {
    grid.area() <= INSTANT_CELLS
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.0.cancel();
    }
}

//! Solves a file's levels on all cores, and prints each as soon as it and those before it are known.

use std::{
    collections::BTreeMap,
    io::Write,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use super::Failure;
use crate::{format::Entry, rules::Level};

/// No thread gets further ahead of the output than this, so that memory stays small.
const BATCH: usize = 256;

/// Work that is over this soon is done on one thread, since starting another costs what it saves.
const QUICK: Duration = Duration::from_millis(15);

/// So many cells are never quick.
const MANY_CELLS: usize = 4 << 20;

/// More cells than this are not searched at once, which bounds memory on machines with many cores.
const CELLS_AT_ONCE: usize = 32 << 20;

/// What a level counts as, in cells. A search with pushes may take all the memory that there is for one.
pub fn weight(entry: &Entry) -> usize {
    if entry.level.as_ref().is_ok_and(Level::has_pushing) {
        CELLS_AT_ONCE
    } else {
        entry.draft.grid.area()
    }
}

/// How many cores there are is asked only when it matters, since that takes longer than a quick file.
pub struct Jobs<'a, T> {
    pub items: &'a [T],
    pub cells: fn(&T) -> usize,
    pub cores: fn() -> usize,
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

impl<T: Sync> Jobs<'_, T> {
    /// `out` is flushed whenever the next result may take a while.
    pub fn print_in_order<R: Send, W: Write>(
        &self,
        out: &mut W,
        work: impl Fn(usize, &T) -> R + Sync,
        mut print: impl FnMut(&mut W, R) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        for start in (0..self.items.len()).step_by(BATCH) {
            let (mut next, end) = (start, self.items.len().min(start + BATCH));
            let cells = self.items[start..end].iter().map(self.cells);
            let (largest, started) = (cells.clone().max().unwrap_or(0).max(1), Instant::now());
            let may_be_quick = cells.fold(0, usize::saturating_add) < MANY_CELLS;
            while next < end && may_be_quick && started.elapsed() < QUICK {
                print(out, work(next, &self.items[next]))?;
                next += 1;
            }
            if next == end {
                continue;
            }
            out.flush()?;
            let (taken, (sender, results)) = (AtomicUsize::new(next), mpsc::channel());
            let work_on_next = || {
                let index = Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < end)?;
                Some((index, work(index, &self.items[index])))
            };
            let threads = (CELLS_AT_ONCE / largest).min(end - next);
            thread::scope(|scope| {
                for _ in 0..if threads > 1 { threads.min((self.cores)()) } else { 0 } {
                    let (sender, work_on_next) = (sender.clone(), &work_on_next);
                    let worker = move || {
                        std::iter::from_fn(work_on_next).try_for_each(|done| sender.send(done).ok())
                    };
                    let _ = thread::Builder::new().spawn_scoped(scope, worker);
                }
                drop(sender);
                // If no other thread is at work, or can be had, this one does it all.
                let mut early = BTreeMap::new();
                for (index, result) in results.into_iter().chain(std::iter::from_fn(&work_on_next))
                {
                    early.insert(index, result);
                    while let Some(result) = early.remove(&next) {
                        print(out, result)?;
                        next += 1;
                    }
                    out.flush()?;
                }
                Ok::<(), Failure>(())
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::{
        collections::HashSet,
        io::{self, BufWriter},
        sync::{Arc, Condvar, Mutex},
    };

    use super::*;

    #[test]
    fn large_items_are_worked_on_side_by_side_and_come_back_in_order() {
        let items: Vec<usize> = (0..BATCH + 40).collect();
        let (threads, arrived) = (Mutex::new(HashSet::new()), Condvar::new());
        let work = |index: usize, item: &usize| {
            let mut seen = threads.lock().unwrap();
            seen.insert(thread::current().id());
            arrived.notify_all();
            let waited =
                arrived.wait_timeout_while(seen, Duration::from_secs(60), |seen| seen.len() < 3);
            assert!(!waited.unwrap().1.timed_out(), "no other thread took part");
            (index, *item)
        };
        let (jobs, mut results) =
            (Jobs { items: &items, cells: |_| MANY_CELLS, cores: || 3 }, Vec::new());
        let keep = |_: &mut _, result| {
            results.push(result);
            Ok(())
        };
        assert!(jobs.print_in_order(&mut io::sink(), work, keep).is_ok());
        assert!(results.into_iter().eq(items.iter().map(|&item| (item, item))));
    }

    struct Screen(Arc<Mutex<Vec<u8>>>);

    impl Write for Screen {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn each_result_is_out_before_the_next_long_search_begins() {
        let shown = Arc::<Mutex<Vec<u8>>>::default();
        let jobs =
            Jobs { items: &[1, CELLS_AT_ONCE, CELLS_AT_ONCE], cells: |&cells| cells, cores: || 2 };
        let lines_so_far = |_, _: &usize| shown.lock().unwrap().len();
        let mut out = BufWriter::new(Screen(shown.clone()));
        assert!(
            jobs.print_in_order(&mut out, lines_so_far, |out, count| Ok(write!(out, "{count}")?))
                .is_ok()
        );
        assert_eq!(*shown.lock().unwrap(), b"012");
    }
}

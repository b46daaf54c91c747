//! Solves a file's levels on all cores, and hands the results over in order.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{format::Entry, rules::Level};

/// Results are handed over after this many, so that output flows and memory stays small.
const BATCH: usize = 256;

/// Work that is over this soon is done on one thread, since starting another costs what it saves.
const QUICK: Duration = Duration::from_millis(15);

/// So many cells are never quick.
const MANY_CELLS: usize = 4 << 20;

/// More cells than this are not searched at once, which bounds memory on machines with many cores.
const CELLS_AT_ONCE: usize = 32 << 20;

/// What a level counts as, in cells. A search with machinery may take all the memory that there is for one.
pub fn weight(entry: &Entry) -> usize {
    if entry.level.as_ref().is_ok_and(Level::has_machinery) {
        CELLS_AT_ONCE
    } else {
        entry.draft.grid.area()
    }
}

pub fn map_in_order<T: Sync, R: Send + Sync>(
    items: &[T],
    cells: impl Fn(&T) -> usize,
    work: impl Fn(usize, &T) -> R + Sync,
) -> impl Iterator<Item = R> {
    map_on_cores(|| thread::available_parallelism().map_or(1, usize::from), items, cells, work)
}

/// Counting the cores takes longer than a quick file, so that is left until they are needed.
fn map_on_cores<T: Sync, R: Send + Sync>(
    cores: fn() -> usize,
    items: &[T],
    cells: impl Fn(&T) -> usize,
    work: impl Fn(usize, &T) -> R + Sync,
) -> impl Iterator<Item = R> {
    items.chunks(BATCH).enumerate().flat_map(move |(number, batch)| {
        let results: Vec<OnceLock<R>> = batch.iter().map(|_| OnceLock::new()).collect();
        // The largest go first, so that no core is left alone with one at the end.
        let mut order: Vec<usize> = (0..batch.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(cells(&batch[index])));
        let largest = cells(&batch[order[0]]).max(1);
        let taken = AtomicUsize::new(0);
        let work_on_next = || {
            let index = *order.get(taken.fetch_add(1, Ordering::Relaxed))?;
            Some(results[index].get_or_init(|| work(number * BATCH + index, &batch[index])))
        };
        let started = Instant::now();
        let may_be_quick = batch.iter().map(&cells).fold(0, usize::saturating_add) < MANY_CELLS;
        while may_be_quick && started.elapsed() < QUICK && work_on_next().is_some() {}
        let threads = match batch.len().saturating_sub(taken.load(Ordering::Relaxed)) {
            left @ 2.. => cores().min(left),
            _ => 1,
        };
        let worker = || while work_on_next().is_some() {};
        thread::scope(|scope| {
            for _ in 1..threads.min(CELLS_AT_ONCE / largest) {
                // If no thread can be had, this one does all the work.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        results.into_iter().filter_map(OnceLock::into_inner)
    })
}

#[cfg(test)]
mod tests {
    use std::{
        collections::HashSet,
        sync::{Condvar, Mutex},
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
        let results: Vec<_> =
            map_on_cores(|| 3, &items, |item| MANY_CELLS + item % 7, work).collect();
        assert!(results.into_iter().eq(items.iter().map(|&item| (item, item))));
    }
}

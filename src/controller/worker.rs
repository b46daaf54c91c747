//! The one thread that solves and loads, so that no key waits for either.
//!
//! Whoever wants an answer holds its [`Task`]. Dropping the task cancels the work, so a stale
//! answer has nowhere to go. The latest request wins: it interrupts the job that is running, and
//! that job starts again afterwards if its task is still held.

use std::{
    cell::OnceCell,
    rc::Rc,
    sync::{
        Arc, Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{
    lock::locked,
    solve::{Cancel, Cancelled},
};

/// After work that took longer than this, no frame waits for the next answer.
const QUICK: Duration = Duration::from_millis(8);

/// Tells the main loop that a task has finished.
pub type Waker = Box<dyn Fn() + Send>;

/// How long the caller waits for answers that it expects to be quick.
#[derive(Clone, Copy)]
pub enum Patience {
    /// Too short a time to notice.
    Brief,
    /// However long the work takes, so that a test does not depend on the machine.
    #[cfg(test)]
    Endless,
}

/// Clones share the thread, which ends with the last of them.
#[derive(Clone)]
pub struct Worker(Rc<Handle>);

struct Handle {
    shared: Arc<Shared>,
    patience: Patience,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The latest is last.
    jobs: Vec<Job>,
    running: Option<Arc<Control>>,
    is_slow: bool,
    /// Whether the caller is in [`Worker::settle`], and so needs no waking.
    is_awaited: bool,
    is_closed: bool,
}

type Work = Box<dyn FnMut(&Cancel) -> Result<(), Cancelled> + Send>;

struct Job {
    control: Arc<Control>,
    work: Work,
}

#[derive(Default)]
struct Control {
    cancel: Cancel,
    is_dropped: AtomicBool,
}

pub struct Task<T> {
    control: Arc<Control>,
    answer: Arc<Mutex<Option<T>>>,
    value: OnceCell<T>,
}

impl Worker {
    pub fn new(waker: Waker, patience: Patience) -> Worker {
        let shared = Arc::<Shared>::default();
        thread::spawn({
            let shared = shared.clone();
            move || shared.work_until_closed(&waker)
        });
        Worker(Rc::new(Handle { shared, patience }))
    }

    /// `work` may be interrupted, and is then called again from its start.
    pub fn request<T: Send + 'static>(
        &self,
        mut work: impl FnMut(&Cancel) -> Result<T, Cancelled> + Send + 'static,
    ) -> Task<T> {
        let (control, answer) = (Arc::<Control>::default(), Arc::new(Mutex::new(None)));
        let slot = answer.clone();
        let work = move |cancel: &Cancel| work(cancel).map(|value| *locked(&slot) = Some(value));
        self.enqueue(Job { control: control.clone(), work: Box::new(work) });
        Task { control, answer, value: OnceCell::new() }
    }

    fn enqueue(&self, job: Job) {
        let mut queue = locked(&self.0.shared.queue);
        queue.jobs.retain(|job| !job.control.is_dropped.load(SeqCst));
        queue.jobs.push(job);
        if let Some(running) = &queue.running {
            running.cancel.cancel();
        }
        self.0.shared.changed.notify_all();
    }

    /// Waits a moment for all work to end, unless it has lately been slow. That puts a quick answer
    /// into the frame of the key that asked for it.
    pub fn settle(&self) {
        let (shared, is_busy) =
            (&self.0.shared, |queue: &Queue| queue.running.is_some() || !queue.jobs.is_empty());
        let (most, waits_for_slow) = match self.0.patience {
            Patience::Brief => (Duration::from_millis(30), false),
            #[cfg(test)]
            Patience::Endless => (Duration::from_secs(60), true),
        };
        let goes_on = |queue: &mut Queue| is_busy(queue) && (waits_for_slow || !queue.is_slow);
        let mut queue = locked(&shared.queue);
        queue.is_awaited = true;
        let waited = shared.changed.wait_timeout_while(queue, most, goes_on);
        let (mut queue, timeout) = waited.unwrap_or_else(PoisonError::into_inner);
        queue.is_slow |= timeout.timed_out();
        queue.is_awaited = false;
    }

    /// Keeps it from finishing anything until the result is dropped.
    #[cfg(test)]
    pub fn block(&self) -> impl Sized + use<> {
        use std::sync::mpsc;
        let ((release, released), (started, starts)) = (mpsc::channel::<()>(), mpsc::channel());
        let busy = self.request(move |_| Ok((started.send(()), released.recv())));
        starts.recv().unwrap();
        (release, busy)
    }

    /// The next work is of another kind, so what came before says nothing about it.
    pub fn expect_quick(&self) {
        locked(&self.0.shared.queue).is_slow = false;
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        locked(&self.shared.queue).is_closed = true;
        self.shared.changed.notify_all();
    }
}

impl Shared {
    fn work_until_closed(&self, waker: &Waker) {
        while let Some(mut job) = self.next_job() {
            let started = Instant::now();
            let is_finished = (job.work)(&job.control.cancel).is_ok();
            let is_slow = started.elapsed() > QUICK;
            // What the job holds is let go before anyone hears that it has ended.
            let interrupted = (!is_finished && !job.control.is_dropped.load(SeqCst)).then_some(job);
            let mut queue = locked(&self.queue);
            let behind_the_latest = queue.jobs.len().saturating_sub(1);
            if let Some(job) = interrupted {
                queue.jobs.insert(behind_the_latest, job);
            }
            queue.is_slow = is_slow || (queue.is_slow && !is_finished);
            queue.running = None;
            let needs_a_frame = is_finished && !queue.is_awaited;
            drop(queue);
            self.changed.notify_all();
            if needs_a_frame {
                waker();
            }
        }
    }

    fn next_job(&self) -> Option<Job> {
        let mut queue = locked(&self.queue);
        while !queue.is_closed {
            let Some(job) = queue.jobs.pop() else {
                // Dropping the last jobs may have ended the work that someone waits for.
                self.changed.notify_all();
                queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            // In this order, a task that is dropped meanwhile is either seen or cancels anew.
            job.control.cancel.reset();
            if !job.control.is_dropped.load(SeqCst) {
                queue.running = Some(job.control.clone());
                return Some(job);
            }
        }
        None
    }
}

impl<T> Task<T> {
    pub fn ready(value: T) -> Task<T> {
        Task { control: Arc::default(), answer: Arc::default(), value: value.into() }
    }

    pub fn get(&self) -> Option<&T> {
        if let Some(value) = locked(&self.answer).take() {
            self.value.get_or_init(|| value);
        }
        self.value.get()
    }

    /// Gives the answer away, once.
    pub fn take(&mut self) -> Option<T> {
        self.get();
        self.value.take()
    }

    /// How far the work has come, if it says.
    pub fn percent(&self) -> u8 {
        self.control.cancel.percent()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.is_dropped.store(true, SeqCst);
        self.control.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::{
        collections::HashSet,
        sync::{
            atomic::AtomicU32,
            mpsc::{self, Receiver},
        },
    };

    use super::*;

    fn worker() -> Worker {
        Worker::new(Box::new(|| {}), Patience::Endless)
    }

    /// A job that tells when it starts, and on its first start runs until it is cancelled.
    fn stubborn(worker: &Worker) -> (Task<u32>, Receiver<()>) {
        let ((started, starts), mut tries) = (mpsc::channel(), 0);
        let task = worker.request(move |cancel| {
            tries += 1;
            let _ = started.send(());
            while tries == 1 && cancel.check().is_ok() {
                thread::yield_now();
            }
            cancel.check().map(|()| tries)
        });
        starts.recv().unwrap();
        (task, starts)
    }

    #[test]
    fn the_latest_request_interrupts_and_the_older_starts_again() {
        let worker = worker();
        let (older, _starts) = stubborn(&worker);
        let latest = worker.request(|_| Ok("done"));
        worker.settle();
        assert_eq!((latest.get(), older.get()), (Some(&"done"), Some(&2)));
    }

    #[test]
    fn dropping_a_task_stops_its_work_for_good() {
        let worker = worker();
        let (task, starts) = stubborn(&worker);
        drop(task);
        worker.settle();
        assert_eq!(starts.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }

    #[test]
    fn a_burst_of_requests_uses_one_thread_and_holds_no_stale_work() {
        let worker = worker();
        let release = worker.block();
        let (runs, threads) = (Arc::new(AtomicU32::new(0)), Arc::new(Mutex::new(HashSet::new())));
        let mut latest = Task::ready(0);
        for number in 1..=400 {
            let (runs, threads) = (runs.clone(), threads.clone());
            latest = worker.request(move |_| {
                runs.fetch_add(1, SeqCst);
                locked(&threads).insert(thread::current().id());
                Ok(number)
            });
        }
        assert!(Arc::strong_count(&runs) <= 3);
        drop(release);
        worker.settle();
        assert_eq!((latest.get(), runs.load(SeqCst)), (Some(&400), 1));
        assert!(!locked(&threads).contains(&thread::current().id()));
    }
}

//! Unsaved editor work that outlives the program, however that ends.
//!
//! A draft is an ordinary level file. Beside it are a small JSON file that says where it belongs,
//! and a lock that is held while a window is still working on it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    Dirs, LevelFile,
    copies::{is_locked_now, open_lock},
    unused_path, write_atomically,
};
use crate::{
    edit::{Snapshot, Workbook},
    source::list_folder,
};

const RETRY: Duration = Duration::from_secs(2);

/// A draft that no window is working on.
#[derive(Clone, Debug)]
pub struct Rescued(PathBuf);

impl Rescued {
    pub fn first(dirs: &Dirs) -> Option<Rescued> {
        let is_in_use = |path: &Path| {
            File::open(path.with_extension("lock"))
                .is_ok_and(|lock| matches!(is_locked_now(lock.try_lock()), Ok(false)))
        };
        let paths = list_folder(&dirs.drafts()).unwrap_or_default();
        let mut drafts = paths.into_iter().filter(|path| path.extension() == Some("txt".as_ref()));
        drafts.find(|path| !is_in_use(path)).map(Rescued)
    }

    /// The file that the work was meant for.
    pub fn home(&self) -> Option<LevelFile> {
        serde_json::from_slice(&fs::read(self.0.with_extension("json")).ok()?).ok()?
    }

    pub fn workbook(&self) -> Workbook {
        let (_, mut book, _) = LevelFile::open(&self.0);
        book.set_saved(false);
        book
    }

    pub fn discard(&self) {
        for extension in ["txt", "json", "lock"] {
            let _ = fs::remove_file(self.0.with_extension(extension));
        }
    }
}

enum Order {
    /// Whoever waits for the write is woken when the sender is dropped.
    Keep(Snapshot, Option<LevelFile>, Option<Sender<()>>),
    Discard,
}

/// Keeps one editor's draft, on a thread of its own. Dropping it waits for the last write.
pub struct Drafter {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
    last_write: Option<Receiver<()>>,
}

impl Drafter {
    /// It carries on with `rescued`, unless another window has taken that meanwhile.
    pub fn new(dirs: &Dirs, rescued: Option<Rescued>, news: Sender<String>) -> Drafter {
        let claim = rescued.and_then(|rescued| Claim::on(rescued).ok());
        let (folder, (orders, inbox)) = (dirs.drafts(), mpsc::channel());
        let thread = thread::spawn(move || write_until_closed(&folder, claim, &inbox, &news));
        Drafter { orders: Some(orders), thread: Some(thread), last_write: None }
    }

    pub fn keep(&mut self, work: Snapshot, home: Option<LevelFile>) {
        let (done, last_write) = mpsc::channel();
        self.last_write = Some(last_write);
        self.send(Order::Keep(work, home, Some(done)));
    }

    pub fn flush(&self) {
        let _ = self.last_write.as_ref().map(Receiver::recv);
    }

    pub fn discard(&self) {
        self.send(Order::Discard);
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }
}

impl Drop for Drafter {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

struct Claim {
    draft: Rescued,
    _lock: File,
}

impl Claim {
    fn on(draft: Rescued) -> io::Result<Claim> {
        let lock = open_lock(&draft.0.with_extension("lock"))?;
        if !is_locked_now(lock.try_lock())? {
            return Err(io::Error::other("another window holds the draft"));
        }
        Ok(Claim { draft, _lock: lock })
    }
}

fn write_until_closed(
    folder: &Path,
    mut claim: Option<Claim>,
    orders: &Receiver<Order>,
    news: &Sender<String>,
) {
    let mut failed: Option<Order> = None;
    loop {
        let received = match failed {
            Some(_) => orders.recv_timeout(RETRY),
            None => orders.recv().or(Err(RecvTimeoutError::Disconnected)),
        };
        let is_last = matches!(received, Err(RecvTimeoutError::Disconnected));
        let was_failing = failed.is_some();
        match orders.try_iter().last().or(received.ok()).or(failed.take()) {
            Some(Order::Keep(work, home, _done)) => {
                failed = None;
                if let Err(error) = write(folder, &mut claim, &work, home.as_ref()) {
                    // It is said again at the end, when the work is really lost.
                    if !was_failing || is_last {
                        let _ = news.send(format!(
                            "No draft of your unsaved work can be written: {error}."
                        ));
                    }
                    failed = Some(Order::Keep(work, home, None));
                }
            }
            Some(Order::Discard) => {
                failed = None;
                if let Some(claim) = claim.take() {
                    claim.draft.discard();
                }
            }
            None => {}
        }
        if is_last {
            return;
        }
    }
}

fn write(
    folder: &Path,
    claim: &mut Option<Claim>,
    work: &Snapshot,
    home: Option<&LevelFile>,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let claim = match claim {
        Some(claim) => claim,
        None => claim.insert(Claim::on(Rescued(unused_path(
            folder,
            &format!("draft-{}", process::id()),
            "txt",
        )))?),
    };
    // Without this the work is still safe, and only needs a name again.
    if let Ok(home) = serde_json::to_vec(&home) {
        let _ = write_atomically(&claim.draft.0.with_extension("json"), &home);
    }
    write_atomically(&claim.draft.0, &work.bytes())
}

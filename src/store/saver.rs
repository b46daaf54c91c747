//! Reads progress as it is stored now, and writes changes on a thread of its own.

use std::{
    collections::{BTreeSet, HashSet},
    mem::discriminant,
    path::Path,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    Bookmark, Change, LevelKey, Record, Trouble,
    copies::{Copies, Durability},
    index::Index,
    locked,
    version_1::OldSave,
};

const INDEX: &str = "index";

/// Changes that come this close together share a write.
const GATHER: Duration = Duration::from_millis(200);
const MOST_TO_MEND: usize = 200;
const RETRY: Duration = Duration::from_secs(5);

/// The changes that are not on disk yet, oldest first. Whatever is read has them applied.
type Unsaved = Arc<Mutex<Vec<Arc<Change>>>>;

/// Clones share one writing thread.
#[derive(Clone)]
pub struct Saver {
    copies: Copies,
    unsaved: Unsaved,
    orders: Sender<Order>,
}

enum Order {
    WriteSoon,
    /// Write now, and then drop the sender.
    Flush(Sender<()>),
}

impl Saver {
    /// Each kind of trouble is sent to `news` once.
    pub fn open(data: &Path, news: Sender<String>) -> Saver {
        let mut told = HashSet::new();
        let mut tell = move |trouble: Trouble| {
            if told.insert(discriminant(&trouble)) {
                let _ = news.send(trouble.to_string());
            }
        };
        let (orders, inbox) = mpsc::channel();
        let saver = Saver { copies: Copies::new(data), unsaved: Unsaved::default(), orders };
        let index = saver.copies.read::<Index>(INDEX);
        if index.is_save_missing {
            saver.record(Change::Restore);
        } else if index.needs_care {
            saver.record(Change::Mend(None));
        }
        if let Some(old) = OldSave::find(data, &index.value, &mut tell) {
            saver.record(Change::Import(Arc::new(old)));
        }
        let writer = Writer {
            copies: saver.copies.clone(),
            unsaved: saver.unsaved.clone(),
            has_tidied: false,
        };
        thread::spawn(move || writer.run(&inbox, &mut tell));
        saver
    }

    pub fn level(&self, key: LevelKey) -> Record {
        // Taken first, so that a change which is written meanwhile is in one or the other.
        let unsaved = locked(&self.unsaved).clone();
        let mut reading = self.copies.read::<Record>(&key.to_string());
        for change in unsaved {
            change.apply_to_record(key, &mut reading.value);
        }
        if reading.needs_care {
            self.record(Change::Mend(Some(key)));
        }
        reading.value
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.index().bookmark
    }

    pub fn dailies(&self) -> BTreeSet<String> {
        self.index().dailies
    }

    fn index(&self) -> Index {
        let unsaved = locked(&self.unsaved).clone();
        let mut index = self.copies.read::<Index>(INDEX).value;
        for change in unsaved {
            change.apply_to_index(&mut index);
        }
        index
    }

    pub fn record(&self, change: Change) {
        let mut unsaved = locked(&self.unsaved);
        let is_told = !unsaved.is_empty();
        // While the disk fails, mending must not pile up for every level that is listed.
        if matches!(change, Change::Mend(_)) && unsaved.len() > MOST_TO_MEND {
            return;
        }
        unsaved.retain(|earlier| !change.outdates(earlier));
        unsaved.push(Arc::new(change));
        if !is_told {
            let _ = self.orders.send(Order::WriteSoon);
        }
    }

    /// Waits until everything is written, or has failed to be.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        let _ = self.orders.send(Order::Flush(done));
        let _ = wait.recv();
    }
}

struct Writer {
    copies: Copies,
    unsaved: Unsaved,
    has_tidied: bool,
}

impl Writer {
    fn run(mut self, orders: &Receiver<Order>, tell: &mut dyn FnMut(Trouble)) {
        let mut due: Option<Instant> = None;
        loop {
            let order = match due {
                Some(due) => orders.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => orders.recv().or(Err(RecvTimeoutError::Disconnected)),
            };
            let _waiter = match order {
                Ok(Order::WriteSoon) => {
                    due.get_or_insert(Instant::now() + GATHER);
                    continue;
                }
                Ok(Order::Flush(waiter)) => Some(waiter),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let changes = locked(&self.unsaved).clone();
            due = match self.write(&changes, tell) {
                Ok(()) => {
                    let mut unsaved = locked(&self.unsaved);
                    unsaved.retain(|change| !changes.iter().any(|done| Arc::ptr_eq(done, change)));
                    (!unsaved.is_empty()).then(|| Instant::now() + GATHER)
                }
                Err(trouble) => {
                    tell(trouble);
                    Some(Instant::now() + RETRY)
                }
            };
        }
    }

    fn write(
        &mut self,
        changes: &[Arc<Change>],
        tell: &mut dyn FnMut(Trouble),
    ) -> Result<(), Trouble> {
        if changes.is_empty() {
            return Ok(());
        }
        let _lock = self.copies.lock()?;
        let played: BTreeSet<LevelKey> =
            changes.iter().filter_map(|change| change.level()).collect();
        let mut in_bulk = BTreeSet::new();
        for change in changes {
            match &**change {
                Change::Import(old) => in_bulk.extend(old.keys()),
                Change::Restore => {
                    in_bulk.extend(self.copies.backed_up().into_iter().flat_map(LevelKey::try_from))
                }
                _ => {}
            }
        }
        // This refuses a newer version's save before anything in it is touched.
        if self.copies.is_newer::<Index>(INDEX) {
            return Err(Trouble::Newer);
        }
        let played = played.into_iter().map(|key| (key, Durability::EachFile));
        for (key, durability) in played.chain(in_bulk.iter().map(|&key| (key, Durability::Later))) {
            let apply = |record: &mut Record| {
                changes.iter().for_each(|change| change.apply_to_record(key, record));
            };
            self.copies.update(&key.to_string(), apply, durability, tell)?;
        }
        if !in_bulk.is_empty() {
            self.copies.sync();
        }
        let apply =
            |index: &mut Index| changes.iter().for_each(|change| change.apply_to_index(index));
        self.copies.update(INDEX, apply, Durability::EachFile, tell)?;
        if !std::mem::replace(&mut self.has_tidied, true) {
            self.copies.remove_leftovers();
        }
        Ok(())
    }
}

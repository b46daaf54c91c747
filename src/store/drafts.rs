//! Unsaved editor work that outlives the program, however that ends.
//!
//! A draft is an ordinary level file. Beside it are a small JSON file that says where it belongs,
//! and a lock that is held while a window is still working on it.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex, mpsc::Sender},
    time::{Duration, SystemTime},
};

use super::{
    Dirs, LevelFile, News,
    background::Background,
    files::{Writing, replace, try_lock, unused_path},
};
use crate::{
    edit::{Snapshot, Workbook},
    lock::locked,
    source::list_folder,
};

const NO_DRAFT: &str = "No draft of your unsaved work can be written";

/// A draft that no window is working on.
#[derive(Clone, Debug)]
pub struct Rescued(PathBuf);

impl Rescued {
    /// The newest comes first.
    pub fn all(dirs: &Dirs) -> Vec<Rescued> {
        let is_in_use = |path: &Path| matches!(try_lock(&path.with_extension("lock")), Ok(None));
        let mut paths = list_folder(&dirs.drafts()).unwrap_or_default();
        paths.retain(|path| path.extension() == Some("txt".as_ref()) && !is_in_use(path));
        let mut drafts: Vec<_> = paths.into_iter().map(Rescued).collect();
        drafts.sort_by_cached_key(|draft| Reverse(draft.written()));
        drafts
    }

    pub fn written(&self) -> Option<SystemTime> {
        fs::metadata(&self.0).ok()?.modified().ok()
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

    fn claim(self) -> io::Result<(Rescued, File)> {
        let lock = try_lock(&self.0.with_extension("lock"))?;
        Ok((self, lock.ok_or_else(|| io::Error::other("another window holds the draft"))?))
    }
}

enum Order {
    Keep(Snapshot, Option<LevelFile>),
    Discard,
}

/// Keeps one editor's draft, on a thread of its own. Dropping it waits for the last write.
pub struct Drafter {
    /// The latest order, until it has been carried out.
    order: Arc<Mutex<Option<Order>>>,
    draft: Arc<Mutex<DraftFile>>,
    background: Background,
}

struct DraftFile {
    folder: PathBuf,
    /// The draft and its lock, while there is a draft.
    claim: Option<(Rescued, File)>,
    news: Sender<News>,
    /// What the player was told, if the last write failed.
    failure: Option<String>,
}

impl Drafter {
    /// It carries on with `rescued`, unless another window has taken that meanwhile.
    pub fn new(dirs: &Dirs, rescued: Option<Rescued>, news: Sender<News>) -> Drafter {
        let claim = rescued.and_then(|rescued| rescued.claim().ok());
        let draft = DraftFile { folder: dirs.drafts(), claim, news, failure: None };
        let (order, draft) = (Arc::new(Mutex::new(None)), Arc::new(Mutex::new(draft)));
        let background = Background::spawn(Duration::ZERO, {
            let (latest, draft) = (order.clone(), draft.clone());
            move || {
                let Some(order) = locked(&latest).take() else { return true };
                let is_done = locked(&draft).carry_out(&order);
                if !is_done {
                    locked(&latest).get_or_insert(order);
                }
                is_done
            }
        });
        Drafter { order, draft, background }
    }

    pub fn keep(&self, work: Snapshot, home: Option<LevelFile>) {
        *locked(&self.order) = Some(Order::Keep(work, home));
        self.background.write_soon();
    }

    pub fn discard(&self) {
        *locked(&self.order) = Some(Order::Discard);
        self.background.write_soon();
    }

    pub fn flush(&self) {
        self.background.flush();
    }
}

impl Drop for Drafter {
    fn drop(&mut self) {
        // A failure is reported again, since now the work is really lost.
        locked(&self.draft).failure = None;
        self.flush();
        (*locked(&self.order), locked(&self.draft).claim) = (None, None);
    }
}

impl DraftFile {
    /// Says whether it succeeded.
    fn carry_out(&mut self, order: &Order) -> bool {
        let done = match order {
            Order::Keep(work, home) => self.write(work, home.as_ref()),
            Order::Discard => {
                if let Some((draft, _lock)) = self.claim.take() {
                    draft.discard();
                }
                Ok(())
            }
        };
        let failure = done.err().map(|error| error.to_string());
        if failure != self.failure {
            let _ = self.news.send(match &failure {
                Some(error) => News::Tell(format!("{NO_DRAFT}: {error}.")),
                None => News::Withdraw(NO_DRAFT),
            });
        }
        self.failure = failure;
        self.failure.is_none()
    }

    fn write(&mut self, work: &Snapshot, home: Option<&LevelFile>) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let unused = || unused_path(&self.folder, &format!("draft-{}", process::id()), "txt");
        let claim = self.claim.take().map_or_else(|| Rescued(unused()).claim(), Ok)?;
        let (Rescued(path), _) = self.claim.insert(claim);
        // Without this the work is still safe, and only needs a name again.
        if let Ok(home) = serde_json::to_vec(&home) {
            let _ = replace(&path.with_extension("json"), &home, Writing::Private);
        }
        replace(path, &work.bytes(), Writing::Private)
    }
}

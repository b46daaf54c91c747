//! Notices when a file or folder of levels changes on disk.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::SystemTime,
};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::list_folder;

type Stamp = (SystemTime, u64);

/// The times and sizes of a path's files. It is empty for what cannot be read again, such as a pipe.
#[derive(Clone, Default, PartialEq)]
pub struct Stamps(Vec<Stamp>);

impl Stamps {
    /// This lists a folder, which is too slow to do often.
    pub fn of(path: &Path) -> Stamps {
        let paths = list_folder(path).unwrap_or_else(|_| vec![path.into()]);
        Stamps(paths.iter().filter(|path| path.is_file()).filter_map(|path| stamp(path)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct Watch {
    path: PathBuf,
    /// The path's own stamp tells all about a file, and of a folder when it is replaced.
    seen: Option<Stamp>,
    was_notified: Arc<AtomicBool>,
    /// For the files in a folder. The error says why the system will not watch them.
    watcher: Option<notify::Result<RecommendedWatcher>>,
}

impl Watch {
    pub fn new(path: &Path) -> Watch {
        let was_notified = Arc::<AtomicBool>::default();
        let watcher = path.is_dir().then(|| watch_folder(path, was_notified.clone()));
        Watch { path: path.into(), seen: stamp(path), was_notified, watcher }
    }

    /// Whether anything may have changed since the last call. It costs one look at one path.
    pub fn has_stirred(&mut self) -> bool {
        let now = stamp(&self.path);
        self.was_notified.swap(false, Relaxed) | (std::mem::replace(&mut self.seen, now) != now)
    }

    pub fn failure(&self) -> Option<&notify::Error> {
        self.watcher.as_ref()?.as_ref().err()
    }
}

fn watch_folder(
    folder: &Path,
    was_notified: Arc<AtomicBool>,
) -> notify::Result<RecommendedWatcher> {
    // Reading the files must not count as a change to them.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(move |_| was_notified.store(true, Relaxed), config)?;
    watcher.watch(folder, RecursiveMode::NonRecursive)?;
    for entry in fs::read_dir(folder)?.flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_symlink()) {
            let _ = watcher.watch(&entry.path(), RecursiveMode::NonRecursive);
        }
    }
    Ok(watcher)
}

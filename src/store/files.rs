//! Reading, replacing and locking single files, on any file system.

#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

#[cfg(unix)]
use rustix::io::Errno;

/// How a temporary file's name begins. It leaves out the real name, which may be as long as any can be.
pub const TEMPORARY: &str = ".cakewalk-";
pub const NOT_A_FILE: &str = "it is not an ordinary file";
const DANGLING: &str = "it is a link to a place that is not there";

#[derive(Clone, Copy, PartialEq)]
pub enum Writing {
    /// The file keeps its owner and permissions, and is on the disk when the write returns.
    Usual,
    /// Only its owner can read the file.
    Private,
    /// The write does not wait for the disk, since the caller syncs many files at once.
    Unsynced,
}

/// Whatever happens meanwhile, the file is afterwards whole: either old or new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, Writing::Usual)
}

pub fn replace(path: &Path, bytes: &[u8], how: Writing) -> io::Result<()> {
    // The rename would replace a symbolic link, and would pass over a read-only flag.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (folder, old) = (path.parent().unwrap_or(&path), fs::metadata(&path).ok());
    if [&path, folder].iter().any(|path| path.is_symlink() && !path.exists()) {
        return Err(io::Error::other(DANGLING));
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    options.mode(if old.is_some() || how == Writing::Private { 0o600 } else { 0o666 });
    let new = tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |at| options.open(at))?;
    if let Some(old) = old.filter(|_| how != Writing::Private) {
        // Some file systems have no owners or permissions, which is no reason not to save.
        #[cfg(unix)]
        let _ = fchown(&new, Some(old.uid()), Some(old.gid()));
        let _ = new.as_file().set_permissions(old.permissions());
    }
    new.as_file().write_all(bytes)?;
    if how == Writing::Unsynced {
        return Ok(new.into_temp_path().persist(&path)?);
    }
    sync(new.as_file())?;
    new.into_temp_path().persist(&path)?;
    // This makes the rename last too. Not every system can open or sync a folder.
    let _ = File::open(folder).map(|folder| sync(&folder));
    Ok(())
}

/// Waits for the disk as far as the file system can. Network and FUSE volumes may refuse the full
/// sync of macOS, or any sync at all.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        other => other,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(Errno::NOTSUP | Errno::NOTTY | Errno::NOLCK) = Errno::from_io_error(error) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Locks the file until it is dropped, unless another window holds it. On a file system that has
/// no locks, writing unlocked beats not writing.
pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
    // Windows locks no file that is open only for appending.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) if !is_unsupported(&error) => Err(error),
        _ => Ok(Some(file)),
    }
}

/// The file's bytes, if there is such a file.
pub fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    is_present(path)?.then(|| fs::read(path)).transpose()
}

/// Whether there is a file to read. Anything else of that name, such as a pipe, is an error.
pub fn is_present(path: &Path) -> io::Result<bool> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(true),
        Ok(_) => Err(io::Error::other(NOT_A_FILE)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(false)
        }
        Err(error) => Err(error),
    }
}

/// `stem.extension` in `folder`, or `stem-2.extension` and so on if that is taken.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

//! Reads bytes, and never more than a level file may have.

use std::{
    fs::{self, File},
    io::{self, Read},
    ops::Deref,
    path::{Path, PathBuf},
};

use crate::format::{GLANCE, MAX_BYTES, TOO_LARGE, is_binary};

pub type Bytes = Box<dyn Deref<Target = [u8]>>;

pub fn read_file(path: &Path) -> io::Result<Bytes> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_BYTES as u64 {
        return Err(io::Error::other(TOO_LARGE));
    }
    #[cfg(target_os = "linux")]
    if let Some(bytes) = super::huge_page::read(&file)? {
        return Ok(Box::new(bytes));
    }
    read_up_to_limit(file, size as usize)
}

pub fn read_stdin() -> io::Result<Bytes> {
    #[cfg(target_os = "linux")]
    if let Some(bytes) = super::huge_page::read(io::stdin())? {
        return Ok(Box::new(bytes));
    }
    read_up_to_limit(io::stdin().lock(), 0)
}

fn read_up_to_limit(mut input: impl Read, expected: usize) -> io::Result<Bytes> {
    let mut bytes = Vec::with_capacity(expected);
    input.by_ref().take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    if bytes.len() == MAX_BYTES && input.read(&mut [0])? > 0 {
        return Err(io::Error::other(TOO_LARGE));
    }
    Ok(Box::new(bytes))
}

/// The folders and ordinary files in a folder, but not the hidden ones, with `2` before `10`.
pub fn list_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        // Opening a pipe or a device could wait for ever.
        if !entry.file_name().as_encoded_bytes().starts_with(b".")
            && (path.is_file() || path.is_dir())
        {
            paths.push(path);
        }
    }
    paths.sort_by_cached_key(|path| (natural_key(path), path.clone()));
    Ok(paths)
}

/// What a folder holds, leaving out a judge's answers and editors' backups.
#[derive(Default)]
pub struct Contents {
    /// The files that may hold levels.
    pub texts: Vec<PathBuf>,
    /// Their size in all.
    pub bytes: u64,
    pub binaries: Vec<PathBuf>,
}

/// Whether it is named as a judge's answer or an editor's backup is.
pub fn is_aside(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ans" || extension == "out")
        || path.as_os_str().as_encoded_bytes().ends_with(b"~")
}

pub fn sort_folder(folder: &Path) -> io::Result<Contents> {
    let mut contents = Contents::default();
    for path in list_folder(folder)?.into_iter().filter(|path| path.is_file() && !is_aside(path)) {
        // A file that cannot be read gets its error when its turn comes.
        let (head, size) = glance(&path).unwrap_or_default();
        if is_binary(&head) {
            contents.binaries.push(path);
        } else {
            // One that is too large by itself is never read, and spoils only itself.
            contents.bytes += if size <= MAX_BYTES as u64 { size } else { 0 };
            contents.texts.push(path);
        }
    }
    Ok(contents)
}

/// Whether the path is a pipe or a device, or names something that only this run has open.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name))
        || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Whether a file, or a folder's files together, are small enough to read only to be listed.
pub fn is_quick_to_read(path: &Path) -> bool {
    const MOST_BYTES: u64 = 1 << 20;
    let bytes = match path.is_file() {
        true => path.metadata().map(|file| file.len()),
        false => sort_folder(path).map(|contents| contents.bytes),
    };
    bytes.is_ok_and(|bytes| bytes <= MOST_BYTES)
}

/// A file's first bytes, and its size.
fn glance(path: &Path) -> io::Result<(Vec<u8>, u64)> {
    let (file, mut head) = (File::open(path)?, Vec::with_capacity(GLANCE));
    (&file).take(GLANCE as u64).read_to_end(&mut head)?;
    Ok((head, file.metadata()?.len()))
}

fn natural_key(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

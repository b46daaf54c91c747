//! Reading a large file costs more in page faults than in copying, and a huge page saves 511 of 512.

use std::{
    fs::File,
    io::{self, Read, Seek},
    ops::{Deref, Range},
    os::fd::AsFd,
};

use memmap2::{Advice, MmapMut};

use crate::format::MAX_BYTES;

const HUGE_PAGE: usize = 2 << 20;

pub struct Pages {
    memory: MmapMut,
    used: Range<usize>,
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.memory[self.used.clone()]
    }
}

/// The whole of a large file, in anonymous memory. Anything else is left unread, and gives `None`.
pub fn read(input: impl AsFd) -> io::Result<Option<Pages>> {
    let mut file = File::from(input.as_fd().try_clone_to_owned()?);
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if !(HUGE_PAGE..=MAX_BYTES).contains(&size) || file.stream_position().ok() != Some(0) {
        return Ok(None);
    }
    // A huge page starts at a multiple of its size, which a mapping need not.
    let mut memory = MmapMut::map_anon(size + HUGE_PAGE)?;
    let start = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let used = start..start + size;
    let _ = memory.advise_range(Advice::HugePage, start, size - size % HUGE_PAGE);
    if file.read_exact(&mut memory[used.clone()]).is_ok() && file.read(&mut [0])? == 0 {
        return Ok(Some(Pages { memory, used }));
    }
    // It has changed size meanwhile.
    file.rewind().map(|()| None)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_a_large_file_is_read_and_only_from_its_start() {
        let mut file = tempfile::tempfile().unwrap();
        let bytes: Vec<u8> = (0..HUGE_PAGE + 7).map(|at| (at % 251) as u8).collect();
        file.write_all(&bytes).unwrap();
        file.seek(io::SeekFrom::Start(1)).unwrap();
        assert!(read(&file).unwrap().is_none());
        file.rewind().unwrap();
        let pages = read(&file).unwrap().unwrap();
        assert!(pages[..] == bytes);
        assert_eq!(pages.as_ptr().addr() % HUGE_PAGE, 0);
        file.set_len(100).unwrap();
        file.rewind().unwrap();
        assert!(read(&file).unwrap().is_none());
        assert_eq!(file.stream_position().unwrap(), 0);
    }
}

//! Reading a large file costs more in page faults than in copying, and a huge page saves 511 of 512.

use std::{
    fs::File,
    io::{self, Read, Seek},
    os::fd::AsFd,
};

use memmap2::{Advice, MmapMut};

use crate::format::MAX_BYTES;

const HUGE_PAGE: usize = 2 << 20;

/// The whole of a large file, in anonymous memory. Anything else is left unread, and gives `None`.
pub fn read(input: impl AsFd) -> io::Result<Option<MmapMut>> {
    let mut file = File::from(input.as_fd().try_clone_to_owned()?);
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if !(HUGE_PAGE..=MAX_BYTES).contains(&size) || file.stream_position().ok() != Some(0) {
        return Ok(None);
    }
    let mut memory = MmapMut::map_anon(size)?;
    let _ = memory.advise(Advice::HugePage);
    if file.read_exact(&mut memory).is_ok() && file.read(&mut [0])? == 0 {
        return Ok(Some(memory));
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
        assert!(read(&file).unwrap().unwrap()[..] == bytes);
        file.set_len(100).unwrap();
        file.rewind().unwrap();
        assert!(read(&file).unwrap().is_none());
        assert_eq!(file.stream_position().unwrap(), 0);
    }
}

//! Numbers the sets of a few places closely, so that a table can have a row for each.
//!
//! A set's number is a sum over its places in rising order: for the first, how many sets of one place
//! come before it, for the second, how many sets of two, and so on.

/// How many sets of `count` there are among so many places. It saturates.
pub fn choose(of: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways: u64, taken| {
        ways.saturating_mul(of.saturating_sub(taken) as u64) / (taken as u64 + 1)
    })
}

/// For each of so many places, how many sets of 1, 2 and more places there are among those before it.
pub fn sets_before<const MOST: usize>(places: usize) -> Vec<[u32; MOST]> {
    (0..places)
        .map(|before| std::array::from_fn(|index| choose(before, index + 1) as u32))
        .collect()
}

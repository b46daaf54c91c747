//! Random choices that fall the same way on every platform.

use std::ops::RangeInclusive;

use rand_pcg::{Pcg32, rand_core::Rng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub struct Dice(Pcg32);

/// Neighbouring seeds, and one seed put to two purposes, give unrelated numbers.
pub fn hash(seed: u64, purpose: &str) -> u64 {
    xxh3_64_with_seed(&seed.to_le_bytes(), xxh3_64_with_seed(purpose.as_bytes(), 0))
}

impl Dice {
    pub fn new(seed: u64, purpose: &str) -> Dice {
        Dice(Pcg32::new(hash(seed, purpose), 0))
    }

    /// Gives 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn within(&mut self, range: &RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    /// Like [`Dice::index`], but the middle comes up most. Centred things look placed.
    pub fn centred_index(&mut self, len: usize) -> usize {
        if self.one_in(2) { (len - self.index(2)) / 2 } else { self.index(len) }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }
}

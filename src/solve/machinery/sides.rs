//! A set of the sides that take portals, in `WORDS` words.

use super::map::SideId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sides<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Sides<WORDS> {
    pub const NONE: Self = Sides([0; WORDS]);

    pub fn with(mut self, side: SideId) -> Self {
        self.0[usize::from(side) / 64 % WORDS] |= 1 << (side % 64);
        self
    }

    pub fn has(&self, side: SideId) -> bool {
        self.0[usize::from(side) / 64 % WORDS] >> (side % 64) & 1 == 1
    }

    pub fn has_all(&self, others: &Self) -> bool {
        self.0.iter().zip(&others.0).fold(0, |missing, (ours, theirs)| missing | theirs & !ours)
            == 0
    }

    pub fn union(&self, others: &Self) -> Self {
        Sides(std::array::from_fn(|word| self.0[word] | others.0[word]))
    }

    pub fn iter(&self) -> impl Iterator<Item = SideId> + use<WORDS> {
        let (mut rest, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *rest.get(word)? == 0 {
                word += 1;
            }
            let bit = rest[word].trailing_zeros() as usize;
            rest[word] &= rest[word] - 1;
            Some((word * 64 + bit) as SideId)
        })
    }
}

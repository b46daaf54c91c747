//! A set of small numbers, such as cells or sides, with a bit for each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Bits([0; WORDS]);

    /// A number that is too large for the set is not in it.
    #[inline]
    pub fn has(&self, number: impl Into<u32>) -> bool {
        let number = number.into() as usize;
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, number: impl Into<u32>) {
        let number = number.into() as usize;
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    pub fn remove(&mut self, number: impl Into<u32>) {
        let number = number.into() as usize;
        self.0[number / 64] &= !(1 << (number % 64));
    }

    #[inline]
    pub fn with(mut self, number: impl Into<u32>) -> Self {
        self.insert(number);
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn has_all(&self, others: &Self) -> bool {
        (*others - *self).is_empty()
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The set or none, with no branch for the processor to mispredict.
    #[inline]
    pub fn kept_if(&self, is_kept: bool) -> Self {
        Bits(self.0.map(|word| word & u64::from(is_kept).wrapping_neg()))
    }

    /// The same set in another number of words, less what does not fit.
    #[inline]
    pub fn resized<const OTHER: usize>(&self) -> Bits<OTHER> {
        Bits(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0)))
    }

    /// These cells and their neighbours, in a grid whose rows lie `stride` apart, which is under 64.
    #[inline(always)]
    pub fn spread(&self, stride: u32) -> Self {
        Bits(std::array::from_fn(|index| {
            let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
            let (before, here, after) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
            let shifted = |by| here << by | before >> (64 - by) | here >> by | after << (64 - by);
            here | shifted(1) | shifted(stride)
        }))
    }

    /// In rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> + use<WORDS> {
        let (words, mut index, mut rest) = (self.0, 0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                index += 1;
                rest = *words.get(index)?;
            }
            let bit = rest.trailing_zeros();
            rest &= rest - 1;
            Some(index as u32 * 64 + bit)
        })
    }

    /// The same as iterating, but faster in a hot loop.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u32)) {
        for (index, mut rest) in (0..).zip(self.0) {
            while rest != 0 {
                visit(index * 64 + rest.trailing_zeros());
                rest &= rest - 1;
            }
        }
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Bits(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl<const WORDS: usize> From<[u64; WORDS]> for Bits<WORDS> {
    fn from(words: [u64; WORDS]) -> Self {
        Bits(words)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}

impl<const WORDS: usize, N: Into<u32>> FromIterator<N> for Bits<WORDS> {
    fn from_iter<T: IntoIterator<Item = N>>(numbers: T) -> Self {
        numbers.into_iter().fold(Bits::NONE, Bits::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_apart_and_spread_across_words() {
        let set: Bits<3> = [0u32, 63, 64, 130].into_iter().collect();
        assert!(set.iter().eq([0, 63, 64, 130]) && !set.has(2u32) && !set.has(192u32));
        assert!(Bits::<3>::NONE.with(64u32).spread(10).iter().eq([54, 63, 64, 65, 74]));
        assert!(Bits::<3>::NONE.with(127u32).spread(34).iter().eq([93, 126, 127, 128, 161]));
    }
}

//! Many short lists that only grow, kept in one vector so that none has to be allocated.

use std::num::NonZeroU32;

/// The place of a list's latest item, counted from 1.
#[derive(Clone, Copy)]
pub struct List(Option<NonZeroU32>);

impl List {
    pub const EMPTY: List = List(None);
}

/// Each item comes with the rest of its list.
pub struct Lists<T>(Vec<(T, List)>);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists(Vec::new())
    }
}

impl<T> Lists<T> {
    /// How many items they have together.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn add(&mut self, list: &mut List, item: T) {
        self.0.push((item, *list));
        *list = List(NonZeroU32::new(self.0.len() as u32));
    }

    /// From the latest item to the first.
    #[inline]
    pub fn of(&self, list: List) -> impl Iterator<Item = &T> {
        let latest = |list: List| list.0.map(|place| &self.0[place.get() as usize - 1]);
        std::iter::successors(latest(list), move |&&(_, rest)| latest(rest)).map(|(item, _)| item)
    }
}

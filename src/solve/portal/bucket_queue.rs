//! A queue of things that fall due on a later move, read one move after the other.

use std::collections::BTreeMap;

/// Nearly everything falls due within this many moves, and goes into a ring of buckets.
const RING: u32 = 32;

pub struct BucketQueue<T> {
    soon: [Vec<T>; RING as usize],
    later: BTreeMap<u32, Vec<T>>,
    waiting: usize,
}

impl<T> BucketQueue<T> {
    pub fn new() -> BucketQueue<T> {
        BucketQueue { soon: Default::default(), later: BTreeMap::new(), waiting: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    pub fn add(&mut self, now: u32, due: u32, item: T) {
        self.waiting += 1;
        if due - now < RING {
            self.soon[(due % RING) as usize].push(item);
        } else {
            self.later.entry(due).or_default().push(item);
        }
    }

    /// Must be called until it gives `None`, for every move in turn.
    #[inline(always)]
    pub fn take_due(&mut self, now: u32) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let bucket = &mut self.soon[(now % RING) as usize];
        if bucket.is_empty() {
            *bucket = self.later.first_entry().filter(|first| *first.key() == now)?.remove();
        }
        self.waiting -= 1;
        bucket.pop()
    }
}

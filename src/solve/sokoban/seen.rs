//! The layouts of boxes that a search has met, and how the player has arrived in each.
//!
//! The search mostly waits for memory. So a layout and its arrivals lie side by side, in one record.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use super::floor::Place;

/// Where a layout's words begin. They stay there when its record moves on to make room.
pub type LayoutId = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrival {
    pub player: Place,
    pub moves: u32,
}

/// It has room for a power of two of arrivals, and for two at least.
#[derive(Clone, Copy)]
struct Record {
    start: LayoutId,
    arrivals: u32,
    /// Kept, so that the table can grow without reading the layouts.
    hash: u32,
}

pub struct Seen {
    /// How many words a layout takes, with a bit for each live place.
    words: usize,
    store: Vec<u64>,
    records: HashTable<Record>,
    hasher: DefaultHashBuilder,
}

impl Arrival {
    fn packed(self) -> u64 {
        u64::from(self.player) << 32 | u64::from(self.moves)
    }

    fn unpacked(word: u64) -> Arrival {
        Arrival { player: (word >> 32) as Place, moves: word as u32 }
    }
}

/// The table takes its hash from both ends of a word.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Seen {
    pub fn new(words: usize) -> Seen {
        Seen { words, store: Vec::new(), records: HashTable::new(), hasher: Default::default() }
    }

    /// It goes by counts, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        (self.store.len() * 8 + self.records.len() * 26) as u64
    }

    #[inline]
    pub fn layout(&self, id: LayoutId) -> &[u64] {
        &self.store[id as usize..][..self.words]
    }

    /// The arrivals in a layout, with the earliest first.
    #[inline]
    pub fn arrivals(&self, id: LayoutId) -> impl Iterator<Item = Arrival> {
        let layout = self.layout(id);
        let is_it = |record: &Record| self.layout(record.start).iter().eq(layout);
        let record = self.records.find(widened(self.hasher.hash_one(layout) as u32), is_it);
        let words =
            record.map(|it| &self.store[it.start as usize + self.words..][..it.arrivals as usize]);
        words.into_iter().flatten().map(|&word| Arrival::unpacked(word))
    }

    /// Notes an arrival, unless there has been one on the same place that it does not improve on.
    #[inline]
    pub fn add(
        &mut self,
        layout: &[u64],
        arrival: Arrival,
        counts_moves: bool,
    ) -> Option<LayoutId> {
        let Seen { words, store, records, hasher } = self;
        let (hash, end) = (hasher.hash_one(layout) as u32, store.len());
        let is_it = |record: &Record| store[record.start as usize..][..*words].iter().eq(layout);
        let record = match records.entry(widened(hash), is_it, |record| widened(record.hash)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                store.extend(layout.iter().chain(&[0; 2]));
                entry.insert(Record { start: end as LayoutId, arrivals: 0, hash }).into_mut()
            }
        };
        let (start, count) = (record.start as usize, record.arrivals as usize);
        let mut known = store[start + *words..][..count].iter_mut();
        if let Some(word) = known.find(|word| Arrival::unpacked(**word).player == arrival.player) {
            let is_better = counts_moves && arrival.moves < Arrival::unpacked(*word).moves;
            return is_better.then(|| {
                *word = arrival.packed();
                record.start
            });
        } else if count >= 2 && count.is_power_of_two() {
            store.extend_from_within(start..start + *words + count);
            store.resize(store.len() + count, 0);
            record.start = end as LayoutId;
        }
        store[record.start as usize + *words + count] = arrival.packed();
        record.arrivals += 1;
        Some(record.start)
    }
}

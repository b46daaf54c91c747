//! Fills the table by a breadth-first search back from the goal, on two threads where it is large.

use std::{mem::take, sync::Mutex, thread};

use super::{
    distances::Table,
    puller::{Found, Whereabouts},
    rows::{Filler, Row, Rows},
};
use crate::{
    rules::{Bits, kernel::Cubes},
    solve::machinery::{
        bound::Bound,
        graph::{Distance, FAR},
        map::Map,
        table::{
            ends::Ends,
            shape::{Shape, WORDS},
        },
    },
};

/// The table of the stage after this one, unless there is none.
pub type Next<'a> = Option<(&'a Shape, &'a Table)>;

/// So many rows are taken in one slice of work.
const ROWS_A_SLICE: usize = 100_000;

/// Fewer rows than this are not worth starting a thread for.
const ROWS_FOR_TWO: usize = 4000;

/// A byte holds one more than a distance.
const LONGEST: Distance = u8::MAX as Distance - 1;

pub enum Progress {
    /// So many boards of layer 0 have their distance.
    Boards(u64),
    Done(Table),
}

pub trait Filling: Send {
    /// Does a slice of the work.
    fn advance(&mut self, map: &Map, bound: &Bound, shape: &Shape, next: Next) -> Progress;
}

pub fn filling(map: &Map, shape: &Shape, next: Next) -> Box<dyn Filling> {
    match WORDS.iter().position(|&words| words == shape.words) {
        Some(0) => Box::new(Fill::<{ WORDS[0] }>::new(map, shape, next)),
        Some(1) => Box::new(Fill::<{ WORDS[1] }>::new(map, shape, next)),
        Some(2) => Box::new(Fill::<{ WORDS[2] }>::new(map, shape, next)),
        _ => Box::new(Fill::<{ WORDS[3] }>::new(map, shape, next)),
    }
}

struct Fill<const W: usize> {
    /// Those that have no rows yet.
    layouts: std::vec::IntoIter<Cubes>,
    finder: Ends<W>,
    /// Where pieces that the table leaves out may be anywhere: the least that the next table has.
    at_best: Option<Vec<u8>>,
    rows: Vec<Row<W>>,
    fillers: [Filler<W>; 2],
    /// A bit for each row with cells that are due, and the word that the next slice starts at.
    busy: Vec<u64>,
    cursor: usize,
    distance: usize,
    /// By distance, the boards on which the player has won or the table ends.
    ends: Vec<Vec<Found>>,
    distances: Vec<u8>,
}

impl<const W: usize> Fill<W> {
    fn new(map: &Map, shape: &Shape, next: Next) -> Self {
        let rows = shape.rows() as usize;
        Fill {
            layouts: shape.layouts.all().into_iter(),
            finder: Ends::new(map, shape),
            at_best: next
                .filter(|_| shape.stage.loses_track())
                .map(|(later, table)| table.least_of(later, |cubes| shape.stage.may_leave(cubes))),
            rows: Vec::with_capacity(rows),
            fillers: [(); 2].map(|()| Filler::new(map, shape)),
            busy: vec![0; rows.div_ceil(64)],
            cursor: 0,
            distance: 0,
            ends: vec![Vec::new(); usize::from(LONGEST) + 1],
            distances: vec![0; shape.bytes() as usize],
        }
    }

    /// Adds a slice of the rows, and notes the boards that the search starts from.
    fn add_rows(&mut self, map: &Map, bound: &Bound, shape: &Shape, next: Next) {
        for cubes in self.layouts.by_ref().take(ROWS_A_SLICE / shape.layers) {
            let (left, row) = (shape.free_cells(&cubes), self.rows.len() as u32);
            self.rows.resize(self.rows.len() + shape.layers, Row { cubes, left, due: Bits::NONE });
            let ends = self.finder.cells(map, shape, &cubes, left);
            let mut choices = Vec::from_iter(self.at_best.as_deref());
            if let Some((later, table)) = next.filter(|_| !ends.is_empty() && choices.is_empty()) {
                let all = shape.stage.with_untouched(&cubes);
                later.each_choice(&all, |layout| choices.push(table.rows(later, layout)));
            }
            ends.for_each(|cell| {
                let distance = next.map_or(bound.walk(cell), |(later, table)| {
                    choices.iter().fold(FAR, |least, row| least.min(table.read(later, row, cell)))
                });
                if distance < FAR {
                    let end = Found { row, player: Whereabouts::On(cell as u16) };
                    self.ends[usize::from(distance.min(LONGEST))].push(end);
                }
            });
        }
    }

    fn begin_distance(&mut self, shape: &Shape) {
        let ends = take(&mut self.ends[self.distance]);
        let found = self.fillers.iter_mut().flat_map(|filler| filler.found.drain(..));
        found.chain(ends).for_each(|Found { row, player }| {
            let Row { left, due, .. } = &mut self.rows[row as usize];
            match player {
                Whereabouts::On(cell) if left.has(cell) => due.insert(cell),
                Whereabouts::On(_) => return,
                Whereabouts::AtEntry(layer) => {
                    let entries = *left & shape.entries[usize::from(layer)].resized();
                    if entries.is_empty() {
                        return;
                    }
                    *due |= entries;
                }
            }
            self.busy[row as usize / 64] |= 1 << (row % 64);
        });
        let folded =
            self.fillers.iter_mut().flat_map(|it| take(&mut it.folded).into_iter().enumerate());
        for (row, cells) in folded {
            let Row { left, due, .. } = &mut self.rows[row];
            *due |= cells & *left;
            self.busy[row / 64] |= u64::from(!(cells & *left).is_empty()) << (row % 64);
        }
        self.cursor = 0;
    }

    /// Takes a slice of the rows that are busy at this distance, and says how many.
    fn fill_slice(&mut self, map: &Map, shape: &Shape) -> usize {
        let mut totals = Vec::new();
        let mut total = 0;
        for word in &self.busy[self.cursor..] {
            total += word.count_ones() as usize;
            totals.push(total);
            if total >= ROWS_A_SLICE {
                break;
            }
        }
        let Fill { rows, busy, distances, fillers: [ours, theirs], .. } = self;
        let (_, rest) = Rows { first: 0, rows, busy, distances }.split(self.cursor, shape.width);
        let (slice, byte) = (rest.split(totals.len(), shape.width).0, self.distance as u8 + 1);
        if total < ROWS_FOR_TWO {
            ours.fill(map, shape, slice, byte);
        } else {
            let half = totals.partition_point(|&before| 2 * before < total);
            let (first, second) = slice.split(half, shape.width);
            // This thread takes the second half too if no other has started on it, or can be had.
            let second = Mutex::new(Some((theirs, second)));
            let fill_second = || {
                if let Some((filler, rows)) = second.lock().ok().and_then(|mut job| job.take()) {
                    filler.fill(map, shape, rows, byte);
                }
            };
            thread::scope(|scope| {
                let _ = thread::Builder::new().spawn_scoped(scope, fill_second);
                ours.fill(map, shape, first, byte);
                fill_second();
            });
        }
        self.cursor += totals.len();
        total
    }
}

impl<const W: usize> Filling for Fill<W> {
    fn advance(&mut self, map: &Map, bound: &Bound, shape: &Shape, next: Next) -> Progress {
        if self.layouts.len() > 0 {
            self.add_rows(map, bound, shape, next);
            if self.layouts.len() == 0 {
                self.layouts = Default::default();
                self.begin_distance(shape);
            }
            return Progress::Boards(0);
        }
        let mut taken = 0;
        while taken < ROWS_A_SLICE / 2 {
            if self.cursor < self.busy.len() {
                taken += self.fill_slice(map, shape);
                continue;
            }
            self.distance += 1;
            let is_over = self
                .fillers
                .iter()
                .all(|filler| filler.found.is_empty() && filler.folded.is_empty())
                && self.busy.iter().all(|&word| word == 0)
                && self.ends.iter().all(Vec::is_empty);
            if is_over || self.distance == self.ends.len() {
                return Progress::Done(Table::new(take(&mut self.distances), !is_over));
            }
            self.begin_distance(shape);
        }
        Progress::Boards(self.fillers.iter().map(|filler| filler.boards).sum())
    }
}

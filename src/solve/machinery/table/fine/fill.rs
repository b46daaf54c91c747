//! Fills one stage's table, from its ends back to its focus.

use super::{
    distances::Table,
    focus::Focus,
    groups::{Groups, NOTHING},
    handover::Handover,
    puller::Asks,
    queue::{Found, Queue, Whereabouts},
    stairs::Stair,
    visit::Visitor,
};
use crate::{
    rules::kernel::{Cell, Cubes},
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

/// So many layouts, or boards that were found, are taken in one slice of work.
const SLICE: usize = 20_000;

/// The table of the stage after this one, unless there is none.
pub type Next<'a> = Option<(&'a Shape, &'a Table)>;

pub trait Filling: Send {
    /// Does a slice of the work, and says how much that was.
    fn advance(&mut self, map: &Map, bound: &Bound, shape: &Shape, next: Next) -> u64;

    /// Whether every board is in the table that can be won.
    fn is_full(&self) -> bool;

    fn has_focus(&self, shape: &Shape, margin: Distance) -> bool;

    fn bytes(&self) -> u64;

    /// The table is a bound at any time after its ends are noted.
    fn into_table(self: Box<Self>) -> Option<Table>;
}

pub fn filling(map: &Map, shape: &Shape, focus: Focus, asks: Asks, next: Next) -> Box<dyn Filling> {
    match WORDS.iter().position(|&words| words == shape.words) {
        Some(0) => Box::new(Fill::<{ WORDS[0] }>::new(map, shape, focus, asks, next)),
        Some(1) => Box::new(Fill::<{ WORDS[1] }>::new(map, shape, focus, asks, next)),
        Some(2) => Box::new(Fill::<{ WORDS[2] }>::new(map, shape, focus, asks, next)),
        _ => Box::new(Fill::<{ WORDS[3] }>::new(map, shape, focus, asks, next)),
    }
}

struct Fill<const W: usize> {
    focus: Focus,
    layouts: Vec<Cubes>,
    ends: Ends<W>,
    /// Nothing, in the last stage.
    handover: Option<Handover>,
    table: Table,
    queue: Queue,
    /// What is left of the boards that were last taken from the queue, and their distance.
    taken: (Distance, Vec<Found>),
    visitor: Visitor<W>,
}

impl<const W: usize> Fill<W> {
    fn new(map: &Map, shape: &Shape, focus: Focus, asks: Asks, next: Next) -> Self {
        let groups = Groups::new(map, shape);
        Fill {
            focus,
            layouts: shape.layouts.all(),
            ends: Ends::new(map, shape),
            handover: next.map(|next| Handover::new(shape, &groups, next)),
            table: Table::new(shape, groups),
            queue: Queue::default(),
            taken: (0, Vec::new()),
            visitor: Visitor::new(map, shape, asks),
        }
    }

    /// Notes the boards of one layout that the search starts from, and says how many it has read.
    fn add_ends(&mut self, map: &Map, bound: &Bound, shape: &Shape, next: Next) -> usize {
        let Fill { table, queue, .. } = self;
        let (layout, cubes) = (table.pushes.len(), &self.layouts[table.pushes.len()]);
        let pushes = self.focus.pushes(cubes) as u8;
        table.pushes.push(pushes);
        let cells = self.ends.cells(map, shape, cubes, shape.free_cells(cubes));
        let mut end = |cell: Cell, Stair { needs, distance }| {
            if distance < FAR && needs != 0 {
                let player = Whereabouts::On { cell: cell as u16, needs };
                queue.push(distance, pushes, Found { layout: layout as u32, player });
            }
        };
        match self.handover.as_mut().zip(next) {
            _ if cells.is_empty() => 0,
            Some((handover, next)) => {
                handover.each_end((map, shape), next, (cubes, cells), end);
                std::mem::take(&mut handover.reads)
            }
            None => {
                cells.for_each(|at| end(at, Stair { needs: NOTHING, distance: bound.walk(at) }));
                cells.len() as usize
            }
        }
    }

    fn has_ends(&self) -> bool {
        self.table.pushes.len() == self.layouts.len()
    }
}

impl<const W: usize> Filling for Fill<W> {
    fn advance(&mut self, map: &Map, bound: &Bound, shape: &Shape, next: Next) -> u64 {
        let mut steps = 0;
        if !self.has_ends() {
            while steps < 4 * SLICE && !self.has_ends() {
                steps += 2 + self.add_ends(map, bound, shape, next);
            }
            return steps as u64 / 4;
        }
        let (reach, first) = (self.table.reach, self.table.work());
        while steps < SLICE && self.table.reach == reach {
            let (distance, taken) = &mut self.taken;
            let Some(&Found { layout, .. }) = taken.last() else {
                self.table.reach = self.queue.least().unwrap_or(FAR);
                self.taken = self.queue.take().unwrap_or_default();
                continue;
            };
            let start = taken.iter().rposition(|it| it.layout != layout).map_or(0, |at| at + 1);
            self.table.add_row(shape, layout as usize, self.layouts[layout as usize]);
            let search = (&mut self.table, &mut self.queue);
            self.visitor.visit((map, shape), search, *distance, &taken[start..]);
            steps += 4 + taken.len() - start;
            taken.truncate(start);
        }
        steps as u64 / 2 + self.table.work() - first
    }

    fn is_full(&self) -> bool {
        self.table.reach == FAR
    }

    fn has_focus(&self, shape: &Shape, margin: Distance) -> bool {
        self.table.reaches(shape, &self.focus.entry, margin)
    }

    fn bytes(&self) -> u64 {
        let waiting = self.queue.bytes() + 16 * self.layouts.len() as u64;
        let handover = self.handover.as_ref().map_or(0, |it| it.bytes);
        waiting + handover + self.table.bytes() + self.visitor.bytes()
    }

    fn into_table(self: Box<Self>) -> Option<Table> {
        self.has_ends().then_some(self.table)
    }
}

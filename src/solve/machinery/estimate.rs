//! The best lower bound that a level has so far: the table once it is filled, and else the quick one.

use super::{
    bound::{Bound, Matchings, Pushes},
    budget::Budget,
    graph::Distance,
    map::Map,
    moves::Position,
    table::{Filling, Progress, Shape, Table, filling},
};
use crate::rules::{Level, State, kernel::Cubes};

/// What is worked out once for a level, and serves every search in it.
pub struct Bounds {
    pub map: Map,
    quick: Bound,
    table: Option<Table>,
    /// How many tables have been filled. Each is a better bound than the one before.
    pub tables: u8,
    next: Stage,
    budget: Budget,
}

/// Looking in the fine table reads a row for each open side, which is as dear as so many moves.
const FINE_LOOKUP_WORK: u64 = 3;

/// How far the next table has come.
enum Stage {
    Unplanned,
    None,
    Planned(Shape),
    Filling(Shape, Box<dyn Filling>),
}

/// What a bound needs to know of the cubes: their row in the table, or else the pushes to come.
#[derive(Clone, Copy)]
pub struct Layout {
    number: usize,
    pushes: Pushes,
}

impl Bounds {
    pub fn new(level: &Level, budget: Budget) -> Bounds {
        let map = Map::new(level, &State::start(level));
        Bounds {
            quick: Bound::new(&map),
            map,
            table: None,
            tables: 0,
            next: Stage::Unplanned,
            budget,
        }
    }

    #[inline]
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The work that a better table takes, if the budget has room for one.
    pub fn price_of_table(&mut self) -> Option<u64> {
        if let Stage::Unplanned = self.next {
            let bytes = self.budget.bytes.saturating_sub(self.table().map_or(0, Table::bytes));
            // A second table has to leave work for the first, and for the proof.
            let work =
                if self.table.is_some() { self.budget.work / 5 * 3 } else { self.budget.work };
            let shape = Shape::within(&self.map, Budget { work, bytes }, self.table.is_some());
            self.next = shape.map_or(Stage::None, Stage::Planned);
        }
        match &self.next {
            Stage::Planned(shape) | Stage::Filling(shape, _) => Some(shape.work()),
            Stage::Unplanned | Stage::None => None,
        }
    }

    /// Fills a slice of the table that has been priced, and says how much of it is done, in percent.
    pub fn fill_table(&mut self) -> u64 {
        let mut done = 0;
        self.next = match std::mem::replace(&mut self.next, Stage::None) {
            Stage::Planned(shape) => {
                let filling = filling(&self.map, &shape);
                Stage::Filling(shape, filling)
            }
            Stage::Filling(shape, mut filling) => {
                match filling.advance(&self.map, &self.quick, &shape) {
                    Progress::Done { distances, is_cut_short } => {
                        (done, self.tables) = (100, self.tables + 1);
                        self.table = Some(Table::new(shape, distances, is_cut_short));
                        if self.tables == 1 { Stage::Unplanned } else { Stage::None }
                    }
                    Progress::Boards(boards) => {
                        done = boards * 100 * shape.layers as u64 / shape.bytes();
                        Stage::Filling(shape, filling)
                    }
                }
            }
            stage => stage,
        };
        done
    }

    /// At least 1 unless the board is won, and `FAR` or more if it cannot be.
    #[inline]
    pub fn moves_left<const WORDS: usize>(&self, at: &Position<WORDS>, layout: Layout) -> Distance {
        match self.table() {
            Some(table) => table
                .moves_left(at, layout.number)
                .unwrap_or_else(|| self.quick.walk(at.board.world.player)),
            None => self.quick.moves_left(at, &layout.pushes),
        }
    }
}

/// Finds layouts for one search, which must not outlast the filling of the table.
#[derive(Default)]
pub struct Estimator {
    matchings: Matchings,
    fine_lookups: u64,
    /// Most moves push nothing, so the next position mostly has the same cubes.
    last: Option<(Cubes, Layout)>,
}

impl Estimator {
    pub fn work(&self) -> u64 {
        self.matchings.work + FINE_LOOKUP_WORK * self.fine_lookups
    }

    pub fn bytes(&self) -> u64 {
        self.matchings.bytes()
    }

    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &mut self,
        bounds: &Bounds,
        at: &Position<WORDS>,
        layout: Layout,
    ) -> Distance {
        self.fine_lookups += u64::from(bounds.tables > 1);
        bounds.moves_left(at, layout)
    }

    #[inline]
    pub fn layout(&mut self, bounds: &Bounds, cubes: &Cubes) -> Layout {
        match self.last {
            Some((last, layout)) if last == *cubes => layout,
            _ => {
                let layout = self.look_up(bounds, cubes);
                self.last = Some((*cubes, layout));
                layout
            }
        }
    }

    #[inline]
    pub fn look_up(&mut self, bounds: &Bounds, cubes: &Cubes) -> Layout {
        match bounds.table() {
            Some(table) => Layout { number: table.layout(cubes), pushes: Pushes::default() },
            None => Layout {
                number: 0,
                pushes: bounds.quick.pushes(&bounds.map, cubes, &mut self.matchings),
            },
        }
    }
}

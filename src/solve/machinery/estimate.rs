//! The best lower bound that a level has so far: the table once it is filled, and else the quick one.

use super::{
    bound::{Bound, Matchings, Pushes},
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
    table: Stage,
    /// The most that filling the table may take.
    most_bytes: u64,
}

enum Stage {
    Unplanned,
    TooLarge,
    Planned(Shape),
    Filling(Shape, Box<dyn Filling>),
    Filled(Table),
}

/// What a bound needs to know of the cubes: their row in the table, or else the pushes to come.
#[derive(Clone, Copy)]
pub struct Layout {
    number: usize,
    pushes: Pushes,
}

impl Bounds {
    pub fn new(level: &Level, most_bytes: u64) -> Bounds {
        let map = Map::new(level, &State::start(level));
        Bounds { quick: Bound::new(&map), map, table: Stage::Unplanned, most_bytes }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Stage::Filled(table) = &self.table { Some(table) } else { None }
    }

    /// The work that a table takes, if there is none yet and there is room for one.
    pub fn price_of_table(&mut self) -> Option<u64> {
        if let Stage::Unplanned = self.table {
            self.table =
                Shape::within(&self.map, self.most_bytes).map_or(Stage::TooLarge, Stage::Planned);
        }
        match &self.table {
            Stage::Planned(shape) | Stage::Filling(shape, _) => Some(shape.work()),
            Stage::Unplanned | Stage::TooLarge | Stage::Filled(_) => None,
        }
    }

    /// Fills a slice of the table that has been priced, and says how much of it is done, in percent.
    pub fn fill_table(&mut self) -> u64 {
        let mut done = 0;
        self.table = match std::mem::replace(&mut self.table, Stage::TooLarge) {
            Stage::Planned(shape) => {
                let filling = filling(&self.map, &shape);
                Stage::Filling(shape, filling)
            }
            Stage::Filling(shape, mut filling) => {
                match filling.advance(&self.map, &self.quick, &shape) {
                    Progress::Done { distances, is_cut_short } => {
                        done = 100;
                        Stage::Filled(Table::new(shape, distances, is_cut_short))
                    }
                    Progress::Boards(boards) => {
                        done = boards * 100 / shape.bytes();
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
    /// Most moves push nothing, so the next position mostly has the same cubes.
    last: Option<(Cubes, Layout)>,
}

impl Estimator {
    pub fn work(&self) -> u64 {
        self.matchings.work
    }

    pub fn bytes(&self) -> u64 {
        self.matchings.bytes()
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

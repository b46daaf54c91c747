//! The tables of a level's stages, each of which ends in the next. A small level has one stage.

use super::{
    distances::Table,
    fill::{Filling, Progress, filling},
    shape::{Detail, Shape},
    stage::Stage,
};
use crate::{
    rules::kernel::Cubes,
    solve::{
        Budget,
        machinery::{bound::Bound, graph::Distance, map::Map, moves::Position},
    },
};

/// One table for the whole level is the better bound, and may cost so many times what stages would.
const WHOLE_FOR_STAGES: u64 = 4;

/// A stage's first table may take this part of the budget's work, and its fine one this.
const COARSE_SHARE: u64 = 30;
const FINE_SHARE: u64 = 2;

/// The goal's table comes first.
#[derive(Default)]
pub struct Chain(Vec<Table>);

/// A chain that is yet to be filled, or partly so.
pub struct Plan {
    /// The next to be filled comes last.
    shapes: Vec<Shape>,
    filling: Option<Box<dyn Filling>>,
    done: Chain,
    /// The work that it takes in all.
    pub price: u64,
}

impl Chain {
    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|table| table.shape.bytes()).sum()
    }

    /// What [`Chain::moves_left`] wants to know of the cubes, in a level of one stage.
    #[inline]
    pub fn layout(&self, cubes: &Cubes) -> usize {
        match &self.0[..] {
            [whole] => whole.shape.layouts.number(cubes),
            _ => 0,
        }
    }

    /// Nothing, for a position that lies past the end. `lookups` counts the layouts of stages.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        layout: usize,
        lookups: &mut u64,
    ) -> Option<Distance> {
        match &self.0[..] {
            [whole] => whole.moves_left(at, layout),
            stages => stages.iter().rev().find_map(|table| table.least_left(at, lookups)),
        }
    }
}

impl Plan {
    /// The best plan within the budget, if any is.
    pub fn within(map: &Map, budget: Budget, detail: Detail) -> Option<Plan> {
        let whole = Shape::whole(map, budget, detail).map(|shape| Plan::of(vec![shape]));
        match (whole, Plan::in_stages(map, budget, detail)) {
            (Some(whole), Some(stages)) if whole.price > WHOLE_FOR_STAGES * stages.price => {
                Some(stages)
            }
            (whole, stages) => whole.or(stages),
        }
    }

    pub fn in_stages(map: &Map, budget: Budget, detail: Detail) -> Option<Plan> {
        let (stages, mut shapes, mut left) = (Stage::all(map), Vec::<Shape>::new(), budget);
        let share = if detail == Detail::Coarse { COARSE_SHARE } else { FINE_SHARE };
        for stage in stages.iter().rev() {
            let next = shapes.first().map(|next| (&next.stage, next.layouts.most()));
            let choices = stage.choices(map, next);
            let within = |work: u64| {
                let budget = Budget { work: work.min(left.work), ..left };
                choices.iter().find_map(|stage| Shape::of_stage(map, stage, budget, detail))
            };
            let shape = within(budget.work / share).or_else(|| within(left.work))?;
            left = Budget { work: left.work - shape.work(), bytes: left.bytes - shape.bytes() };
            shapes.insert(0, shape);
        }
        (shapes.len() > 1).then(|| Plan::of(shapes))
    }

    fn of(shapes: Vec<Shape>) -> Plan {
        let price = shapes.iter().map(Shape::work).sum();
        Plan { shapes, filling: None, done: Chain::default(), price }
    }

    /// Fills a slice. It gives the chain once that is whole, and else how much is done, in percent.
    pub fn advance(&mut self, map: &Map, bound: &Bound) -> Result<Chain, u64> {
        let (next, mut work) = (self.done.0.last(), 0);
        match (self.shapes.last(), &mut self.filling) {
            (None, _) => {}
            (Some(shape), None) => self.filling = Some(filling(map, shape, next)),
            (Some(shape), Some(filling)) => match filling.advance(map, bound, shape, next) {
                Progress::Boards(boards) => {
                    work = boards * 100 * shape.layers as u64 / shape.bytes() * shape.work()
                }
                Progress::Done { distances, is_cut_short } => {
                    let table = |shape| Table::new(shape, distances, is_cut_short);
                    self.done.0.extend(self.shapes.pop().map(table));
                    self.filling = None;
                }
            },
        }
        work += self.done.0.iter().map(|table| 100 * table.shape.work()).sum::<u64>();
        if self.shapes.is_empty() {
            Ok(std::mem::take(&mut self.done))
        } else {
            Err(work / self.price)
        }
    }
}

//! The tables in which any side leads to any other. They have a byte for every board.

mod distances;
mod fill;
mod puller;
mod rows;

use distances::Table;
use fill::{Filling, Progress, filling};

use super::{plan::Plan, shape::Shape};
use crate::solve::machinery::{bound::Bound, graph::Distance, map::Map, moves::Position};

/// A table for each shape of a plan.
pub struct Coarse {
    plan: Plan,
    /// The goal's comes first.
    tables: Vec<Table>,
}

/// Tables that are yet to be filled, or partly so.
pub struct CoarseFill {
    done: Coarse,
    filling: Option<Box<dyn Filling>>,
}

impl Coarse {
    pub fn bytes(&self) -> u64 {
        self.plan.0.iter().map(Shape::bytes).sum()
    }

    /// No less than `floor`. `lookups` counts the layouts that it reads.
    #[inline]
    pub fn moves_left<const WORDS: usize>(
        &self,
        at: &Position<WORDS>,
        floor: Distance,
        lookups: &mut u64,
    ) -> Distance {
        let own = self.plan.with(&self.tables).rfind(|(shape, _)| shape.holds(at));
        own.map_or(floor, |(shape, table)| {
            let distance = |layout| table.moves_left(shape, layout, at);
            shape.least(&at.board.world.cubes, floor, lookups, distance)
        })
    }
}

impl CoarseFill {
    pub fn new(plan: &Plan) -> CoarseFill {
        CoarseFill { done: Coarse { plan: plan.clone(), tables: Vec::new() }, filling: None }
    }

    /// Fills a slice. It gives the tables once they are whole, and else how much is done, in percent.
    pub fn advance(&mut self, map: &Map, bound: &Bound) -> Result<Coarse, u64> {
        let (plan, mut work) = (self.done.plan.clone(), 0);
        let shape = plan.after(&self.done.tables);
        let next = plan.with(&self.done.tables).next_back();
        match self.filling.as_mut().map(|filling| filling.advance(map, bound, shape, next)) {
            None => self.filling = Some(filling(map, shape, next)),
            Some(Progress::Boards(boards)) => {
                work = boards * 100 * shape.layers as u64 / shape.bytes() * shape.work()
            }
            Some(Progress::Done(table)) => {
                self.done.tables.push(table);
                self.filling = None;
            }
        }
        work += plan.with(&self.done.tables).map(|(shape, _)| 100 * shape.work()).sum::<u64>();
        match self.done.tables.len() == plan.0.len() {
            true => Ok(Coarse { plan, tables: std::mem::take(&mut self.done.tables) }),
            false => Err(work / plan.price()),
        }
    }
}

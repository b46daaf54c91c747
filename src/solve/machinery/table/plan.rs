//! Chooses between one table for the whole level and one for each stage, and how much each holds.

use std::sync::Arc;

use super::{shape::Shape, stage::Stage};
use crate::solve::{Budget, machinery::map::Map};

/// One coarse table for the whole level is the better bound. It may cost so many times what stages
/// would, or else so much work.
const WHOLE_FOR_STAGES: u64 = 4;
const QUICK: u64 = 3_000_000;

/// A dearer one may follow those of the stages, if it takes no more than this part of the budget's work.
const SECOND_SHARE: u64 = 4;

/// A stage's coarse table may take this part of the budget's work, unless it cannot be made so small.
const STAGE_SHARE: u64 = 30;

/// The shapes of a level's tables, from the first stage to the goal's. Each ends in the next.
#[derive(Clone)]
pub struct Plan(pub(super) Arc<[Shape]>);

impl Plan {
    /// The plans for coarse tables that are within the budget, in the order in which to fill them.
    pub fn coarse(map: &Map, budget: Budget) -> Vec<Plan> {
        let whole = Plan::whole(map, |shape| shape.fits(budget));
        if whole.as_ref().is_some_and(|whole| whole.price() <= QUICK) {
            return Vec::from_iter(whole);
        }
        let stage = Budget { work: budget.work / STAGE_SHARE, ..budget };
        let stages =
            Plan::in_stages(map, |it| it.fits(stage), |it| it.fits(budget)).filter(|plan| {
                plan.price() <= budget.work
                    && plan.0.iter().map(Shape::bytes).sum::<u64>() <= budget.bytes
            });
        match (whole, stages) {
            (Some(whole), Some(stages)) if whole.price() > WHOLE_FOR_STAGES * stages.price() => {
                let is_worth_it = whole.price() <= budget.work / SECOND_SHARE;
                [stages].into_iter().chain(is_worth_it.then_some(whole)).collect()
            }
            (whole, stages) => Vec::from_iter(whole.or(stages)),
        }
    }

    pub fn whole(map: &Map, fits: impl Fn(&Shape) -> bool) -> Option<Plan> {
        Some(Plan([Shape::whole(map, fits)?].into()))
    }

    /// Each stage has the best shape that `is_cheap`, or else the best that `fits`.
    pub fn in_stages(
        map: &Map,
        is_cheap: impl Fn(&Shape) -> bool,
        fits: impl Fn(&Shape) -> bool,
    ) -> Option<Plan> {
        let mut shapes = Vec::<Shape>::new();
        for stage in Stage::all(map).iter().rev() {
            let next = shapes.first().map(|next| (&next.stage, next.layouts.most()));
            let choices = stage.choices(map, next).into_iter();
            let mut choices: Vec<_> = choices.map(|stage| Shape::of_stage(map, &stage)).collect();
            let best =
                choices.iter().position(&is_cheap).or_else(|| choices.iter().rposition(&fits))?;
            shapes.insert(0, choices.swap_remove(best));
        }
        (shapes.len() > 1).then(|| Plan(shapes.into()))
    }

    /// Each of these tables with its shape. They are filled from the goal's on, and come in that order.
    #[inline]
    pub(super) fn with<'a, T>(
        &'a self,
        tables: &'a [T],
    ) -> impl DoubleEndedIterator<Item = (&'a Shape, &'a T)> {
        self.0.iter().rev().zip(tables)
    }

    /// The shape of the table that is filled after these.
    pub(super) fn after<T>(&self, tables: &[T]) -> &Shape {
        &self.0[self.0.len() - 1 - tables.len()]
    }

    pub fn layouts(&self) -> u64 {
        self.0.iter().map(|shape| shape.layouts.count()).sum()
    }

    /// The work that its coarse tables take.
    pub fn price(&self) -> u64 {
        self.0.iter().map(Shape::work).sum()
    }
}

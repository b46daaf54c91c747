//! Anneals a blueprint towards its brief.

use super::{
    appraisal::{Appraisal, Bar},
    blueprint::Blueprint,
    brief::Brief,
    dice::Dice,
    edit,
    judge::Judge,
    lattice::Lattice,
    trim,
};
use crate::{
    grid::Grid,
    solve::{Answer, Cancel},
};

/// The most that an edit may add to the cost at first. It falls to nothing, ever more slowly.
const HEAT: u32 = 90;

/// The longer the board has faults, the more they count against its looks, up to this many times.
const STRICTEST: u32 = 5;

/// One search of a bounded number of steps, on a fresh lattice. It may find nothing.
pub fn attempt(brief: &Brief, dice: &mut Dice, cancel: &Cancel) -> Answer<Grid> {
    let lattice = Lattice::new(brief, dice);
    // Left to itself, the search would settle for the lowest par in the band.
    let judge = Judge { brief, lattice: &lattice, aim: dice.within(&brief.par) };
    // A fresh start does better than a search that has had faults for this long.
    let patience = 2 * brief.steps / 5;
    let mut faulty_steps = 0;
    let mut current: Option<Candidate> = None;
    let mut best: Option<Candidate> = None;
    for steps_left in (0..brief.steps).rev() {
        cancel.check()?;
        if !current.as_ref().is_some_and(|current| current.appraisal.holds()) {
            faulty_steps += 1;
        }
        if faulty_steps == patience {
            break;
        }
        let strictness = 1 + STRICTEST * faulty_steps / patience;
        let heat = HEAT * steps_left / brief.steps * steps_left / brief.steps;
        let next = match &current {
            None => Candidate::sketched(&judge, dice),
            Some(current) => current.edited(&judge, strictness, heat, dice),
        };
        let Some(next) = next else { continue };
        let cost = |candidate: &Candidate| candidate.appraisal.cost(1);
        if next.appraisal.holds() && best.as_ref().is_none_or(|best| cost(&next) < cost(best)) {
            best = Some(next.clone());
        }
        current = Some(next);
    }
    Ok(best.map(|best| trim::finish(best.grid, &judge)))
}

/// A board that can be won.
#[derive(Clone)]
struct Candidate<'a> {
    plan: Blueprint<'a>,
    grid: Grid,
    appraisal: Appraisal,
}

impl<'a> Candidate<'a> {
    fn sketched(judge: &Judge<'a>, dice: &mut Dice) -> Option<Candidate<'a>> {
        let plan = edit::sketch(judge.lattice, judge.brief, dice);
        let grid = plan.draw()?;
        Some(Candidate { appraisal: judge.appraise(&grid, Bar::NONE)?, plan, grid })
    }

    /// Gives nothing if the edit is turned down.
    fn edited(
        &self,
        judge: &Judge,
        strictness: u32,
        heat: u32,
        dice: &mut Dice,
    ) -> Option<Candidate<'a>> {
        let mut plan = self.plan.clone();
        edit::change(&mut plan, judge.brief, dice);
        let grid = plan.draw().filter(|grid| *grid != self.grid)?;
        // Two rolls, so that small setbacks are let through more often than large ones.
        let leeway = dice.below(heat + 1);
        let ceiling = self.appraisal.cost(strictness) + dice.below(leeway + 1);
        Some(Candidate {
            appraisal: judge.appraise(&grid, Bar { strictness, ceiling })?,
            plan,
            grid,
        })
    }
}

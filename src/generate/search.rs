//! Anneals a blueprint towards its spec.

use super::{
    blueprint::Blueprint,
    dice::Dice,
    judge::Judge,
    mutate,
    score::{Bar, Score},
    spec::Spec,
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
pub fn attempt(spec: &Spec, dice: &mut Dice, cancel: &Cancel) -> Answer<Grid> {
    let lattice = spec.lattice(dice);
    // Left to itself, the search would settle for the lowest par in the band.
    let judge = Judge { spec, lattice: &lattice, aim: dice.within(&spec.par) };
    // A fresh start does better than a search that has had faults for this long.
    let patience = 2 * spec.steps / 5;
    let mut faulty_steps = 0;
    let mut current: Option<Candidate> = None;
    let mut best: Option<Candidate> = None;
    for steps_left in (0..spec.steps).rev() {
        cancel.check()?;
        if !current.as_ref().is_some_and(|current| current.score.holds()) {
            faulty_steps += 1;
        }
        if faulty_steps == patience {
            break;
        }
        let strictness = 1 + STRICTEST * faulty_steps / patience;
        let heat = HEAT * steps_left / spec.steps * steps_left / spec.steps;
        let next = match &current {
            None => Candidate::sketched(&judge, dice),
            Some(current) => current.edited(&judge, strictness, heat, dice),
        };
        let Some(next) = next else { continue };
        let cost = |candidate: &Candidate| candidate.score.cost(1);
        if next.score.holds() && best.as_ref().is_none_or(|best| cost(&next) < cost(best)) {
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
    score: Score,
}

impl<'a> Candidate<'a> {
    fn sketched(judge: &Judge<'a>, dice: &mut Dice) -> Option<Candidate<'a>> {
        let plan = mutate::sketch(judge.lattice, judge.spec, dice);
        let grid = plan.draw()?;
        Some(Candidate { score: judge.score(&grid, Bar::NONE)?, plan, grid })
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
        mutate::mutate(&mut plan, judge.spec, dice);
        let grid = plan.draw().filter(|grid| *grid != self.grid)?;
        // Two rolls, so that small setbacks are let through more often than large ones.
        let leeway = dice.below(heat + 1);
        let ceiling = self.score.cost(strictness) + dice.below(leeway + 1);
        Some(Candidate { score: judge.score(&grid, Bar { strictness, ceiling })?, plan, grid })
    }
}

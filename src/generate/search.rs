//! Anneals a blueprint towards its brief.

use super::{
    appraisal::{Appraisal, Judge},
    blueprint::Blueprint,
    brief::Brief,
    dice::Dice,
    edit,
    lattice::Lattice,
    trim,
};
use crate::{
    grid::Grid,
    solve::{Answer, Cancel},
};

/// The most that an edit may add to the cost at first. It falls evenly to nothing.
const HEAT: u32 = 40;

/// One search of a fixed number of steps, on a fresh lattice. It may find nothing.
pub fn attempt(brief: &Brief, dice: &mut Dice, cancel: &Cancel) -> Answer<Grid> {
    let lattice = Lattice::new(brief, dice);
    // Left to itself, the search would settle for the lowest par in the band.
    let judge = Judge { brief, lattice: &lattice, aim: dice.within(&brief.par) };
    let mut current: Option<(Blueprint, u32)> = None;
    let mut best: Option<(Grid, Appraisal)> = None;
    for steps_left in (0..brief.steps).rev() {
        cancel.check()?;
        let (plan, ceiling) = match &current {
            None => (edit::sketch(&lattice, brief, dice), u32::MAX),
            Some((plan, cost)) => {
                let mut plan = plan.clone();
                edit::change(&mut plan, brief, dice);
                let heat = HEAT * steps_left / brief.steps;
                let leeway = dice.below(heat + 1);
                (plan, cost + dice.below(leeway + 1))
            }
        };
        let Some(grid) = plan.draw() else { continue };
        let Some(appraisal) = judge.appraise(&grid, ceiling) else { continue };
        current = Some((plan, appraisal.cost()));
        if appraisal.holds() && best.as_ref().is_none_or(|(_, old)| appraisal.cost() < old.cost()) {
            best = Some((grid, appraisal));
        }
    }
    Ok(best.map(|(grid, _)| trim::finish(grid, &judge)))
}

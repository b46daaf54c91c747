//! How far a floor plan is from being a level: by par, then by tricks, then by idle parts.

use std::ops::RangeInclusive;

use super::plan::{Plan, miss};
use crate::{
    generate::Difficulty,
    grid::Grid,
    rules::{Draft, Level, Mode, State},
    solve::{Budget, Cancel, Cancelled, Solver},
};

/// Each stage of the judging is dearer than the last, and a plan that fails one is worse than any
/// that passes it.
const STAGE: u32 = 100;

/// A trick too few or too many costs as much as a par that is off by so many moves.
const WRONG_TRICK: u32 = 8;

const IDLE_PART: u32 = 4;

pub fn par_band(difficulty: Difficulty) -> RangeInclusive<u32> {
    difficulty.select([7..=11, 13..=18, 20..=28])
}

/// The plan is a level at 0. The count stops once it is over `most`, which spares the dearer stages
/// for a plan that will be dropped anyway.
pub fn faults<P: Plan>(
    plan: &P,
    difficulty: Difficulty,
    most: u32,
    cancel: &Cancel,
) -> Result<u32, Cancelled> {
    let Some(grid) = plan.grid() else { return Ok(3 * STAGE) };
    let Some((solver, par)) = par_of(grid.clone(), cancel)? else { return Ok(3 * STAGE) };
    let level = solver.level();
    let staged = |faults: u32| STAGE + faults.min(STAGE);
    let par_faults = miss(par, par_band(difficulty));
    if par_faults > 0 && staged(par_faults) > most {
        return Ok(staged(par_faults));
    }
    let needed = solver.needs(&State::start(level), Budget::FULL, cancel)?.tricks;
    let faults = WRONG_TRICK * plan.trick_faults(difficulty, &needed) + par_faults;
    if faults > 0 {
        return Ok(staged(faults));
    }
    let mut faults = 0;
    for changes in plan.removals(&grid) {
        if faults > most {
            break;
        }
        let mut bare = grid.clone();
        for (pos, tile) in changes {
            bare.set(pos, tile);
        }
        faults += IDLE_PART * u32::from(par_of(bare, cancel)?.is_some_and(|(_, bare)| bare == par));
    }
    Ok(faults)
}

fn par_of(grid: Grid, cancel: &Cancel) -> Result<Option<(Solver, u32)>, Cancelled> {
    let Ok(level) = Level::new(Draft::new(Mode::Portal, grid)) else { return Ok(None) };
    let solver = Solver::new(&level);
    Ok(solver.par(cancel)?.found().map(|par| (solver, par)))
}

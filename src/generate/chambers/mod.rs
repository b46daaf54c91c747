//! Portal levels with machinery: a floor plan is changed a piece at a time until it has no fault.

mod plan;

use std::ops::RangeInclusive;

use plan::FloorPlan;

use super::{Difficulty, dice::Dice};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Draft, Level, Mode, State},
    solve::{Budget, Cancel, Cancelled, Solver, weaker::Weaker},
};

/// The most changes to one plan.
const STEPS: u32 = 600;

/// Each stage of the judging is dearer than the last, and a plan that fails one is worse than any
/// that passes it.
const STAGE: u32 = 100;

pub fn par_band(difficulty: Difficulty) -> RangeInclusive<u32> {
    difficulty.select([7..=11, 13..=18, 20..=28])
}

pub fn trick_band(difficulty: Difficulty) -> RangeInclusive<u32> {
    difficulty.select([1..=1, 1..=1, 2..=8])
}

pub fn attempt(
    difficulty: Difficulty,
    dice: &mut Dice,
    cancel: &Cancel,
) -> Result<Option<Grid>, Cancelled> {
    let mut plan = FloorPlan::random(difficulty, dice);
    let mut faults = judge(&plan, difficulty, cancel)?;
    for _ in 0..STEPS {
        cancel.check()?;
        let mut next = plan.mutated(dice);
        if dice.one_in(2) {
            next = next.mutated(dice);
        }
        let next_faults = judge(&next, difficulty, cancel)?;
        if next_faults <= faults + dice.below(3) {
            (plan, faults) = (next, next_faults);
        }
        if faults == 0 {
            return Ok(Some(plan.grid()));
        }
    }
    Ok(None)
}

fn par_of(grid: Grid, cancel: &Cancel) -> Result<Option<(Solver, u32)>, Cancelled> {
    let Ok(level) = Level::new(Draft::new(Mode::Portal, grid)) else { return Ok(None) };
    let solver = Solver::new(&level);
    Ok(solver.par(cancel)?.found().map(|par| (solver, par)))
}

/// How far the plan is from being a level. It is one at 0.
fn judge(plan: &FloorPlan, difficulty: Difficulty, cancel: &Cancel) -> Result<u32, Cancelled> {
    let miss = |value: u32, band: RangeInclusive<u32>| {
        value.abs_diff(value.clamp(*band.start(), *band.end()))
    };
    let grid = plan.grid();
    let found = if plan.uses_both_ends(&grid) { par_of(grid.clone(), cancel)? } else { None };
    let Some((solver, par)) = found else { return Ok(3 * STAGE) };
    let level = solver.level();
    let tricks = solver.needs(&State::start(level), Budget::FULL, cancel)?.tricks.len() as u32;
    let faults = 8 * miss(tricks, trick_band(difficulty)) + miss(par, par_band(difficulty));
    if faults > 0 {
        return Ok(STAGE + faults.min(STAGE));
    }
    let can_be_walked = Weaker::OnFoot.par(level, cancel)?.found() == Some(par);
    let mut idle = u32::from(can_be_walked);
    for changes in removals(plan, &grid) {
        let mut bare = grid.clone();
        for (pos, tile) in changes {
            bare.set(pos, tile);
        }
        idle += u32::from(par_of(bare, cancel)?.is_some_and(|(_, bare)| bare == par));
    }
    Ok(4 * idle)
}

/// Each way to take away a thing that must matter: a cube, a grille, the doors, or a divider.
fn removals(plan: &FloorPlan, grid: &Grid) -> Vec<Vec<(Pos, Tile)>> {
    let all = |changes: &[(Tile, Tile)]| -> Vec<(Pos, Tile)> {
        changes.iter().flat_map(|&(old, new)| grid.find(old).map(move |pos| (pos, new))).collect()
    };
    let singly = all(&[
        (Tile::Cube, Tile::Floor),
        (Tile::CubeOnButton, Tile::Button),
        (Tile::Grille, Tile::Floor),
    ]);
    let doors = all(&[
        (Tile::Door, Tile::Floor),
        (Tile::Button, Tile::Floor),
        (Tile::CubeOnButton, Tile::Cube),
    ]);
    let line = |col: i32| {
        (1..grid.rows() as i32 - 1).map(|row| (Pos::new(row, col), Tile::Floor)).collect()
    };
    let dividers = plan.dividers.iter().map(|divider| line(divider.col));
    singly
        .into_iter()
        .map(|change| vec![change])
        .chain([doors])
        .chain(dividers)
        .filter(|changes| !changes.is_empty())
        .collect()
}

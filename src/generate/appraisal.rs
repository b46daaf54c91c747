//! How far a board is from what its brief asks.

use super::{Kind, brief::Brief, lattice::Lattice, looks, puzzle, ways::Ways};
use crate::{grid::Grid, rules::Level};

/// A fault rules a board out. A blemish only makes another board better.
#[derive(Clone, Copy, Debug, Default)]
pub struct Appraisal {
    faults: u32,
    blemishes: u32,
}

impl Appraisal {
    pub fn holds(self) -> bool {
        self.faults == 0
    }

    pub fn cost(self) -> u32 {
        self.faults + self.blemishes
    }

    pub fn fault(&mut self, weight: u32, amount: u32) {
        self.faults += weight * amount;
    }

    pub fn blemish(&mut self, weight: u32, amount: u32) {
        self.blemishes += weight * amount;
    }

    pub fn within(self, ceiling: u32) -> Option<Appraisal> {
        (self.cost() <= ceiling).then_some(self)
    }
}

pub struct Judge<'a> {
    pub brief: &'a Brief,
    pub lattice: &'a Lattice,
    /// The par that would suit best.
    pub aim: u32,
}

impl Judge<'_> {
    /// Gives nothing for a board that cannot be won or costs more than `ceiling`. Most edits are
    /// turned down, so the cheap tests come first.
    pub fn appraise(&self, grid: &Grid, ceiling: u32) -> Option<Appraisal> {
        let brief = self.brief;
        let mut appraisal = Appraisal::default();
        looks::appraise(grid, brief, &mut appraisal);
        appraisal.within(ceiling)?;

        let level = Level::new(brief.draft(grid.clone())).ok()?;
        let par = puzzle::par(&level)?;
        appraisal.fault(10, par.abs_diff(par.clamp(*brief.par.start(), *brief.par.end())));
        appraisal.blemish(4, par.abs_diff(self.aim));
        appraisal.within(ceiling)?;

        if brief.kind != Kind::Marbles {
            let ways = Ways::new(grid, self.lattice);
            appraisal.fault(14, ways.idle_rooms());
            if brief.kind == Kind::Chasm {
                appraisal.fault(
                    30,
                    brief.difficulty.select([1u32, 3, 4]).saturating_sub(ways.crossings()),
                );
                appraisal.blemish(
                    15,
                    brief.difficulty.select([2u32, 4, 6]).saturating_sub(ways.crossings()),
                );
            }
            appraisal.within(ceiling)?;
        }
        puzzle::appraise(&level, par, brief, &mut appraisal);
        appraisal.within(ceiling)?;
        puzzle::appraise_hazards(&level, par, brief, &mut appraisal);
        appraisal.within(ceiling)
    }
}

//! Puts a board through every test, the cheap ones first, since most edits are turned down.

use super::{
    Kind,
    appraisal::{Appraisal, Bar, lack},
    brief::Brief,
    lattice::Lattice,
    looks,
    puzzle::Puzzle,
    sweep,
    ways::Ways,
};
use crate::{
    grid::{Grid, Tile},
    rules::Level,
};

pub struct Judge<'a> {
    pub brief: &'a Brief,
    pub lattice: &'a Lattice,
    /// The par that would suit best.
    pub aim: u32,
}

impl Judge<'_> {
    /// Gives nothing for a board that cannot be won, or that does not clear the bar.
    pub fn appraise(&self, grid: &Grid, bar: Bar) -> Option<Appraisal> {
        let Brief { kind, difficulty, par: band, fires, .. } = self.brief;
        let mut appraisal = Appraisal::against(bar);
        looks::appraise(grid, *kind, &mut appraisal);
        appraisal.blemish(35, lack(*fires, grid.find(Tile::Fire).count() as u32));
        appraisal.so_far()?;

        let level = Level::new(self.brief.draft(grid.clone())).ok()?;
        let puzzle = Puzzle::new(&level, *difficulty)?;
        appraisal.fault(16, lack(*band.start(), puzzle.par) + lack(puzzle.par, *band.end()));
        appraisal.blemish(6, puzzle.par.abs_diff(self.aim));
        appraisal.so_far()?;

        puzzle.appraise(*kind, &mut appraisal)?;
        if *kind == Kind::Marbles {
            appraisal.fault(5, sweep::untouched_floor(&level));
        } else {
            self.appraise_rooms(grid, &mut appraisal);
        }
        appraisal.so_far()
    }

    fn appraise_rooms(&self, grid: &Grid, appraisal: &mut Appraisal) {
        let ways = Ways::new(grid, self.lattice);
        appraisal.fault(12, ways.idle_rooms().count_ones());
        appraisal.blemish(9, ways.remote_rooms().count_ones());
        if self.brief.kind == Kind::Chasm {
            let (least, enough) = self.brief.difficulty.select([(1, 2), (3, 4), (4, 6)]);
            let crossings = ways.crossings();
            appraisal.fault(110, lack(least, crossings));
            appraisal.blemish(20, lack(enough, crossings));
        }
    }
}

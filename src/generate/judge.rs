//! Puts a board through every test, the cheap ones first, since most edits are turned down.

use super::{
    Style,
    lattice::Lattice,
    puzzle::Puzzle,
    room_graph::RoomGraph,
    score::{Bar, Score, lack},
    shape_score,
    spec::Spec,
    sweep,
};
use crate::{
    grid::{Grid, Tile},
    rules::Level,
};

pub struct Judge<'a> {
    pub spec: &'a Spec,
    pub lattice: &'a Lattice,
    /// The par that would suit best.
    pub aim: u32,
}

impl Judge<'_> {
    /// Gives nothing for a board that cannot be won, or that does not clear the bar.
    pub fn score(&self, grid: &Grid, bar: Bar) -> Option<Score> {
        let Spec { kind, difficulty, par: band, fires, .. } = self.spec;
        let mut score = Score::against(bar);
        shape_score::score(grid, *kind, &mut score);
        score.blemish(35, lack(*fires, grid.find(Tile::Fire).count() as u32));
        score.so_far()?;

        let level = Level::new(self.spec.draft(grid.clone())).ok()?;
        let puzzle = Puzzle::new(&level, *difficulty)?;
        score.fault(16, lack(*band.start(), puzzle.par) + lack(puzzle.par, *band.end()));
        score.blemish(6, puzzle.par.abs_diff(self.aim));
        score.so_far()?;

        puzzle.score(*kind, &mut score)?;
        if *kind == Style::Marbles {
            score.fault(5, sweep::untouched_floor(&level));
        } else {
            self.score_rooms(grid, &mut score);
        }
        score.so_far()
    }

    fn score_rooms(&self, grid: &Grid, score: &mut Score) {
        let rooms = RoomGraph::new(grid, self.lattice);
        score.fault(12, rooms.idle_rooms().count_ones());
        score.blemish(9, rooms.remote_rooms().count_ones());
        if self.spec.kind == Style::Chasm {
            let (least, enough) = self.spec.difficulty.select([(1, 2), (3, 4), (4, 6)]);
            let crossings = rooms.crossings();
            score.fault(110, lack(least, crossings));
            score.blemish(20, lack(enough, crossings));
        }
    }
}

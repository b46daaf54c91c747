//! Scores what the player meets: the obvious way must fail, and every hazard must matter.
//!
//! The faults of each kind include its condition in `standard.rs`, or one that implies it.

use super::{
    Difficulty, Style, room_graph,
    score::{Score, lack},
};
use crate::{
    grid::{Grid, Pos, Tile},
    rules::{Draft, Level, NEVER, distances},
    solve::{self, to_the_end, weaker::Weaker},
};

/// A level that can be won. It is solved in microseconds, so its solvers are not cancelled.
pub struct Puzzle<'a> {
    level: &'a Level,
    difficulty: Difficulty,
    pub par: u32,
}

impl<'a> Puzzle<'a> {
    pub fn new(level: &'a Level, difficulty: Difficulty) -> Option<Puzzle<'a>> {
        Some(Puzzle {
            level,
            difficulty,
            par: to_the_end(|cancel| solve::par(level, cancel)).found()?,
        })
    }

    /// Stops, and gives nothing, once the score is above its ceiling.
    pub fn score(&self, kind: Style, score: &mut Score) -> Option<Score> {
        match kind {
            Style::Portal => self.portal(score),
            Style::Chasm => self.chasm(score),
            Style::Inferno => self.inferno(score),
            Style::Fire => self.escape(score),
            Style::Marbles => self.marbles(score),
        }
    }

    fn portal(&self, score: &mut Score) -> Option<Score> {
        if self.difficulty != Difficulty::Easy {
            let (least, enough) = self.difficulty.select([(0, 0), (0, 2), (1, 4)]);
            let saved = self.lead_over(Weaker::NoCarriedShots);
            score.fault(120, lack(least, saved));
            score.blemish(20, lack(enough, saved));
            score.so_far()?;
        }
        let saved = self.lead_over(Weaker::OnFoot);
        score.fault(4, lack(self.par.div_ceil(2), saved));
        score.blemish(1, lack(2 * self.par, saved));
        score.so_far()
    }

    fn chasm(&self, score: &mut Score) -> Option<Score> {
        score.fault(20, (self.lead_over(Weaker::OnFoot) != NEVER).into());
        let saved = self.lead_over(Weaker::NoCarriedShots);
        match self.difficulty {
            Difficulty::Easy => score.fault(20, saved.min(1)),
            Difficulty::Medium => score.blemish(8, lack(3, saved)),
            Difficulty::Hard => score.fault(50, (saved != NEVER).into()),
        }
        score.so_far()?;
        if self.difficulty != Difficulty::Easy || self.has(Tile::Dull) {
            let dull_is_idle = self.is_same_after(|grid| grid.replace(Tile::Dull, Tile::Wall));
            score.fault(35, dull_is_idle.into());
        }
        score.so_far()
    }

    fn inferno(&self, score: &mut Score) -> Option<Score> {
        let detour = lack(self.par, self.par_of(Weaker::NoFire).unwrap_or(NEVER));
        score.fault(15, lack(self.difficulty.select([1, 2, 3]), detour));
        score.blemish(6, lack(self.par / 3, detour));
        score.so_far()?;
        score.fault(25, self.par_of(Weaker::OnFoot).is_some().into());
        // The fire must be a threat, and not only a wall that grows: a late start loses.
        let (ignition, dawdle) =
            (self.level.flames().ignition(), self.difficulty.select([6, 4, 3]));
        let late_par = self.par_after(|grid| {
            for pos in grid.positions() {
                if ignition[grid.index(pos)] <= dawdle {
                    grid.set(pos, Tile::Fire);
                }
            }
        });
        score.fault(25, late_par.is_some().into());
        self.fires(self.difficulty.select([3, 4, 5]), score)?;
        if self.has(Tile::Pit) {
            let pits_are_idle = self.is_same_after(|grid| grid.replace(Tile::Pit, Tile::Floor));
            score.fault(25, pits_are_idle.into());
        }
        score.so_far()
    }

    /// Each exit is a race between player and fire, and the closer the races the better the level.
    fn escape(&self, score: &mut Score) -> Option<Score> {
        let grid = self.level.grid();
        let walks = distances(grid, grid.indices_of(Tile::Start), Tile::is_walkable);
        let exits: Vec<Pos> = room_graph::exits(grid).collect();
        let (mut traps, mut safe, mut nearest) = (0, 0, self.par);
        for exit in exits.iter().map(|&pos| grid.index(pos)) {
            let (walk, burn) = (walks[exit], self.level.flames().ignition()[exit]);
            if walk < burn {
                safe += 1;
                score.blemish(4, lack(burn - walk, self.difficulty.select([3, 2, 2])).min(12));
            } else if walk < self.par - 1 {
                traps += 1;
                nearest = nearest.min(walk + 1);
                score.blemish(3, lack(walk - burn, 1).min(8));
            }
        }
        score.fault(45, lack(self.difficulty.select([1, 2, 3]), traps));
        score.blemish(20, safe - 1);
        score.blemish(3, lack(self.par / 3, self.par - nearest));
        score.blemish(4, crowding(&exits, 7));
        self.fires(self.difficulty.select([4, 5, 6]), score)
    }

    fn marbles(&self, score: &mut Score) -> Option<Score> {
        let change = self.par_of(Weaker::NoBlue).map_or(NEVER, |alone| alone.abs_diff(self.par));
        score.fault(25, lack(1, change));
        score.blemish(5, lack(self.par / 2, change));
        score.so_far()
    }

    /// Every fire must change par, and stand clear of the player: one at arm's length fools nobody.
    fn fires(&self, clearance: u32, score: &mut Score) -> Option<Score> {
        let grid = self.level.grid();
        let sources: Vec<Pos> = grid.find(Tile::Fire).chain(grid.find(Tile::Start)).collect();
        score.fault(12, crowding(&sources, clearance));
        for fire in grid.find(Tile::Fire) {
            score.so_far()?;
            score.fault(50, self.is_same_after(|grid| grid.set(fire, Tile::Floor)).into());
        }
        score.so_far()
    }

    fn has(&self, tile: Tile) -> bool {
        self.level.grid().census().has(tile)
    }

    fn par_of(&self, player: Weaker) -> Option<u32> {
        to_the_end(|cancel| player.par(self.level, cancel)).found()
    }

    /// How many more moves than par a player needs, or [`NEVER`] if no number is enough.
    fn lead_over(&self, player: Weaker) -> u32 {
        self.par_of(player).map_or(NEVER, |moves| lack(moves, self.par))
    }

    fn is_same_after(&self, change: impl Fn(&mut Grid)) -> bool {
        self.par_after(change) == Some(self.par)
    }

    /// Gives nothing if the change takes a piece away, or leaves no way to win.
    fn par_after(&self, change: impl Fn(&mut Grid)) -> Option<u32> {
        let mut grid = self.level.grid().clone();
        change(&mut grid);
        let level = Level::new(Draft::new(self.level.mode(), grid)).ok()?;
        to_the_end(|cancel| solve::par(&level, cancel)).found()
    }
}

/// By how much pairs of cells are nearer than `clearance`, in all.
fn crowding(cells: &[Pos], clearance: u32) -> u32 {
    let pairs =
        cells.iter().enumerate().flat_map(|(at, a)| cells[..at].iter().map(move |b| (a, b)));
    pairs.map(|(a, &b)| lack(clearance, a.distance(b))).sum()
}

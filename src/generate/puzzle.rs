//! Scores what the player meets: the obvious way must fail, and every hazard must matter.

use super::{Difficulty, Kind, appraisal::Appraisal, brief::Brief, sweep};
use crate::{
    grid::{Grid, Tile},
    rules::{Draft, Level, NEVER, State, walking_distances},
    solve::{self, to_the_end, weaker::Weaker},
};

pub fn par(level: &Level) -> Option<u32> {
    to_the_end(|cancel| solve::par(level, cancel))
}

pub fn appraise(level: &Level, par: u32, brief: &Brief, appraisal: &mut Appraisal) {
    let difficulty = brief.difficulty;
    let par_of = |player: Weaker| to_the_end(|cancel| player.par(level, cancel)).unwrap_or(NEVER);
    let short_of = |wanted: u32, found: u32| wanted.saturating_sub(found);
    match brief.kind {
        Kind::Portal => {
            let saved = par_of(Weaker::OnFoot) - par;
            appraisal.fault(4, short_of(par / 2, saved));
            appraisal.blemish(1, short_of(3 * par / 2, saved));
            if difficulty != Difficulty::Easy {
                let saved = par_of(Weaker::NoCarriedShots) - par;
                appraisal.fault(15, short_of(difficulty.select([0, 0, 2]), saved));
                appraisal.blemish(8, short_of(difficulty.select([0, 2, 5]), saved));
            }
        }
        Kind::Chasm => {
            let saved = par_of(Weaker::NoCarriedShots) - par;
            match difficulty {
                Difficulty::Easy => appraisal.fault(20, saved.min(1)),
                Difficulty::Medium => appraisal.blemish(8, short_of(3, saved)),
                Difficulty::Hard => appraisal.fault(40, u32::from(saved != NEVER - par)),
            }
        }
        Kind::Inferno => {
            let lost = par.saturating_sub(par_of(Weaker::NoFire));
            appraisal.fault(15, short_of(difficulty.select([1, 2, 3]), lost));
            appraisal.blemish(5, short_of(par / 3, lost));
            appraisal.fault(20, u32::from(par_of(Weaker::OnFoot) != NEVER));
        }
        Kind::Fire => appraise_exits(level, par, difficulty, appraisal),
        Kind::Marbles => {
            let alone = par_of(Weaker::NoBlue);
            appraisal.fault(20, u32::from(alone == par));
            appraisal.blemish(5, short_of(par / 2, alone.abs_diff(par)));
        }
    }
}

pub fn appraise_hazards(level: &Level, par: u32, brief: &Brief, appraisal: &mut Appraisal) {
    let grid = level.grid();
    let changes_nothing = |change: &dyn Fn(&mut Grid)| {
        let mut grid = grid.clone();
        change(&mut grid);
        let changed = Level::new(Draft::new(level.mode(), grid));
        u32::from(changed.is_ok_and(|level| self::par(&level) == Some(par)))
    };
    for fire in grid.find(Tile::Fire) {
        appraisal.fault(25, changes_nothing(&|grid| grid.set(fire, Tile::Floor)));
    }
    if brief.kind == Kind::Inferno {
        let wins_after = |moves| {
            let late = State { moves, ..State::start(level) };
            to_the_end(|cancel| solve::moves_left(level, &late, cancel)).is_some()
        };
        appraisal.fault(25, u32::from(wins_after(brief.difficulty.select([6, 4, 3]))));
    }
    if brief.kind == Kind::Chasm && brief.difficulty != Difficulty::Easy {
        appraisal.fault(25, changes_nothing(&|grid| grid.replace(Tile::Dull, Tile::Wall)));
    }
    if brief.kind == Kind::Marbles {
        appraisal.fault(4, sweep::untouched_floor(level));
    }
}

fn appraise_exits(level: &Level, par: u32, difficulty: Difficulty, appraisal: &mut Appraisal) {
    let grid = level.grid();
    let (walk, burn) =
        (walking_distances(grid, grid.indices_of(Tile::Start)), level.flames().ignition());
    let (mut traps, mut safe, mut exits, mut nearest) = (0u32, 0u32, 0u32, par);
    for exit in super::ways::exits(grid).map(|pos| grid.index(pos)) {
        exits += 1;
        let (walk, burn) = (walk[exit], burn[exit]);
        if walk < burn {
            safe += 1;
            appraisal
                .blemish(3, (burn - walk).saturating_sub(difficulty.select([3, 2, 1])).min(10));
        } else if walk < par - 1 {
            traps += 1;
            nearest = nearest.min(walk + 1);
            appraisal.blemish(2, (walk - burn).saturating_sub(1).min(10));
        }
    }
    appraisal.fault(25, difficulty.select([1u32, 2, 3]).saturating_sub(traps));
    appraisal.blemish(10, exits.saturating_sub(difficulty.select([2, 4, 5])));
    appraisal.blemish(15, safe - 1);
    appraisal.blemish(3, (par / 3).saturating_sub(par - nearest));
}

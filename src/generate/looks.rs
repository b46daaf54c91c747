//! Scores what the eye sees: whole shapes, in good proportions.

use super::{Kind, appraisal::Appraisal, brief::Brief};
use crate::grid::{Grid, Tile};

pub fn appraise(grid: &Grid, brief: &Brief, appraisal: &mut Appraisal) {
    let survey = Survey::of(grid);
    appraisal.fault(12, survey.specks + survey.pinches);
    appraisal.blemish(2, survey.nubs);
    appraisal.blemish(1, survey.seams);
    let percent = |cells: u32| 100 * cells / ((grid.rows() - 2) * (grid.cols() - 2)) as u32;
    appraisal.blemish(1, percent(survey.buried));
    let (least_floor, least_pit) = match brief.kind {
        Kind::Chasm => (40u32, 25u32),
        _ => (62, 0),
    };
    appraisal.blemish(2, least_floor.saturating_sub(percent(survey.floor)));
    appraisal.blemish(2, least_pit.saturating_sub(percent(survey.pit)));
}

/// Counts of cells inside the outer wall.
#[derive(Default)]
struct Survey {
    floor: u32,
    pit: u32,
    /// Wall with only wall beside it.
    buried: u32,
    /// Wall or pit with none of its own sort beside it.
    specks: u32,
    /// Two cells of floor that touch at a corner only.
    pinches: u32,
    /// Bare floor that is closed on three sides.
    nubs: u32,
    /// Dull wall that meets plain wall.
    seams: u32,
}

impl Survey {
    fn of(grid: &Grid) -> Survey {
        let mut survey = Survey::default();
        for row in 1..grid.rows() - 1 {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| grid.row(row));
            for col in 1..grid.cols() - 1 {
                let tile = here[col];
                let around = [above[col], below[col], here[col - 1], here[col + 1]];
                let count =
                    |test: fn(Tile) -> bool| around.map(test).map(u32::from).iter().sum::<u32>();
                if tile.is_ground() {
                    survey.floor += 1;
                    survey.nubs += u32::from(tile == Tile::Floor && count(Tile::is_ground) <= 1);
                    if !below[col].is_ground() {
                        let pinched = |col: usize| below[col].is_ground() && !here[col].is_ground();
                        survey.pinches += u32::from(pinched(col - 1)) + u32::from(pinched(col + 1));
                    }
                    continue;
                }
                survey.specks += u32::from(!around.contains(&tile));
                match tile {
                    Tile::Pit => survey.pit += 1,
                    Tile::Dull => survey.seams += count(|tile| tile == Tile::Wall),
                    _ => survey.buried += u32::from(count(Tile::is_wall) == 4),
                }
            }
        }
        survey
    }
}

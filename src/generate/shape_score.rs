//! Scores what the eye sees: few and whole shapes, in good proportions.

use super::{
    Style,
    mask::Mask,
    score::{Score, lack},
};
use crate::grid::{Dir, Grid, Tile};

pub fn score(grid: &Grid, kind: Style, score: &mut Score) {
    let floor = Mask::of(grid, Tile::is_walkable);
    let [wall, dull, pit] =
        [Tile::Wall, Tile::Dull, Tile::Pit].map(|sort| Mask::of(grid, |tile| tile == sort));
    let inside = (floor | wall | dull | pit).core();
    let percent = |cells: Mask| 100 * (cells & inside).count() / inside.count();

    let specks = (wall - wall.beside()) | (dull - dull.beside()) | (pit - pit.beside());
    score.fault(16, (specks & inside).count() + pinches(floor));
    let walled_in_pits = pit - pit.joined_to(floor.beside());
    score.fault(16, corners(walled_in_pits) / 4);
    let wall_tips = tips(wall | dull);
    let dominoes = wall_tips & wall_tips.beside();
    score.blemish(5, dominoes.count());
    // A plain shape has few corners. Each is counted for the tiles on both of its sides.
    score.blemish(1, [floor, wall, dull, pit].map(corners).iter().sum::<u32>() / 2);
    score.blemish(3, (tips(floor) & inside).count() + tips(pit).count());
    score.blemish(2, (dull & wall.beside() & inside).count());

    // Plainest of all would be one empty hall, solid block or lake, so those cost too.
    score.blemish(3, floor.core().core().count());
    score.blemish(3, percent((wall | dull).core()));
    score.blemish(1, percent(pit - floor.beside().beside() - floor.beside()));
    let (least_floor, least_pit) = match kind {
        Style::Chasm => (42, 30),
        Style::Inferno => (58, 10),
        Style::Portal | Style::Fire | Style::Marbles => (64, 0),
    };
    score.blemish(4, lack(least_floor, percent(floor)));
    score.blemish(2, lack(least_pit, percent(pit)));
    score.blemish(2, lack(28, percent(wall | dull | pit)));
}

fn corners(cells: Mask) -> u32 {
    let edges = cells ^ cells.seen(Dir::Left);
    (edges ^ edges.seen(Dir::Up)).count()
}

/// Counts the places where two cells touch at a corner only.
fn pinches(cells: Mask) -> u32 {
    let edges = cells ^ cells.seen(Dir::Left);
    (edges & edges.seen(Dir::Up) & (cells ^ cells.seen(Dir::Up))).count()
}

/// The cells with one neighbour of their sort at most.
fn tips(cells: Mask) -> Mask {
    let [up, down, left, right] = Dir::ALL.map(|dir| cells.seen(dir));
    cells - (up & down) - (left & right) - ((up | down) & (left | right))
}

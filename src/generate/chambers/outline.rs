//! The shape of one room: a box with corners or a notch cut away, set in solid wall.

use crate::{
    generate::dice::Dice,
    grid::{Grid, Pos, Tile},
};

/// The wall round the box has room for a door, a cell behind that, and a last wall.
const MARGIN: i32 = 3;

/// Where a cut lies along one side of the box.
#[derive(Clone, Copy)]
enum Place {
    First,
    Middle,
    Last,
}

/// The cuts that make a box, an L, a T, an S, a U, a cross and a room with one square corner.
const SHAPES: [&[(Place, Place)]; 8] = {
    use Place::*;
    [
        &[],
        &[(First, First)],
        &[(First, First)],
        &[(First, First), (First, Last)],
        &[(First, First), (Last, Last)],
        &[(First, Middle)],
        &[(First, First), (First, Last), (Last, First), (Last, Last)],
        &[(First, First), (Last, Middle)],
    ]
};

/// A room of floor in dull wall, which fits in `rows` by `cols`.
pub fn random(rows: i32, cols: i32, dice: &mut Dice) -> Grid {
    let [height, width] = [rows, cols].map(|side| (side + 2 * MARGIN) as usize);
    let mut grid = Grid::filled(height, width, Tile::Dull);
    let cuts = dice.pick(&SHAPES);
    // Several cuts must be smaller than one, so as to leave a way between them.
    let share = if cuts.len() > 1 { 3 } else { 2 };
    let [deep, wide] = [rows, cols].map(|side| 1 + dice.below((side / share) as u32) as i32);
    let [is_upturned, is_mirrored, is_turned] = [(); 3].map(|()| dice.one_in(2));
    let covers = |place: Place, at: i32, cut: i32, side: i32| {
        let start = match place {
            Place::First => 0,
            Place::Middle => (side - cut) / 2,
            Place::Last => side - cut,
        };
        (start..start + cut).contains(&at)
    };
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let is_cut = cuts.iter().any(|&(one, other)| {
            let (down, across) = if is_turned { (other, one) } else { (one, other) };
            covers(down, row, deep, rows) && covers(across, col, wide, cols)
        });
        let row = if is_upturned { rows - 1 - row } else { row };
        let col = if is_mirrored { cols - 1 - col } else { col };
        if !is_cut {
            grid.set(Pos::new(MARGIN + row, MARGIN + col), Tile::Floor);
        }
    }
    grid
}

/// The grid with no more wall round it than it needs.
pub fn cropped(grid: &Grid) -> Grid {
    let inside = || grid.positions().filter(|&pos| !grid.get(pos).is_wall());
    let span = |along: fn(Pos) -> i32| {
        let (first, last) = (inside().map(along).min(), inside().map(along).max());
        (first.unwrap_or(0) - 1, last.unwrap_or(0) + 1)
    };
    let ((top, bottom), (left, right)) = (span(|pos| pos.row), span(|pos| pos.col));
    let mut cropped = Grid::with_width((right - left + 1) as usize);
    for row in top..=bottom {
        cropped.push_row(&grid.row(row as usize)[left as usize..=right as usize]);
    }
    cropped
}

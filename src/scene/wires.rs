//! The wires that show which buttons work the doors.

use super::{Ground, Scene};
use crate::{
    grid::{Grid, Pos, tile::Part},
    rules::kernel::MAX_SIDE,
};

/// With more buttons and doors than this, wires would only be clutter.
const MOST_ENDS: usize = 16;

pub struct Wire {
    /// From a button to a door, each beside the one before.
    pub cells: Vec<Pos>,
    pub is_live: bool,
}

impl Scene<'_> {
    /// Every button is wired to its nearest door, and every door to its nearest button.
    pub fn wires(&self) -> Vec<Wire> {
        let Some(grid) = self.grid().filter(|grid| grid.rows().max(grid.cols()) <= MAX_SIDE) else {
            return Vec::new();
        };
        let all = |part| -> Vec<Pos> {
            grid.positions().filter(|&pos| grid.get(pos).has(part)).collect()
        };
        let (buttons, doors) = (all(Part::Button), all(Part::Door));
        if buttons.len() + doors.len() > MOST_ENDS {
            return Vec::new();
        }
        let nearest = |to: Pos, of: &[Pos]| of.iter().copied().min_by_key(|pos| pos.distance(to));
        let mut pairs: Vec<(Pos, Pos)> = (buttons.iter())
            .filter_map(|&button| Some((button, nearest(button, &doors)?)))
            .chain(doors.iter().filter_map(|&door| Some((nearest(door, &buttons)?, door))))
            .collect();
        pairs.sort();
        pairs.dedup();
        let wire = |(button, door)| Wire {
            cells: path(grid, button, door),
            is_live: self.cell(button).ground == Ground::Button { is_pressed: true },
        };
        pairs.into_iter().map(wire).collect()
    }
}

/// Of the two ways with one bend, the one that keeps more to the floor.
fn path(grid: &Grid, from: Pos, to: Pos) -> Vec<Pos> {
    let by_way_of = |bend: Pos| -> Vec<Pos> {
        let towards = |pos: Pos, end: Pos| {
            Pos::new(pos.row + (end.row - pos.row).signum(), pos.col + (end.col - pos.col).signum())
        };
        let mut cells = vec![from];
        for end in [bend, to] {
            while let Some(&last) = cells.last().filter(|&&last| last != end) {
                cells.push(towards(last, end));
            }
        }
        cells
    };
    let [one, other] = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)].map(by_way_of);
    let off_floor =
        |cells: &[Pos]| cells.iter().filter(|&&pos| !grid.get(pos).is_walkable()).count();
    if off_floor(&other) < off_floor(&one) { other } else { one }
}

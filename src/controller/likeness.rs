//! Tells an edited grid from another level's.

use crate::grid::{Grid, Pos, Tile};

/// Whether at least half of what is drawn in them is the same.
pub fn resembles(one: &Grid, other: &Grid) -> bool {
    likeness(one, other).is_some()
}

/// How many more drawn cells agree than differ, unless most differ. The grids are laid together at
/// each corner in turn, since rows and columns may have been added at any side.
pub fn likeness(one: &Grid, other: &Grid) -> Option<u64> {
    let (rows, cols) = (one.rows().min(other.rows()), one.cols().min(other.cols()));
    let agree_at = |[is_low, is_right]: [bool; 2]| {
        let tile = |grid: &Grid, row: usize, col: usize| {
            let row = if is_low { row + grid.rows() - rows } else { row };
            let col = if is_right { col + grid.cols() - cols } else { col };
            let tile = grid.get(Pos::new(row as i32, col as i32)).plain();
            // Nearly all rooms have a wall all round, so that tells nothing.
            let is_rim = [0, grid.rows() - 1].contains(&row) || [0, grid.cols() - 1].contains(&col);
            if is_rim && tile.is_wall() { Tile::Floor } else { tile }
        };
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let pairs = cells.map(|(row, col)| [one, other].map(|grid| tile(grid, row, col)));
        let drawn = pairs.filter(|&pair| pair != [Tile::Floor; 2]);
        drawn.map(|[own, other]| if own == other { 1 } else { -1 }).sum::<i64>().try_into().ok()
    };
    [[false, false], [false, true], [true, false], [true, true]]
        .into_iter()
        .filter_map(agree_at)
        .max()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::level;

    #[test]
    fn an_edit_leaves_a_room_like_itself_and_another_room_is_not() {
        let room = |rows: &str| level(&format!("=======/{rows}/=======").replace('/', "\n"));
        let old = room("=O.$..=/=..~._=/=.=.+X=");
        for (rows, is_alike) in [
            ("=O..$.=/=..~._=/=.=.+X=", true),
            ("#O.$..=/=..~._=/=...+X#", true),
            ("=.....=/=O.$..=/=..~._=/=.=.+X=", true),
            ("=O..R.=/=_..=.=/=X+...=", false),
            ("=O....=/=.~~..=/=...~X=", false),
        ] {
            assert_eq!(resembles(old.grid(), room(rows).grid()), is_alike, "{rows}");
        }
    }
}

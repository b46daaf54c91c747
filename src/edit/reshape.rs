//! Changes to the shape of a board, and rectangles that are lifted from it and put down.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use super::{brush::Brush, drawing::converted};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Draft, turned},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reshape {
    /// A copy of the cursor's row, without its pieces, goes above it.
    AddRow,
    RemoveRow,
    AddColumn,
    RemoveColumn,
    /// What leaves at one edge comes back at the other.
    Shift(Dir),
    MirrorAcross,
    MirrorDown,
    /// A quarter turn clockwise.
    Rotate,
    Trim,
}

impl Reshape {
    /// Whether it mirrors or rotates, which can be done to a part of the board too.
    pub fn turns(self) -> bool {
        matches!(self, Reshape::MirrorAcross | Reshape::MirrorDown | Reshape::Rotate)
    }

    /// The way that a step in this direction goes afterwards.
    fn turn(self, dir: Dir) -> Dir {
        match (self, dir) {
            (Reshape::MirrorAcross, Dir::Left | Dir::Right)
            | (Reshape::MirrorDown, Dir::Up | Dir::Down) => dir.opposite(),
            (Reshape::Rotate, _) => dir.clockwise(),
            _ => dir,
        }
    }
}

/// The cells between two corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub rows: RangeInclusive<i32>,
    pub cols: RangeInclusive<i32>,
}

impl Area {
    pub fn between(a: Pos, b: Pos) -> Area {
        Area {
            rows: a.row.min(b.row)..=a.row.max(b.row),
            cols: a.col.min(b.col)..=a.col.max(b.col),
        }
    }

    pub fn top_left(&self) -> Pos {
        Pos::new(*self.rows.start(), *self.cols.start())
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows.clone().count(), self.cols.clone().count())
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }
}

/// A board of this size, within the limits, with `tile` saying what each cell holds.
fn redrawn(draft: &Draft, (rows, cols): (usize, usize), tile: impl Fn(Pos) -> Tile) -> Draft {
    if [rows, cols].iter().any(|side| !(1..=Grid::MAX_SIDE).contains(side)) {
        return draft.clone();
    }
    let mut grid = Grid::filled(rows, cols, Tile::Floor);
    for row in 0..rows {
        for (cell, col) in grid.row_mut(row).iter_mut().zip(0..) {
            *cell = tile(Pos::new(row as i32, col));
        }
    }
    Draft { grid: Arc::new(grid), ..draft.clone() }
}

/// The solution is mirrored or rotated with the board.
pub fn reshaped(draft: &Draft, how: Reshape, at: Pos) -> Draft {
    let draft = &Draft { solution: turned(&draft.solution, |dir| how.turn(dir)), ..draft.clone() };
    let (grid, size @ (rows, cols)) = (&draft.grid, (draft.grid.rows(), draft.grid.cols()));
    let (last_row, last_col) = (rows as i32 - 1, cols as i32 - 1);
    let get = |row, col| grid.get(Pos::new(row, col));
    // Walls and pits run on through a new line, and nothing else is doubled.
    let terrain = |tile: Tile| if tile.is_walkable() { Tile::Floor } else { tile };
    match how {
        Reshape::AddRow => {
            redrawn(draft, (rows + 1, cols), |Pos { row, col }| match row == at.row {
                true => terrain(get(row, col)),
                false => get(row - i32::from(row > at.row), col),
            })
        }
        Reshape::AddColumn => {
            redrawn(draft, (rows, cols + 1), |Pos { row, col }| match col == at.col {
                true => terrain(get(row, col)),
                false => get(row, col - i32::from(col > at.col)),
            })
        }
        Reshape::RemoveRow => redrawn(draft, (rows - 1, cols), |pos| {
            get(pos.row + i32::from(pos.row >= at.row), pos.col)
        }),
        Reshape::RemoveColumn => redrawn(draft, (rows, cols - 1), |pos| {
            get(pos.row, pos.col + i32::from(pos.col >= at.col))
        }),
        Reshape::Shift(dir) => redrawn(draft, size, |pos| {
            let from = pos.step(dir.opposite());
            get(from.row.rem_euclid(rows as i32), from.col.rem_euclid(cols as i32))
        }),
        Reshape::MirrorAcross => redrawn(draft, size, |pos| get(pos.row, last_col - pos.col)),
        Reshape::MirrorDown => redrawn(draft, size, |pos| get(last_row - pos.row, pos.col)),
        Reshape::Rotate => redrawn(draft, (cols, rows), |pos| get(last_row - pos.col, pos.row)),
        Reshape::Trim => {
            let drawn = bounds(grid, |tile| tile != Tile::Floor)
                .map_or(draft.clone(), |area| lifted(draft, &area));
            let Some(Area { rows, cols }) = bounds(&drawn.grid, |tile| !tile.is_wall()) else {
                return drawn;
            };
            let (last_row, last_col) = (drawn.grid.rows() as i32 - 1, drawn.grid.cols() as i32 - 1);
            let walled = |line: RangeInclusive<i32>, last: i32| {
                (line.start() - 1).max(0)..=(line.end() + 1).min(last)
            };
            lifted(&drawn, &Area { rows: walled(rows, last_row), cols: walled(cols, last_col) })
        }
    }
}

/// The names of the tiles, other than floor and walls, of which a smaller board has fewer, and by how many.
pub fn cut_off(before: &Grid, after: &Grid) -> Vec<String> {
    let mut lost: BTreeMap<&str, usize> = BTreeMap::new();
    for tile in before.census().iter().filter(|&tile| tile != Tile::Floor && !tile.is_wall()) {
        let [then, now] = [before, after].map(|grid| grid.find(tile).count());
        *lost.entry(tile.name()).or_default() += then.saturating_sub(now);
    }
    let told = |(name, count): (&str, usize)| match count {
        0 => None,
        1 => Some(name.into()),
        _ => Some(format!("{name} ×{count}")),
    };
    lost.into_iter().filter_map(told).collect()
}

/// The least area that holds every such tile.
fn bounds(grid: &Grid, is_wanted: impl Fn(Tile) -> bool) -> Option<Area> {
    let [first, last] = Pos::corners_of(grid.positions().filter(|&pos| is_wanted(grid.get(pos))))?;
    Some(Area::between(first, last))
}

/// The area as a board of its own.
pub fn lifted(draft: &Draft, area: &Area) -> Draft {
    let corner = area.top_left();
    redrawn(draft, area.size(), |pos| {
        draft.grid.get(Pos::new(corner.row + pos.row, corner.col + pos.col))
    })
}

pub fn covered(draft: &Draft, area: &Area, brush: impl Into<Brush>) -> Draft {
    let (size, brush) = ((draft.grid.rows(), draft.grid.cols()), brush.into());
    redrawn(draft, size, |pos| {
        let old = draft.grid.get(pos);
        if area.contains(pos) { brush.over(old) } else { old }
    })
}

/// The board grows to hold the clip, and a start, cake, tilted marble or hole in it moves there.
/// A single cell goes on as a brush does, so that a cube lands on a button and a box on a goal.
pub fn pasted(draft: &Draft, clip: &Draft, corner: Pos) -> Draft {
    let clip =
        if clip.mode == draft.mode { clip.clone() } else { converted(clip, draft.mode) }.grid;
    let piece = |tile| Brush::Tile(tile).piece(draft.mode);
    let moved: Vec<Tile> = clip.census().iter().filter_map(piece).collect();
    let side =
        |own: usize, start: i32, added: usize| own.max(start as usize + added).min(Grid::MAX_SIDE);
    let size = (
        side(draft.grid.rows(), corner.row, clip.rows()),
        side(draft.grid.cols(), corner.col, clip.cols()),
    );
    redrawn(draft, size, |pos| {
        match (Pos::new(pos.row - corner.row, pos.col - corner.col), draft.grid.get(pos)) {
            (within, old) if clip.contains(within) && clip.area() == 1 => {
                Brush::from(clip.get(within)).over(old)
            }
            (within, _) if clip.contains(within) => clip.get(within),
            _ if !draft.grid.contains(pos) => Tile::Floor,
            (_, tile) if piece(tile).is_some_and(|it| moved.contains(&it)) => tile.vacated(),
            (_, tile) => tile,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        format::{level, row_lines},
        rules::Level,
    };

    fn draft(text: &str) -> Draft {
        level(&text.replace('/', "\n")).draft().clone()
    }

    fn text(draft: &Draft) -> String {
        row_lines(draft).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn each_change_of_shape_gives_its_board() {
        for (how, expected) in [
            (Reshape::AddRow, "O.#/.~./$~X"),
            (Reshape::RemoveRow, "O.#"),
            (Reshape::AddColumn, "O..#/$~~X"),
            (Reshape::RemoveColumn, "O#/$X"),
            (Reshape::Shift(Dir::Right), "#O./X$~"),
            (Reshape::Shift(Dir::Up), "$~X/O.#"),
            (Reshape::MirrorAcross, "#.O/X~$"),
            (Reshape::MirrorDown, "$~X/O.#"),
            (Reshape::Rotate, "$O/~./X#"),
        ] {
            assert_eq!(
                text(&reshaped(&draft("O.#/$~X"), how, Pos::new(1, 1))),
                expected,
                "{how:?}"
            );
        }
        assert_eq!(text(&reshaped(&draft("OX"), Reshape::RemoveRow, Pos::default())), "OX");
        let loose = draft("......./.#####./.#####./.#OX##./.#####./.......");
        assert_eq!(text(&reshaped(&loose, Reshape::Trim, Pos::default())), "####/#OX#/####");
    }

    #[test]
    fn a_solution_still_wins_on_a_board_that_is_mirrored_or_rotated() {
        for (rows, solution, rotated) in [
            ("O=.X/.~.#", "D bR yL L U R", "L bD yU U R D"),
            ("mode: sokoban/######/#@$ .#/######", "2R", "2D"),
        ] {
            let before = draft(&format!("solution: {solution}/{rows}"));
            let after = |how| reshaped(&before, how, Pos::default());
            assert_eq!(after(Reshape::Rotate).solution, rotated);
            for how in [Reshape::MirrorAcross, Reshape::MirrorDown, Reshape::Rotate] {
                let route = Level::new(after(how)).unwrap().author_route();
                assert!(matches!(route, Ok(Some(_))), "{how:?} {solution}");
            }
        }
        let prose = reshaped(&draft("solution: not found/OX"), Reshape::Rotate, Pos::default());
        assert_eq!(prose.solution, "not found");
    }

    #[test]
    fn a_paste_moves_the_pieces_and_grows_the_board() {
        let board = draft("O~./..X");
        let clip = lifted(&board, &Area::between(Pos::new(0, 1), Pos::default()));
        assert_eq!(text(&pasted(&board, &clip, Pos::new(0, 2))), ".~O~/..X.");
        let yard = draft("mode: sokoban/#####/#+$ #/#####");
        let player = lifted(&yard, &Area::between(Pos::new(1, 1), Pos::new(1, 1)));
        assert_eq!(text(&pasted(&yard, &player, Pos::new(1, 3))), "#####/#.$+#/#####");
    }
}

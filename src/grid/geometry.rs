//! Directions and positions.

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dir {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Dir {
    pub(crate) const ALL: [Dir; 4] = [Dir::Up, Dir::Down, Dir::Left, Dir::Right];

    pub(crate) fn opposite(self) -> Dir {
        match self {
            Dir::Up => Dir::Down,
            Dir::Down => Dir::Up,
            Dir::Left => Dir::Right,
            Dir::Right => Dir::Left,
        }
    }

    /// A quarter turn to the right.
    pub(crate) fn clockwise(self) -> Dir {
        match self {
            Dir::Up => Dir::Right,
            Dir::Right => Dir::Down,
            Dir::Down => Dir::Left,
            Dir::Left => Dir::Up,
        }
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Dir::Up | Dir::Down)
    }

    /// The change in (row, column) of one step.
    pub(crate) fn delta(self) -> (i32, i32) {
        match self {
            Dir::Up => (-1, 0),
            Dir::Down => (1, 0),
            Dir::Left => (0, -1),
            Dir::Right => (0, 1),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Dir::Up => "up",
            Dir::Down => "down",
            Dir::Left => "left",
            Dir::Right => "right",
        }
    }
}

/// A cell, counted from 0 at the top left. It may lie outside the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    pub row: i32,
    pub col: i32,
}

impl Pos {
    pub const fn new(row: i32, col: i32) -> Pos {
        Pos { row, col }
    }

    pub fn step(self, dir: Dir) -> Pos {
        let (down, right) = dir.delta();
        Pos::new(self.row + down, self.col + right)
    }

    pub fn neighbours(self) -> [Pos; 4] {
        Dir::ALL.map(|dir| self.step(dir))
    }

    /// The way to `other`, if that is a neighbour.
    pub fn dir_to(self, other: Pos) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.step(dir) == other)
    }

    /// The cells after this one towards `dir`, up to and including `end`, which lies that way.
    pub fn line_to(self, end: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        let cells = std::iter::successors(Some(self.step(dir)), move |pos| Some(pos.step(dir)));
        cells.take(self.distance(end) as usize)
    }

    /// The top left and bottom right of the least rectangle that holds all these cells.
    pub fn corners_of(cells: impl IntoIterator<Item = Pos>) -> Option<[Pos; 2]> {
        cells.into_iter().map(|pos| [pos, pos]).reduce(|[first, last], [pos, _]| {
            [
                Pos::new(first.row.min(pos.row), first.col.min(pos.col)),
                Pos::new(last.row.max(pos.row), last.col.max(pos.col)),
            ]
        })
    }

    /// Steps between two cells on an empty board.
    pub fn distance(self, other: Pos) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// As a reader counts, such as "row 1, column 3".
    pub fn in_words(self) -> String {
        format!("row {}, column {}", self.row + 1, self.col + 1)
    }
}

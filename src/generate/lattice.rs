//! The lines that a board is laid out on, which is what makes its walls line up.
//!
//! Each axis is cut into *tracks*: a line one cell thick, a band as wide as a room, a line, and so
//! on. Where two tracks cross is a *plot*: a room, a partition between two rooms, or a post where
//! partitions meet.

use std::ops::Range;

use super::dice::Dice;
use crate::grid::Pos;

/// So that a set of rooms fits in a word.
pub const MAX_ROOMS: usize = 64;
const MAX_BANDS: usize = MAX_ROOMS.isqrt();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Free,
    /// Left to right.
    Mirror,
    HalfTurn,
}

/// A track of each axis. Even tracks are lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plot {
    pub row: usize,
    pub col: usize,
}

pub struct Lattice {
    pub rows: Axis,
    pub cols: Axis,
    pub symmetry: Symmetry,
}

pub struct Axis {
    tracks: Vec<Range<i32>>,
    /// The band that each cell is in, or that comes before its line.
    bands: Vec<usize>,
}

impl Lattice {
    /// It has at most `rows` and `cols`, and each room's sides are among `sides`.
    pub fn new(
        (rows, cols): (u32, u32),
        sides: &[u32],
        symmetry: Symmetry,
        dice: &mut Dice,
    ) -> Lattice {
        Lattice {
            rows: Axis::new(rows, sides, symmetry == Symmetry::HalfTurn, dice),
            cols: Axis::new(cols, sides, symmetry != Symmetry::Free, dice),
            symmetry,
        }
    }

    pub fn plots(&self) -> impl Iterator<Item = Plot> + use<> {
        let cols = self.cols.tracks();
        (0..self.rows.tracks()).flat_map(move |row| (0..cols).map(move |col| Plot { row, col }))
    }

    pub fn index(&self, plot: Plot) -> usize {
        plot.row * self.cols.tracks() + plot.col
    }

    pub fn cells(&self, plot: Plot) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols.tracks[plot.col].clone();
        let rows = self.rows.tracks[plot.row].clone();
        rows.flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    pub fn area(&self, plot: Plot) -> usize {
        self.rows.tracks[plot.row].len() * self.cols.tracks[plot.col].len()
    }

    pub fn is_outer(&self, plot: Plot) -> bool {
        let is_end = |track, axis: &Axis| track == 0 || track == axis.tracks() - 1;
        is_end(plot.row, &self.rows) || is_end(plot.col, &self.cols)
    }

    /// The nearest cell inside the outer wall.
    pub fn indoors(&self, pos: Pos) -> Pos {
        let clamp = |at: i32, axis: &Axis| at.clamp(1, axis.cells() as i32 - 2);
        Pos::new(clamp(pos.row, &self.rows), clamp(pos.col, &self.cols))
    }

    /// Numbers the rooms from 0 to below [`MAX_ROOMS`]. A line counts to the room before it.
    pub fn room_at(&self, pos: Pos) -> usize {
        self.rows.bands[pos.row as usize] * MAX_BANDS + self.cols.bands[pos.col as usize]
    }

    /// The plot that must look like this one, which may be itself.
    pub fn twin(&self, plot: Plot) -> Plot {
        let (row, col) = (self.rows.tracks() - 1 - plot.row, self.cols.tracks() - 1 - plot.col);
        match self.symmetry {
            Symmetry::Free => plot,
            Symmetry::Mirror => Plot { col, ..plot },
            Symmetry::HalfTurn => Plot { row, col },
        }
    }

    /// The partitions in line with this one, from wall to wall.
    pub fn line_through(&self, plot: Plot) -> Vec<Plot> {
        let bands = |axis: &Axis| (1..axis.tracks()).step_by(2);
        match plot.row.is_multiple_of(2) {
            true => bands(&self.cols).map(|col| Plot { col, ..plot }).collect(),
            false => bands(&self.rows).map(|row| Plot { row, ..plot }).collect(),
        }
    }

    pub fn any_room(&self, dice: &mut Dice) -> Plot {
        Plot { row: self.rows.any_band(dice), col: self.cols.any_band(dice) }
    }

    /// A cell of any room.
    pub fn any_spot(&self, dice: &mut Dice) -> Pos {
        let plot = self.any_room(dice);
        let mut within = |track: &Range<i32>| track.start + dice.centred_index(track.len()) as i32;
        Pos::new(within(&self.rows.tracks[plot.row]), within(&self.cols.tracks[plot.col]))
    }
}

impl Plot {
    /// The room with this number from [`Lattice::room_at`].
    pub fn of_room(number: usize) -> Plot {
        Plot { row: number / MAX_BANDS * 2 + 1, col: number % MAX_BANDS * 2 + 1 }
    }

    pub fn is_room(self) -> bool {
        self.row % 2 == 1 && self.col % 2 == 1
    }

    pub fn is_post(self) -> bool {
        self.row.is_multiple_of(2) && self.col.is_multiple_of(2)
    }

    /// The partitions around a room.
    pub fn sides(self) -> [Plot; 4] {
        let Plot { row, col } = self;
        [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            .map(|(row, col)| Plot { row, col })
    }

    /// The rooms that a partition lies between. One in the outer wall gives its only room twice.
    pub fn rooms(self, lattice: &Lattice) -> [Plot; 2] {
        let before = |track: usize| track.saturating_sub(1) | 1;
        let after = |track: usize, axis: &Axis| (track | 1).min(axis.tracks() - 2);
        [
            Plot { row: before(self.row), col: before(self.col) },
            Plot { row: after(self.row, &lattice.rows), col: after(self.col, &lattice.cols) },
        ]
    }
}

impl Axis {
    /// Fills `most` cells as nearly as its bands allow.
    fn new(most: u32, sides: &[u32], palindrome: bool, dice: &mut Dice) -> Axis {
        let mut widths = Vec::new();
        // Each band takes its width and a line. A palindrome grows inwards, by pairs.
        let mut free = most - 1;
        while free >= 2 && widths.len() < MAX_BANDS {
            let copies = if palindrome && free > 4 { 2 } else { 1 };
            let is_middle = palindrome && copies == 1;
            let widest = free / copies - 1;
            let width = if is_middle { widest } else { dice.pick(sides).min(widest) };
            let middle = widths.len() / 2;
            widths.splice(middle..middle, (0..copies).map(|_| width));
            free -= copies * (width + 1);
        }
        let mut axis = Axis { tracks: vec![Range { start: 0, end: 1 }], bands: vec![0] };
        for (band, width) in widths.into_iter().enumerate() {
            let start = axis.cells() as i32;
            let line = start + width as i32;
            axis.tracks.extend([start..line, line..line + 1]);
            axis.bands.resize(line as usize + 1, band);
        }
        axis
    }

    pub fn cells(&self) -> usize {
        self.bands.len()
    }

    pub fn tracks(&self) -> usize {
        self.tracks.len()
    }

    fn any_band(&self, dice: &mut Dice) -> usize {
        2 * dice.index(self.tracks() / 2) + 1
    }
}

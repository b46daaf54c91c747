//! Which cells are in view, and how large.

use std::{cell::Cell, ops::Range};

use ratatui::layout::{Position, Rect};

use crate::{
    grid::{Dir, Pos},
    scene::{Extent, Place},
};

/// Across and down, in dots from the top left of the board's area.
pub type Point = (i32, i32);

/// What a painter can draw.
#[derive(Clone, Copy)]
pub struct Grain<'a> {
    /// The dots in one character cell.
    pub dots: Point,
    /// The sides that a tile can have, in dots, from the largest down. A board scrolls at the last.
    pub sizes: &'a [i32],
}

impl Grain<'_> {
    /// The largest tile with which the board is whole.
    pub fn fitting_size(self, room: Rect, extent: &Extent) -> Option<i32> {
        self.sizes.iter().copied().find(|&size| self.fits(room, extent, size, self.least_rim(size)))
    }

    /// How much room the whole board takes at the least, in character cells.
    pub fn least_room(self, extent: &Extent, size: i32) -> Point {
        self.room_for(extent, size, self.least_rim(size))
    }

    /// Rows of text for a quarter of a tile, which is enough for a portal, a mark or a way out.
    fn least_rim(self, size: i32) -> i32 {
        (self.dots.1 * (1 + (size - 1) / (4 * self.dots.1))).min(size)
    }

    fn room_for(self, extent: &Extent, size: i32, rim: i32) -> Point {
        let cut = if extent.has_rim { size - rim } else { 0 };
        let length =
            |cells: &Range<i32>, dots: i32| (cells.len() as i32 * size - 2 * cut + dots - 1) / dots;
        (length(&extent.cols, self.dots.0), length(&extent.rows, self.dots.1))
    }

    fn fits(self, room: Rect, extent: &Extent, size: i32, rim: i32) -> bool {
        let (width, height) = self.room_for(extent, size, rim);
        width <= room.width.into() && height <= room.height.into()
    }
}

/// Remembers where a board that is too large has scrolled to.
#[derive(Default)]
pub struct Camera {
    top_left: Cell<Option<Pos>>,
    purpose: Purpose,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Purpose {
    #[default]
    Playing,
    Drawing,
    Previewing,
}

#[derive(Clone, Default)]
pub struct Viewport {
    /// The part of the screen that the cells cover.
    pub area: Rect,
    /// The side of a tile, in dots.
    pub size: i32,
    pub rows: Range<i32>,
    pub cols: Range<i32>,
    /// How much of the outermost tiles shows.
    pub(super) rim: i32,
    dots: Point,
}

impl Camera {
    /// One for the mouse: it scrolls only to keep the focus in view at all, and no character cell
    /// belongs to two tiles.
    pub fn for_drawing() -> Camera {
        Camera { top_left: Cell::new(None), purpose: Purpose::Drawing }
    }

    /// One that takes tiles too small to play on.
    pub fn for_preview() -> Camera {
        Camera { top_left: Cell::new(None), purpose: Purpose::Previewing }
    }

    /// The sizes of `grain` that suit this camera.
    pub fn sizes(&self, grain: Grain) -> Vec<i32> {
        let suits = |&size: &i32| match self.purpose {
            Purpose::Playing => size >= grain.dots.1.min(2 * grain.dots.0),
            Purpose::Drawing => size % grain.dots.1 == 0,
            Purpose::Previewing => true,
        };
        grain.sizes.iter().copied().filter(suits).collect()
    }

    pub fn frame(&self, room: Rect, extent: Extent, focus: Pos, grain: Grain) -> Viewport {
        let sizes = self.sizes(grain);
        let grain = Grain { sizes: &sizes, ..grain };
        let (size, rim, shown) = match grain.fitting_size(room, &extent) {
            Some(size) => {
                // Whole rows of text, so that the first tile begins on one.
                let rims = (1..=size / grain.dots.1).rev().map(|rows| rows * grain.dots.1);
                let rim = rims
                    .filter(|_| extent.has_rim)
                    .find(|&rim| grain.fits(room, &extent, size, rim));
                (size, rim.unwrap_or(size), extent)
            }
            None => {
                let size = sizes.last().copied().unwrap_or(grain.dots.1);
                let first = self.top_left.get();
                let (across, down) =
                    (i32::from(room.width) * grain.dots.0, i32::from(room.height) * grain.dots.1);
                let rows =
                    self.follow(extent.rows, down / size, focus.row, first.map(|pos| pos.row));
                let cols =
                    self.follow(extent.cols, across / size, focus.col, first.map(|pos| pos.col));
                (size, size, Extent { rows, cols, has_rim: false })
            }
        };
        self.top_left.set(Some(Pos::new(shown.rows.start, shown.cols.start)));
        let (width, height) = grain.room_for(&shown, size, rim);
        let (width, height) = (width as u16, height as u16);
        let (x, y) =
            (room.x + (room.width - width) / 2, room.y + (room.height - height).div_ceil(2));
        let Extent { rows, cols, .. } = shown;
        Viewport { area: Rect::new(x, y, width, height), size, rows, cols, rim, dots: grain.dots }
    }

    /// Scrolling changes the whole screen, so play does it seldom, and then puts the focus in the middle.
    fn follow(&self, all: Range<i32>, room: i32, focus: i32, first: Option<i32>) -> Range<i32> {
        let shown = room.min(all.len() as i32);
        let (centred, margin) = (focus - shown / 2, (shown - 1).max(0) / 5);
        let first = match first {
            Some(first) if self.purpose == Purpose::Drawing => {
                first.min(focus).max(focus + 1 - shown)
            }
            Some(first) if (first + margin..first + shown - margin).contains(&focus) => first,
            _ => centred,
        };
        let first = first.clamp(all.start, all.end - shown);
        first..first + shown
    }
}

impl Viewport {
    pub(super) fn of_whole(Extent { rows, cols, .. }: Extent, size: i32) -> Viewport {
        Viewport { area: Rect::ZERO, size, rows, cols, rim: size, dots: (1, 1) }
    }

    pub fn shows(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// How many rows of text a tile is high, rounded up.
    pub fn tile_rows(&self) -> u16 {
        (self.size as u16).div_ceil(self.dots.1.max(1) as u16)
    }

    pub fn cell_at(&self, screen: Position) -> Option<Pos> {
        self.area.contains(screen).then(|| {
            let index = |chars: u16, dots: i32| {
                (i32::from(chars) * dots + dots / 2 + self.cut()) / self.size
            };
            let (row, col) = (
                index(screen.y - self.area.y, self.dots.1),
                index(screen.x - self.area.x, self.dots.0),
            );
            Pos::new(self.rows.start + row, self.cols.start + col)
        })
    }

    /// How far the cells reach. The area may be a little larger.
    pub(super) fn span(&self) -> Point {
        let length = |cells: &Range<i32>| cells.len() as i32 * self.size - 2 * self.cut();
        (length(&self.cols), length(&self.rows))
    }

    pub(super) fn corner(&self, pos: Pos) -> Point {
        let offset = |cells: i32| cells * self.size - self.cut();
        (offset(pos.col - self.cols.start), offset(pos.row - self.rows.start))
    }

    pub(super) fn corner_of(&self, (row, col): Place) -> Point {
        let offset = |cells: f32| (cells * self.size as f32).round() as i32 - self.cut();
        (offset(col - self.cols.start as f32), offset(row - self.rows.start as f32))
    }

    /// The dot in the middle of a cell, or of what shows of one in the rim.
    pub(super) fn middle(&self, pos: Pos) -> Point {
        let ((left, top), (width, height)) = (self.corner(pos), self.span());
        let middle = |start: i32, span: i32| match self.shows(pos) {
            true => start.max(0) + (start + self.size).min(span),
            false => 2 * start + self.size,
        };
        ((middle(left, width) - 1).div_euclid(2), middle(top, height).div_euclid(2))
    }

    /// The character cell that the middle of a cell is in.
    pub(super) fn character_of(&self, pos: Pos) -> Point {
        let (x, y) = self.middle(pos);
        (x.div_euclid(self.dots.0), y.div_euclid(self.dots.1))
    }

    /// The dot so many past the middle of a cell's edge towards `dir`. The last one inside is 0.
    pub(super) fn past_edge(&self, pos: Pos, dir: Dir, dots: i32) -> Point {
        let ((left, top), (x, y)) = (self.corner(pos), self.middle(pos));
        match dir {
            Dir::Up => (x, top - dots),
            Dir::Down => (x, top + self.size - 1 + dots),
            Dir::Left => (left - dots, y),
            Dir::Right => (left + self.size - 1 + dots, y),
        }
    }

    fn cut(&self) -> i32 {
        self.size - self.rim
    }
}

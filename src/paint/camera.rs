//! Which cells are in view, and how large.

use std::{cell::Cell, ops::Range};

use ratatui::layout::{Position, Rect};

use crate::{
    grid::{Dir, Pos},
    scene::{Extent, Place, Rim, Scene},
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
        self.sizes.iter().copied().find(|&size| {
            let (width, height) = self.least_room(extent, size);
            width <= room.width.into() && height <= room.height.into()
        })
    }

    /// How much room the whole board takes at the least, in character cells.
    pub fn least_room(self, extent: &Extent, size: i32) -> Point {
        self.room_for(extent, size, self.least_rim(extent, size))
    }

    /// In dots, at the sides and at the top. That at the top is whole rows of text, so that the first
    /// tile begins on one. A quarter of a tile is enough for a portal, a mark or a way out.
    fn least_rim(self, extent: &Extent, size: i32) -> Point {
        let in_rows = |dots: i32| (self.dots.1 * (1 + (dots - 1) / self.dots.1)).min(size);
        let (thin, broad) = (in_rows((size + 3) / 4), (3 * size + 4) / 5);
        match extent.rim {
            Rim::Thin => (thin, thin),
            Rim::Broad => (broad.max(thin), in_rows(broad)),
            Rim::Whole => (size, size),
        }
    }

    /// The broadest rim with which the board fits `room`.
    fn best_rim(self, room: Rect, extent: &Extent, size: i32) -> Point {
        let (least, needed) =
            (self.least_rim(extent, size), |rim| self.room_for(extent, size, (rim, rim)));
        let across = (least.0..=size).rev().find(|&rim| needed(rim).0 <= room.width.into());
        let mut in_rows = (least.1..=size).rev().filter(|rim| rim % self.dots.1 == 0);
        let down = in_rows.find(|&rim| needed(rim).1 <= room.height.into());
        (across.unwrap_or(least.0), down.unwrap_or(least.1))
    }

    fn room_for(self, extent: &Extent, size: i32, rim: Point) -> Point {
        let length = |cells: &Range<i32>, rim: i32, dots: i32| {
            (cells.len() as i32 * size - 2 * (size - rim) + dots - 1) / dots
        };
        (length(&extent.cols, rim.0, self.dots.0), length(&extent.rows, rim.1, self.dots.1))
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
    /// How much of the outermost tiles shows, at the sides and at the top and bottom.
    rim: Point,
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

    /// A board that scrolls shows its focus, and its first landmark too if there is room for both.
    pub fn frame(&self, room: Rect, scene: &Scene, grain: Grain) -> Viewport {
        let (extent, focus) = (scene.extent(), scene.focus);
        let sizes = self.sizes(grain);
        let grain = Grain { sizes: &sizes, ..grain };
        let (size, rim, shown) = match grain.fitting_size(room, &extent) {
            Some(size) => (size, grain.best_rim(room, &extent, size), extent),
            None => {
                let size = sizes.last().copied().unwrap_or(grain.dots.1);
                let first = self.top_left.get();
                let (across, down) =
                    (i32::from(room.width) * grain.dots.0, i32::from(room.height) * grain.dots.1);
                let rows =
                    self.follow(extent.rows, down / size, focus.row, first.map(|pos| pos.row));
                let cols =
                    self.follow(extent.cols, across / size, focus.col, first.map(|pos| pos.col));
                let (rows, cols) = scene
                    .landmarks()
                    .next()
                    .and_then(|(at, _)| {
                        shifted_to(&rows, at.row, focus.row)
                            .zip(shifted_to(&cols, at.col, focus.col))
                    })
                    .unwrap_or((rows, cols));
                (size, (size, size), Extent { rows, cols, rim: Rim::Whole })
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

/// Moves what is `shown` just far enough to take in `wanted`, unless that would lose the focus.
fn shifted_to(shown: &Range<i32>, wanted: i32, focus: i32) -> Option<Range<i32>> {
    let by = (wanted - shown.start).min(0) + (wanted + 1 - shown.end).max(0);
    Some(shown.start + by..shown.end + by).filter(|it| it.contains(&focus))
}

impl Viewport {
    pub(super) fn of_whole(Extent { rows, cols, .. }: Extent, size: i32) -> Viewport {
        Viewport { area: Rect::ZERO, size, rows, cols, rim: (size, size), dots: (1, 1) }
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

    /// Whether a tile has room for a small mark beside what stands on it.
    pub fn has_roomy_tiles(&self) -> bool {
        self.size > 3
    }

    pub fn cell_at(&self, screen: Position) -> Option<Pos> {
        self.area.contains(screen).then(|| {
            let middle = |chars: u16, dots: i32| i32::from(chars) * dots + dots / 2;
            let (x, y) = (screen.x - self.area.x, screen.y - self.area.y);
            self.cell_of((middle(x, self.dots.0), middle(y, self.dots.1)))
        })
    }

    pub(super) fn cell_of(&self, (x, y): Point) -> Pos {
        let index = |dot: i32, cut: i32| (dot + cut).div_euclid(self.size);
        Pos::new(self.rows.start + index(y, self.cut().1), self.cols.start + index(x, self.cut().0))
    }

    /// The place on the screen that is in the middle of a cell, if that is in view.
    pub fn place_of(&self, pos: Pos) -> Option<Position> {
        let (x, y) = self.shows(pos).then(|| self.character_of(pos))?;
        Some(Position::new(self.area.x + x as u16, self.area.y + y as u16))
    }

    /// The part of the screen that shows any of a cell.
    pub fn area_of(&self, pos: Pos) -> Rect {
        if !self.shows(pos) {
            return Rect::ZERO;
        }
        let reach = |start: i32, dots: i32| {
            let first = (start / dots).max(0);
            (first as u16, ((start + self.size + dots - 1) / dots - first).max(0) as u16)
        };
        let (left, top) = self.corner(pos);
        let ((x, width), (y, height)) = (reach(left, self.dots.0), reach(top, self.dots.1));
        Rect::new(self.area.x + x, self.area.y + y, width, height).intersection(self.area)
    }

    /// How far the cells reach. The area may be a little larger.
    pub(super) fn span(&self) -> Point {
        let length = |cells: &Range<i32>, cut: i32| cells.len() as i32 * self.size - 2 * cut;
        (length(&self.cols, self.cut().0), length(&self.rows, self.cut().1))
    }

    pub(super) fn corner(&self, pos: Pos) -> Point {
        let (cols, rows) = (pos.col - self.cols.start, pos.row - self.rows.start);
        (cols * self.size - self.cut().0, rows * self.size - self.cut().1)
    }

    pub(super) fn corner_of(&self, (row, col): Place) -> Point {
        let dots = |at: f32, first: i32| ((at - first as f32) * self.size as f32).round() as i32;
        (dots(col, self.cols.start) - self.cut().0, dots(row, self.rows.start) - self.cut().1)
    }

    /// Whether the outermost tiles show only in part.
    pub(super) fn is_cut(&self) -> bool {
        self.cut() != (0, 0)
    }

    /// How much shows of an outermost tile that lies this way.
    pub(super) fn rim(&self, dir: Dir) -> i32 {
        if dir.is_vertical() { self.rim.1 } else { self.rim.0 }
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

    fn cut(&self) -> Point {
        (self.size - self.rim.0, self.size - self.rim.1)
    }
}

//! Which cells are in view, and how large.

use std::{cell::Cell, ops::Range};

use ratatui::layout::{Position, Rect};

use super::{Sprites, canvas::Point};
use crate::{grid::Pos, scene::Place};

/// Remembers where a board that is too large has scrolled to.
#[derive(Default)]
pub struct Camera {
    top_left: Cell<Option<Pos>>,
    lazy: bool,
}

#[derive(Clone, Default)]
pub struct Viewport {
    /// The part of the screen that the cells cover.
    pub area: Rect,
    pub scale: i32,
    pub rows: Range<i32>,
    pub cols: Range<i32>,
}

impl Camera {
    /// One that scrolls only to keep the focus in view at all, as drawing with a mouse needs.
    pub fn lazy() -> Camera {
        Camera { top_left: Cell::new(None), lazy: true }
    }

    /// The largest scale at which so many cells fit whole.
    pub fn fitting_scale(room: Rect, rows: usize, cols: usize, sprites: &Sprites) -> Option<i32> {
        let fits = |&scale: &i32| {
            rows as i32 * scale <= room.height.into()
                && cols as i32 * 2 * scale <= room.width.into()
        };
        sprites.scales().iter().copied().find(fits)
    }

    pub fn frame(
        &self,
        room: Rect,
        rows: Range<i32>,
        cols: Range<i32>,
        focus: Pos,
        sprites: &Sprites,
    ) -> Viewport {
        let scale = Camera::fitting_scale(room, rows.len(), cols.len(), sprites).unwrap_or(1);
        let follow = |all: Range<i32>, room: i32, focus: i32, first: Option<i32>| {
            let shown = room.min(all.len() as i32);
            let margin = if self.lazy { 0 } else { (shown - 1).max(0) * 2 / 5 };
            let first = first
                .unwrap_or(focus - shown / 2)
                .min(focus - margin)
                .max(focus + margin + 1 - shown);
            let first = first.clamp(all.start, all.end - shown);
            first..first + shown
        };
        let rows = follow(
            rows,
            i32::from(room.height) / scale,
            focus.row,
            self.top_left.get().map(|pos| pos.row),
        );
        let cols = follow(
            cols,
            i32::from(room.width) / (2 * scale),
            focus.col,
            self.top_left.get().map(|pos| pos.col),
        );
        self.top_left.set(Some(Pos::new(rows.start, cols.start)));
        let (width, height) =
            ((cols.len() as i32 * 2 * scale) as u16, (rows.len() as i32 * scale) as u16);
        let area = Rect::new(
            room.x + (room.width - width) / 2,
            room.y + (room.height - height).div_ceil(2),
            width,
            height,
        );
        Viewport { area, scale, rows, cols }
    }
}

impl Viewport {
    pub fn shows(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    pub(super) fn corner(&self, pos: Pos) -> Point {
        ((pos.col - self.cols.start) * 2 * self.scale, (pos.row - self.rows.start) * self.scale)
    }

    pub(super) fn corner_of(&self, (row, col): Place) -> Point {
        let (down, across) = (row - self.rows.start as f32, col - self.cols.start as f32);
        (
            (across * 2.0 * self.scale as f32).round() as i32,
            (down * self.scale as f32).round() as i32,
        )
    }

    pub fn cell_at(&self, screen: Position) -> Option<Pos> {
        self.area.contains(screen).then(|| {
            let (x, y) = (i32::from(screen.x - self.area.x), i32::from(screen.y - self.area.y));
            Pos::new(self.rows.start + y / self.scale, self.cols.start + x / (2 * self.scale))
        })
    }
}

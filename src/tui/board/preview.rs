//! A whole board in whatever room there is, for lists of levels.

use ratatui::layout::{Constraint, Rect};

use super::{Camera, Canvas, Scene};
use crate::{
    format::{Pack, symbol},
    grid::Pos,
    rules::{Action, Draft, State},
    tui::{
        look::{Ink, Sprite},
        view::View,
    },
};

pub fn preview(view: &mut View, room: Rect, draft: &Draft) {
    let scene = Scene::of_draft(draft);
    let rim = 2 * scene.rim() as usize;
    if Camera::fitting_scale(
        room,
        draft.grid.rows() + rim,
        draft.grid.cols() + rim,
        &view.context.sprites,
    )
    .is_some()
    {
        scene.draw(view, room, &Camera::default());
    } else if !room.is_empty() {
        miniature(view, room, draft);
    }
}

/// One dot for each cell, or for each square of cells. A dot is a pixel, or else a character.
fn miniature(view: &mut View, room: Rect, draft: &Draft) {
    let (grid, sprites) = (&draft.grid, &view.context.sprites);
    let dots_per_row = 1 + usize::from(sprites.has_pixels());
    let shrink = grid
        .cols()
        .div_ceil(room.width.into())
        .max(grid.rows().div_ceil(usize::from(room.height) * dots_per_row));
    let (rows, cols) = (grid.rows().div_ceil(shrink), grid.cols().div_ceil(shrink));
    let area = room.centered(
        Constraint::Length(cols as u16),
        Constraint::Length(rows.div_ceil(dots_per_row) as u16),
    );
    let mut canvas = Canvas::new(area, sprites, 1);
    let shrink = shrink as i32;
    // Even and odd lines take turns, or a maze with walls on every other one would be all wall.
    let line = |dot: i32, side: usize| ((dot * shrink) | (dot & 1)).min(side as i32 - 1);
    let sample = |row, col| Pos::new(line(row, grid.rows()), line(col, grid.cols()));
    let samples =
        (0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| sample(row, col)));
    for pos in
        samples.chain(draft.mode.pieces().iter().filter_map(|&piece| grid.find(piece).next()))
    {
        let (x, y, tile) = (pos.col / shrink, pos.row / shrink, grid.get(pos));
        let (text, fill) = Sprite::of(tile).text_inks();
        let ink = fill.or(Sprite::of(tile).ground()).unwrap_or(Ink::Floor);
        if sprites.has_pixels() {
            canvas.pixel(x, y, ink);
        } else {
            canvas.fill((x, y), (1, 1), fill.unwrap_or(ink));
            canvas.glyph((x, y), symbol(draft.mode, tile), text);
        }
    }
    canvas.show(view.buffer, view.theme);
}

/// Draws a small position as a picture.
pub fn sample(view: &mut View, room: Rect, grid: &str, moves: &str) {
    let position = || {
        let level = Pack::read(grid.as_bytes()).ok()?.entries.pop()?.level.ok()?;
        let state = State::start(&level).replay(&level, &Action::parse_all(moves).ok()?).ok()?;
        Some((level, state))
    };
    if let Some((level, state)) = position() {
        Scene::of_game(&level, &state).draw(view, room, &Camera::default());
    }
}

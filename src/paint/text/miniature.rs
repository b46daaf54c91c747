//! A board that is too large for its room, shrunk to fit.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
};

use super::{Canvas, Sprite};
use crate::{
    format::symbol,
    grid::Pos,
    paint::{Ink, Look},
    rules::Draft,
    scene::shown_as,
};

/// One dot for each cell, or for each square of cells. A dot is a pixel, or else a character.
pub fn miniature(draft: &Draft, look: Look, room: Rect, buffer: &mut Buffer) {
    let (grid, sprites) = (&draft.grid, look.sprites);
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
    let mut canvas = Canvas::new(area, 2 * i32::from(area.height));
    let shrink = shrink as i32;
    // Even and odd lines take turns, or a maze with walls on every other one would be all wall.
    let line = |dot: i32, side: usize| ((dot * shrink) | (dot & 1)).min(side as i32 - 1);
    let sample = |row, col| Pos::new(line(row, grid.rows()), line(col, grid.cols()));
    let samples =
        (0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| sample(row, col)));
    let pieces = draft.mode.pieces().iter().filter_map(|&piece| grid.find(piece).next());
    let outside = draft.yard().map(|yard| yard.outside);
    let is_drawn = |pos: &Pos| outside.as_ref().is_none_or(|it| !it.has(grid.index(*pos) as u32));
    for pos in samples.chain(pieces).filter(is_drawn) {
        let (x, y, tile) =
            (pos.col / shrink, pos.row / shrink, shown_as(grid.get(pos), draft.mode));
        let (text, fill) = Sprite::of(tile).map_or((Ink::DullMark, None), Sprite::text_inks);
        let ink = fill.unwrap_or(if Sprite::of(tile).is_some() { text } else { Ink::Floor });
        canvas.set_circuit(tile.circuit());
        if sprites.has_pixels() {
            canvas.dot((x, y), ink);
        } else {
            canvas.fill((x, 2 * y), (1, 2), fill.unwrap_or(Ink::Floor));
            canvas.glyph((x, 2 * y), symbol(draft.mode, grid.get(pos)), text);
        }
    }
    canvas.show(buffer, look.theme);
}

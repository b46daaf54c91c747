//! An island of the map, in half blocks or in characters.

mod blocks;
mod glyphs;

use ratatui::buffer::Buffer;
use resvg::tiny_skia::{FillRule, Mask, Path, Transform};

use super::Canvas;
use crate::{
    paint::{
        Ink, Sprites, Theme,
        camera::Point,
        chart::{Sheet, caption},
    },
    play::MOST_STARS,
    scene::map::Sign,
};

/// `theme` is that of the island's chapter.
pub fn paint(sheet: &Sheet, theme: &Theme, sprites: &Sprites, buffer: &mut Buffer) {
    let mut canvas = Canvas::new(sheet.area, 2 * i32::from(sheet.area.height));
    match sprites.has_pixels() {
        true => blocks::paint(sheet, sprites, &mut canvas),
        false => glyphs::paint(sheet, sprites, &mut canvas),
    }
    canvas.show(buffer, theme);
}

/// The dots of the sheet that are inside a shape.
fn dots_in(path: &Path, sheet: &Sheet) -> Vec<Point> {
    let width = usize::from(sheet.area.width);
    let Some(mut mask) = Mask::new(width as u32, 2 * u32::from(sheet.area.height)) else {
        return Vec::new();
    };
    mask.fill_path(path, FillRule::Winding, false, Transform::identity());
    let inside = mask.data().iter().enumerate().filter(|&(_, &cover)| cover > 0);
    inside.map(|(index, _)| ((index % width) as i32, (index / width) as i32)).collect()
}

/// What a pattern has so far across and down, as it repeats both ways.
fn repeated<T: Copy>(rows: &[Vec<T>], (x, y): Point) -> T {
    let row = &rows[y.rem_euclid(rows.len() as i32) as usize];
    row[x.rem_euclid(row.len() as i32) as usize]
}

/// What a pad says.
fn label(sign: Sign) -> String {
    match sign {
        Sign::Level { number, .. } | Sign::Bonus { number, .. } => (number % 1000).to_string(),
        Sign::Hidden { price } => format!("{price}★"),
        Sign::Door(_) | Sign::Ending => caption(sign).unwrap_or_default().into(),
    }
}

/// The row under a pad: a solved level's stars, or what a price is for.
fn footnote(canvas: &mut Canvas, (x, y): Point, sign: Sign) {
    let (text, ink, fill): (String, _, _) = match sign {
        Sign::Level { stars: stars @ 1.., .. } | Sign::Bonus { stars: stars @ 1.., .. } => {
            let stars = (0..MOST_STARS).map(|star| if star < stars { '★' } else { '☆' });
            (stars.collect(), Ink::OnColour, Ink::Exit)
        }
        Sign::Hidden { .. } => ("bonus".into(), Ink::Text, Ink::Bar),
        _ => return,
    };
    let width = text.chars().count() as i32;
    canvas.fill((x - width / 2, y + 2), (width, 2), fill);
    canvas.text((x - width / 2, y + 2), &text, ink);
}

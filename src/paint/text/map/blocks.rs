//! An island as half-block pixel art.

use super::{dots_in, footnote, label, repeated};
use crate::{
    paint::{
        Ink, Sprites,
        camera::Point,
        chart::{Coat, PAD, Sheet, pad_inks, polygons},
        props::Prop,
        text::{
            Canvas,
            sprites::{Art, Sprite},
        },
    },
    scene::map::{Sign, Stop},
};

/// From this scale on, each pixel of the art is two dots wide.
const DOUBLING_SCALE: f32 = 1.75;

pub fn paint(sheet: &Sheet, sprites: &Sprites, canvas: &mut Canvas) {
    let zoom = if sheet.scale < DOUBLING_SCALE { 1 } else { 2 };
    let pattern = Prop::named(sheet.island.sketch.pattern);
    for (path, coat) in sheet.ground() {
        for dot in dots_in(&path, sheet) {
            let on_island = (dot.0 - sheet.corner.0, dot.1 - sheet.corner.1);
            let ink = match coat {
                Coat::Plain(ink) => Some(ink),
                Coat::Pattern => pattern.and_then(|pattern| repeated(&pattern.pixels, on_island)),
            };
            ink.into_iter().for_each(|ink| canvas.dot(dot, ink));
        }
    }
    for (letter, foot) in sheet.island.sketch.props() {
        if let Some(prop) = Prop::lettered(letter) {
            let (x, y) = sheet.cell(foot);
            stand(canvas, &prop.pixels, (x, y + 2), zoom);
        }
    }
    for stop in &sheet.island.stops {
        if let Some(prop) = Prop::behind(stop.sign) {
            let (x, y) = sheet.cell(stop.point);
            stand(canvas, &prop.pixels, (x, y - 1), zoom);
        }
        if let Sign::Hidden { .. } = stop.sign {
            outline(sheet, stop, canvas);
        }
    }
    for (index, stop) in sheet.island.stops.iter().enumerate() {
        pad(canvas, sheet.cell(stop.point), stop.sign, sheet.player == Some(index), zoom);
    }
    if let Some(stop) = sheet.player.map(|stop| &sheet.island.stops[stop])
        && let Some(Art::Pixels(rows)) = sprites.get(Sprite::Player, if zoom == 1 { 5 } else { 8 })
    {
        stand(canvas, rows, sheet.cell(stop.point), 1);
    }
}

/// Draws art whose lowest row is just over `(x, y)`, and whose middle is at `x`.
fn stand(canvas: &mut Canvas, rows: &[Vec<Option<Ink>>], (x, y): Point, zoom: i32) {
    for (row, down) in rows.iter().zip(-(rows.len() as i32)..) {
        let left = x - row.len() as i32 * zoom / 2;
        for (ink, across) in row.iter().zip(0..) {
            if let &Some(ink) = ink {
                canvas.fill((left + across * zoom, y + down * zoom), (zoom, zoom), ink);
            }
        }
    }
}

/// The shadow of an islet that is still to come.
fn outline(sheet: &Sheet, stop: &Stop, canvas: &mut Canvas) {
    for path in polygons([sheet.islet(stop)].into_iter()).iter() {
        dots_in(path, sheet).into_iter().for_each(|dot| canvas.dot(dot, Ink::Bar));
    }
}

fn pad(canvas: &mut Canvas, (x, y): Point, sign: Sign, is_chosen: bool, zoom: i32) {
    let (ink, fill) = pad_inks(sign, is_chosen);
    // Each ring is a row of dots higher and narrower than the one before.
    let rings: &[i32] = if zoom == 1 { &[PAD, PAD - 2] } else { &[PAD + 6, PAD + 4, PAD + 2] };
    for (&width, ring) in rings.iter().zip(0..) {
        canvas.fill((x - width / 2, y - ring), (width, 2 + 2 * ring), fill);
    }
    canvas.text((x - PAD / 2, y), &format!("{:^1$}", label(sign), PAD as usize), ink);
    footnote(canvas, (x, y), sign);
}

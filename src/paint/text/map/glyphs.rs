//! An island in characters, which reads without colour and in ASCII.

use std::collections::HashSet;

use super::{dots_in, footnote, label, repeated};
use crate::{
    paint::{
        Ink, Sprites,
        camera::Point,
        chart::{Coat, Sheet, pad_inks},
        props::Prop,
        text::{
            Canvas,
            sprites::{Art, Sprite},
        },
    },
    scene::map::{Road, Sign},
};

/// Character cells, each by its upper dot.
type Cells = HashSet<Point>;

pub fn paint(sheet: &Sheet, sprites: &Sprites, canvas: &mut Canvas) {
    land(sheet, canvas);
    for (letter, foot) in sheet.island.sketch.props() {
        if let Some(prop) = Prop::lettered(letter) {
            stand(canvas, &prop.characters, sheet.cell(foot), prop.ink);
        }
    }
    sheet.island.roads.iter().for_each(|each| road(sheet, each, canvas));
    for (index, stop) in sheet.island.stops.iter().enumerate() {
        let ((x, y), is_chosen) = (sheet.cell(stop.point), sheet.player == Some(index));
        if let Some(prop) = Prop::behind(stop.sign) {
            stand(canvas, &prop.characters, (x, y - 2), prop.ink);
        }
        let [open, close] = match stop.sign {
            _ if is_chosen => ['[', ']'],
            Sign::Hidden { .. } => [':', ':'],
            _ => ['(', ')'],
        };
        let text = match label(stop.sign) {
            digit if digit.len() == 1 => format!("{open} {digit} {close}"),
            label => format!("{open}{label}{close}"),
        };
        let ((ink, fill), width) = (pad_inks(stop.sign, is_chosen), text.chars().count() as i32);
        canvas.fill((x - width / 2, y), (width, 2), fill);
        canvas.text((x - width / 2, y), &text, ink);
        footnote(canvas, (x, y), stop.sign);
    }
    if let Some(stop) = sheet.player.map(|stop| &sheet.island.stops[stop])
        && let Some(Art::Text(rows)) = sprites.get(Sprite::Player, 4)
    {
        let (x, y) = sheet.cell(stop.point);
        stand(canvas, rows, (x, y - 2), Ink::Icing);
    }
}

/// The top with its pattern, the sponge under it, and a line round both. The top is dark,
/// so that characters show on it.
fn land(sheet: &Sheet, canvas: &mut Canvas) {
    let layers = sheet.land();
    let cells = |wanted: Ink| -> Cells {
        let paths = layers.iter().filter(|&&(_, coat)| coat == Coat::Plain(wanted));
        paths.flat_map(|(path, _)| dots_in(path, sheet)).filter(|dot| dot.1 % 2 == 0).collect()
    };
    let (top, sponge) = (cells(Ink::Land), cells(Ink::Sponge));
    for &(x, y) in sponge.difference(&top) {
        let is_icing = top.contains(&(x, y - 2));
        canvas.fill((x, y), (1, 2), if is_icing { Ink::Land } else { Ink::Sponge });
        canvas.glyph((x, y), if is_icing { '~' } else { '=' }, Ink::Cream);
    }
    let pattern = Prop::named(sheet.island.sketch.pattern);
    // The land goes on beyond the window, so no coast is drawn there.
    let is_sea = |(x, y): Point| {
        (0..sheet.area.width.into()).contains(&x) && y >= 0 && !top.contains(&(x, y))
    };
    for &(x, y) in &top {
        canvas.fill((x, y), (1, 2), Ink::LandEdge);
        let [above, below, left, right] =
            [(x, y - 2), (x, y + 2), (x - 1, y), (x + 1, y)].map(is_sea);
        if above && !left && !right && !sponge.contains(&(x, y - 2)) {
            canvas.glyph((x, y - 2), '_', Ink::Dim);
        }
        let coast = match (left, right) {
            (false, false) => None,
            _ if above => Some(if left { '/' } else { '\\' }),
            _ if below => Some(if left { '\\' } else { '/' }),
            _ => Some('|'),
        };
        if let Some(symbol) = coast {
            canvas.glyph((x, y), symbol, Ink::Land);
        } else if let Some(pattern) = pattern {
            let on_island = (x - sheet.corner.0, (y - sheet.corner.1) / 2);
            canvas.glyph((x, y), repeated(&pattern.characters, on_island), pattern.ink);
        }
    }
}

/// The main path goes across, turns halfway, and goes across again. A side road goes down or up
/// first.
fn road(sheet: &Sheet, road: &Road, canvas: &mut Canvas) {
    let [from, to] = road.ends.map(|end| sheet.cell(end));
    let turn = if road.is_side_road { from.0 } else { (from.0 + to.0) / 2 };
    let (symbols, ink) = match road.is_walked {
        true => (['━', '┃', '┓', '┛', '┗', '┏'], Ink::Cream),
        false => (['─', '│', '╮', '╯', '╰', '╭'], Ink::Shine),
    };
    let [across, down, left_down, left_up, right_up, right_down] = symbols;
    let span = |a: i32, b: i32| a.min(b)..=a.max(b);
    let mut draw = |at: Point, symbol| {
        canvas.fill(at, (1, 2), Ink::Dull);
        canvas.glyph(at, symbol, ink);
    };
    span(from.0, turn).for_each(|x| draw((x, from.1), across));
    span(turn, to.0).for_each(|x| draw((x, to.1), across));
    if from.1 != to.1 {
        span(from.1, to.1).step_by(2).for_each(|y| draw((turn, y), down));
        let falls = from.1 < to.1;
        draw((turn, from.1), if falls { left_down } else { left_up });
        let corners = if to.0 < turn { [left_up, left_down] } else { [right_up, right_down] };
        draw((turn, to.1), corners[usize::from(!falls)]);
    }
}

/// Draws art whose lowest row is at `y`, and whose middle is at `x`. It hides what is behind it,
/// from the first character of each row to the last.
fn stand(canvas: &mut Canvas, rows: &[Vec<char>], (x, y): Point, ink: Ink) {
    for (row, up) in rows.iter().rev().zip(0..) {
        let text = String::from_iter(row);
        let indent = (text.len() - text.trim_start().len()) as i32;
        canvas.text((x - row.len() as i32 / 2 + indent, y - 2 * up), text.trim(), ink);
    }
}

//! Says what the things on a board are.

use ratatui::layout::Rect;

use super::Canvas;
use crate::{
    grid::{Dir, Tile, TileSet},
    rules::Mode,
    tui::{
        look::{Ink, Sprite},
        view::View,
    },
};

/// Draws one cell with its top left where `area` has its own.
pub fn swatch(view: &mut View, area: Rect, scale: i32, sprite: Sprite) {
    paint(view, area, scale, |canvas| canvas.stamp((0, 0), sprite));
}

fn paint(view: &mut View, area: Rect, scale: i32, draw: impl FnOnce(&mut Canvas)) {
    let cell = Rect { width: 2 * scale as u16, height: scale as u16, ..area }.intersection(area);
    let mut canvas = Canvas::new(cell, &view.context.sprites, scale);
    canvas.fill_cell((0, 0), Ink::Floor);
    draw(&mut canvas);
    canvas.show(view.buffer, view.theme);
}

/// Lists the `tiles` of a level, with art like that of a board at `scale` where there is room.
pub fn legend(view: &mut View, area: Rect, mode: Mode, tiles: TileSet, scale: i32) {
    let meanings = [
        (Tile::Start, Some(Sprite::Player), "you"),
        (Tile::Cake, Some(Sprite::Cake), "the cake"),
        (Tile::Red, Some(Sprite::Red), "red: sink it"),
        (Tile::Blue, Some(Sprite::Blue), "blue: keep it out"),
        (Tile::Hole, Some(Sprite::Hole), "the hole"),
        (Tile::Dull, Some(Sprite::Wall), "takes portals"),
        (Tile::Dull, Some(Sprite::Dull), "no portals"),
        (Tile::Pit, Some(Sprite::Pit), "pit"),
        (Tile::Fire, Some(Sprite::Flame), "fire"),
        (Tile::Fire, Some(Sprite::Ember), "burns next"),
    ];
    let present = meanings.into_iter().filter(|(tile, ..)| tiles.has(*tile));
    let mut entries: Vec<_> = present.map(|(_, sprite, meaning)| (sprite, meaning)).collect();
    if mode == Mode::Fire {
        entries.insert(entries.len().min(1), (None, "a way out"));
    }
    // Each layout is a scale, the columns, and the rows from one entry to the next.
    let fits = |&(art, columns, pitch): &(u16, u16, u16)| {
        i32::from(art) <= scale
            && (entries.len() as u16).div_ceil(columns) * pitch + art <= area.height + pitch
    };
    let (scale, columns, pitch) =
        [(2, 1, 3), (2, 2, 3), (1, 1, 2)].into_iter().find(fits).unwrap_or((1, 1, 1));
    let width = area.width / columns;
    for ((sprite, meaning), index) in entries.into_iter().zip(0..) {
        let place = Rect::new(
            area.x + index % columns * width,
            area.y + index / columns * pitch,
            width,
            scale,
        )
        .intersection(area);
        paint(view, place, scale.into(), |canvas| match sprite {
            Some(sprite) => canvas.stamp((0, 0), sprite),
            None => canvas.way_out((0, 0), Dir::Right),
        });
        let words = Rect { x: place.x + 2 * scale + 1, ..place }.intersection(place);
        view.text(words, Ink::Dim, meaning);
    }
}

//! Says what the things on a board are.

use ratatui::layout::Rect;

use super::Canvas;
use crate::{
    grid::{Dir, Tile, TileSet},
    rules::Mode,
    tui::{
        look::{Ink, Sprite, arrow},
        view::{View, take_rows},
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
pub fn legend(view: &mut View, mut area: Rect, mode: Mode, tiles: TileSet, scale: i32) {
    let meanings = [
        (Tile::Start, Some(Sprite::Player), "you"),
        (Tile::Cake, Some(Sprite::Cake), "the cake: reach it"),
        (Tile::Red, Some(Sprite::Red), "red: sink it"),
        (Tile::Blue, Some(Sprite::Blue), "blue: keep it out"),
        (Tile::Hole, Some(Sprite::Hole), "the hole"),
        (Tile::Dull, Some(Sprite::Wall), "takes portals"),
        (Tile::Dull, Some(Sprite::Dull), "dull: takes none"),
        (Tile::Pit, Some(Sprite::Pit), "pit: shots fly over"),
        (Tile::Fire, Some(Sprite::Flame), "fire"),
        (Tile::Fire, Some(Sprite::Ember), "catches next move"),
    ];
    let mut entries: Vec<_> = meanings
        .into_iter()
        .filter(|(tile, ..)| tiles.has(*tile))
        .map(|(_, sprite, meaning)| (sprite, meaning))
        .collect();
    if mode == Mode::Fire {
        entries.insert(entries.len().min(1), (None, "a way out"));
    }
    let room = usize::from(area.height) + 1;
    let scale = if scale > 1 && 2 * entries.len() < room { 2 } else { 1 };
    let gap = u16::from((scale as usize + 1) * entries.len() <= room);
    for (sprite, meaning) in entries {
        let row = take_rows(&mut area, scale as u16);
        paint(view, row, scale, |canvas| match sprite {
            Some(sprite) => canvas.stamp((0, 0), sprite),
            None => {
                canvas.fill_cell((0, 0), Ink::Exit);
                canvas.badge(
                    canvas.middle((0, 0)),
                    &arrow(Dir::Right).to_string().repeat(2),
                    Ink::Exit,
                );
            }
        });
        let indent = 2 * scale as u16 + 1;
        let words =
            Rect { x: row.x + indent, y: row.y + scale as u16 / 2, ..row }.intersection(row);
        view.line(words, view.theme.span(Ink::Dim, meaning));
        take_rows(&mut area, gap);
    }
}

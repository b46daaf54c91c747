//! Says what the things on a board are.

use ratatui::layout::Rect;

use crate::{
    grid::{Tile, TileSet},
    paint::{self, Ink, Sprite},
    rules::Mode,
    tui::view::View,
};

/// What the legend says where a level has this tile, each with its place in the list.
fn meanings(tile: Tile) -> &'static [(u8, Sprite, &'static str)] {
    match tile {
        Tile::Wall
        | Tile::Floor
        | Tile::Grille
        | Tile::Cube
        | Tile::Button
        | Tile::CubeOnButton
        | Tile::Door => &[],
        Tile::Start => &[(0, Sprite::Player, "you")],
        Tile::Cake => &[(1, Sprite::Cake, "the cake")],
        Tile::Red => &[(0, Sprite::Red, "red: sink it")],
        Tile::Blue => &[(1, Sprite::Blue, "blue: keep it out")],
        Tile::Hole => &[(2, Sprite::Hole, "the hole")],
        Tile::Dull => &[(3, Sprite::Wall, "takes portals"), (3, Sprite::Dull, "no portals")],
        Tile::Pit => &[(4, Sprite::Pit, "pit")],
        Tile::Fire => &[(5, Sprite::Flame, "fire"), (5, Sprite::Ember, "burns next")],
    }
}

/// Lists the `tiles` of a level, with art like that of a board at `scale` where there is room.
pub fn legend(view: &mut View, area: Rect, mode: Mode, tiles: TileSet, scale: i32) {
    let mut entries: Vec<_> = tiles.iter().flat_map(meanings).collect();
    entries.sort_by_key(|(rank, ..)| rank);
    let mut entries: Vec<_> =
        entries.into_iter().map(|&(_, sprite, meaning)| (Some(sprite), meaning)).collect();
    if mode.exits_at_edge() {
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
        paint::swatch(sprite, view.context.look(), scale.into(), place, view.buffer);
        let words = Rect { x: place.x + 2 * scale + 1, ..place }.intersection(place);
        view.text(words, Ink::Dim, meaning);
    }
}

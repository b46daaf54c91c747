//! Says what the things on a board are.

use ratatui::layout::Rect;

use crate::{
    grid::{Circuit, Dir, Tile, TileSet},
    paint::{Camera, Ink},
    rules::Mode,
    scene::{Cell, Ground, Heat, Scene},
    tui::view::View,
};

/// What a button does, by circuit, where a level has several.
const OPENS: [&str; Circuit::COUNT] =
    ["opens door A", "opens door B", "opens door C", "opens door D"];

const BUTTON_RANK: u8 = 4;

/// What the legend says where a level has this tile, each with its place in the list.
fn meanings(tile: Tile) -> Vec<(u8, Cell, &'static str)> {
    let entry = |rank, tile, meaning| (rank, Cell::of(tile), meaning);
    match tile {
        Tile::Wall | Tile::Floor => vec![],
        Tile::Start => vec![entry(0, tile, "you")],
        Tile::Cake => vec![entry(2, tile, "the cake")],
        Tile::Red => vec![entry(0, tile, "red: sink it")],
        Tile::Blue => vec![entry(1, tile, "blue: keep it out")],
        Tile::Hole => vec![entry(2, tile, "the hole")],
        Tile::Cube => vec![entry(3, tile, "cube")],
        Tile::Marble => vec![entry(3, tile, "marble")],
        Tile::CubeOnButton | Tile::CubeOnButtonB | Tile::CubeOnButtonC | Tile::CubeOnButtonD => {
            vec![entry(3, Tile::Cube, "cube"), entry(BUTTON_RANK, Tile::Button, "button")]
        }
        Tile::Button | Tile::ButtonB | Tile::ButtonC | Tile::ButtonD => {
            vec![entry(BUTTON_RANK, Tile::Button, "button")]
        }
        Tile::Door | Tile::DoorB | Tile::DoorC | Tile::DoorD => vec![entry(5, Tile::Door, "door")],
        Tile::Grille => vec![entry(6, tile, "grille")],
        Tile::Fire => {
            vec![
                entry(7, tile, "fire"),
                (8, Cell { heat: Heat::Glowing, ..Cell::of(Tile::Floor) }, "burns next"),
            ]
        }
        Tile::Pit => vec![entry(9, tile, "pit")],
        Tile::Dull => vec![entry(10, Tile::Wall, "takes portals"), entry(11, tile, "no portals")],
    }
}

/// Draws one cell, so many rows high, at the top left of `area`.
pub fn swatch(view: &mut View, area: Rect, cell: Cell, rows: u16) {
    let room = Rect { width: 2 * rows, height: rows, ..area };
    if room.intersection(area) == room {
        view.board(&Scene::of_cell(cell), &Camera::default(), room);
    }
}

/// Lists the `tiles` of a level, with art of up to so many rows.
pub fn legend(view: &mut View, area: Rect, mode: Mode, tiles: TileSet, most_rows: u16) {
    let mut entries: Vec<_> = tiles.iter().flat_map(meanings).collect();
    entries.extend(mode.exits_at_edge().then_some((
        1,
        Cell::bare(Ground::WayOut(Dir::Right)),
        "a way out",
    )));
    if tiles.circuits().iter().count() > 1 {
        entries.retain(|&(rank, ..)| rank != BUTTON_RANK);
        for circuit in tiles.circuits().iter() {
            let button = Cell { circuit: Some(circuit), ..Cell::of(Tile::Button) };
            entries.push((BUTTON_RANK, button, OPENS[circuit as usize]));
        }
        let doors = entries.iter_mut().filter(|(_, cell, _)| *cell == Cell::of(Tile::Door));
        doors.for_each(|(_, door, _)| door.circuit = tiles.circuits().iter().next());
    }
    entries.sort_by_key(|&(rank, _, meaning)| (rank, meaning));
    entries.dedup_by_key(|&mut (.., meaning)| meaning);
    let longest_word = entries
        .iter()
        .flat_map(|(.., meaning)| meaning.split(' '))
        .map(str::len)
        .max()
        .unwrap_or(0) as u16;
    // Each layout is the rows of the art, the columns, and the rows from one entry to the next.
    let fits = |&(art, columns, pitch): &(u16, u16, u16)| {
        art <= most_rows
            && (2 * art + 1 + longest_word) * columns <= area.width
            && (entries.len() as u16).div_ceil(columns) * pitch + art <= area.height + pitch
    };
    let layouts = [(2, 1, 3), (2, 2, 3), (1, 1, 2), (1, 1, 1)];
    let (art, columns, pitch) = layouts.into_iter().find(fits).unwrap_or((1, 1, 1));
    let width = area.width / columns;
    for ((_, cell, meaning), index) in entries.into_iter().zip(0..) {
        let place = Rect::new(
            area.x + index % columns * width,
            area.y + index / columns * pitch,
            width,
            art,
        )
        .intersection(area);
        swatch(view, place, cell, art);
        view.text(
            Rect { x: place.x + 2 * art + 1, ..place }.intersection(place),
            Ink::Dim,
            meaning,
        );
    }
}

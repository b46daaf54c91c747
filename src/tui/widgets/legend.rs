//! Says what the things on a board are.

use ratatui::{buffer::Buffer, layout::Rect};

use crate::{
    grid::{Circuit, Dir, Tile, TileSet},
    paint::{self, Camera, Ink},
    rules::Mode,
    scene::{Cell, Ground, Heat, Scene, Thing},
    tui::{
        text::{with_letter_tied, wrapped},
        view::View,
    },
};

/// What a button does, by circuit, where a level has several.
const OPENS: [Words; Circuit::COUNT] = [
    Words { full: "opens door A", brief: "opens A" },
    Words { full: "opens door B", brief: "opens B" },
    Words { full: "opens door C", brief: "opens C" },
    Words { full: "opens door D", brief: "opens D" },
];

const BUTTON_RANK: u8 = 4;

/// Its place in the list, its picture and its words.
type Entry = (u8, Cell, Words);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Words {
    full: &'static str,
    /// For where the full ones do not fit on a row.
    brief: &'static str,
}

impl Words {
    /// Words that fill all the rows up to the next entry would run into it, so brief ones are better then.
    fn within(self, room: Rect, pitch: u16) -> &'static str {
        let rows = |words| wrapped(words, room.width).len();
        let is_clear = rows(self.full) <= room.height.min(pitch - 1).max(1).into();
        if is_clear || room.height > 1 && rows(self.brief) > 1 { self.full } else { self.brief }
    }
}

impl From<&'static str> for Words {
    fn from(words: &'static str) -> Words {
        Words { full: words, brief: words }
    }
}

/// What the legend says where a level has this tile.
fn meanings(tile: Tile) -> Vec<Entry> {
    let long = |rank, tile, full, brief| (rank, Cell::of(tile), Words { full, brief });
    let entry = |rank, tile, words| long(rank, tile, words, words);
    match tile {
        Tile::Wall | Tile::Floor => vec![],
        Tile::Start => vec![entry(0, tile, "you")],
        Tile::Cake => vec![long(2, tile, "the cake", "cake")],
        Tile::Red => vec![long(0, tile, "red: sink it", "sink it")],
        Tile::Blue => vec![long(1, tile, "blue: keep it out", "keep it out")],
        Tile::Hole => vec![long(2, tile, "the hole", "hole")],
        Tile::Cube => vec![entry(3, tile, "cube")],
        Tile::StartOnGoal => [Tile::Start, Tile::Goal].map(meanings).concat(),
        Tile::Box | Tile::Goal | Tile::BoxOnGoal => {
            vec![
                entry(1, Tile::Box, "box"),
                entry(2, Tile::Goal, "goal"),
                entry(3, Tile::BoxOnGoal, "box on goal"),
            ]
        }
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
                (8, Cell { heat: Heat::Glowing, ..Cell::of(Tile::Floor) }, "burns next".into()),
            ]
        }
        Tile::Pit => vec![entry(9, tile, "pit")],
        Tile::Dull => vec![
            long(10, Tile::Wall, "takes portals", "for portals"),
            entry(11, tile, "no portals"),
        ],
    }
}

/// Draws one cell, so many rows high, at the top left of `area`.
pub fn swatch(view: &mut View, area: Rect, cell: Cell, rows: u16) {
    draw_sample(view, area, &Scene::of_cell(cell), rows);
}

fn draw_sample(view: &mut View, area: Rect, sample: &Scene, rows: u16) {
    let room = Rect { width: 2 * rows, height: rows, ..area };
    if room.intersection(area) == room {
        view.board(sample, &Camera::default(), room);
    }
}

/// Draws the more telling row of a cell that is two rows high.
fn draw_half(view: &mut View, area: Rect, sample: &Scene, cell: Cell) {
    let mut whole = Buffer::empty(Rect::new(0, 0, 4, 2));
    paint::board(sample, view.look(), &Camera::default(), whole.area, &mut whole);
    let lies_low = matches!(cell.ground, Ground::Button { .. })
        || cell.heat != Heat::Cold
        || cell.thing == Some(Thing::Cake);
    let letter = cell.circuit.map(|circuit| circuit.letter().to_string());
    let lettered = whole.area.positions().find(|&at| Some(whole[at].symbol()) == letter.as_deref());
    let row = lettered.map_or(lies_low.into(), |at| at.y);
    for (place, x) in area.positions().zip(0..4) {
        if let Some(shown) = view.buffer.cell_mut(place) {
            *shown = whole[(x, row)].clone();
        }
    }
}

/// `names_circuits` gives each of several circuits an entry. Otherwise one button stands for all.
fn entries(mode: Mode, tiles: TileSet, names_circuits: bool) -> Vec<Entry> {
    let mut entries: Vec<_> = tiles.iter().flat_map(meanings).collect();
    entries.extend(mode.exits_at_edge().then_some((
        1,
        Cell::bare(Ground::WayOut(Dir::Right)),
        "a way out".into(),
    )));
    if tiles.circuits().are_several() {
        entries.retain(|&(rank, ..)| rank != BUTTON_RANK);
        for circuit in tiles.circuits().iter().take(if names_circuits { Circuit::COUNT } else { 1 })
        {
            let button = Cell { circuit: Some(circuit), ..Cell::of(Tile::Button) };
            entries.push((BUTTON_RANK, button, OPENS[circuit as usize]));
        }
        let doors = entries.iter_mut().filter(|(_, cell, _)| *cell == Cell::of(Tile::Door));
        doors.for_each(|(_, door, _)| door.circuit = tiles.circuits().iter().next());
    }
    entries.sort_by_key(|&(rank, _, meaning)| (rank, meaning));
    entries.dedup_by_key(|&mut (.., meaning)| meaning);
    entries
}

fn without_the_obvious(entries: &[Entry]) -> Vec<Entry> {
    let is_obvious = |cell: &Cell| matches!(cell.thing, Some(Thing::Player | Thing::Cake));
    entries.iter().copied().filter(|(_, cell, _)| !is_obvious(cell)).collect()
}

/// What burns next goes first, since the fire explains it. The walls come last, and are the hardest
/// to guess, so a list that is still too long loses its top.
fn cut_to(entries: &[Entry], most: usize) -> Vec<Entry> {
    let mut kept = entries.to_vec();
    kept.retain(|(_, cell, _)| entries.len() <= most || cell.heat != Heat::Glowing);
    kept.split_off(kept.len().saturating_sub(most))
}

#[derive(Clone, Copy)]
struct Layout {
    /// The columns and rows of each entry's art.
    art: (u16, u16),
    columns: u16,
    /// The rows from one entry to the next.
    pitch: u16,
}

impl Layout {
    /// That of one entry. The words of one column must not touch the art of the next.
    fn width(self, area: Rect) -> u16 {
        (area.width / self.columns).saturating_sub(u16::from(self.columns > 1))
    }

    fn fits(self, entries: &[Entry], area: Rect) -> bool {
        let room = self.width(area).saturating_sub(self.art.0 + 1);
        let is_legible = |&(.., Words { full, brief }): &Entry| {
            let meaning = if (self.columns, self.art.1) == (1, 1) { brief } else { full };
            meaning.split(' ').all(|word| word.len() <= room.into())
                && wrapped(meaning, room).len() <= self.art.1.into()
        };
        let rows = (entries.len() as u16).div_ceil(self.columns) * self.pitch + self.art.1;
        rows <= area.height + self.pitch && entries.iter().all(is_legible)
    }
}

/// Lists the `tiles` of a level, with art of up to so many rows. They look as they do on the `board`, if
/// there is one.
pub fn legend(
    view: &mut View,
    area: Rect,
    (mode, tiles): (Mode, TileSet),
    board: Option<&Scene>,
    most_rows: u16,
) {
    // In characters, a tile of one row has other art than a larger one, so half of that stands in.
    let is_halved = most_rows > 1 && view.look().easel.is_none();
    let layout = |art, columns, pitch| Layout { art, columns, pitch };
    let large = |columns, pitch| layout((4, 2), columns, pitch);
    let (spaced, touching) = ([large(1, 3), large(2, 3), large(3, 3)], [large(2, 2), large(1, 2)]);
    let small = |columns, pitch| layout((if is_halved { 4 } else { 2 }, 1), columns, pitch);
    let low = [small(1, 2), small(2, 2), small(3, 2), small(1, 1), small(2, 1)];
    // Where room is short, the player and the cake go without saying, and then the circuits share an entry.
    let all = entries(mode, tiles, true);
    let [fewer, fewest] = [&all, &entries(mode, tiles, false)].map(|it| without_the_obvious(it));
    let ways = if most_rows > 1 { &[&spaced[..], &touching, &low][..] } else { &[&low[..]] };
    let fitting = ways.iter().find_map(|layouts| {
        [&all, &fewer, &fewest].into_iter().find_map(|entries| {
            Some((&entries[..], *layouts.iter().find(|layout| layout.fits(entries, area))?))
        })
    });
    let cut = cut_to(&fewest, area.height.into());
    let (entries, layout @ Layout { art, columns, pitch }) = fitting.unwrap_or((&cut, small(1, 1)));
    let width = layout.width(area);
    // With no row between them, swatches would fuse, so every other one steps aside if all words still fit.
    let has_room = |(.., words): &Entry| 2 * art.0 + 1 + words.brief.len() as u16 <= width;
    let step = if pitch == 1 && entries.iter().all(has_room) { art.0 } else { 0 };
    for (&(_, cell, meaning), index) in entries.iter().zip(0..) {
        let x = area.x + index % columns * (width + 1);
        let y = area.y + index / columns * pitch;
        let place = Rect::new(x, y, width, art.1).intersection(area);
        let sample = board.map_or(Scene::of_cell(cell), |board| board.sample(cell));
        let from = |indent| Rect { x: place.x + indent, ..place }.intersection(place);
        let indent = index / columns % 2 * step;
        match art {
            (4, 1) => draw_half(view, from(indent), &sample, cell),
            (_, rows) => draw_sample(view, from(indent), &sample, rows),
        }
        let room = from(step + art.0 + 1);
        view.text(room, Ink::Dim, &with_letter_tied(meaning.within(room, pitch)));
    }
}

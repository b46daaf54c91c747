//! The things that stay where they are. Tiles that look alike are drawn once, and copied.

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{
    Painter,
    art::{Art, Key, Symbol, TileLook},
};
use crate::{
    grid::{Dir, Pos},
    paint::{Ink, wave_ink},
    scene::{Cell, Count, Ground, Heat},
};

/// The steps in which a door is seen to open.
const DOOR_STEPS: u8 = 8;

/// Smaller tiles are plain colours.
pub const LEAST_FOR_ART: i32 = 8;

impl Painter<'_> {
    pub(super) fn terrain(&mut self) {
        let (rows, cols) = (&self.viewport.rows, &self.viewport.cols);
        let (first, stride) = (Pos::new(rows.start - 1, cols.start - 1), cols.len() + 2);
        let around = (first.row..=rows.end)
            .flat_map(|row| (first.col..=cols.end).map(move |col| Pos::new(row, col)));
        let cells: Vec<Cell> = around.map(|pos| self.scene.cell(pos)).collect();
        let cell = |pos: Pos| {
            cells[(pos.row - first.row) as usize * stride + (pos.col - first.col) as usize]
        };
        let mut last = None;
        for pos in self.viewport.cells() {
            let look = self.look_of(pos, &cell);
            let tile = match last.take() {
                Some((known, tile)) if known == look => tile,
                _ => self
                    .art
                    .remembered(Key::Tile(look), self.size, |tile| draw(tile, look, self.art)),
            };
            copy(&tile, &mut self.pixmap, self.viewport.corner(pos), self.viewport.span());
            last = Some((look, tile));
        }
    }

    fn look_of(&self, pos: Pos, cell: &impl Fn(Pos) -> Cell) -> TileLook {
        let Cell { ground, heat, circuit, .. } = cell(pos);
        let near = |dir| cell(pos.step(dir)).ground;
        let is_open = |dir| !near(dir).is_wall() && near(dir) != Ground::Void;
        let across = || if self.scene.spans_row(pos) { Dir::Up } else { Dir::Right };
        let floor = match self.scene.count(pos) {
            Some(Count::Reach { moves, is_front }) => wave_ink(moves, is_front, false),
            _ if (pos.row + pos.col) % 2 == 0 => Ink::Floor,
            _ => Ink::FloorAlt,
        };
        let mut look = TileLook {
            base: Some(floor),
            layers: [None; 8],
            door: None,
            circuit,
            light: [Heat::Cold; 4],
            flame: None,
        };
        let mut free = look.layers.iter_mut();
        let mut add = |is_due: bool, name, facing| {
            if is_due && let Some(layer) = free.next() {
                *layer = Some(Symbol::new(name).facing(facing));
            }
        };
        match ground {
            Ground::Void => look.base = None,
            Ground::WayOut(dir) => {
                look.base = (self.size < LEAST_FOR_ART).then_some(Ink::Exit);
                add(true, "way-out", dir);
            }
            Ground::Wall => {
                look.base = Some(Ink::Wall);
                add(true, "wall", Dir::Up);
                add(!near(Dir::Down).is_wall(), "wall-face", Dir::Up);
            }
            Ground::Dull => {
                look.base = Some(Ink::Dull);
                add(true, "dull", Dir::Up);
                add(is_open(Dir::Down), "dull-face", Dir::Up);
                for dir in [Dir::Up, Dir::Left, Dir::Right] {
                    add(is_open(dir), "dull-edge", dir);
                }
            }
            Ground::Pit => {
                look.base = Some(Ink::Pit);
                add(true, if near(Dir::Up) == Ground::Pit { "pit" } else { "pit-cliff" }, Dir::Up);
                for dir in Dir::ALL {
                    add(is_open(dir) && near(dir) != Ground::Pit, "pit-lip", dir);
                }
            }
            Ground::Floor
            | Ground::Bridge
            | Ground::Button { .. }
            | Ground::Door { .. }
            | Ground::Grille => {
                add(true, if ground == Ground::Bridge { "bridge" } else { "floor" }, Dir::Up);
                add(near(Dir::Up).is_wall(), "shade", Dir::Up);
                add(heat == Heat::Glowing, "ember", Dir::Up);
            }
        }
        match ground {
            Ground::Button { is_pressed } => {
                add(true, if is_pressed { "pressed" } else { "button" }, Dir::Up)
            }
            Ground::Grille => add(true, "grille", across()),
            Ground::Door { open } => {
                look.door = Some(((open * f32::from(DOOR_STEPS)) as u8, across()))
            }
            _ => {}
        }
        if heat == Heat::Burning {
            // They ignore the beat: sending every flame again would cost more than the rest of a step.
            let flickers = (pos.row + pos.col) % 2 == 1;
            look.flame = Some(Symbol::new(if flickers { "flicker" } else { "flame" }));
        }
        if self.size < LEAST_FOR_ART {
            let base = if heat == Heat::Burning { Some(Ink::Flame) } else { look.base };
            return TileLook {
                base,
                layers: [None; 8],
                door: None,
                circuit: None,
                light: [Heat::Cold; 4],
                flame: None,
            };
        }
        look.light = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(down, right)| {
            let cells = [(0, 0), (down, 0), (0, right), (down, right)];
            let heats =
                cells.map(|(down, right)| cell(Pos::new(pos.row + down, pos.col + right)).heat);
            heats.into_iter().max().unwrap_or(heat)
        });
        look
    }
}

fn draw(tile: &mut Pixmap, look: TileLook, art: &Art) {
    let size = tile.width() as i32;
    let stamp = |tile: &mut Pixmap, symbol: Symbol, (x, y)| {
        let symbol = art.symbol(symbol.on(look.circuit), size);
        tile.draw_pixmap(
            x,
            y,
            symbol.as_ref().as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    };
    if let Some(base) = look.base {
        tile.fill(art.colour(base));
    }
    for symbol in look.layers.into_iter().flatten() {
        stamp(tile, symbol, (0, 0));
    }
    if let Some((open, facing)) = look.door {
        stamp(tile, Symbol::new("door-sill").facing(facing), (0, 0));
        let back = size * i32::from(open) / i32::from(2 * DOOR_STEPS);
        for facing in [facing, facing.opposite()] {
            // A leaf is to the left of the way that it faces.
            let (down, right) = facing.delta();
            stamp(tile, Symbol::new("door-leaf").facing(facing), (down * back, -right * back));
        }
        stamp(tile, Symbol::new("door-posts").facing(facing), (0, 0));
    }
    if look.base.is_some() && look.light != [Heat::Cold; 4] {
        light(tile, look, art.rgb(Ink::Flame));
    }
    if let Some(flame) = look.flame {
        stamp(tile, flame, (0, 0));
    }
}

/// Blends the fire's colour in, smoothly from corner to corner. A pit swallows most of it.
fn light(tile: &mut Pixmap, look: TileLook, fire: [u8; 3]) {
    let (size, most) = (tile.width() as usize, if look.base == Some(Ink::Pit) { 0.3 } else { 1.0 });
    let [a, b, c, d] = look.light.map(|heat| most * [0.0, 0.04, 0.14, 0.36][heat as usize]);
    for (index, pixel) in tile.data_mut().chunks_exact_mut(4).enumerate() {
        let (x, y) = ((index % size) as f32 / size as f32, (index / size) as f32 / size as f32);
        let share = (a + (b - a) * x) * (1.0 - y) + (c + (d - c) * x) * y;
        for (part, fire) in pixel.iter_mut().zip(fire) {
            *part = (f32::from(*part) + (f32::from(fire) - f32::from(*part)) * share) as u8;
        }
    }
}

/// Row by row, with no blending, as far as `span` reaches.
fn copy(tile: &Pixmap, onto: &mut Pixmap, (left, top): (i32, i32), (width, height): (i32, i32)) {
    let (size, stride) = (tile.width() as i32, onto.width() as i32);
    let (start, end) = (left.max(0), (left + size).min(width));
    let length = 4 * (end - start).max(0) as usize;
    for y in (top.max(0)..(top + size).min(height)).filter(|_| length > 0) {
        let from = 4 * ((y - top) * size + start - left) as usize;
        let to = 4 * (y * stride + start) as usize;
        onto.data_mut()[to..][..length].copy_from_slice(&tile.data()[from..][..length]);
    }
}

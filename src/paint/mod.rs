//! Paints a scene, as glyphs, as half blocks or as a picture. No colour is named elsewhere.

mod camera;
mod chart;
mod compass;
mod film;
mod gallery;
mod lettering;
mod picture;
mod props;
mod text;
mod theme;

pub use camera::{Camera, Grain, Viewport};
pub use chart::Sheet;
pub use film::Film;
pub use gallery::{Gallery, Headline};
pub use picture::{Art, Easel, PICTURE_CELL, Picture};
use ratatui::{buffer::Buffer, layout::Rect};
pub use resvg::tiny_skia::Pixmap;
pub use text::{AIM_MARK, DOOMED_MARK, Glyphs, Sprites, has_room_for, miniature};
pub use theme::{Depth, Ink, Theme, ThemeName};

use crate::{
    grid::Dir,
    rules::Colour,
    scene::{Count, Pen, Scene, Spark, Thing, map::Map},
};

/// What to paint with.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub theme: &'a Theme,
    pub sprites: &'a Sprites,
    /// Where the terminal shows pictures.
    pub easel: Option<&'a Easel>,
    /// The chapter that `theme` is tinted for.
    pub palette: usize,
}

impl<'a> Look<'a> {
    pub fn grain(self) -> Grain<'a> {
        self.easel.map_or(Grain { dots: (1, 2), sizes: self.sprites.sizes() }, Easel::grain)
    }
}

/// Paints as much of the scene as fits `room`, and says where its cells went.
pub fn board(
    scene: &Scene,
    look: Look,
    camera: &Camera,
    room: Rect,
    buffer: &mut Buffer,
) -> Viewport {
    let viewport = camera.frame(room, scene, look.grain());
    match look.easel {
        Some(easel) => easel.paint(scene, look.palette, &viewport, look.theme, buffer),
        None => text::paint(scene, look, &viewport, buffer),
    }
    viewport
}

/// Paints the islands that fit `room`, each in the colours of its chapter, and says where they went.
pub fn map<'a>(
    map: &'a Map,
    look: Look,
    palettes: &[Theme],
    room: Rect,
    buffer: &mut Buffer,
) -> Vec<Sheet<'a>> {
    let sheets = chart::sheets(map, room);
    match look.easel {
        Some(easel) => easel.paint_map(&sheets, look.theme, room, buffer),
        None => sheets.iter().for_each(|sheet| {
            let theme = &palettes[sheet.island.chapter % palettes.len()];
            text::map::paint(sheet, theme, look.sprites, buffer);
        }),
    }
    sheets
}

/// The whole scene as an image with no terminal, at `size` pixels a tile.
pub fn image(scene: &Scene, art: &Art, size: i32) -> Pixmap {
    let viewport = Viewport::of_whole(scene.extent(), size);
    let mut image = picture::paint(scene, art, &viewport, viewport.span());
    flatten(image.data_mut(), art.rgb(Ink::Back));
    image
}

/// Puts premultiplied pixels on a solid colour.
pub fn flatten(pixels: &mut [u8], back: [u8; 3]) {
    for pixel in pixels.chunks_exact_mut(4).filter(|pixel| pixel[3] != u8::MAX) {
        let clear = u16::from(u8::MAX - pixel[3]);
        for (part, back) in pixel.iter_mut().zip(back) {
            *part = part.saturating_add((u16::from(back) * clear / 255) as u8);
        }
        pixel[3] = u8::MAX;
    }
}

pub fn arrow(dir: Dir) -> char {
    match dir {
        Dir::Up => '▲',
        Dir::Down => '▼',
        Dir::Left => '◄',
        Dir::Right => '►',
    }
}

/// How a portal's colour shows. The mark tells it where hue does not.
pub struct Tint {
    pub mark: char,
    pub fill: Ink,
    pub text: Ink,
    glow: Ink,
}

/// Through one of a pair, the other's light is seen. A lone portal is dark.
fn portal_core(scene: &Scene, colour: Colour) -> Ink {
    if scene.portals.len() > 1 { tint(colour.other()).glow } else { Ink::Hole }
}

/// The numbers in rows of up to so many characters, or of one number that is longer.
fn joined(numbers: &[usize], room: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for number in numbers.iter().map(usize::to_string) {
        match rows.last_mut().filter(|row| row.len() + 1 + number.len() <= room) {
            Some(row) => *row += &format!("&{number}"),
            None => rows.push(number),
        }
    }
    rows
}

pub fn tint(colour: Colour) -> Tint {
    match colour {
        Colour::Blue => {
            Tint { mark: '◉', fill: Ink::Blue, text: Ink::BlueText, glow: Ink::BlueGlow }
        }
        Colour::Yellow => {
            Tint { mark: '◊', fill: Ink::Yellow, text: Ink::YellowText, glow: Ink::YellowGlow }
        }
    }
}

/// The ink of a pen's line, and the fill of its numbers.
pub fn pen_inks(pen: Pen) -> (Ink, Ink) {
    match pen.of {
        Thing::Red => (Ink::Red, Ink::Red),
        Thing::Blue => (Ink::BlueText, Ink::Blue),
        Thing::Cube => (Ink::Cube, Ink::Cream),
        _ if pen.is_bold => (Ink::Route, Ink::Exit),
        _ => (Ink::RouteFar, Ink::Number),
    }
}

/// With no colour, a double line tells a cube's or the blue marble's way from the red one's.
pub fn is_doubled(pen: Pen, theme: &Theme) -> bool {
    !theme.has_colour() && matches!(pen.of, Thing::Cube | Thing::Blue)
}

/// The letters that link a portal to its partner, and their plate. In half blocks, a plate in a
/// piece's own colour would pass for another piece.
pub fn letter_inks(pen: Pen, look: Look) -> (Ink, Ink) {
    match pen.of {
        Thing::Player => (Ink::OnColour, Ink::Exit),
        _ if look.sprites.has_pixels() => (pen_inks(pen).0, Ink::Back),
        _ => (Ink::OnColour, pen_inks(pen).0),
    }
}

/// The ground under a number of the wave. Numbers that fill their tiles would run together on one ink.
fn wave_ink(moves: u32, is_front: bool, is_crowded: bool) -> Ink {
    match moves % 2 {
        _ if is_front => Ink::Exit,
        1 if is_crowded => Ink::WaveAlt,
        _ => Ink::Wave,
    }
}

/// A count in so many characters. The fire clock drops leading digits, since only the next few moves
/// matter there. A reach that is too long is only seen to be long.
fn count_text(count: Count, room: usize) -> String {
    match count {
        Count::BurnsOn(moves) => (moves % 10u32.pow(room as u32)).to_string(),
        Count::Reach { moves, .. } => {
            Some(moves.to_string()).filter(|text| text.len() <= room).unwrap_or("++".into())
        }
    }
}

fn spark_ink(spark: Spark) -> Ink {
    const CONFETTI: [Ink; 4] = [Ink::Icing, Ink::YellowText, Ink::BlueText, Ink::Route];
    match spark {
        Spark::Portal(colour) => tint(colour).text,
        Spark::Dust => Ink::Cube,
        Spark::Confetti(number) => CONFETTI[number as usize % CONFETTI.len()],
    }
}

//! Paints a scene into character cells, as glyphs or as half blocks. No colour is named elsewhere.

mod camera;
mod canvas;
mod compass;
mod effects;
mod figures;
mod hint;
mod miniature;
mod portals;
mod sprites;
mod terrain;
mod theme;

pub use camera::{Camera, Viewport};
use canvas::{Canvas, Point};
pub use hint::{BLUE_STOP, RED_STOP};
pub use miniature::miniature;
pub use portals::{AIM_MARK, REPLACED_MARK};
use ratatui::{buffer::Buffer, layout::Rect};
pub use sprites::{Glyphs, Sprite, Sprites};
pub use theme::{Depth, Ink, Theme, ThemeName};

use crate::{
    grid::{Dir, Pos},
    rules::Colour,
    scene::Scene,
};

/// What to paint with.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub theme: &'a Theme,
    pub sprites: &'a Sprites,
}

/// Paints as much of the scene as fits `room`, and says where its cells went.
pub fn board(
    scene: &Scene,
    look: Look,
    camera: &Camera,
    room: Rect,
    buffer: &mut Buffer,
) -> Viewport {
    let (rows, cols) = scene.extent();
    let viewport = camera.frame(room, rows, cols, scene.focus, look.sprites);
    let mut painter = Painter {
        canvas: Canvas::new(viewport.area, look.sprites, viewport.scale),
        scene,
        viewport: &viewport,
        is_chequered: look.theme.colour(Ink::Floor) != look.theme.colour(Ink::FloorAlt),
    };
    painter.terrain();
    painter.aim_marks();
    painter.hint();
    painter.portals();
    painter.figures();
    painter.effects();
    painter.cursor();
    painter.compass();
    painter.canvas.show(buffer, look.theme);
    viewport
}

/// Paints one cell with its top left where `area` has its own. With no sprite, it is a way out.
pub fn swatch(sprite: Option<Sprite>, look: Look, scale: i32, area: Rect, buffer: &mut Buffer) {
    let cell = Rect { width: 2 * scale as u16, height: scale as u16, ..area }.intersection(area);
    let mut canvas = Canvas::new(cell, look.sprites, scale);
    canvas.fill_cell((0, 0), Ink::Floor);
    match sprite {
        Some(sprite) => canvas.stamp((0, 0), sprite),
        None => canvas.way_out((0, 0), Dir::Right),
    }
    canvas.show(buffer, look.theme);
}

/// Draws a scene in layers, each in a module of its own.
struct Painter<'a> {
    canvas: Canvas<'a>,
    scene: &'a Scene<'a>,
    viewport: &'a Viewport,
    is_chequered: bool,
}

impl Painter<'_> {
    fn corner(&self, pos: Pos) -> Point {
        self.viewport.corner(pos)
    }

    fn middle(&self, pos: Pos) -> Point {
        self.canvas.middle(self.corner(pos))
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
}

pub fn tint(colour: Colour) -> Tint {
    match colour {
        Colour::Blue => Tint { mark: '◉', fill: Ink::Blue, text: Ink::BlueText },
        Colour::Yellow => Tint { mark: '◊', fill: Ink::Yellow, text: Ink::YellowText },
    }
}

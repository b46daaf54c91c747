//! Paints a scene, as glyphs or as half blocks. No colour is named elsewhere.

mod camera;
mod compass;
mod text;
mod theme;

pub use camera::{Camera, Grain, Viewport};
use ratatui::{buffer::Buffer, layout::Rect};
pub use text::{AIM_MARK, Glyphs, Sprites, miniature};
pub use theme::{Depth, Ink, Theme, ThemeName};

use crate::{
    grid::Dir,
    rules::Colour,
    scene::{Pen, Scene, Spark},
};

/// What to paint with.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub theme: &'a Theme,
    pub sprites: &'a Sprites,
}

impl<'a> Look<'a> {
    pub fn grain(self) -> Grain<'a> {
        Grain { dots: (1, 2), sizes: self.sprites.sizes() }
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
    let viewport = camera.frame(room, scene.extent(), scene.focus, look.grain());
    text::paint(scene, look, &viewport, buffer);
    viewport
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
fn pen_inks(pen: Pen) -> (Ink, Ink) {
    match pen {
        Pen::Next => (Ink::Route, Ink::Exit),
        Pen::Later => (Ink::RouteFar, Ink::Number),
        Pen::Red => (Ink::Red, Ink::Red),
        Pen::Blue => (Ink::BlueText, Ink::Blue),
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

//! How things look: themes, sprites and glyph sets. No colour is named outside this module.

mod sprites;
mod theme;

use ratatui::buffer::Buffer;
pub use sprites::{Art, Sprite, Sprites};
use strum::{EnumString, IntoStaticStr, VariantArray};
pub use theme::{Depth, Ink, Theme, ThemeName};

use crate::{controller::Totals, grid::Dir, play::MOST_STARS, rules::Colour};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Glyphs {
    #[default]
    Unicode,
    Ascii,
}

/// Screens are written in Unicode. This turns the interface's own symbols on one into ASCII.
pub fn to_ascii(buffer: &mut Buffer) {
    let pairs = include_str!("../../../assets/sprites/to-ascii.txt");
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        if let Some(plain) =
            pairs.split_once(cell.symbol()).and_then(|(_, rest)| rest.chars().next())
        {
            cell.set_char(plain);
        }
    }
}

pub fn logo(glyphs: Glyphs) -> &'static str {
    match glyphs {
        Glyphs::Unicode => include_str!("../../../assets/logo.txt"),
        Glyphs::Ascii => include_str!("../../../assets/logo-ascii.txt"),
    }
}

pub fn arrow(dir: Dir) -> char {
    ['▲', '▼', '◄', '►'][dir as usize]
}

pub fn stars(count: u8) -> String {
    (0..MOST_STARS).map(|star| if star < count { '★' } else { '☆' }).collect()
}

/// `None` is a par that is still being worked out.
pub fn par(par: Option<Option<u32>>) -> String {
    par.map_or("…".into(), |par| par.map_or("none".into(), |par| par.to_string()))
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

pub fn totals(Totals { levels, solved, stars }: Totals) -> String {
    let solved = format!("{solved}/{levels}");
    format!("{solved:>5} solved  ★ {stars}/{}", levels * usize::from(MOST_STARS))
}

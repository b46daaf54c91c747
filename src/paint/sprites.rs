//! The art for each tile and piece, at each scale of the board.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use super::Ink;
use crate::{
    grid::Tile,
    scene::{Cell, Ground, Heat, Thing},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Glyphs {
    #[default]
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Sprite {
    Floor,
    Wall,
    Dull,
    Pit,
    Ember,
    Flame,
    Flicker,
    Player,
    Cake,
    Red,
    Blue,
    Hole,
}

impl Sprite {
    /// What stands out most in a cell with this tile.
    pub fn of(tile: Tile) -> Sprite {
        match Cell::of(tile) {
            Cell { heat: Heat::Burning, .. } => Sprite::Flame,
            Cell { thing: Some(thing), .. } => Sprite::of_thing(thing),
            Cell { ground, .. } => Sprite::of_ground(ground).unwrap_or(Sprite::Floor),
        }
    }

    /// Nothing, for ground that is only a colour.
    pub fn of_ground(ground: Ground) -> Option<Sprite> {
        match ground {
            Ground::Wall => Some(Sprite::Wall),
            Ground::Dull => Some(Sprite::Dull),
            Ground::Pit => Some(Sprite::Pit),
            Ground::Floor | Ground::WayOut(_) | Ground::Void => None,
        }
    }

    pub fn of_thing(thing: Thing) -> Sprite {
        match thing {
            Thing::Player => Sprite::Player,
            Thing::Cake => Sprite::Cake,
            Thing::Red => Sprite::Red,
            Thing::Blue => Sprite::Blue,
            Thing::Hole => Sprite::Hole,
        }
    }

    /// What is painted under the art, if it does not stand on the floor.
    pub fn ground(self) -> Option<Ink> {
        match self {
            Sprite::Wall => Some(Ink::Wall),
            Sprite::Dull => Some(Ink::Dull),
            Sprite::Pit => Some(Ink::Pit),
            Sprite::Ember | Sprite::Flame | Sprite::Flicker => Some(Ink::Ember),
            Sprite::Floor
            | Sprite::Player
            | Sprite::Cake
            | Sprite::Red
            | Sprite::Blue
            | Sprite::Hole => None,
        }
    }

    /// The ink of its characters, and the fill that makes it stand out at the smallest scale.
    pub fn text_inks(self) -> (Ink, Option<Ink>) {
        match self {
            Sprite::Floor => (Ink::Dull, None),
            Sprite::Wall => (Ink::WallEdge, None),
            Sprite::Dull => (Ink::DullMark, None),
            Sprite::Pit => (Ink::PitMark, None),
            Sprite::Ember => (Ink::Flame, None),
            Sprite::Flame | Sprite::Flicker => (Ink::FlameCore, Some(Ink::Flame)),
            Sprite::Player => (Ink::Back, Some(Ink::Skin)),
            Sprite::Cake => (Ink::OnColour, Some(Ink::Icing)),
            Sprite::Red => (Ink::OnColour, Some(Ink::Red)),
            Sprite::Blue => (Ink::OnColour, Some(Ink::Blue)),
            Sprite::Hole => (Ink::Hole, Some(Ink::Exit)),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Art {
    Pixels(Vec<Vec<Option<Ink>>>),
    Text(Vec<Vec<char>>),
}

/// The largest scale that has art of its own.
const DRAWN_SCALES: usize = 4;

pub struct Sprites {
    art: [[Option<Art>; DRAWN_SCALES]; Sprite::COUNT],
    pixels: bool,
}

impl Sprites {
    pub fn new(glyphs: Glyphs, has_colour: bool) -> Sprites {
        let pixels = glyphs == Glyphs::Unicode && has_colour;
        let mut sprites = Sprites { art: Default::default(), pixels };
        sprites.read(include_str!("../../assets/sprites/ascii.txt"));
        if pixels {
            sprites.read(include_str!("../../assets/sprites/unicode.txt"));
            sprites.read(include_str!("../../assets/sprites/pixels.txt"));
        } else if glyphs == Glyphs::Unicode {
            sprites.read(include_str!("../../assets/sprites/monochrome.txt"));
        }
        sprites
    }

    /// Whether half blocks in two colours can be used.
    pub fn has_pixels(&self) -> bool {
        self.pixels
    }

    /// From the largest down. A cell is `scale` rows high and twice as many columns wide.
    pub fn scales(&self) -> &'static [i32] {
        if self.pixels { &[8, 6, 4, 3, 2, 1] } else { &[3, 2, 1] }
    }

    /// Art that is smaller than the cell is stretched if it is pixels, and repeated if it is text.
    pub fn get(&self, sprite: Sprite, scale: i32) -> Option<&Art> {
        let drawn = if scale as usize > DRAWN_SCALES { scale / 2 } else { scale };
        let scales = &self.art[sprite as usize];
        scales[drawn as usize - 1].as_ref().or(scales[0].as_ref())
    }

    fn read(&mut self, file: &str) {
        for section in file.split("\n[").skip(1) {
            let (sprite, scale, art) = parse(section).expect("the tests load every sprite");
            self.art[sprite as usize][scale - 1] = Some(art);
        }
    }
}

fn parse(section: &str) -> Option<(Sprite, usize, Art)> {
    let (heading, body) = section.split_once("]\n")?;
    let (name, scale) = heading.split_once(' ')?;
    let rows = body.trim_end().lines();
    let art = match body.starts_with('|') {
        true => Art::Text(
            rows.map(|row| Some(row.strip_prefix('|')?.strip_suffix('|')?.chars().collect()))
                .collect::<Option<_>>()?,
        ),
        false => Art::Pixels(rows.map(|row| row.chars().map(pixel).collect()).collect()),
    };
    Some((name.parse().ok()?, scale.parse().ok()?, art))
}

fn pixel(letter: char) -> Option<Ink> {
    use Ink::*;
    let inks = [
        Skin, Player, Icing, Cream, Sponge, Flame, FlameCore, Red, Blue, Shine, Hole, Exit,
        DullMark, PitMark,
    ];
    "spicgforbwhedm".find(letter).map(|index| inks[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_art_is_square_and_each_sprite_has_its_own() {
        for sprites in [
            Sprites::new(Glyphs::Unicode, true),
            Sprites::new(Glyphs::Unicode, false),
            Sprites::new(Glyphs::Ascii, true),
        ] {
            for &scale in sprites.scales() {
                let mut seen = Vec::new();
                for &sprite in Sprite::VARIANTS {
                    let art = sprites.get(sprite, scale).unwrap();
                    let square = match art {
                        Art::Pixels(rows) => rows.iter().all(|row| row.len() == rows.len()),
                        Art::Text(rows) => rows.iter().all(|row| row.len() == 2 * rows.len()),
                    };
                    assert!(square && !seen.contains(&format!("{art:?}")), "{sprite:?} at {scale}");
                    seen.push(format!("{art:?}"));
                }
            }
        }
    }
}

//! The art for each tile and piece, at each size.

use std::collections::{BTreeMap, HashMap};

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    grid::Tile,
    paint::Ink,
    scene::{Cell, Ground, Heat, Thing},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Glyphs {
    #[default]
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Sprite {
    Wall,
    Dull,
    Pit,
    Bridge,
    Door,
    OpenDoor,
    Grille,
    Button,
    Pressed,
    Ember,
    Flame,
    Flicker,
    Player,
    PlayerOnGoal,
    Fed,
    Cake,
    Red,
    RedOnButton,
    Blue,
    Hole,
    Cube,
    CubeOnButton,
}

impl Sprite {
    /// What stands out most in a cell with this tile.
    pub fn of(tile: Tile) -> Option<Sprite> {
        match Cell::of(tile) {
            Cell { heat: Heat::Burning, .. } => Some(Sprite::Flame),
            Cell { thing: Some(thing), .. } => Some(Sprite::of_thing(thing)),
            Cell { ground, .. } => Sprite::of_ground(ground),
        }
    }

    /// Nothing, for ground that is only a colour.
    pub fn of_ground(ground: Ground) -> Option<Sprite> {
        Some(match ground {
            Ground::Wall => Sprite::Wall,
            Ground::Dull => Sprite::Dull,
            Ground::Pit => Sprite::Pit,
            Ground::Bridge => Sprite::Bridge,
            Ground::Button { is_pressed: false } => Sprite::Button,
            Ground::Button { is_pressed: true } => Sprite::Pressed,
            door @ Ground::Door { .. } if door.is_open_door() => Sprite::OpenDoor,
            Ground::Door { .. } => Sprite::Door,
            Ground::Grille => Sprite::Grille,
            Ground::Floor | Ground::WayOut(_) | Ground::Void => return None,
        })
    }

    pub fn of_thing(thing: Thing) -> Sprite {
        match thing {
            Thing::Player => Sprite::Player,
            Thing::PlayerOnGoal => Sprite::PlayerOnGoal,
            Thing::Fed => Sprite::Fed,
            Thing::Cake => Sprite::Cake,
            Thing::Red => Sprite::Red,
            Thing::RedOnButton => Sprite::RedOnButton,
            Thing::Blue => Sprite::Blue,
            Thing::Hole => Sprite::Hole,
            Thing::Cube => Sprite::Cube,
            Thing::CubeOnButton => Sprite::CubeOnButton,
        }
    }

    /// The ink of its characters, and the fill behind them if that is not the floor.
    pub fn text_inks(self) -> (Ink, Option<Ink>) {
        match self {
            Sprite::Wall => (Ink::WallEdge, Some(Ink::Wall)),
            Sprite::Dull => (Ink::DullMark, Some(Ink::Dull)),
            Sprite::Pit => (Ink::PitMark, Some(Ink::Pit)),
            Sprite::Bridge => (Ink::CubeMark, Some(Ink::Bridge)),
            Sprite::Door => (Ink::OnColour, Some(Ink::Door)),
            Sprite::OpenDoor | Sprite::Button => (Ink::DoorText, None),
            Sprite::Pressed => (Ink::Live, None),
            Sprite::Grille => (Ink::Grille, None),
            Sprite::Ember => (Ink::Flame, None),
            Sprite::Flame | Sprite::Flicker => (Ink::FlameCore, Some(Ink::Flame)),
            Sprite::Player | Sprite::Fed => (Ink::Eye, Some(Ink::Skin)),
            Sprite::PlayerOnGoal => (Ink::OnColour, Some(Ink::Door)),
            Sprite::Cake => (Ink::Sponge, Some(Ink::Icing)),
            Sprite::Red | Sprite::RedOnButton => (Ink::OnColour, Some(Ink::Red)),
            Sprite::Blue => (Ink::OnColour, Some(Ink::Blue)),
            Sprite::Hole => (Ink::Hole, Some(Ink::Exit)),
            Sprite::Cube => (Ink::OnColour, Some(Ink::Cube)),
            Sprite::CubeOnButton => (Ink::OnColour, Some(Ink::Live)),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Art {
    Pixels(Vec<Vec<Option<Ink>>>),
    Text(Vec<Vec<char>>),
}

/// Larger tiles with no art of their own double the art of half their size.
const LARGEST_DRAWN: i32 = 8;

pub struct Sprites {
    art: HashMap<(Sprite, i32), Art>,
    pixels: bool,
}

impl Sprites {
    pub fn new(glyphs: Glyphs, has_colour: bool) -> Sprites {
        let pixels = glyphs == Glyphs::Unicode && has_colour;
        let mut sprites = Sprites { art: HashMap::new(), pixels };
        sprites.read(include_str!("../../../assets/sprites/ascii.txt"));
        if pixels {
            sprites.read(include_str!("../../../assets/sprites/unicode.txt"));
            sprites.read(include_str!("../../../assets/sprites/pixels.txt"));
        } else if glyphs == Glyphs::Unicode {
            sprites.read(include_str!("../../../assets/sprites/monochrome.txt"));
        }
        sprites
    }

    /// Whether half blocks in two colours can be used.
    pub fn has_pixels(&self) -> bool {
        self.pixels
    }

    /// From the largest down. A tile is so many columns wide, and half as many rows high.
    pub fn sizes(&self) -> &'static [i32] {
        if self.pixels { &[16, 12, 10, 8, 6, 5, 4, 3, 2] } else { &[6, 4, 2] }
    }

    /// It may be smaller than the tile.
    pub fn get(&self, sprite: Sprite, size: i32) -> Option<&Art> {
        let drawn = if size > LARGEST_DRAWN { size / 2 } else { size };
        [size, drawn, 2].into_iter().find_map(|size| self.art.get(&(sprite, size)))
    }

    /// Under each `[name]`, its art at several sizes stands side by side.
    fn read(&mut self, file: &str) {
        for section in file.split("\n[").skip(1) {
            let (name, body) = section.split_once("]\n").unwrap_or_default();
            let sprite = name.parse().expect("the tests load every sprite");
            let is_text = body.starts_with('|');
            let mut sizes: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
            for line in body.lines() {
                let rows: Vec<&str> = if is_text {
                    line.split('|').skip(1).step_by(2).collect()
                } else {
                    line.split_whitespace().collect()
                };
                for row in rows {
                    sizes.entry(row.chars().count()).or_default().push(row);
                }
            }
            for (size, rows) in sizes {
                let art = match is_text {
                    true => Art::Text(rows.iter().map(|row| row.chars().collect()).collect()),
                    false => Art::Pixels(
                        rows.iter().map(|row| row.chars().map(pixel).collect()).collect(),
                    ),
                };
                self.art.insert((sprite, size as i32), art);
            }
        }
    }
}

fn pixel(letter: char) -> Option<Ink> {
    use Ink::*;
    let inks = [
        Skin, Player, Eye, Icing, Cream, Sponge, Flame, FlameCore, Red, Blue, Shine, Hole, Exit,
        Cube, CubeMark, Door, DoorMark, Live,
    ];
    "spkicgforbwheumdnl".find(letter).map(|index| inks[index])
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
            for &size in sprites.sizes() {
                let (has_blocks, mut seen) = (sprites.has_pixels() && size > 2, Vec::new());
                // In half blocks, those before the button are geometry.
                let skipped = if has_blocks { Sprite::Button as usize } else { 0 };
                for &sprite in &Sprite::VARIANTS[skipped..] {
                    let art = sprites.get(sprite, size).unwrap();
                    let is_right = match art {
                        Art::Pixels(rows) => {
                            has_blocks && rows.iter().all(|row| row.len() == rows.len())
                        }
                        Art::Text(rows) => {
                            !has_blocks && rows.iter().all(|row| row.len() == 2 * rows.len())
                        }
                    };
                    let look =
                        format!("{art:?} {:?}", sprites.has_pixels().then(|| sprite.text_inks().1));
                    assert!(is_right && !seen.contains(&look), "{sprite:?} at {size}");
                    seen.push(look);
                }
            }
        }
    }
}

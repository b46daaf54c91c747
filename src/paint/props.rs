//! What stands on the map, and the patterns of its ground, from `assets/map/props.txt`.

use std::sync::LazyLock;

use super::Ink;
use crate::scene::map::{SideDoor, Sign};

pub struct Prop {
    /// Also that of its symbol in `assets/map/pictures.svg`.
    pub name: &'static str,
    /// What stands for it in a sketch.
    letter: Option<char>,
    pub pixels: Vec<Vec<Option<Ink>>>,
    pub characters: Vec<Vec<char>>,
    /// The ink of its characters.
    pub ink: Ink,
}

static PROPS: LazyLock<Vec<Prop>> = LazyLock::new(|| {
    let sections = include_str!("../../assets/map/props.txt").split("\n[").skip(1);
    sections.map(|section| Prop::read(section).expect("the tests draw every prop")).collect()
});

impl Prop {
    pub fn named(name: &str) -> Option<&'static Prop> {
        PROPS.iter().find(|prop| prop.name == name)
    }

    pub fn lettered(letter: char) -> Option<&'static Prop> {
        PROPS.iter().find(|prop| prop.letter == Some(letter))
    }

    /// What stands behind a stop's pad.
    pub fn behind(sign: Sign) -> Option<&'static Prop> {
        match sign {
            Sign::Door(SideDoor::Fire) => Prop::named("fire-door"),
            Sign::Door(SideDoor::Tilt) => Prop::named("tilt-door"),
            _ => None,
        }
    }

    /// In dots, at the smallest scale.
    pub fn size(&self) -> (i32, i32) {
        (self.pixels[0].len() as i32, self.pixels.len() as i32)
    }

    fn read(section: &'static str) -> Option<Prop> {
        let (heading, body) = section.split_once("]\n")?;
        let (name, letter, ink) = match heading.split(' ').collect::<Vec<_>>()[..] {
            [name, letter, ink] => (name, letter.chars().next(), ink),
            [name, ink] => (name, None, ink),
            _ => return None,
        };
        let pixels = body.lines().filter_map(|line| line.split_whitespace().next());
        let characters = body.lines().filter_map(|line| line.split('|').nth(1));
        Some(Prop {
            name,
            letter,
            pixels: pixels.map(|row| row.chars().map(pixel).collect()).collect(),
            characters: characters.map(|row| row.chars().collect()).collect(),
            ink: ink.parse().ok()?,
        })
    }
}

fn pixel(letter: char) -> Option<Ink> {
    use Ink::*;
    let inks = [
        Shine, Hole, Cream, Sponge, Icing, Red, Blue, Yellow, Flame, FlameCore, Cube, CubeMark,
        Door, DoorMark, Exit, DoorMarkC, DoorB, Wall, WallEdge, Dull, Grille, LandMark, LandEdge,
    ];
    "whcgirbyfoumdnevqWEDG-=".find(letter).map(|index| inks[index])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::map::Sketch;

    #[test]
    fn all_that_the_islands_name_has_art_for_every_painter() {
        for sketch in (0..8).map(Sketch::of) {
            assert!(Prop::named(sketch.pattern).is_some(), "{}", sketch.pattern);
            assert!(sketch.props().all(|(letter, _)| Prop::lettered(letter).is_some()));
        }
        for Prop { name, pixels, characters, .. } in PROPS.iter() {
            assert!(pixels.iter().all(|row| row.len() == pixels[0].len()), "{name}");
            assert!(characters.iter().all(|row| row.len() == characters[0].len()), "{name}");
            let pictures = include_str!("../../assets/map/pictures.svg");
            assert!(!characters.is_empty() && pictures.contains(&format!("id=\"{name}\"")));
        }
    }
}

//! Text on the side of a wall, such as the letters that link the two ends of a trip.

use super::Painter;
use crate::{
    grid::Dir,
    paint::{self, Ink, camera::Point},
    rules::Side,
    scene::{Mark, Pen},
};

struct Plate {
    at: Point,
    text: String,
}

impl Plate {
    /// A character is two dots high.
    fn covers(&self, other: &Plate) -> bool {
        let end = |plate: &Plate| plate.at.0 + plate.text.chars().count() as i32;
        self.at.1 / 2 == other.at.1 / 2 && self.at.0 < end(other) && other.at.0 < end(self)
    }
}

impl Painter<'_> {
    /// Where the letters on one side of a wall would cover those on another, the first side has them all.
    pub(super) fn letters(&mut self, side: Side, own: &str, pen: Pen) {
        let on_its_wall = |mark: &Mark| match mark {
            Mark::Letters { side: other, letters, .. } if other.wall() == side.wall() => {
                Some((*other, letters.clone()))
            }
            _ => None,
        };
        let faces: Vec<(Side, String)> = self.scene.marks.iter().filter_map(on_its_wall).collect();
        let plates: Vec<Plate> =
            faces.iter().map(|(side, it)| self.lay_out(*side, &self.joined(it))).collect();
        let is_crowded = (1..plates.len())
            .any(|index| plates[..index].iter().any(|earlier| earlier.covers(&plates[index])));
        let letters = match is_crowded {
            false => own.into(),
            true if side == faces[0].0 => faces.into_iter().map(|(_, it)| it).collect::<String>(),
            true => return,
        };
        self.plate(side, &self.joined(&letters), paint::letter_inks(pen, self.look))
    }

    /// They are joined as numbers are where the tile has room, so that they do not read as a word.
    fn joined(&self, letters: &str) -> String {
        let joined = letters.chars().map(String::from).collect::<Vec<_>>().join("&");
        if joined.len() as i32 <= self.size { joined } else { letters.into() }
    }

    pub(super) fn plate(&mut self, side: Side, text: &str, inks: (Ink, Ink)) {
        if self.viewport.shows(side.front) {
            let Plate { at, text } = self.lay_out(side, text);
            self.canvas.label(at, &text, inks);
        }
    }

    /// The text has a margin if the tile has room.
    fn lay_out(&self, side: Side, text: &str) -> Plate {
        let text: String = match text.chars().count() as i32 + 2 <= self.size {
            true => format!(" {text} "),
            false => text.chars().take(self.size as usize).collect(),
        };
        let ((x, y), width) = (self.on_wall(side), text.chars().count() as i32);
        let left = match side.dir {
            Dir::Left => x + 1 - width,
            Dir::Right => x,
            Dir::Up | Dir::Down => x - (width - 1) / 2,
        };
        // A wall at the edge of the board may be cut short.
        Plate { at: (left.min(self.viewport.span().0 - width).max(0), y), text }
    }
}

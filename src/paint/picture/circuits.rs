//! What shows which buttons work which doors: wires, and letters where there are several circuits.

use super::{
    Painter, Spot,
    art::Symbol,
    pen::{Nib, polyline},
};
use crate::{
    grid::{Circuit, Dir, Pos},
    paint::Ink,
    scene::Ground,
};

/// How far from the middle, in tiles, each circuit's wires run. The hint has the middle itself.
const LANES: [f32; Circuit::COUNT] = [0.22, -0.22, 0.34, -0.34];

const LETTERS: [&str; Circuit::COUNT] = ["sign-a", "sign-b", "sign-c", "sign-d"];

/// In pixels. A smaller plate could not be read.
const LEAST_PLATE: i32 = 13;

impl Painter<'_> {
    pub(super) fn wires(&mut self) {
        for wire in self.scene.wires() {
            let shift = LANES[wire.circuit.unwrap_or_default() as usize] * self.size as f32;
            let mut points: Vec<Spot> = wire
                .cells
                .iter()
                .map(|&pos| self.centre(pos))
                .map(|(x, y)| self.within_rim((x + shift, y + shift)))
                .collect();
            // It stops short of both ends.
            let last = points.len() - 1;
            for (end, next) in [(0, 1), (last, last - 1)] {
                points[end] = (
                    points[end].0 * 0.7 + points[next].0 * 0.3,
                    points[end].1 * 0.7 + points[next].1 * 0.3,
                );
            }
            let (ink, width) = if wire.is_live { (Ink::Live, 0.07) } else { (Ink::Door, 0.05) };
            let nib = Nib { ink: ink.on(wire.circuit), width, dashes: Some([0.0, 0.17]) };
            self.stroke(polyline(&points), nib);
        }
    }

    /// A wire in the outer wall keeps to what shows of that, which is at least a quarter of a tile.
    fn within_rim(&self, (x, y): Spot) -> Spot {
        let ((width, height), margin) = (self.viewport.span(), self.size as f32 / 8.0);
        match self.viewport.is_cut() {
            true => {
                (x.clamp(margin, width as f32 - margin), y.clamp(margin, height as f32 - margin))
            }
            false => (x, y),
        }
    }

    pub(super) fn has_letter_in_corner(&self, pos: Pos) -> bool {
        let cell = self.scene.cell(pos);
        cell.circuit.is_some() && (self.scene.is_occupied(pos) || cell.ground.is_open_door())
    }

    /// It is on the button or the shut door itself, or else in a corner, clear of what stands there
    /// and of the way through.
    pub(super) fn letter(&mut self, pos: Pos, circuit: Circuit) {
        let (centre, is_occupied) = (self.centre(pos), self.scene.is_occupied(pos));
        let ground = self.scene.cell(pos).ground;
        let is_button = matches!(ground, Ground::Button { .. });
        let (spot, share) = match (self.has_letter_in_corner(pos), is_button) {
            (true, _) => (self.top_right(pos), 0.38),
            (false, true) => (self.towards(centre, Dir::Up, 0.05), 0.48),
            (false, false) => (centre, 0.48),
        };
        let plate = ((self.size as f32 * share) as i32).max(LEAST_PLATE).min(self.size);
        // A button is its own plate, since a light one would look pressed.
        if is_occupied || !is_button {
            self.stamp(Symbol::new("plate").on(Some(circuit)), spot, plate);
        }
        let letter = Symbol::new(LETTERS[circuit as usize]).in_ink(Ink::OnColour);
        self.stamp(letter, spot, plate - plate / 6 * 2);
    }
}

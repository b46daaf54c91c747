//! What shows which buttons work which doors: wires, and letters where there are several circuits.

use super::Painter;
use crate::{
    grid::{Circuit, Pos},
    paint::{Ink, camera::Point},
    scene::{Cell, Ground, Heat},
};

/// From this size, one character would be lost on a tile, and a letter is drawn in dots.
const LEAST_FOR_DOTS: i32 = 10;

const LETTERS: [[&str; 5]; Circuit::COUNT] = [
    [".##.", "#..#", "####", "#..#", "#..#"],
    ["###.", "#..#", "###.", "#..#", "###."],
    [".###", "#...", "#...", "#...", ".###"],
    ["###.", "#..#", "#..#", "#..#", "###."],
];

impl Painter<'_> {
    /// They run under what is built on the floor, under the bright walls, and under fire.
    pub(super) fn wires(&mut self) {
        // Without pixel art, the floor has the small dot.
        let dot = if self.size > 2 || !self.look.sprites.has_pixels() { '•' } else { '·' };
        for wire in self.scene.wires() {
            let ink = if wire.is_live { Ink::Live } else { Ink::Door }.on(wire.circuit);
            for link in wire.cells.windows(2) {
                let (_, run) =
                    self.run(self.viewport.middle(link[0]), self.viewport.middle(link[1]));
                for &at in &run {
                    let is_due = link[0].col == link[1].col || (at.0 - run[0].0) % 2 == 0;
                    let mut under = link.iter().filter(|&&pos| self.is_under(pos, at));
                    if is_due && under.all(|&pos| self.shows_wire(pos)) {
                        self.canvas.glyph(at, dot, ink);
                    }
                }
            }
        }
    }

    /// Whether a character at this point hides any of the cell's tile. It is two dots high.
    fn is_under(&self, pos: Pos, (x, y): Point) -> bool {
        let (left, top) = self.viewport.corner(pos);
        let is_in = |start: i32, at| (start..start + self.size).contains(&at);
        is_in(left, x) && (is_in(top, y & !1) || is_in(top, y | 1))
    }

    fn shows_wire(&self, pos: Pos) -> bool {
        let Cell { ground, heat, .. } = self.scene.cell(pos);
        heat < Heat::Glowing
            && match ground {
                Ground::Floor | Ground::Pit => true,
                // With no colour, a dot in place of half a wall would look like a corridor.
                Ground::Dull => self.size > 2 || self.look.theme.has_colour(),
                _ => false,
            }
    }

    /// It is on the button or the door itself, or else in a corner, clear of what stands there.
    pub(super) fn letter(&mut self, pos: Pos, circuit: Circuit) {
        let ((left, top), (x, y)) = (self.viewport.corner(pos), self.viewport.middle(pos));
        let (size, is_occupied) = (self.size, self.scene.is_occupied(pos));
        let (Cell { ground, heat, .. }, letter) = (self.scene.cell(pos), circuit.letter());
        // On flames or embers, a letter with no fill of its own could not be read.
        let may_go_bare = heat < Heat::Glowing;
        let is_pressed = ground == Ground::Button { is_pressed: true };
        // With no colour, only a live ink sets a letter off from the characters around it.
        let is_light = is_pressed || !self.look.theme.has_colour();
        let fill = if is_light { Ink::Live } else { Ink::Door }.on(Some(circuit));
        let bare = if is_light { Ink::Live } else { Ink::DoorText }.on(Some(circuit));
        let at = match is_occupied {
            // Half of the player would be too little to find.
            true if size == 2 && pos == self.scene.focus && self.scene.cursor.is_none() => return,
            // On so small a tile, a fill would make a button look like a door.
            false if size == 2 && may_go_bare && matches!(ground, Ground::Button { .. }) => {
                return self.canvas.glyph((left, top), letter, bare);
            }
            true => (left + size - 1, top),
            false if size == 2 => (left, top),
            false if size >= LEAST_FOR_DOTS => {
                return self.large_letter((x - 1, y - 3), circuit, fill);
            }
            false => (x, y - i32::from(self.has_blocks() && size % 2 == 0)),
        };
        // On the smallest tiles, only the letter tells a piece in a doorway from one on a button.
        match may_go_bare && ground.is_open_door() && (!is_occupied || size == 2) {
            // A fill would close the gap between its posts. The floor sets it off from a route's band.
            true => self.canvas.label(at, &letter.to_string(), (bare, self.floor_ink(pos, heat))),
            false => self.canvas.badge(at, &letter.to_string(), fill),
        }
    }

    fn large_letter(&mut self, (left, top): (i32, i32), circuit: Circuit, fill: Ink) {
        self.canvas.fill((left - 1, top), (6, 5), fill);
        self.canvas.fill((left, top - 1), (4, 7), fill);
        for (row, y) in LETTERS[circuit as usize].into_iter().zip(top..) {
            for (_, x) in row.chars().zip(left..).filter(|&(dot, _)| dot == '#') {
                self.canvas.dot((x, y), Ink::OnColour);
            }
        }
    }
}

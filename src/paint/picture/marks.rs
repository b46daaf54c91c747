//! The marks of the hint, the clues and the gun: some under the pieces, and some over them.

use resvg::tiny_skia::PathBuilder;

use super::{
    Painter, Spot,
    art::Symbol,
    pen::{Nib, polyline},
};
use crate::{
    grid::{Dir, Pos},
    paint::{self, Ink, pen_inks, tint},
    play::{self, Run},
    rules::Side,
    scene::{Cell, Count, Ground, Heat, Line, Mark, Pen, Thing, Tip},
};

/// How far from the middle, in tiles, a line runs that comes back the way it went.
const LANE: f32 = 0.12;

/// In pixels, the smallest tile that has room for both.
const LEAST_FOR_SIGN_AND_LETTER: i32 = 32;

impl Painter<'_> {
    pub(super) fn marks_below(&mut self) {
        for mark in &self.scene.marks {
            match *mark {
                Mark::Aim { side, colour } => self.stamp(
                    Symbol::new("aim").facing(side.dir).in_ink(tint(colour).fill),
                    self.foot(side),
                    self.size,
                ),
                Mark::Beam { from, side, colour } => {
                    // Beside the middle, so that a walk along it hides nothing.
                    let aside = |spot| self.towards(spot, side.dir.clockwise(), -0.16);
                    let path = polyline(&[self.centre(from), self.foot(side)].map(aside));
                    self.stroke(
                        path,
                        Nib { ink: tint(colour).text, width: 0.05, dashes: Some([0.14, 0.13]) },
                    );
                }
                Mark::Planned { side, colour } => self.stamp(
                    Symbol::new("planned").facing(side.dir).in_ink(tint(colour).fill),
                    self.foot(side),
                    self.size,
                ),
                Mark::Hop { entry, exit, pen } => {
                    let ((x0, y0), (x1, y1), mut arc) =
                        (self.foot(entry), self.foot(exit), PathBuilder::new());
                    let out = |side: Side| self.towards(self.foot(side), side.dir, -1.2);
                    let ((xa, ya), (xb, yb)) = (out(entry), out(exit));
                    arc.move_to(x0, y0);
                    arc.cubic_to(
                        xa - (y1 - y0) / 8.0,
                        ya + (x1 - x0) / 8.0,
                        xb - (y1 - y0) / 8.0,
                        yb + (x1 - x0) / 8.0,
                        x1,
                        y1,
                    );
                    let is_near = [entry, exit].iter().all(|side| self.viewport.shows(side.front));
                    self.stroke(
                        arc.finish().filter(|_| is_near),
                        Nib { ink: pen_inks(pen).0, width: 0.06, dashes: Some([0.0, 0.14]) },
                    );
                }
                Mark::Ghost { at, pen } if !self.scene.covers_ghost(at, pen) => {
                    self.ghost(at, pen, self.size)
                }
                Mark::Line(ref line) => {
                    let width = if line.pen.is_bold { 0.13 } else { 0.06 };
                    self.stroke(
                        polyline(&self.course(line)),
                        Nib { ink: pen_inks(line.pen).0, width, dashes: None },
                    )
                }
                _ => {}
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Trail { run, pen } = *mark {
                self.trail(run, pen);
            }
        }
    }

    fn ghost(&mut self, at: Pos, pen: Pen, size: i32) {
        let name = match pen.of {
            Thing::Player => "ghost-player",
            Thing::Cube => "ghost-cube",
            _ => "ghost-marble",
        };
        self.stamp(Symbol::new(name).in_ink(pen_inks(pen).0), self.centre(at), size)
    }

    /// Arrowheads from the edge of the first cell to the edge of the last.
    fn trail(&mut self, run: Run, pen: Pen) {
        let length = if pen.is_bold { 0.2 } else { 0.11 };
        for halves in 1..2 * run.length() {
            let along = halves as f32 / 2.0 - length / 2.0;
            let base = self.towards(self.centre(run.from), run.heading, along);
            self.arrowhead(base, run.heading, length, Ink::Red);
        }
    }

    pub(super) fn marks_above(&mut self) {
        for mark in &self.scene.marks {
            match *mark {
                Mark::Line(ref line) => self.tip(line),
                // It is large enough to go round what stands there.
                Mark::Ghost { at, pen } if self.scene.covers_ghost(at, pen) => {
                    self.ghost(at, pen, self.size * 4 / 3)
                }
                Mark::Shot { from, dir, colour } => {
                    let aside = self.towards(self.centre(from), dir.clockwise(), -0.28);
                    let symbol = Symbol::new("shot").facing(dir).in_ink(tint(colour).fill);
                    self.stamp(symbol, self.towards(aside, dir, 0.2), self.size * 3 / 5)
                }
                Mark::Doomed { side, .. } => {
                    let spot = self.towards(self.foot(side), side.dir.clockwise(), 0.36);
                    self.stamp(Symbol::new("doomed"), spot, (self.size / 2).max(14).min(self.size))
                }
                Mark::Numbers { at, ref numbers, pen } => self.numbers(at, numbers, pen),
                Mark::Ordinal { at, ref text } => {
                    let foot = self.towards(self.centre(at), Dir::Down, 0.3);
                    self.label(foot, text, Ink::OnColour, Some(Ink::Cream))
                }
                Mark::Slip(spot) => self.ring(spot, "??", Ink::Red),
                Mark::Clue(spot) => self.ring(spot, "!!", Ink::Accent),
                Mark::Selection(from, to) => {
                    let (half, [(x0, y0), (x1, y1)]) =
                        (self.size as f32 / 2.0, [from, to].map(|pos| self.centre(pos)));
                    let (left, top, right, bottom) = (
                        x0.min(x1) - half,
                        y0.min(y1) - half,
                        x0.max(x1) + half,
                        y0.max(y1) + half,
                    );
                    let corners =
                        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
                    self.stroke(
                        polyline(&corners),
                        Nib { ink: Ink::Yellow, width: 0.07, dashes: None },
                    )
                }
                Mark::Meant(pos) => self.flag(pos, "!", Ink::Accent),
                Mark::Idle(pos) => self.flag(pos, "?", Ink::Yellow),
                Mark::Aim { .. }
                | Mark::Beam { .. }
                | Mark::Planned { .. }
                | Mark::Hop { .. }
                | Mark::Letters { .. }
                | Mark::Trail { .. }
                | Mark::Ghost { .. } => {}
            }
        }
    }

    /// The points of a line, up to the base of its arrowhead.
    fn course(&self, line: &Line) -> Vec<Spot> {
        let mut points = Vec::new();
        for pair in line.cells.windows(2) {
            let dir = pair[0].dir_to(pair[1]).unwrap_or(line.heading);
            let lane = |pos| {
                self.towards(
                    self.centre(pos),
                    dir.clockwise(),
                    if line.is_two_way { LANE } else { 0.0 },
                )
            };
            points.extend([lane(pair[0]), lane(pair[1])]);
        }
        let last = self.centre(line.cells[line.cells.len() - 1]);
        match line.tip {
            Tip::Into(_) => points.extend([last, self.towards(last, line.heading, 0.22)]),
            Tip::On | Tip::Before => {
                let end = points.pop().unwrap_or(last);
                points.push(self.towards(
                    end,
                    line.heading,
                    if line.tip == Tip::On { -0.1 } else { -0.5 },
                ));
            }
        }
        points.dedup();
        points
    }

    fn tip(&mut self, line: &Line) {
        let (Some(&base), (ink, _)) = (self.course(line).last(), pen_inks(line.pen)) else {
            return;
        };
        self.arrowhead(base, line.heading, if line.pen.is_bold { 0.3 } else { 0.2 }, ink);
    }

    fn numbers(&mut self, at: Pos, numbers: &[usize], pen: Pen) {
        let Some(height) = self.sign_height() else { return };
        let (room, pitch) = ((self.size as f32 / height / 0.62) as usize, 1.4 * height);
        let mut rows = paint::joined(numbers, room.saturating_sub(1));
        rows.truncate(((self.size as f32 / pitch) as usize).max(1));
        let (x, y) = match self.centre(at) {
            _ if self.scene.is_middle_taken(at) => self.top_left(at),
            (x, y) => (x, y - pitch * (rows.len() - 1) as f32 / 2.0),
        };
        for (index, text) in rows.iter().enumerate() {
            self.label((x, y + pitch * index as f32), text, Ink::OnColour, Some(pen_inks(pen).1));
        }
    }

    fn flag(&mut self, pos: Pos, sign: &str, ink: Ink) {
        let has_letter = self.scene.cell(pos).circuit.is_some();
        // Numbers are on the left, but to hide a circuit's letter would be worse.
        let corner = match self.has_letter_in_corner(pos) {
            true => self.top_left(pos),
            // A sign has a least size, and on a small tile would reach the letter in the middle.
            false if has_letter && self.size < LEAST_FOR_SIGN_AND_LETTER => {
                self.towards(self.towards(self.centre(pos), Dir::Up, 0.5), Dir::Right, 0.5)
            }
            false => self.top_right(pos),
        };
        self.label(corner, sign, Ink::OnColour, Some(ink))
    }

    fn ring(&mut self, spot: play::Spot, text: &str, ink: Ink) {
        let (centre, corner) = match spot {
            play::Spot::Cell(pos) => (self.centre(pos), self.top_left(pos)),
            play::Spot::Side(side) => (self.foot(side), self.foot(side)),
        };
        self.stamp(Symbol::new("ring").in_ink(ink), centre, self.size);
        // The ring runs through the corner that has a circuit's letter.
        if let play::Spot::Cell(pos) = spot
            && let Some(circuit) = self.scene.cell(pos).circuit
            && self.has_letter_in_corner(pos)
        {
            self.letter(pos, circuit);
        }
        self.label(corner, text, Ink::OnColour, Some(ink));
    }

    pub(super) fn counts(&mut self) {
        for pos in self.viewport.cells() {
            let Some(count) = self.scene.count(pos) else { continue };
            let text = paint::count_text(count, if self.size < 32 { 2 } else { 4 });
            let Cell { ground, heat, .. } = self.scene.cell(pos);
            let is_bare = ground == Ground::Floor && heat != Heat::Burning;
            let (ink, fill, is_bare) = match count {
                Count::BurnsOn(_) => (Ink::Text, Ink::FlameCore, ground == Ground::Floor),
                Count::Reach { moves: 0, .. } => continue,
                Count::Reach { is_front: true, .. } => (Ink::OnColour, Ink::Exit, is_bare),
                Count::Reach { .. } => (Ink::Text, Ink::Exit, is_bare),
            };
            match is_bare && !self.scene.is_occupied(pos) {
                true => self.label(self.centre(pos), &text, ink, None),
                false => self.label(self.top_left(pos), &text, Ink::OnColour, Some(fill)),
            }
        }
    }

    pub(super) fn top_right(&self, pos: Pos) -> Spot {
        self.towards(self.towards(self.centre(pos), Dir::Up, 0.3), Dir::Right, 0.3)
    }

    fn top_left(&self, pos: Pos) -> Spot {
        self.towards(self.towards(self.centre(pos), Dir::Up, 0.3), Dir::Left, 0.3)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        format::level,
        grid::Pos,
        paint::{Art, Depth, Theme, ThemeName, Viewport, image},
        rules::State,
        scene::{Mark, Pen, Scene, Thing},
    };

    #[test]
    fn the_fire_clock_leaves_the_middle_of_a_button_in_view() {
        let art = Art::new(Theme::new(ThemeName::Dark, Depth::TrueColour));
        let level = level("*.._.O+X");
        let (state, size) = (State::start(&level), 48);
        let scene = |has_clock| Scene::of_game(&level, &state).with_fire_clock(has_clock);
        let viewport = Viewport::of_whole(scene(false).extent(), size);
        let middle = |has_clock, col| {
            let (x, y) = viewport.middle(Pos::new(0, col));
            let image = image(&scene(has_clock), &art, size);
            (y - 2..y + 6).map(|y| image.pixel(x as u32, y as u32)).collect::<Vec<_>>()
        };
        assert_ne!(middle(true, 2), middle(false, 2));
        assert_eq!(middle(true, 3), middle(false, 3));
    }

    #[test]
    fn a_ghost_shows_over_the_player() {
        let art = Art::new(Theme::new(ThemeName::Dark, Depth::TrueColour));
        let level = level("OR.X");
        let (state, at) = (State::start(&level), Pos::new(0, 0));
        let scene = || Scene::of_game(&level, &state);
        let (x, y) = Viewport::of_whole(scene().extent(), 48).middle(at);
        let middle = |scene| image(&scene, &art, 48).pixel(x as u32, y as u32);
        let ghost = Mark::Ghost { at, pen: Pen { of: Thing::Red, is_bold: true } };
        assert_ne!(middle(scene().with_marks([ghost])), middle(scene()));
    }
}

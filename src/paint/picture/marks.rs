//! The marks of the hint, the clues and the gun: some under the pieces, and some over them.

use resvg::tiny_skia::PathBuilder;

use super::{
    Painter, Spot,
    art::Symbol,
    pen::{Nib, polyline},
};
use crate::{
    grid::{Dir, Pos},
    paint::{self, Ink, ghost_ink, pen_inks, tint},
    play,
    rules::Side,
    scene::{Line, Mark, Pen, Run, Thing, Tip},
};

/// How far from the middle, in tiles, a line runs that comes back the way it went.
const LANE: f32 = 0.12;

impl Painter<'_> {
    pub(super) fn marks_below(&mut self) {
        for &side in &self.scene.aims {
            self.stamp(Symbol::new("aim").facing(side.dir), self.foot(side), self.size);
        }
        for mark in &self.scene.marks {
            match *mark {
                Mark::Beam { from, side, colour } => {
                    // Beside the middle, so that a walk along it hides nothing.
                    let aside = |spot| self.towards(spot, turned(side.dir), -0.16);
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
                        Nib { ink: pen_inks(pen).0, width: 0.045, dashes: Some([0.0, 0.2]) },
                    );
                }
                Mark::Ghost { at, thing, .. } => {
                    let name = if thing == Thing::Cube { "ghost-cube" } else { "ghost-marble" };
                    self.stamp(
                        Symbol::new(name).in_ink(ghost_ink(thing)),
                        self.centre(at),
                        self.size,
                    )
                }
                Mark::Line(ref line) => {
                    let width = if line.pen == Pen::Later { 0.06 } else { 0.13 };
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

    /// Arrowheads from the edge of the first cell to the edge of the last.
    fn trail(&mut self, run: Run, pen: Pen) {
        let length = if pen == Pen::Later { 0.11 } else { 0.2 };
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
                Mark::Shot { from, dir, colour } => {
                    let base = self.towards(
                        self.towards(self.centre(from), dir, 0.24),
                        turned(dir),
                        -0.26,
                    );
                    self.arrowhead(base, dir, 0.2, tint(colour).fill)
                }
                Mark::Numbers { at, ref numbers } => self.numbers(at, numbers),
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
                Mark::Idle(pos) => {
                    self.label(self.top_left(pos), "?", Ink::OnColour, Some(Ink::Yellow))
                }
                Mark::Beam { .. }
                | Mark::Planned { .. }
                | Mark::Hop { .. }
                | Mark::Trail { .. }
                | Mark::Ghost { .. } => {}
            }
        }
    }

    /// The points of a line, up to the base of its arrowhead.
    fn course(&self, line: &Line) -> Vec<Spot> {
        let turns_back = line.cells.windows(3).any(|cells| cells[0] == cells[2]);
        let mut points = Vec::new();
        for pair in line.cells.windows(2) {
            let dir = Dir::ALL
                .into_iter()
                .find(|&dir| pair[0].step(dir) == pair[1])
                .unwrap_or(line.heading);
            let lane = |pos| {
                self.towards(self.centre(pos), turned(dir), if turns_back { LANE } else { 0.0 })
            };
            points.extend([lane(pair[0]), lane(pair[1])]);
        }
        let last = self.centre(line.cells[line.cells.len() - 1]);
        match line.tip {
            Tip::Into { .. } => points.extend([last, self.towards(last, line.heading, 0.22)]),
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
        self.arrowhead(base, line.heading, if line.pen == Pen::Later { 0.2 } else { 0.3 }, ink);
        if let Tip::Into { onwards: Some(number), .. } = line.tip {
            let (width, height) = self.viewport.span();
            let margin = self.sign_height().unwrap_or(0.0) * 0.75;
            let (x, y) = self.towards(base, line.heading, 0.28);
            let (x, y) = self.towards((x, y), line.heading, 1.1 * margin / self.size as f32);
            if self.viewport.shows(line.cells[line.cells.len() - 1]) {
                let spot = (
                    x.min(width as f32 - margin).max(margin),
                    y.min(height as f32 - margin).max(margin),
                );
                self.label(spot, &number.to_string(), Ink::Good, Some(Ink::Bar));
            }
        }
    }

    fn numbers(&mut self, at: Pos, numbers: &[usize]) {
        let room =
            self.sign_height().map_or(0.0, |height| self.size as f32 / height / 0.62) as usize;
        let text = paint::joined(numbers, room.saturating_sub(1));
        let spot = if self.scene.is_occupied(at) { self.top_left(at) } else { self.centre(at) };
        let fill = pen_inks(if numbers[0] == 1 { Pen::Next } else { Pen::Later }).1;
        self.label(spot, &text, Ink::OnColour, Some(fill));
    }

    fn ring(&mut self, spot: play::Spot, text: &str, ink: Ink) {
        let (centre, corner) = match spot {
            play::Spot::Cell(pos) => (self.centre(pos), self.top_left(pos)),
            play::Spot::Side(side) => (self.foot(side), self.foot(side)),
        };
        self.stamp(Symbol::new("ring").in_ink(ink), centre, self.size);
        self.label(corner, text, Ink::OnColour, Some(ink));
    }

    pub(super) fn fire_clock(&mut self) {
        for pos in self.viewport.cells() {
            if let Some(moves) = self.scene.burns_on(pos) {
                let text = (moves % if self.size < 32 { 100 } else { 10_000 }).to_string();
                match self.scene.is_occupied(pos) {
                    true => {
                        self.label(self.top_left(pos), &text, Ink::OnColour, Some(Ink::FlameCore))
                    }
                    false => self.label(self.centre(pos), &text, Ink::Text, None),
                }
            }
        }
    }

    fn top_left(&self, pos: Pos) -> Spot {
        self.towards(self.towards(self.centre(pos), Dir::Up, 0.3), Dir::Left, 0.3)
    }
}

/// A quarter turn to the right.
fn turned(dir: Dir) -> Dir {
    match dir {
        Dir::Up => Dir::Right,
        Dir::Right => Dir::Down,
        Dir::Down => Dir::Left,
        Dir::Left => Dir::Up,
    }
}

//! Unbroken lines over the tiles: the hint's and its beams.

use std::collections::HashMap;

use super::Painter;
use crate::{
    grid::{Dir, Pos},
    paint::{Ink, arrow, camera::Point, is_doubled, pen_inks, tint},
    play::Run,
    rules::Side,
    scene::{Cell, Ground, Heat, Line, Pen, Thing, Tip},
};

/// By the ways that a line leaves a character cell: a bit each for up, down, left and right.
const LIGHT: &str = " │││─╯╮┤─╰╭├─┴┬┼";
const HEAVY: &str = " ┃┃┃━┛┓┫━┗┏┣━┻┳╋";
const DOUBLE: &str = " ║║║═╝╗╣═╚╔╠═╩╦╬";

/// From this size, a bold line is drawn in dots and a thin one in heavy characters.
const LARGE_TILE: i32 = 8;

impl Painter<'_> {
    pub(super) fn line(&mut self, line: &Line) {
        let (ink, _) = pen_inks(line.pen);
        let tip = self.tip(line);
        let mut points: Vec<Point> =
            line.cells.iter().map(|&pos| self.viewport.middle(pos)).collect();
        // A line out of a portal leaves that in view.
        if self.scene.cell(line.cells[0]).ground.is_wall() && self.size > 2 {
            points[0] = self.viewport.past_edge(line.cells[0], line.heading, 0);
        }
        let last = points.len() - usize::from(!matches!(line.tip, Tip::Into(_)));
        let points = [&points[..last], &[tip]].concat();
        match (line.pen.is_bold, self.has_room_for_dots(line.pen)) {
            _ if is_doubled(line.pen, self.look.theme) => self.stroke(&points, DOUBLE, ink),
            (false, false) => self.stroke(&points, LIGHT, ink),
            (false, true) | (true, false) => self.stroke(&points, HEAVY, ink),
            (true, true) => self.band(&points, ink),
        }
    }

    /// A piece's way has a turn and a number in nearly every cell, so it needs larger tiles than a walk.
    fn has_room_for_dots(&self, pen: Pen) -> bool {
        self.has_blocks() && self.size >= LARGE_TILE * if pen.of == Thing::Player { 1 } else { 2 }
    }

    /// It is drawn apart from its line, since it must show over the pieces.
    pub(super) fn arrowhead(&mut self, line: &Line) {
        let ((ink, fill), at, symbol) = (pen_inks(line.pen), self.tip(line), arrow(line.heading));
        let is_hiding =
            || line.cells.iter().rev().nth(1).is_some_and(|&pos| self.scene.is_occupied(pos));
        let ahead = Side { front: line.cells[line.cells.len() - 1], dir: line.heading };
        match line.tip {
            Tip::Into(_) if self.scene.has_letters_on(ahead) => {}
            Tip::Into(colour) => {
                self.canvas.badge(at, &symbol.to_string(), colour.map_or(fill, |it| tint(it).fill))
            }
            Tip::Before if self.size == 2 && is_hiding() => {}
            _ if !line.pen.is_bold => self.canvas.glyph(at, symbol, ink),
            _ if self.has_room_for_dots(line.pen) => {
                self.wedge(at, line.heading, (self.size / 2).min(4), ink)
            }
            // A piece's numbers are on plates, from which its arrowheads have to stand apart.
            _ if line.pen.of != Thing::Player
                && !self.scene.is_occupied(line.cells[line.cells.len() - 1]) =>
            {
                self.canvas.glyph(at, symbol, ink)
            }
            _ => self.canvas.badge(at, &symbol.to_string(), fill),
        }
        // The plan's words name a button by its letter, so that goes over the arrowhead.
        if let (Some(circuit), Tip::On | Tip::Before) =
            (self.scene.cell(ahead.front).circuit, line.tip)
        {
            self.letter(ahead.front, circuit);
        }
    }

    /// An arrow in each cell that a marble rolls over. The next roll has one between cells too.
    pub(super) fn trail(&mut self, run: Run, pen: Pen) {
        let mut points: Vec<Point> = run.passed().map(|pos| self.viewport.middle(pos)).collect();
        if pen.is_bold && self.size > 3 {
            points.extend(run.passed().map(|pos| self.viewport.past_edge(pos, run.heading, 0)));
        }
        for (x, y) in points {
            if pen.is_bold && self.size >= LARGE_TILE && self.has_blocks() {
                self.wedge((x, y), run.heading, 2, Ink::Red);
            } else {
                self.canvas.glyph((x, y), arrow(run.heading), Ink::Red);
            }
        }
    }

    fn tip(&self, line: &Line) -> Point {
        match (line.tip, &line.cells[..]) {
            (Tip::Before, &[.., before, _]) if self.size == 2 => self.viewport.middle(before),
            (Tip::Before, &[.., last]) if self.is_tightly_bracketed(last) => {
                self.viewport.middle(last)
            }
            (Tip::Before, &[.., before, _]) => {
                let into = if self.has_room_for_dots(line.pen) { self.size / 4 } else { 1 };
                self.viewport.past_edge(before, line.heading, into)
            }
            (Tip::Into(_), &[.., last]) => self.viewport.past_edge(last, line.heading, 1),
            (_, cells) => self.viewport.middle(cells.last().copied().unwrap_or_default()),
        }
    }

    /// The character cells from one dot to another in its row or column, which may be far out of view.
    pub(super) fn run(&self, from: Point, to: Point) -> (Dir, Vec<Point>) {
        let (width, height) = self.viewport.span();
        let along = |a: i32, b: i32, end: i32| a.min(b).max(-2)..=a.max(b).min(end + 2);
        if from.1 == to.1 {
            (Dir::Right, along(from.0, to.0, width).map(|x| (x, from.1)).collect())
        } else {
            (
                Dir::Down,
                along(from.1 & !1, to.1 & !1, height).step_by(2).map(|y| (from.0, y)).collect(),
            )
        }
    }

    fn stroke(&mut self, points: &[Point], symbols: &str, ink: Ink) {
        for (at, symbol) in self.joints(points, symbols) {
            self.canvas.glyph(at, symbol, ink);
        }
    }

    /// The characters of a line through these points.
    fn joints(&self, points: &[Point], symbols: &str) -> Vec<(Point, char)> {
        // With the dot that each stands on, which matters where a row of text is in two tiles.
        let mut ways: HashMap<Point, (usize, Point)> = HashMap::new();
        for pair in points.windows(2) {
            let (dir, run) = self.run(pair[0], pair[1]);
            for link in run.windows(2) {
                for (at, dir) in [(link[0], dir), (link[1], dir.opposite())] {
                    let (bits, dot) = ways.entry((at.0, at.1 >> 1)).or_insert((0, at));
                    *bits |= 1 << dir as usize;
                    *dot = if dir.is_vertical() { *dot } else { at };
                }
            }
        }
        ways.into_values()
            .map(|(bits, at)| (at, symbols.chars().nth(bits).unwrap_or(' ')))
            .collect()
    }

    fn band(&mut self, points: &[Point], ink: Ink) {
        let width = 2;
        for pair in points.windows(2) {
            let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
            let corner = (x0.min(x1), y0.min(y1) + 1 - width);
            self.canvas.fill(corner, ((x1 - x0).abs() + width, (y1 - y0).abs() + width), ink);
        }
    }

    fn wedge(&mut self, (x, y): Point, heading: Dir, length: i32, ink: Ink) {
        let (down, right) = heading.delta();
        for back in 0..length {
            let (x, y) = (x + right * (right.max(0) - back), y - down * back + down.min(0));
            match heading.is_vertical() {
                true => self.canvas.fill((x - back, y), (2 + 2 * back, 1), ink),
                false => self.canvas.fill((x, y - 1 - back), (1, 2 + 2 * back), ink),
            }
        }
    }

    /// A line just outside a rectangle of cells, which hides nothing of them. The smallest tiles
    /// would vanish under it, so there it passes behind all but floor and walls.
    pub(super) fn frame(&mut self, from: Pos, to: Pos) {
        let [(x0, y0), (x1, y1)] = [from, to].map(|pos| self.viewport.corner(pos));
        let (left, right) = (x0.min(x1) - 1, x0.max(x1) + self.size);
        let (top, bottom) = (y0.min(y1) - 1, y0.max(y1) + self.size);
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        for (at, symbol) in self.joints(&corners, HEAVY) {
            if self.size > 2 || self.is_bare(at) {
                self.canvas.glyph(at, symbol, Ink::YellowText);
            }
        }
    }

    fn is_bare(&self, at: Point) -> bool {
        let Cell { ground, thing, heat, .. } = self.scene.cell(self.viewport.cell_of(at));
        let is_plain = ground.is_wall() || matches!(ground, Ground::Floor | Ground::Void);
        is_plain && thing.is_none() && heat != Heat::Burning
    }

    /// A broken line from the middle of a cell to the far edge of another.
    pub(super) fn beam(&mut self, from: Pos, to: Pos, dir: Dir, ink: Ink) {
        let (_, run) = self.run(self.viewport.middle(from), self.viewport.past_edge(to, dir, 0));
        let symbols = if self.size >= 6 { ['╍', '╏'] } else { ['╌', '╎'] };
        for at in run {
            self.canvas.glyph(at, symbols[usize::from(dir.is_vertical())], ink);
        }
    }
}

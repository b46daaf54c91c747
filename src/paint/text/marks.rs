//! The marks of the hint, the clues and the gun: some under the pieces, and some over them.

use super::{Painter, traces::trace};
use crate::{
    grid::{Dir, Pos},
    paint::{
        self, Ink,
        camera::{Point, Viewport},
        pen_inks, tint,
    },
    play::Spot,
    rules::{Colour, Side},
    scene::{Cell, Count, Ground, Heat, Mark, Pen, Scene},
};

pub const AIM_MARK: char = '+';

/// Letters cover a planned portal, and small tiles have no room for a later shot, an ordinal, or the
/// first number beside the player.
pub fn has_room_for(mark: &Mark, scene: &Scene, viewport: &Viewport) -> bool {
    match *mark {
        Mark::Planned { side, .. } => !scene.has_letters_on(side),
        Mark::Shot { .. } | Mark::Ordinal { .. } => viewport.has_roomy_tiles(),
        Mark::Numbers { at, ref numbers, .. } => {
            let is_beside_player = at == scene.focus && scene.is_occupied(at) && numbers[0] == 1;
            viewport.has_roomy_tiles() || !is_beside_player
        }
        _ => true,
    }
}
pub const DOOMED_MARK: char = '✗';

impl Painter<'_> {
    /// Where a character fits on one side of a wall. A character is two dots high, so with tiles of an
    /// odd size the nearest may lie half on the floor, and on whoever stands there.
    pub(super) fn on_wall(&self, side: Side) -> Point {
        let [floor, near, far] =
            [0, 1, 2].map(|it| self.viewport.past_edge(side.front, side.dir, it));
        let is_shared = side.dir.is_vertical() && floor.1 / 2 == near.1 / 2;
        if is_shared && (0..self.viewport.span().1).contains(&far.1) { far } else { near }
    }

    /// Where two characters fit on one side of a wall.
    pub(super) fn face(&self, side: Side) -> Point {
        let (x, y) = self.on_wall(side);
        (x - i32::from(side.dir == Dir::Left), y)
    }

    pub(super) fn marks_below(&mut self) {
        for mark in &self.scene.marks {
            match *mark {
                Mark::Aim { side, colour } => self.aim(side, colour),
                Mark::Doomed { side, colour } => self.doomed(side, colour),
                Mark::Beam { from, side, colour } => {
                    self.beam(from, side.front, side.dir, tint(colour).text)
                }
                _ => {}
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Line(line) = mark {
                self.line(line);
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Ghost { at, pen } = *mark
                && self.is_ghost_below(at, pen)
            {
                self.ghost_below(at, pen);
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Trail { run, pen } = *mark {
                self.trail(run, pen);
            }
        }
    }

    pub(super) fn marks_above(&mut self) {
        let (scene, viewport) = (self.scene, self.viewport);
        let shown = || scene.marks.iter().filter(|mark| has_room_for(mark, scene, viewport));
        for mark in shown() {
            match *mark {
                Mark::Ghost { at, pen } if self.is_ghost_above(at, pen) => {
                    self.ghost_above(at, pen)
                }
                Mark::Planned { side, colour } => self.planned_portal(side, colour),
                Mark::Shot { from, dir, colour } => self.canvas.badge(
                    self.viewport.past_edge(from, dir, 0),
                    &tint(colour).mark.to_string(),
                    tint(colour).fill,
                ),
                _ => {}
            }
        }
        for mark in shown() {
            match *mark {
                Mark::Line(ref line) => self.arrowhead(line),
                Mark::Letters { side, ref letters, pen } => self.letters(side, letters, pen),
                Mark::Numbers { at, ref numbers, pen } => self.numbers(at, numbers, pen),
                Mark::Ordinal { at, ref text } => self.ordinal(at, text),
                Mark::Slip(spot) => self.canvas.badge(self.spot(spot), "??", Ink::Red),
                Mark::Clue(Spot::Cell(pos)) if self.size == 2 && self.scene.is_occupied(pos) => {
                    self.flag(pos, "!", Ink::Accent)
                }
                Mark::Clue(spot) => self.canvas.badge(self.spot(spot), "!!", Ink::Accent),
                Mark::Selection(from, to) => self.frame(from, to),
                Mark::Meant(pos) => self.flag(pos, "!", Ink::Accent),
                Mark::Idle(pos) => self.idle(pos),
                Mark::Aim { .. }
                | Mark::Doomed { .. }
                | Mark::Beam { .. }
                | Mark::Hop { .. }
                | Mark::Trail { .. }
                | Mark::Ghost { .. }
                | Mark::Planned { .. }
                | Mark::Shot { .. } => {}
            }
        }
    }

    /// The smallest tiles have no room for a letter, a sign and the shape that tells a door from a
    /// button. There the letter takes the sign's colour.
    fn idle(&mut self, pos: Pos) {
        let (left, top) = self.viewport.corner(pos);
        match self.scene.cell(pos).circuit.filter(|_| self.size == 2) {
            Some(circuit) => {
                let at = (left + i32::from(self.scene.is_occupied(pos)), top);
                self.canvas.badge(at, &circuit.letter().to_string(), Ink::Yellow)
            }
            None => self.flag(pos, "?", Ink::Yellow),
        }
    }

    /// On the right, clear of a number, unless a piece has moved its circuit's letter there. On the
    /// smallest tiles, it takes the half that a letter leaves.
    fn flag(&mut self, pos: Pos, sign: &str, ink: Ink) {
        let (left, top) = self.viewport.corner(pos);
        let is_left = match self.scene.cell(pos).circuit {
            Some(_) => self.scene.is_occupied(pos),
            None => self.size == 2,
        };
        let x = if is_left { left } else { left + self.size - 1 };
        self.canvas.badge((x, top), sign, ink)
    }

    /// In the loaded colour, or else beside that colour's mark.
    fn aim(&mut self, side: Side, colour: Colour) {
        // So small a tile needs all its room to show which way a portal opens.
        if self.size < 4 && self.portals_on(side.wall()) > 0 {
            return;
        }
        let tint = tint(colour);
        if self.look.theme.has_colour() {
            // The blank sets the mark off from a wall that is drawn with characters.
            self.canvas.text(self.face(side), "  ", Ink::OnColour);
            let at = self.on_wall(side);
            self.canvas.badge(at, &AIM_MARK.to_string(), tint.fill);
        } else {
            self.canvas.text(self.face(side), &format!("{AIM_MARK}{}", tint.mark), Ink::OnColour);
        }
    }

    /// It leaves in view the side that a portal is on, and if there is room, its colour.
    fn doomed(&mut self, side: Side, colour: Colour) {
        let ((x, y), mark) = (self.face(side), DOOMED_MARK.to_string());
        let (arrow_x, colour_x) = if side.dir == Dir::Right { (x, x + 1) } else { (x + 1, x) };
        let at = match self.size {
            2 if self.portals_on(side.wall()) > 1 => return,
            2 => {
                let opening = paint::arrow(side.dir.opposite()).to_string();
                self.canvas.badge((arrow_x, y), &opening, tint(colour).fill);
                (colour_x, y)
            }
            _ if !self.has_blocks() => (arrow_x, y),
            ..=4 => self.on_wall(side),
            _ => return self.plate(side, &mark, (Ink::OnColour, Ink::Red)),
        };
        self.canvas.badge(at, &mark, Ink::Red)
    }

    pub(super) fn portals_on(&self, wall: Pos) -> usize {
        self.scene.portals.iter().filter(|portal| portal.side.wall() == wall).count()
    }

    /// Its mark stands clear of the arrowhead of a jump into it, where only the mark tells its colour.
    fn planned_portal(&mut self, side: Side, colour: Colour) {
        let (tint, (x, y)) = (tint(colour), self.face(side));
        let at = match self.look.theme.has_colour() {
            true => self.on_wall(side),
            false => (x + i32::from(side.dir != Dir::Left), y),
        };
        self.canvas.badge(at, &tint.mark.to_string(), tint.fill);
    }

    fn spot(&self, spot: Spot) -> Point {
        match spot {
            Spot::Cell(pos) => self.viewport.middle(pos),
            Spot::Side(side) => self.face(side),
        }
    }

    /// As many as fit the tile, in its middle or else out of the way of what stands there.
    fn numbers(&mut self, at: Pos, numbers: &[usize], pen: Pen) {
        let ((left, top), (x, y)) = (self.viewport.corner(at), self.viewport.middle(at));
        let is_aside = self.scene.is_middle_taken(at);
        if self.size == 2 && self.touches_an_earlier_number(at, numbers[0]) {
            return;
        }
        // A column stays free after a neighbour's numbers, and a row for what stands on the cell.
        let indent = i32::from(self.size > 2 && self.has_full_row(at.step(Dir::Left)));
        let (left, room) = (left + indent, self.size - indent);
        let mut rows = paint::joined(numbers, room as usize);
        rows.truncate((self.size as usize / 2 - usize::from(self.scene.is_occupied(at))).max(1));
        // In small pixel art a circuit's letter is in the top row, where a number would read as 7A.
        let is_under_letter = self.has_blocks() && self.size == 4 && !self.scene.is_occupied(at);
        let first = match is_aside {
            true if is_under_letter && rows.len() == 1 => top + 2,
            true => top,
            false => (y - 2 * (rows.len() as i32 / 2)).max(top),
        };
        for (mut text, y) in rows.into_iter().zip((first..).step_by(2)) {
            if !is_aside && text.len() as i32 + 3 <= self.size {
                text = format!(" {text} ");
            }
            let width = text.len() as i32;
            let x = match is_aside {
                true if self.size == 2 => left + 2 - width,
                true => left,
                false => (x - (width - 1) / 2).min(left + room - width).max(left),
            };
            self.canvas.badge((x, y), &text, pen_inks(pen).1);
        }
    }

    /// Whether the numbers on a cell may reach its right edge.
    fn has_full_row(&self, cell: Pos) -> bool {
        let size = self.size as usize;
        self.scene.marks.iter().any(|mark| match *mark {
            Mark::Numbers { at, ref numbers, .. } if at == cell => {
                paint::joined(numbers, size).iter().any(|row| row.len() + 1 >= size)
            }
            _ => false,
        })
    }

    /// On the last row of its piece, which numbers leave free.
    fn ordinal(&mut self, at: Pos, text: &str) {
        let (left, top) = self.viewport.corner(at);
        let x = left + (self.size - text.len() as i32) / 2;
        self.canvas.badge((x, top + self.size - 2), text, Ink::Cream);
    }

    /// On the smallest tiles 18 beside 15 would read as 1815, so the later of the two is left out.
    fn touches_an_earlier_number(&self, at: Pos, number: usize) -> bool {
        let reaches_its_edge = |at, number| number >= 10 || self.scene.is_middle_taken(at);
        self.scene.marks.iter().any(|mark| match *mark {
            Mark::Numbers { at: other, ref numbers, .. } if numbers[0] < number => {
                other.step(Dir::Right) == at && reaches_its_edge(other, numbers[0])
                    || at.step(Dir::Right) == other && reaches_its_edge(at, number)
            }
            _ => false,
        })
    }

    /// A ring in the square with this corner and side, with a hole so many dots across.
    pub(super) fn disc(&mut self, (left, top): Point, side: i32, hole: i32, ink: Ink) {
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let across = (2 * x + 1 - side).pow(2) + (2 * y + 1 - side).pow(2);
            if (hole * hole..=side * side).contains(&across) {
                self.canvas.dot((left + x, top + y), ink);
            }
        }
    }

    /// Neighbouring numbers would run together if they had one ink.
    pub(super) fn counts(&mut self) {
        for pos in self.viewport.cells() {
            let Some(count) = self.scene.count(pos) else { continue };
            let text = format!("{:<2}", paint::count_text(count, self.size.min(6) as usize));
            let ((left, top), (x, y)) = (self.viewport.corner(pos), self.viewport.middle(pos));
            let (moves, ink, fill) = match count {
                Count::BurnsOn(moves) if moves % 2 == 1 => (moves, Ink::Warn, Ink::FlameCore),
                Count::BurnsOn(moves) => (moves, Ink::Text, Ink::FlameCore),
                Count::Reach { moves: 0, .. } => continue,
                Count::Reach { moves, is_front: true } => (moves, Ink::OnColour, Ink::Exit),
                Count::Reach { moves, .. } => (moves, Ink::Text, Ink::Exit),
            };
            let Cell { ground, heat, circuit, .. } = self.scene.cell(pos);
            let is_bare = match count {
                Count::BurnsOn(_) if !self.has_blocks() => true,
                _ => ground == Ground::Floor && heat < Heat::Glowing,
            };
            let middle = (x.min(left + self.size - text.len() as i32), y);
            match self.scene.is_occupied(pos) {
                true if self.size == 2 => {}
                true => self.canvas.badge((left, top), text.trim_end(), fill),
                // One digit leaves half of what is built there in view, and two have its colour.
                false
                    if self.size == 2
                        && let Some((_, built)) = trace(ground) =>
                {
                    self.canvas.badge((left, top), text.trim_end(), built.on(circuit))
                }
                false if self.size == 2 && moves % 2 == 1 && !self.look.theme.has_colour() => {
                    self.canvas.badge((left, top), &text, Ink::Yellow)
                }
                false if !is_bare && self.size > 2 => {
                    // A circuit's letter has the top row.
                    let at = if circuit.is_some() { middle } else { (left, top) };
                    self.canvas.badge(at, text.trim_end(), fill)
                }
                false => self.canvas.text(middle, &text, ink),
            }
        }
    }
}

//! The layer of the gun: portals on the sides of their walls, and where the next shot would land.

use super::{Painter, Point};
use crate::{
    grid::Dir,
    rules::{Action, Colour, Event, Side},
    tui::look::{Ink, arrow, tint},
};

pub const AIM_MARK: char = '+';
pub const REPLACED_MARK: char = '✗';

impl Painter<'_> {
    /// The top left and the size of the strip along one side of a wall.
    pub(super) fn strip(&self, side: Side) -> (Point, Point) {
        let ((left, top), scale) = (self.corner(side.wall()), self.canvas.scale);
        let rows = (scale / 3).max(1);
        let cols = if scale == 1 { 1 } else { 2 * rows };
        match side.dir {
            Dir::Down => ((left, top), (2 * scale, rows)),
            Dir::Up => ((left, top + scale - rows), (2 * scale, rows)),
            Dir::Right => ((left, top), (cols, scale)),
            Dir::Left => ((left + 2 * scale - cols, top), (cols, scale)),
        }
    }

    /// Where two characters fit in the middle of that strip.
    pub(super) fn strip_middle(&self, side: Side) -> Point {
        let ((left, top), (width, height)) = self.strip(side);
        if self.canvas.scale == 1 {
            self.corner(side.wall())
        } else {
            (left + width / 2 - 1, top + height / 2)
        }
    }

    pub(super) fn aim_marks(&mut self) {
        let (Some((level, state)), Some(colour)) = (self.scene.game, self.scene.gun) else {
            return;
        };
        for dir in Dir::ALL {
            if let Ok((_, Event::Shot { side, .. })) = state.step(level, Action::Shoot(colour, dir))
            {
                let (x, y) = self.strip_middle(side);
                // The blank sets the mark off from a wall that is drawn with characters.
                let (mark, blank) = if dir == Dir::Left { (x + 1, x) } else { (x, x + 1) };
                self.canvas.glyph((mark, y), AIM_MARK, Ink::OnColour);
                self.canvas.glyph((blank, y), ' ', Ink::OnColour);
            }
        }
    }

    pub(super) fn portals(&mut self) {
        let Some((_, state)) = self.scene.game else { return };
        let in_flight = match self.motion.and_then(|moment| moment.travel) {
            Some((Event::Shot { colour, .. }, _)) => Some(colour),
            _ => None,
        };
        let standing = Colour::ALL.into_iter().filter(|&colour| Some(colour) != in_flight);
        let portals: Vec<_> =
            standing.filter_map(|colour| Some((colour, state.portals().get(colour)?))).collect();
        if self.canvas.scale == 1 {
            let share_a_wall = matches!(portals[..], [(_, a), (_, b)] if a.wall() == b.wall());
            return portals
                .into_iter()
                .for_each(|(colour, side)| self.small_portal(colour, side, share_a_wall));
        }
        for &(colour, side) in &portals {
            let (corner, size) = self.strip(side);
            self.canvas.fill(corner, size, tint(colour).fill);
        }
        for (colour, side) in portals {
            let second = if self.scene.gun == Some(colour) { REPLACED_MARK } else { ' ' };
            self.canvas.badge(
                self.strip_middle(side),
                &format!("{}{second}", tint(colour).mark),
                tint(colour).fill,
            );
        }
    }

    fn small_portal(&mut self, colour: Colour, side: Side, shares_its_wall: bool) {
        let ((x, y), tint) = (self.corner(side.wall()), tint(colour));
        let opening = arrow(side.dir.opposite()).to_string();
        if shares_its_wall {
            return self.canvas.badge((x + colour as i32, y), &opening, tint.fill);
        }
        let (near, far) = if side.dir == Dir::Left { (x + 1, x) } else { (x, x + 1) };
        if side.dir.is_vertical() && self.canvas.sprites.has_pixels() {
            // There is no room for a mark, so blue is a solid bar and yellow a broken one.
            let bar = [['▄', '▀'], ['▖', '▘']][colour as usize][side.dir as usize];
            [near, far].into_iter().for_each(|x| self.canvas.glyph((x, y), bar, tint.fill));
        } else {
            self.canvas.badge((near, y), &tint.mark.to_string(), tint.fill);
            if side.dir.is_vertical() {
                self.canvas.badge((far, y), &opening, tint.fill);
            }
        }
        if self.scene.gun == Some(colour) {
            self.canvas.glyph((far, y), REPLACED_MARK, Ink::OnColour);
        }
    }
}

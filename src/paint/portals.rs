//! The layer of the gun: portals on the sides of their walls, and where the next shot would land.

use super::{Ink, Painter, Point, arrow, tint};
use crate::{grid::Dir, rules::Side, scene::Portal};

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
        for &side in &self.scene.aims {
            let (x, y) = self.strip_middle(side);
            // The blank sets the mark off from a wall that is drawn with characters.
            let (mark, blank) = if side.dir == Dir::Left { (x + 1, x) } else { (x, x + 1) };
            self.canvas.glyph((mark, y), AIM_MARK, Ink::OnColour);
            self.canvas.glyph((blank, y), ' ', Ink::OnColour);
        }
    }

    pub(super) fn portals(&mut self) {
        let portals = &self.scene.portals;
        if self.canvas.scale == 1 {
            let share_a_wall = matches!(&portals[..], [a, b] if a.side.wall() == b.side.wall());
            return portals.iter().for_each(|portal| self.small_portal(portal, share_a_wall));
        }
        for portal in portals {
            let (corner, size) = self.strip(portal.side);
            self.canvas.fill(corner, size, tint(portal.colour).fill);
        }
        for portal in portals {
            let (tint, second) =
                (tint(portal.colour), if portal.is_next_to_go { REPLACED_MARK } else { ' ' });
            self.canvas.badge(
                self.strip_middle(portal.side),
                &format!("{}{second}", tint.mark),
                tint.fill,
            );
        }
    }

    fn small_portal(
        &mut self,
        &Portal { colour, side, is_next_to_go }: &Portal,
        shares_its_wall: bool,
    ) {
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
        if is_next_to_go {
            self.canvas.glyph((far, y), REPLACED_MARK, Ink::OnColour);
        }
    }
}

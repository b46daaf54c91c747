//! On a board larger than the window, a sign at the edge points to the goal.

use super::{Ink, Painter, arrow};
use crate::{
    grid::{Dir, Tile},
    scene::Goal,
};

impl Painter<'_> {
    pub(super) fn compass(&mut self) {
        let Some(Goal { pos: goal, tile }) =
            self.scene.goal().filter(|goal| !self.viewport.shows(goal.pos))
        else {
            return;
        };
        let (from, name) = (self.scene.focus, tile.map_or("exit", Tile::name));
        let fill = if tile == Some(Tile::Cake) { Ink::Icing } else { Ink::Exit };
        let way = |offset: i32, back, forth| match offset {
            0 => String::new(),
            _ => format!("{}{} ", arrow(if offset < 0 { back } else { forth }), offset.abs()),
        };
        let sign = format!(
            " {name} {}{}",
            way(goal.row - from.row, Dir::Up, Dir::Down),
            way(goal.col - from.col, Dir::Left, Dir::Right)
        );
        let ((x, y), area) = (self.middle(goal), self.viewport.area);
        let (right, bottom) =
            (i32::from(area.width) - sign.chars().count() as i32, i32::from(area.height) - 1);
        let (x, mut y) = (x.min(right).max(0), y.min(bottom).max(0));
        // The sign must not cover the player.
        if y == self.middle(from).1 {
            y += if y < bottom { 1 } else { -1 };
        }
        self.canvas.badge((x, y), &sign, fill);
    }
}

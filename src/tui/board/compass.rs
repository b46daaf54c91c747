//! On a board larger than the window, a sign at the edge points to the goal.

use super::{Painter, edge_steps};
use crate::{
    grid::{Dir, Pos, Tile},
    rules::{Level, Mode, State},
    tui::look::{Ink, arrow},
};

impl Painter<'_> {
    pub(super) fn compass(&mut self) {
        let Some((level, state)) = self.scene.game.filter(|_| self.scene.cursor.is_none()) else {
            return;
        };
        let from = self.scene.focus();
        let Some((goal, name, fill)) =
            goal(level, state, from).filter(|(goal, ..)| !self.viewport.shows(*goal))
        else {
            return;
        };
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

fn goal(level: &Level, state: &State, from: Pos) -> Option<(Pos, &'static str, Ink)> {
    match level.mode() {
        Mode::Portal => Some((level.piece(Tile::Cake)?, "cake", Ink::Icing)),
        Mode::Marbles => Some((level.piece(Tile::Hole)?, "hole", Ink::Exit)),
        Mode::Fire => {
            let is_open = |&pos: &Pos| {
                level.grid().get(pos).is_ground() && !level.flames().burns(pos, state.moves)
            };
            let nearest = edge_steps(level.draft())
                .map(|(pos, _)| pos)
                .filter(is_open)
                .min_by_key(|pos| pos.distance(from))?;
            Some((nearest, "exit", Ink::Exit))
        }
    }
}

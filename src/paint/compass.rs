//! On a board larger than the window, a sign at the edge points to the first that is out of view:
//! the piece that a clue means, a landmark, or the goal.

use super::{Ink, Viewport, arrow};
use crate::{
    grid::{Dir, Tile},
    scene::{Goal, Scene},
};

/// Its place is in character cells, from the top left of the board.
pub struct Sign {
    pub text: String,
    pub fill: Ink,
    pub column: i32,
    pub row: i32,
}

pub fn sign(scene: &Scene, viewport: &Viewport) -> Option<Sign> {
    let meant = scene.meant().map(|pos| (pos, "!".into(), Ink::Icing));
    let landmarks = scene.landmarks().map(|(pos, name)| (pos, name, Ink::Icing));
    let goal = scene.goal().map(|Goal { pos, tile }| {
        let fill = if tile == Some(Tile::Cake) { Ink::Icing } else { Ink::Exit };
        (pos, tile.map_or("exit", Tile::name).into(), fill)
    });
    let (goal, name, fill) =
        meant.into_iter().chain(landmarks).chain(goal).find(|it| !viewport.shows(it.0))?;
    let from = scene.focus;
    let way = |offset: i32, back, forth| match offset {
        0 => String::new(),
        _ => format!("{}{} ", arrow(if offset < 0 { back } else { forth }), offset.abs()),
    };
    let (down, across) = (
        way(goal.row - from.row, Dir::Up, Dir::Down),
        way(goal.col - from.col, Dir::Left, Dir::Right),
    );
    let text = format!(" {name} {down}{across}");
    let (right, bottom) = (
        i32::from(viewport.area.width) - text.chars().count() as i32,
        i32::from(viewport.area.height) - 1,
    );
    let (column, row) = viewport.character_of(goal);
    // A board that scrolls only sideways has its outer wall in view, where the sign hides no piece.
    let row = if viewport.rows == scene.extent().rows { 0 } else { row };
    let (column, mut row) = (column.min(right).max(0), row.min(bottom).max(0));
    // The sign must not cover the player.
    if row == viewport.character_of(from).1 {
        row += if row < bottom { 1 } else { -1 };
    }
    Some(Sign { text, fill, column, row })
}

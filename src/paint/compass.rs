//! On a board larger than the window, a sign at the edge points to the first that is out of view:
//! the piece that a clue means, a landmark, or the goal.

use ratatui::layout::Rect;

use super::{Ink, Viewport, arrow, camera::Point};
use crate::{
    grid::{Dir, Tile},
    scene::{Goal, Mark, Scene},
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
    let width = text.chars().count() as u16;
    let right = i32::from(viewport.area.width) - i32::from(width);
    let bottom = i32::from(viewport.area.height) - 1;
    let (column, row) = viewport.character_of(goal);
    // A board that scrolls only sideways has its outer wall in view, where the sign hides no piece.
    let row = if viewport.rows == scene.extent().rows { 0 } else { row };
    let (column, row) = (column.min(right).max(0), row.min(bottom).max(0));
    let rows = [row, row + 1, row - 1].into_iter().filter(|row| (0..=bottom).contains(row));
    let places = rows.flat_map(|row| [column, 0, right.max(0)].map(|column| (column, row)));
    let (column, row) = least_in_the_way(places, width, scene, viewport)?;
    Some(Sign { text, fill, column, row })
}

/// The first place that hides the fewest pieces and numbers, and the focus only if all do.
fn least_in_the_way(
    places: impl Iterator<Item = Point>,
    width: u16,
    scene: &Scene,
    viewport: &Viewport,
) -> Option<Point> {
    let numbers = scene.marks.iter().filter_map(|mark| match *mark {
        Mark::Numbers { at, .. } => Some(at),
        _ => None,
    });
    let pieces = viewport.cells().filter(|&pos| scene.is_middle_taken(pos));
    let wanted: Vec<Rect> = pieces.chain(numbers).map(|pos| viewport.area_of(pos)).collect();
    places.min_by_key(|&(column, row)| {
        let (x, y) = (viewport.area.x + column as u16, viewport.area.y + row as u16);
        let hides = |area: &&Rect| area.intersects(Rect::new(x, y, width, 1));
        (hides(&&viewport.area_of(scene.focus)), wanted.iter().filter(hides).count())
    })
}

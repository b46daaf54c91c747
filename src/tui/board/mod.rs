//! The board, for play, replays, previews and the editor alike.

mod camera;
mod canvas;
mod compass;
mod legend;
mod motion;
mod pieces;
mod portals;
mod preview;
mod route;
mod terrain;

pub use camera::{Camera, Viewport};
use canvas::{Canvas, Point};
pub use legend::{legend, swatch};
pub use motion::Motion;
pub use portals::{AIM_MARK, REPLACED_MARK};
pub use preview::{preview, sample};
use ratatui::layout::Rect;
pub use route::{BLUE_STOP, RED_STOP};

use super::{look::Ink, view::View};
use crate::{
    grid::{Dir, Pos, Tile},
    play::Step,
    rules::{Colour, Draft, Level, Mode, Pieces, State},
};

/// Everything that a board shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub draft: &'a Draft,
    /// Without this, the pieces stand where the draft has them.
    pub game: Option<(&'a Level, &'a State)>,
    /// The colour that the next shot would have.
    pub gun: Option<Colour>,
    pub route: &'a [Step],
    pub motion: Option<&'a Motion>,
    pub cursor: Option<Pos>,
    /// A move to mark as a mistake.
    pub slip: Option<&'a Step>,
}

impl<'a> Scene<'a> {
    pub fn of_draft(draft: &'a Draft) -> Scene<'a> {
        Scene { draft, game: None, gun: None, route: &[], motion: None, cursor: None, slip: None }
    }

    pub fn of_game(level: &'a Level, state: &'a State) -> Scene<'a> {
        Scene { game: Some((level, state)), ..Scene::of_draft(level.draft()) }
    }

    pub fn draw(&self, view: &mut View, room: Rect, camera: &Camera) -> Viewport {
        let (grid, rim, context) = (&self.draft.grid, self.rim(), view.context);
        let (rows, cols) = (-rim..grid.rows() as i32 + rim, -rim..grid.cols() as i32 + rim);
        let viewport = camera.frame(room, rows, cols, self.focus(), &context.sprites);
        let mut painter = Painter {
            canvas: Canvas::new(viewport.area, &context.sprites, viewport.scale),
            scene: *self,
            viewport: &viewport,
            motion: self
                .motion
                .filter(|motion| motion.is_running(context))
                .map(|motion| motion.at(context.now)),
            is_chequered: view.theme.colour(Ink::Floor) != view.theme.colour(Ink::FloorAlt),
        };
        painter.terrain();
        painter.aim_marks();
        painter.route();
        painter.portals();
        painter.pieces();
        painter.effects();
        painter.cursor();
        painter.compass();
        painter.canvas.show(view.buffer, view.theme);
        viewport
    }

    /// 1 if the ring of cells around the grid has anything to tell, else 0.
    fn rim(&self) -> i32 {
        let grid = &self.draft.grid;
        let is_open = || edge_steps(self.draft).any(|(pos, _)| !grid.get(pos).is_wall());
        (self.cursor.is_some() || self.draft.mode == Mode::Fire || is_open()).into()
    }

    fn focus(&self) -> Pos {
        let piece = self.game.and_then(|(level, state)| match state.pieces {
            Pieces::Portal { player, .. } | Pieces::Fire { player } => Some(player),
            Pieces::Marbles(marbles) => marbles.red.or(level.piece(Tile::Hole)),
        });
        self.cursor.or(piece).unwrap_or_default()
    }
}

/// Each cell on the edge of the grid, with the direction that leads off it.
fn edge_steps(draft: &Draft) -> impl Iterator<Item = (Pos, Dir)> {
    let (rows, cols) = (draft.grid.rows() as i32, draft.grid.cols() as i32);
    let across = (0..cols)
        .flat_map(move |col| [(Pos::new(0, col), Dir::Up), (Pos::new(rows - 1, col), Dir::Down)]);
    across.chain((0..rows).flat_map(move |row| {
        [(Pos::new(row, 0), Dir::Left), (Pos::new(row, cols - 1), Dir::Right)]
    }))
}

/// Draws a scene in layers, each in a module of its own.
struct Painter<'a> {
    canvas: Canvas<'a>,
    scene: Scene<'a>,
    viewport: &'a Viewport,
    motion: Option<motion::Moment>,
    is_chequered: bool,
}

impl Painter<'_> {
    fn corner(&self, pos: Pos) -> Point {
        self.viewport.corner(pos)
    }

    fn middle(&self, pos: Pos) -> Point {
        self.canvas.middle(self.corner(pos))
    }

    /// The cells after `from` up to and including `to`, which lie in line.
    fn path(from: Pos, to: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(from), move |pos| Some(pos.step(dir)))
            .skip(1)
            .take(from.distance(to) as usize)
    }
}

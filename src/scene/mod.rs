//! What a board shows, in board coordinates, with no colours or characters.
//!
//! A scene is all that a painter gets, so no painter redoes a rule. Cells are asked for one by
//! one, since a map may have millions and a window shows a few thousand.

mod cell;
mod hint;
mod motion;

use std::ops::Range;

pub use cell::{Cell, Ground, Heat, Thing};
pub use hint::{Emphasis, Mark, Spot};
pub use motion::{Effect, Motion, Spark};

use crate::{
    grid::{Dir, Pos, Tile},
    rules::{Action, Colour, Deed, Draft, Event, Level, Loss, Pieces, Side, State, Status},
};

/// A place between cells: the row and column of its top left corner.
pub type Place = (f32, f32);

pub struct Scene<'a> {
    draft: &'a Draft,
    /// Without this, the pieces are things in the cells where the draft has them.
    game: Option<(&'a Level, &'a State)>,
    /// What a window that cannot show everything keeps in view.
    pub focus: Pos,
    pub figures: Vec<Figure>,
    pub portals: Vec<Portal>,
    /// The sides on which the next shot could land.
    pub aims: Vec<Side>,
    /// The hint. Later marks cover earlier ones.
    pub marks: Vec<Mark>,
    pub effects: Vec<Effect>,
    /// Counts the flames' flickers since the last move, and is 0 when they rest.
    pub beat: i32,
    pub cursor: Option<Pos>,
}

/// Something that moves.
pub struct Figure {
    pub thing: Thing,
    pub place: Place,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy)]
pub enum Fate {
    Burnt,
    Fed,
    Escaped,
}

pub struct Portal {
    pub colour: Colour,
    pub side: Side,
    /// Whether the next shot replaces it.
    pub is_next_to_go: bool,
}

/// Where the game is won.
pub struct Goal {
    pub pos: Pos,
    /// Nothing, for a way out.
    pub tile: Option<Tile>,
}

pub fn place(pos: Pos) -> Place {
    (pos.row as f32, pos.col as f32)
}

impl<'a> Scene<'a> {
    pub fn of_draft(draft: &'a Draft) -> Scene<'a> {
        Scene {
            draft,
            game: None,
            focus: Pos::default(),
            figures: Vec::new(),
            portals: Vec::new(),
            aims: Vec::new(),
            marks: Vec::new(),
            effects: Vec::new(),
            beat: 0,
            cursor: None,
        }
    }

    pub fn of_game(level: &'a Level, state: &'a State) -> Scene<'a> {
        let mut scene = Scene { game: Some((level, state)), ..Scene::of_draft(level.draft()) };
        match state.pieces {
            Pieces::Walker { player, .. } => {
                let fate = match state.status {
                    Status::Lost(Loss::Caught) => Some(Fate::Burnt),
                    Status::Won if level.grid().contains(player) => Some(Fate::Fed),
                    Status::Won => Some(Fate::Escaped),
                    Status::Lost(_) | Status::Playing => None,
                };
                scene.focus = player;
                scene.figures.push(Figure { thing: Thing::Player, place: place(player), fate });
            }
            Pieces::Marbles(marbles) => {
                let hole = level.piece(Tile::Hole);
                scene.focus = marbles.red.or(hole).unwrap_or_default();
                // Blue is what the player must see if both dropped.
                let red = marbles.red.or(marbles.blue.and(hole));
                for (thing, pos) in [(Thing::Blue, marbles.blue.or(hole)), (Thing::Red, red)] {
                    scene.figures.extend(pos.map(|pos| Figure {
                        thing,
                        place: place(pos),
                        fate: None,
                    }));
                }
            }
        }
        for colour in Colour::ALL {
            let side = state.portals().get(colour);
            scene.portals.extend(side.map(|side| Portal { colour, side, is_next_to_go: false }));
        }
        scene
    }

    /// Shows what a shot of this colour would do.
    pub fn with_gun(mut self, colour: Option<Colour>) -> Scene<'a> {
        let (Some((level, state)), Some(colour)) = (self.game, colour) else { return self };
        for dir in Dir::ALL {
            if let Ok((_, Event { deed: Deed::Shot { side, .. }, .. })) =
                state.step(level, Action::Shoot(colour, dir))
            {
                self.aims.push(side);
            }
        }
        for portal in &mut self.portals {
            portal.is_next_to_go = portal.colour == colour;
        }
        self
    }

    pub fn with_cursor(self, cursor: Pos) -> Scene<'a> {
        Scene { cursor: Some(cursor), focus: cursor, ..self }
    }

    /// The rows and columns to show, with the ring around the grid if that has anything to tell.
    pub fn extent(&self) -> (Range<i32>, Range<i32>) {
        let grid = &self.draft.grid;
        let is_open = || self.edge().any(|pos| !grid.get(pos).stops_shots());
        let rim = i32::from(self.cursor.is_some() || self.draft.mode.exits_at_edge() || is_open());
        (-rim..grid.rows() as i32 + rim, -rim..grid.cols() as i32 + rim)
    }

    pub fn area(&self) -> usize {
        self.draft.grid.area()
    }

    /// The nearest place to win, while the player is the focus.
    pub fn goal(&self) -> Option<Goal> {
        let (level, _) = self.game.filter(|_| self.cursor.is_none())?;
        let tile = level.mode().goal();
        let pos = match tile {
            Some(tile) => level.piece(tile),
            None => self
                .edge()
                .filter(|&pos| self.leads_out(pos))
                .min_by_key(|pos| pos.distance(self.focus)),
        };
        Some(Goal { pos: pos?, tile })
    }

    /// The cells on the edge of the grid.
    fn edge(&self) -> impl Iterator<Item = Pos> + use<> {
        let (rows, cols) = (self.draft.grid.rows() as i32, self.draft.grid.cols() as i32);
        let across = (0..cols).flat_map(move |col| [Pos::new(0, col), Pos::new(rows - 1, col)]);
        across.chain((0..rows).flat_map(move |row| [Pos::new(row, 0), Pos::new(row, cols - 1)]))
    }
}

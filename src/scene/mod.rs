//! What a board shows, in board coordinates, with no colours or characters.
//!
//! A scene is all that a painter gets, so no painter redoes a rule. Cells are asked for one by
//! one, since a map may have millions and a window shows a few thousand.

mod cell;
mod counts;
mod hint;
pub mod map;
mod marks;
mod motion;
#[cfg(test)]
mod tests;
mod wires;

use std::ops::Range;

pub use cell::{Cell, Ground, Heat, Thing, shown_as};
use counts::Counts;
pub use counts::{Count, LONGEST_WAVE};
pub use marks::{Line, Mark, Pen, Tip};
pub use motion::{Effect, FRAME, Motion, Spark};

use crate::{
    grid::{Circuit, Circuits, Dir, Grid, Pos, Tile, tile::Part},
    rules::{
        Action, Board, Colour, Draft, Event, Level, Loss, Movement, Pieces, Side, State, Status,
        kernel::{MAX_SIDE, Yard},
    },
};

/// A place between cells: the row and column of its top left corner.
pub type Place = (f32, f32);

pub struct Scene<'a> {
    subject: Subject<'a>,
    /// Without this, the pieces are things in the cells where the draft has them.
    game: Option<(&'a Level, &'a State, Board<'a>)>,
    counts: Option<Counts<'a>>,
    has_several_circuits: bool,
    /// In a Sokoban level, it tells the board from its decoration. The editor shows every cell alike.
    yard: Option<Yard>,
    /// The pit that a cube is still on its way into.
    filling: Option<Pos>,
    /// Where a marble will stop that has not got there yet.
    rolling_to: Option<Pos>,
    /// Whether that cell burns until it does.
    is_smothering: bool,
    /// The doors that are on the move, and how far they have come.
    swinging: Vec<(Pos, f32)>,
    /// What a window that cannot show everything keeps in view.
    pub focus: Pos,
    pub figures: Vec<Figure>,
    pub portals: Vec<Portal>,
    /// Later marks cover earlier ones.
    pub marks: Vec<Mark>,
    pub effects: Vec<Effect>,
    /// Counts the flames' flickers since the last move, and is 0 when they rest.
    pub beat: i32,
    pub cursor: Option<Pos>,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Board(&'a Draft),
    /// One cell, for a legend.
    Sample(Cell),
}

/// Something that moves.
pub struct Figure {
    pub thing: Thing,
    pub place: Place,
    /// Under 1 while it goes through a portal, sinks or is eaten.
    pub size: f32,
    pub is_burnt: bool,
    /// That of the button that it holds down, as [`Cell::circuit`] has it.
    pub circuit: Option<Circuit>,
    /// The colour in the player's gun.
    pub loaded: Option<Colour>,
}

impl Figure {
    fn at(thing: Thing, pos: Pos) -> Figure {
        Figure { thing, place: place(pos), size: 1.0, is_burnt: false, circuit: None, loaded: None }
    }
}

pub struct Portal {
    pub colour: Colour,
    pub side: Side,
}

/// Where the game is won.
pub struct Goal {
    pub pos: Pos,
    /// Nothing, for a way out.
    pub tile: Option<Tile>,
}

/// The rows and columns to show.
#[derive(Clone)]
pub struct Extent {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
    pub rim: Rim,
}

/// How much of the outermost ring of cells has to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rim {
    /// It is only walls and ways out, of which the inner edge is enough.
    Thin,
    /// A few of its walls take portals, and the player must not overlook them.
    Broad,
    Whole,
}

pub fn place(pos: Pos) -> Place {
    (pos.row as f32, pos.col as f32)
}

impl<'a> Scene<'a> {
    fn of(subject: Subject<'a>) -> Scene<'a> {
        Scene {
            subject,
            game: None,
            counts: None,
            has_several_circuits: false,
            yard: None,
            filling: None,
            rolling_to: None,
            is_smothering: false,
            swinging: Vec::new(),
            focus: Pos::default(),
            figures: Vec::new(),
            portals: Vec::new(),
            marks: Vec::new(),
            effects: Vec::new(),
            beat: 0,
            cursor: None,
        }
    }

    pub fn of_draft(draft: &'a Draft) -> Scene<'a> {
        let scene = Scene::of(Subject::Board(draft));
        let tiles = scene.machinery_grid().into_iter().flat_map(Grid::tiles);
        let circuits: Circuits = tiles.filter_map(|tile| tile.circuit()).collect();
        Scene { has_several_circuits: circuits.are_several(), yard: draft.yard(), ..scene }
    }

    pub fn of_cell(cell: Cell) -> Scene<'a> {
        Scene::of(Subject::Sample(cell))
    }

    /// One cell for a legend, with its door, cube or player as this board has them.
    pub fn sample(&self, mut cell: Cell) -> Scene<'static> {
        let has = |thing| self.figures.iter().find(|figure| figure.thing == thing);
        if let (Some((.., board)), Ground::Door { open }) = (&self.game, &mut cell.ground) {
            *open = if board.doors().any(|door| board.is_shut(door)) { 0.0 } else { 1.0 };
        }
        let stand_in = match cell.thing {
            Some(Thing::Cube) => has(Thing::Cube).or(has(Thing::CubeOnButton)),
            Some(Thing::Red) => has(Thing::Red).or(has(Thing::RedOnButton)),
            Some(Thing::Player) => has(Thing::Player),
            _ => None,
        };
        let mut scene =
            Scene::of_cell(Cell { thing: cell.thing.filter(|_| stand_in.is_none()), ..cell });
        scene.figures.extend(stand_in.map(|&Figure { thing, circuit, loaded, .. }| Figure {
            circuit,
            loaded,
            ..Figure::at(thing, Pos::default())
        }));
        scene
    }

    pub fn of_game(level: &'a Level, state: &'a State) -> Scene<'a> {
        let (mut scene, board) = (Scene::of_draft(level.draft()), Board::new(level, state));
        for pos in board.cubes() {
            let tile = board.tile(pos);
            let thing = match (board.has_marble(pos), tile.is(Part::Button) || tile.has_goal()) {
                (true, true) => Thing::RedOnButton,
                (true, false) => Thing::Red,
                (false, true) => Thing::CubeOnButton,
                (false, false) => Thing::Cube,
            };
            let circuit = scene.cell_of(tile).circuit;
            scene.figures.push(Figure { circuit, ..Figure::at(thing, pos) });
        }
        match state.pieces {
            Pieces::Walker { player, .. } => {
                let thing = match level.grid().get(player) {
                    Tile::Cake if state.status == Status::Won => Thing::Fed,
                    tile if tile.has_goal() => Thing::PlayerOnGoal,
                    _ => Thing::Player,
                };
                scene.focus = player;
                scene.figures.push(Figure {
                    is_burnt: state.status == Status::Lost(Loss::Caught),
                    ..Figure::at(thing, player)
                });
            }
            Pieces::Marbles(marbles) => {
                let hole = level.piece(Tile::Hole);
                scene.focus = marbles.red.or(hole).unwrap_or_default();
                // Blue is what the player must see if both dropped.
                let red = marbles.red.or(marbles.blue.and(hole));
                for (thing, pos) in [(Thing::Blue, marbles.blue.or(hole)), (Thing::Red, red)] {
                    let size = if pos == hole { 0.6 } else { 1.0 };
                    scene.figures.extend(pos.map(|pos| Figure { size, ..Figure::at(thing, pos) }));
                }
            }
        }
        for colour in Colour::ALL {
            scene.portals.extend(state.portals().get(colour).map(|side| Portal { colour, side }));
        }
        Scene { game: Some((level, state, board)), ..scene }
    }

    /// Shows the loaded colour on the player.
    pub fn with_gun(mut self, loaded: Option<Colour>) -> Scene<'a> {
        for player in self.figures.iter_mut().filter(|figure| figure.thing == Thing::Player) {
            player.loaded = loaded;
        }
        self
    }

    /// Shows where a shot of this colour could land, and the portal that it would remove.
    pub fn with_aims(mut self, colour: Option<Colour>) -> Scene<'a> {
        let (Some((level, state, _)), Some(colour)) = (&self.game, colour) else { return self };
        for dir in Dir::ALL {
            if let Ok((_, Event { movement: Movement::Shot { side, .. }, .. })) =
                state.step(level, Action::Shoot(colour, dir))
            {
                self.marks.push(Mark::Aim { side, colour });
            }
        }
        self.marks.extend(state.portals().get(colour).map(|side| Mark::Doomed { side, colour }));
        self
    }

    pub fn with_cursor(self, cursor: Pos) -> Scene<'a> {
        // A board that has grown too large to look through may have several.
        let has_several_circuits = self.has_several_circuits || self.machinery_grid().is_none();
        Scene { cursor: Some(cursor), focus: cursor, yard: None, has_several_circuits, ..self }
    }

    /// It takes in the ring around the grid if that has anything to tell.
    pub fn extent(&self) -> Extent {
        let Subject::Board(draft) = self.subject else {
            return Extent { rows: 0..1, cols: 0..1, rim: Rim::Whole };
        };
        let (rows, cols) = (draft.grid.rows() as i32, draft.grid.cols() as i32);
        let is_open = || {
            draft.grid.edge().any(|pos| match &self.yard {
                Some(yard) => yard.floor.has(draft.grid.index(pos) as u32),
                None => !Cell::of(draft.grid.get(pos)).ground.is_wall(),
            })
        };
        let ring = i32::from(
            self.cursor.is_some() || draft.mode.exits_at_edge() || rows.min(cols) < 3 || is_open(),
        );
        if draft.mode.has_boxes() && ring == 0 {
            // A Sokoban level's walls are ragged, so thinning those at the edge would bend them.
            let [first, last] =
                self.yard.as_ref().map_or(draft.grid.corners(), |it| it.corners(&draft.grid));
            let (rows, cols) = (first.row..last.row + 1, first.col..last.col + 1);
            return Extent { rows, cols, rim: Rim::Whole };
        }
        let edge_has = |tile| draft.grid.edge().any(|pos| draft.grid.get(pos) == tile);
        let is_mixed = ring == 0 && edge_has(Tile::Dull) && edge_has(Tile::Wall);
        let rim = if is_mixed { Rim::Broad } else { Rim::Thin };
        Extent { rows: -ring..rows + ring, cols: -ring..cols + ring, rim }
    }

    /// Whether something stands on the cell that a mark in its middle would hide.
    pub fn is_occupied(&self, pos: Pos) -> bool {
        self.cell(pos).thing.is_some() || self.has_figure_on(pos)
    }

    /// The same, or whether it has a circuit's letter there.
    pub fn is_middle_taken(&self, pos: Pos) -> bool {
        self.is_occupied(pos) || self.cell(pos).circuit.is_some()
    }

    fn has_figure_on(&self, pos: Pos) -> bool {
        self.figures.iter().any(|figure| figure.place == place(pos))
    }

    /// Whether a piece is next to stop where the player or another piece is now. Its ghost is then drawn over them.
    pub fn covers_ghost(&self, at: Pos, pen: Pen) -> bool {
        pen.is_bold && pen.of != Thing::Player && self.has_figure_on(at)
    }

    pub fn area(&self) -> usize {
        self.grid().map_or(1, Grid::area)
    }

    /// The nearest place to win, while the player is the focus.
    pub fn goal(&self) -> Option<Goal> {
        let (level, ..) = self.game.as_ref().filter(|_| self.cursor.is_none())?;
        let tile = level.mode().goal();
        let pos = match tile {
            Some(tile) => level.piece(tile),
            None if level.mode().has_boxes() => None,
            None => level
                .grid()
                .edge()
                .filter(|&pos| self.leads_out(pos))
                .min_by_key(|pos| pos.distance(self.focus)),
        };
        Some(Goal { pos: pos?, tile })
    }

    /// Nothing, if it is too large to have machinery, and so too large to look through in every frame.
    fn machinery_grid(&self) -> Option<&'a Grid> {
        self.grid().filter(|grid| grid.rows().max(grid.cols()) <= MAX_SIDE)
    }

    fn grid(&self) -> Option<&'a Grid> {
        match self.subject {
            Subject::Board(draft) => Some(&draft.grid),
            Subject::Sample(_) => None,
        }
    }
}

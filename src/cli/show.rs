//! Draws a route on its grid in plain text, for `solve --show`.

use crate::{
    format::symbol,
    grid::{Dir, Pos, Tile, tile::Part},
    play::Run,
    rules::{Action, Board, Colour, Event, Level, Movement, Pieces, Push, State},
};

const ARROWS: [char; 4] = ['^', 'v', '<', '>'];

struct Drawing<'a> {
    level: &'a Level,
    cells: Vec<u8>,
}

/// Whose way a grid shows. Each has a grid of its own, since they would hide each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Followed {
    /// In a tilting level, that is red.
    Player,
    Blue,
    PushedMarbles,
}

pub fn drawing(level: &Level, state: &State, route: &[Action]) -> String {
    let grid = |followed| grid_with(level, state, route, followed);
    let second = state.trace(level, route).find_map(|(_, event, _)| match event.movement {
        Movement::Tilt { blue: Some(blue), .. } if blue.from != blue.to => {
            Some(format!("Blue:\n{}", grid(Followed::Blue)))
        }
        _ => roll(&event).map(|_| format!("Marbles:\n{}", grid(Followed::PushedMarbles))),
    });
    grid(Followed::Player) + &second.unwrap_or_default()
}

fn roll(event: &Event) -> Option<Push> {
    event.push.filter(|push| push.is_marble)
}

fn grid_with(level: &Level, state: &State, route: &[Action], followed: Followed) -> String {
    let grid = level.grid();
    let plain = |tile| symbol(level.mode(), tile);
    let mut drawing = Drawing {
        level,
        cells: grid.tiles().iter().map(|tile| plain(tile.traits().under) as u8).collect(),
    };
    let board = Board::new(level, state);
    for pos in grid.positions() {
        if board.has_marble(pos) {
            drawing.put(pos, plain(Tile::Marble));
        } else if board.has_cube(pos) && level.mode().has_boxes() {
            drawing.put(pos, plain(board.tile(pos).under(Tile::Box)));
        } else if board.has_cube(pos) {
            drawing.put(
                pos,
                plain(if board.tile(pos).is(Part::Button) {
                    Tile::CubeOnButton
                } else {
                    Tile::Cube
                }),
            );
        } else if board.burns(pos) {
            drawing.put(pos, plain(Tile::Fire));
        } else if board.is_filled(pos) {
            drawing.put(pos, plain(Tile::Floor));
        }
    }
    let mut rolls = Vec::new();
    for (action, event, _) in state.trace(level, route) {
        match event.movement {
            Movement::Step { .. } | Movement::Jump { .. }
                if followed == Followed::PushedMarbles =>
            {
                rolls.extend(roll(&event))
            }
            Movement::Step { from, .. } => drawing.arrow(from, action.dir()),
            Movement::Jump { entry, .. } => drawing.arrow(entry.front, entry.dir),
            Movement::Shot { colour, side, .. } => drawing.put(side.wall(), colour.initial()),
            Movement::Tilt { red, blue } => {
                let Some(roll) = (if followed == Followed::Blue { blue } else { red }) else {
                    continue;
                };
                let path =
                    std::iter::successors(Some(roll.from), |pos| Some(pos.step(action.dir())));
                path.take_while(|&pos| pos != roll.to)
                    .for_each(|pos| drawing.arrow(pos, action.dir()));
            }
        }
    }
    drawing.rolls(&rolls);
    for colour in Colour::ALL {
        if let Some(side) = state.portals().get(colour) {
            drawing.put(side.wall(), colour.initial().to_ascii_uppercase());
        }
    }
    let pieces = match state.pieces {
        Pieces::Walker { player, .. } => {
            vec![(Some(player), board.tile(player).under(Tile::Start))]
        }
        Pieces::Marbles(marbles) => vec![(marbles.red, Tile::Red), (marbles.blue, Tile::Blue)],
    };
    for (pos, tile) in pieces {
        if let Some(pos) = pos {
            drawing.put(pos, plain(tile));
        }
    }
    // Only in portal levels does the wall around the grid play a part.
    let rim = usize::from(!level.mode().has_gun());
    let rows = drawing.cells.chunks(grid.stride()).skip(rim).take(grid.rows() + 2 - 2 * rim);
    let line = |(row, number): (&[u8], i32)| {
        let cells = String::from_utf8_lossy(&row[rim..row.len() - rim]);
        format!("{cells}{}\n", letters(level, number))
    };
    rows.zip(rim as i32 - 1..).map(line).collect()
}

/// The circuits of a row's buttons and doors, if the level has several. On the grid itself, `B` is a portal.
fn letters(level: &Level, row: i32) -> String {
    if !level.has_several_circuits() {
        return String::new();
    }
    let tiles = (0..level.grid().cols() as i32).map(|col| level.grid().get(Pos::new(row, col)));
    tiles.filter_map(Tile::circuit).map(|circuit| format!(" {}", circuit.letter())).collect()
}

impl Drawing<'_> {
    fn put(&mut self, pos: Pos, mark: char) {
        self.cells[self.level.grid().index(pos)] = mark as u8;
    }

    /// A cell that the route leaves twice keeps its first arrow.
    fn arrow(&mut self, pos: Pos, dir: Dir) {
        self.put_on_floor(pos, ARROWS[dir as usize]);
    }

    /// Where marbles stop, and the cells that they roll over.
    fn rolls(&mut self, rolls: &[Push]) {
        rolls.iter().for_each(|roll| self.put_on_floor(roll.to, 'r'));
        for run in rolls.iter().copied().flat_map(Run::all_of) {
            run.passed().for_each(|pos| self.arrow(pos, run.heading));
        }
    }

    fn put_on_floor(&mut self, pos: Pos, mark: char) {
        if self.cells[self.level.grid().index(pos)] == symbol(self.level.mode(), Tile::Floor) as u8
        {
            self.put(pos, mark);
        }
    }
}

//! Draws a route on its grid in plain text, for `solve --show`.

use crate::{
    format::symbol,
    grid::{Dir, Pos, Tile},
    rules::{Action, Board, Colour, Level, Movement, Pieces, State},
};

const ARROWS: [char; 4] = ['^', 'v', '<', '>'];

struct Drawing<'a> {
    level: &'a Level,
    cells: Vec<u8>,
}

pub fn drawing(level: &Level, state: &State, route: &[Action]) -> String {
    let grid = level.grid();
    let plain = |tile| symbol(level.mode(), tile);
    let mut drawing = Drawing {
        level,
        cells: grid.tiles().iter().map(|tile| plain(tile.traits().under) as u8).collect(),
    };
    let board = Board::new(level, state);
    for pos in grid.positions() {
        if board.has_cube(pos) {
            drawing.put(
                pos,
                plain(if board.tile(pos) == Tile::Button {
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
    for (action, event, _) in state.trace(level, route) {
        match event.movement {
            Movement::Step { from, .. } => drawing.arrow(from, action.dir()),
            Movement::Jump { entry, .. } => drawing.arrow(entry.front, entry.dir),
            Movement::Shot { colour, side, .. } => drawing.put(side.wall(), colour.initial()),
            Movement::Tilt { red: Some(red), .. } => {
                let path =
                    std::iter::successors(Some(red.from), |pos| Some(pos.step(action.dir())));
                path.take_while(|&pos| pos != red.to)
                    .for_each(|pos| drawing.arrow(pos, action.dir()));
            }
            Movement::Tilt { .. } => {}
        }
    }
    for colour in Colour::ALL {
        if let Some(side) = state.portals().get(colour) {
            drawing.put(side.wall(), colour.initial().to_ascii_uppercase());
        }
    }
    let pieces = match state.pieces {
        Pieces::Walker { player, .. } => {
            vec![(Some(player), Tile::Start)]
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
    rows.map(|row| String::from_utf8_lossy(&row[rim..row.len() - rim]) + "\n").collect()
}

impl Drawing<'_> {
    fn put(&mut self, pos: Pos, mark: char) {
        self.cells[self.level.grid().index(pos)] = mark as u8;
    }

    /// A cell that the route leaves twice keeps its first arrow.
    fn arrow(&mut self, pos: Pos, dir: Dir) {
        if self.cells[self.level.grid().index(pos)] == b'.' {
            self.put(pos, ARROWS[dir as usize]);
        }
    }
}

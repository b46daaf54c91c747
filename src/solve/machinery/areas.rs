//! Boards that differ only by a walk there and back, which a search for any win can take as one.

use std::ops::Range;

use hashbrown::HashMap;

use super::{
    map::Map,
    moves::{Board, Moves, Position},
};
use crate::{
    grid::Dir,
    rules::{
        Bits,
        kernel::{Cell, Cells},
    },
};

/// Looking an area up is about as dear as so many moves, and one more for so many of its cells.
const LOOKUP_WORK: u64 = 1;
const CELLS_FOR_WORK: u64 = 128;

pub type AreaId = usize;

#[derive(Default)]
pub struct Areas<const WORDS: usize> {
    /// The latest area of each layout of the pieces and the fire.
    latest: HashMap<Board, AreaId>,
    all: Vec<Area<WORDS>>,
    cells: Vec<Cell>,
}

struct Area<const WORDS: usize> {
    layout: Board,
    /// Its places in [`Areas::cells`].
    cells: Range<usize>,
    /// So many of those come first, and have a move that is no walk inside it.
    edge: usize,
    sights: Bits<WORDS>,
    /// The one before it with that layout.
    earlier: Option<AreaId>,
}

impl<const WORDS: usize> Areas<WORDS> {
    pub fn bytes(&self) -> u64 {
        (self.latest.len() * 56 + self.all.len() * (64 + 8 * WORDS) + self.cells.len() * 2) as u64
    }

    /// The sides that can be seen from somewhere in it.
    pub fn sights(&self, area: AreaId) -> Bits<WORDS> {
        self.all[area].sights
    }

    /// The boards from which a move may lead out of it.
    pub fn edge(&self, area: AreaId) -> impl Iterator<Item = Board> {
        let Area { cells, edge, .. } = &self.all[area];
        self.cells[cells.start..][..*edge].iter().map(move |&cell| self.board(area, cell))
    }

    pub fn board(&self, area: AreaId, player: Cell) -> Board {
        self.all[area].layout.with_player(player)
    }

    /// The one that a board is in, if it has been added.
    pub fn find(&self, board: Board, work: &mut u64) -> Option<AreaId> {
        *work += LOOKUP_WORK;
        let latest = self.latest.get(&board.layout()).copied();
        std::iter::successors(latest, |&area| self.all[area].earlier).find(|&area| {
            let cells = &self.cells[self.all[area].cells.clone()];
            *work += cells.len() as u64 / CELLS_FOR_WORK;
            cells.contains(&board.world.player)
        })
    }

    /// Adds the one whose cells the player can walk to and back from, with no portal closed on the
    /// way. They are numbered in order.
    pub fn add(&mut self, map: &Map, rules: &mut Moves, start: Board) -> AreaId {
        let (terrain, first) = (map.terrain(), self.cells.len());
        let (mut seen, mut sights, mut edge) =
            (Cells::NONE.with(start.world.player), Bits::NONE, 0);
        let keeps_portals = |board: &Board| !terrain.closes_portals(board.world.player);
        self.cells.push(start.world.player);
        let mut next = first;
        while let Some(&cell) = self.cells.get(next) {
            let board = start.with_player(cell);
            sights = rules.look_around(map, Position { board, open: sights }).open;
            let mut is_on_edge = false;
            for dir in Dir::ALL {
                let (after, side) = rules.plain(map, &board, dir);
                is_on_edge |= side.is_some();
                let Some(after) = after else { continue };
                let to = after.world.player;
                let is_walk = after.layout() == start.layout() && !terrain.is_won(&after.world);
                if is_walk && seen.has(to) {
                    continue;
                } else if is_walk
                    && [board, after].iter().all(keeps_portals)
                    && rules.plain(map, &after, dir.opposite()).0 == Some(board)
                {
                    seen.insert(to);
                    self.cells.push(to);
                } else {
                    is_on_edge = true;
                }
            }
            if is_on_edge {
                self.cells.swap(first + edge, next);
                edge += 1;
            }
            next += 1;
        }
        let (layout, id) = (start.layout(), self.all.len());
        let earlier = self.latest.insert(layout, id);
        self.all.push(Area { layout, cells: first..next, edge, sights, earlier });
        id
    }
}

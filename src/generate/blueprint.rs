//! A board as rooms and partitions, and how that is drawn as tiles.

use super::lattice::{Lattice, Plot, Symmetry};
use crate::grid::{Grid, Pos, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partition {
    /// The rooms on either side run together.
    Open,
    Solid(Tile),
    /// A wall with a gap, this many cells along.
    Door(usize),
}

#[derive(Clone)]
pub struct Blueprint<'a> {
    pub lattice: &'a Lattice,
    pub outer_wall: Tile,
    /// The pieces and the fires.
    pub pieces: Vec<(Tile, Pos)>,
    /// Both by [`Lattice::index`].
    rooms: Vec<Tile>,
    partitions: Vec<Partition>,
}

impl<'a> Blueprint<'a> {
    /// One empty hall.
    pub fn new(lattice: &'a Lattice, outer_wall: Tile) -> Blueprint<'a> {
        let partition = |plot| match lattice.is_outer(plot) {
            true => Partition::Solid(outer_wall),
            false => Partition::Open,
        };
        let partitions: Vec<_> = lattice.plots().map(partition).collect();
        let rooms = vec![Tile::Floor; partitions.len()];
        Blueprint { lattice, outer_wall, pieces: Vec::new(), rooms, partitions }
    }

    pub fn set_room(&mut self, room: Plot, tile: Tile) {
        for plot in [room, self.lattice.twin(room)] {
            self.rooms[self.lattice.index(plot)] = tile;
        }
    }

    /// Also sets its twin, whose door lies the other way round.
    pub fn set_partition(&mut self, plot: Plot, partition: Partition) {
        let lattice = self.lattice;
        let reversed = match lattice.symmetry {
            Symmetry::Free => false,
            Symmetry::Mirror => plot.row.is_multiple_of(2),
            Symmetry::HalfTurn => true,
        };
        let (twin, last) = (lattice.twin(plot), lattice.area(plot) - 1);
        self.partitions[lattice.index(twin)] = match partition {
            Partition::Door(_) if reversed && twin == plot => Partition::Door(last / 2),
            Partition::Door(gap) if reversed => Partition::Door(last - gap),
            _ => partition,
        };
        if twin != plot {
            self.partitions[lattice.index(plot)] = partition;
        }
    }

    /// Fails if a piece has no floor to stand on.
    pub fn draw(&self) -> Option<Grid> {
        let lattice = self.lattice;
        let mut grid = Grid::filled(lattice.rows.cells(), lattice.cols.cells(), self.outer_wall);
        for plot in lattice.plots().filter(|plot| !plot.is_post()) {
            let (tile, gap) = match plot.is_room() {
                true => (self.rooms[lattice.index(plot)], None),
                false => self.partition_tiles(plot),
            };
            lattice.cells(plot).for_each(|pos| grid.set(pos, tile));
            if let Some((along, tile)) = gap {
                grid.set(lattice.cells(plot).nth(along)?, tile);
            }
        }
        for post in lattice.plots().filter(|&plot| plot.is_post() && !lattice.is_outer(plot)) {
            lattice.cells(post).for_each(|pos| grid.set(pos, post_tile(&grid, pos)));
        }
        for &(piece, pos) in &self.pieces {
            if grid.get(pos) != Tile::Floor {
                return None;
            }
            grid.set(pos, piece);
        }
        Some(grid)
    }

    /// What a partition is made of, and the place and tile of its gap.
    fn partition_tiles(&self, plot: Plot) -> (Tile, Option<(usize, Tile)>) {
        let rooms = plot.rooms(self.lattice).map(|room| self.rooms[self.lattice.index(room)]);
        let between = if rooms.contains(&Tile::Pit) { Tile::Pit } else { Tile::Floor };
        match self.partitions[self.lattice.index(plot)] {
            Partition::Solid(tile) if self.lattice.is_outer(plot) => (tile, None),
            _ if rooms.contains(&Tile::Wall) => (Tile::Wall, None),
            Partition::Open => (between, None),
            Partition::Solid(tile) => (tile, None),
            Partition::Door(along) => (Tile::Wall, Some((along, between))),
        }
    }
}

/// A post joins whatever meets at it, so that corners are closed and no post stands alone.
fn post_tile(grid: &Grid, post: Pos) -> Tile {
    let around = post.neighbours().map(|pos| grid.get(pos));
    let count = |tile| around.iter().filter(|&&other| other == tile).count();
    match (count(Tile::Wall), count(Tile::Dull), count(Tile::Pit)) {
        (0, 0, 0) => Tile::Floor,
        (0, 0, _) => Tile::Pit,
        (walls, dull, _) if dull > walls => Tile::Dull,
        _ => Tile::Wall,
    }
}

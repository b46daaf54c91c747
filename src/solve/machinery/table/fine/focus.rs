//! Where a route is expected to enter each stage, which is what that stage's table is filled for.
//!
//! It is only a guess. With a poor one the table takes longer or says less, but is still a bound.

use crate::{
    grid::tile::Part,
    rules::kernel::{Cell, Cubes, Piece, World},
    solve::machinery::{graph::Distance, map::Map, table::shape::Shape},
};

/// Layouts further away than this count as alike.
pub const MOST_PUSHES: Distance = 24;

pub struct Focus {
    pub entry: World,
    /// For a cube and for a marble, by cell: the pushes that bring the nearest there from the entry.
    pushes: [Vec<Distance>; 2],
}

impl Focus {
    /// One for each of these stages. `start` is in the first.
    pub fn all(map: &Map, shapes: &[Shape], start: World) -> Vec<Focus> {
        let ways = [Piece::Cube, Piece::Marble].map(|piece| map.ways(piece).reversed());
        let (mut entry, mut all) = (start, Vec::new());
        let mut is_anywhere = false;
        for shape in shapes {
            let pushes = [false, true].map(|is_marble| {
                let pieces = entry.cubes.iter().filter(|it| (it.1 == Piece::Marble) == is_marble);
                let cells = pieces.map(|(cell, _)| cell).filter(|&cell| shape.cells.has(cell));
                // The stage before may hand over pieces that lie anywhere in it.
                let behind = shape.stage.behind.kept_if(is_anywhere);
                ways[usize::from(is_marble)].distances(cells.chain(behind.iter()))
            });
            all.push(Focus { entry, pushes });
            (entry, is_anywhere) = (way_out(map, shape, entry), shape.stage.loses_track());
        }
        all
    }

    /// No move raises it by more than one, since a move pushes one piece at most.
    #[inline]
    pub fn pushes(&self, cubes: &Cubes) -> Distance {
        let each = cubes
            .iter()
            .map(|(cell, piece)| self.pushes[usize::from(piece == Piece::Marble)][cell as usize]);
        each.fold(0, |sum, pushes| (sum + pushes).min(MOST_PUSHES))
    }
}

/// The nearest pieces go onto the buttons of the stage's doors, and the player to where it ends.
fn way_out(map: &Map, shape: &Shape, World { mut player, mut cubes }: World) -> World {
    let (terrain, stage) = (map.terrain(), &shape.stage);
    let apart = |one: Cell, other: Cell| terrain.pos(one).distance(terrain.pos(other));
    let is_at_work = |cell| terrain.tile(cell).has(Part::Button) && stage.works_exit(map, cell);
    for button in stage.cells.iter().filter(|&cell| is_at_work(cell)) {
        let spare = cubes.iter().filter(|&(cell, piece)| {
            piece != Piece::Sunk && (stage.cells & stage.useful).has(cell) && !is_at_work(cell)
        });
        let nearest = spare.min_by_key(|&(cell, _)| (stage.behind.has(cell), apart(cell, button)));
        if let Some((cell, piece)) = nearest.filter(|_| !cubes.stands_on(button)) {
            (player, cubes) = (button, cubes.moved(cell, button, Some(piece)));
        }
    }
    let ends = (shape.lookouts[0].all & stage.cells | stage.exit_doors).iter();
    let ends = ends.filter(|&cell| !cubes.stands_on(cell) && !map.is_pit(cell));
    World { player: ends.min_by_key(|&cell| apart(cell, player)).unwrap_or(player), cubes }
}

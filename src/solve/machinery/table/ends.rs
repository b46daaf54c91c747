//! The boards at which a table ends, and how many moves are left from each.

use super::{
    distances::Table,
    layers::Layer,
    shape::Shape,
    stage::{Kept, Stage},
};
use crate::{
    grid::{Circuit, Dir},
    rules::{
        Bits,
        kernel::{Cell, Cubes, NOWHERE, Piece, World},
    },
    solve::machinery::{
        bound::Bound,
        graph::{Distance, FAR},
        map::Map,
    },
};

pub struct Ends<const W: usize> {
    goals: Bits<W>,
    /// By layer, the layers of the next table that its sides are of.
    onwards: Vec<Vec<Layer>>,
    /// Where pieces that the table leaves out may be anywhere: the least that the next table has for
    /// each of its layers and cells.
    at_best: Option<Vec<u8>>,
}

impl<const W: usize> Ends<W> {
    pub fn new(map: &Map, shape: &Shape, next: Option<&Table>) -> Self {
        let mut onwards = vec![vec![0]; shape.layers];
        let next_layers = next.iter().flat_map(|next| &next.shape.layer_of);
        for (&layer, &later) in shape.layer_of.iter().zip(next_layers) {
            if let (Some(layer), Some(later)) = (layer, later)
                && !onwards[usize::from(layer)].contains(&later)
            {
                onwards[usize::from(layer)].push(later);
            }
        }
        let Stage { cells, untouched, kept, .. } = &shape.stage;
        let is_possible = |cubes: &Cubes| {
            cubes.iter().all(|(cell, piece)| cells.has(cell) || untouched.has(cell, piece))
        };
        let at_best = next.filter(|_| matches!(kept, Kept::ForTheExit(_)));
        Ends {
            goals: map.goals().filter(|&goal| shape.cells.has(goal)).collect(),
            onwards,
            at_best: at_best.map(|next| next.least_of(is_possible)),
        }
    }

    /// Gives `visit` each end that has these pieces, and the player on one of the `free` cells.
    pub fn visit(
        &self,
        (map, bound, shape): (&Map, &Bound, &Shape),
        next: Option<&Table>,
        cubes: &Cubes,
        free: Bits<W>,
        mut visit: impl FnMut(Layer, Cell, Distance),
    ) {
        let lookouts = shape.lookouts(map, cubes, 0, free);
        let Some(next) = next else {
            return (self.goals & free | lookouts).for_each(|at| visit(0, at, bound.walk(at)));
        };
        // Nobody stands in a doorway that cannot be open.
        let mut cells = lookouts - shape.stage.exit_doors.resized();
        shape.stage.exits.iter().for_each(|exit| cells |= ways_out(map, shape, cubes, exit) & free);
        if cells.is_empty() {
            return;
        }
        let all: Cubes = cubes.iter().chain(shape.stage.untouched.iter()).collect();
        let mut choices = Vec::new();
        next.shape.each_choice(&all, |layout| choices.push(next.rows(layout)));
        let choices = self.at_best.as_deref().map_or(choices, |rows| vec![rows]);
        cells.for_each(|cell| {
            let left = |layers: &[Layer]| {
                let each = choices.iter().map(|rows| next.read(rows, cell, layers.iter().copied()));
                each.min().unwrap_or(FAR)
            };
            let plain = left(&self.onwards[0]);
            for (layer, layers) in (0..).zip(&self.onwards) {
                match if layer == 0 { plain } else { left(&layers[1..]) } {
                    left if left >= FAR || layer > 0 && left >= plain => {}
                    left => visit(layer, cell, left),
                }
            }
        });
    }
}

/// The cells on which the player has made use of a circuit's doors, or can with the next move, other
/// than by a shot.
fn ways_out<const W: usize>(map: &Map, shape: &Shape, cubes: &Cubes, exit: Circuit) -> Bits<W> {
    let terrain = map.terrain();
    let is_door = |cell| terrain.door(cell) == Some(exit);
    let deserted = World { player: NOWHERE, cubes: *cubes };
    let mut free = terrain.free_buttons(&deserted, exit).filter(|&cell| shape.cells.has(cell));
    let last = match (free.next(), free.next()) {
        _ if cubes.standing().any(is_door) => return shape.cells.resized(),
        (None, _) => return shape.cells.resized(),
        (Some(last), None) => last,
        (Some(_), Some(_)) => return Bits::NONE,
    };
    // From the last button a marble can be rolled right through, by a step or by a jump.
    let is_front = |cell| !shape.sides_at[cell as usize].is_empty();
    let can_roll = |(marble, piece): (Cell, Piece)| {
        let mut pushes = Dir::ALL.into_iter().filter_map(|dir| map.push(marble, dir));
        piece == Piece::Marble
            && (is_front(last) && is_front(marble) || pushes.any(|push| push.stand == Some(last)))
    };
    let doors = terrain.doors().iter().copied().filter(|&at| is_door(at) && shape.cells.has(at));
    doors.chain(cubes.iter().any(can_roll).then_some(last)).collect()
}

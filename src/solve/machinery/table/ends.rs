//! The boards at which a table ends.

use std::ops::BitOr;

use super::shape::Shape;
use crate::{
    grid::{Circuit, Dir},
    rules::{
        Bits,
        kernel::{Cubes, Piece},
    },
    solve::machinery::map::{Landing, Map},
};

pub struct Ends<const W: usize> {
    goals: Bits<W>,
}

impl<const W: usize> Ends<W> {
    pub fn new(map: &Map, shape: &Shape) -> Self {
        Ends { goals: map.goals().filter(|&goal| shape.cells.has(goal)).collect() }
    }

    /// Those of the `free` cells on which the player has won with these pieces, or leaves the table.
    #[inline]
    pub fn cells(&self, map: &Map, shape: &Shape, cubes: &Cubes, free: Bits<W>) -> Bits<W> {
        // Nobody stands in a doorway that cannot be open.
        let lookouts = shape.lookouts(map, cubes, 0, free) - shape.stage.exit_doors.resized();
        let ways_out = shape.stage.exits.iter().map(|exit| ways_out(map, shape, cubes, exit));
        ways_out.fold(self.goals, Bits::bitor) & free | lookouts
    }
}

/// The cells on which the player has made use of a circuit's doors, or can with the next move, other
/// than by a shot.
fn ways_out<const W: usize>(map: &Map, shape: &Shape, cubes: &Cubes, exit: Circuit) -> Bits<W> {
    let terrain = map.terrain();
    let is_door = |cell| terrain.door(cell) == Some(exit);
    let wedges: Bits<W> = cubes.standing().filter(|&cell| is_door(cell)).collect();
    let (beside_wedges, doormen) =
        (wedges.spread(terrain.stride()), shape.doormen(map, cubes, exit));
    if doormen.is_empty() {
        return beside_wedges;
    }
    let doors = terrain.doors().iter().copied().filter(|&at| is_door(at) && shape.cells.has(at));
    let doors: Bits<W> = doors.collect();
    // A marble can be rolled right through. After a jump no portal is left to bank it.
    let mut pushers = Bits::NONE;
    for (marble, _) in cubes.iter().filter(|&(_, piece)| piece == Piece::Marble) {
        for push in Dir::ALL.into_iter().filter_map(|dir| map.push(marble, dir)) {
            let way = || map.roll(push).map(|on| on.to);
            let is_straight = way().any(|to| matches!(to, Landing::On(to) if is_door(to)));
            if is_straight || way().any(|to| matches!(to, Landing::Into(_))) {
                pushers |= push.stand.into_iter().filter(|&at| shape.cells.has(at)).collect();
            }
            pushers |= shape.entries[0].resized().kept_if(is_straight && push.shove.is_some());
        }
    }
    // With every button held by the table's pieces, one that it leaves out can be put in the doorway.
    let is_open = shape.free_buttons(map, cubes, exit).next().is_none();
    if is_open && shape.leaves_pieces_out() && shape.is_full(cubes) {
        let marbles = cubes.iter().filter(|&(_, piece)| piece == Piece::Marble).count();
        pushers |= if marbles < shape.counts[1] { doormen } else { doors.spread(terrain.stride()) };
    }
    doors & doormen.spread(terrain.stride()) | beside_wedges | pushers & doormen
}

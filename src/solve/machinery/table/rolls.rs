//! Takes back the roll of a marble, which is the same push made again until something stops it.

use super::{
    allowed::{allowed, may_end},
    puller::{Before, Puller},
    shape::Shape,
};
use crate::{
    grid::Dir,
    rules::{
        Bits, Side,
        kernel::{Cell, Cubes, Fate, Piece},
    },
    solve::machinery::map::{Landing, LonePush, Map, SideId},
};

pub struct Rolls {
    /// By cell, the pushes after which a marble may be gone down a pit, or out of the table.
    losses: Vec<Vec<LonePush>>,
}

impl Rolls {
    pub fn new(map: &Map, shape: &Shape) -> Self {
        let is_exit = |cell| map.is_pit(cell) || !shape.cells.has(cell);
        let has_exits = map.cells.iter().any(|&cell| is_exit(cell));
        let mut losses = vec![Vec::new(); map.terrain().size()];
        for push in
            map.pushes.iter().filter(|push| shape.layouts.is_place(push.from, Piece::Marble))
        {
            let may_leave = |on: &LonePush| match on.to {
                Landing::On(to) => is_exit(to),
                Landing::Into(_) => has_exits,
            };
            if map.roll(push).any(may_leave) {
                losses[push.from as usize].extend(allowed(map, push, Piece::Marble, false));
            }
        }
        Rolls { losses }
    }

    pub fn take_back_losses<const W: usize>(
        &self,
        puller: &mut impl Puller<W>,
        others: &Cubes,
        cells: &Bits<W>,
    ) {
        for push in cells.iter().flat_map(|cell| &self.losses[cell as usize]) {
            puller.push(push, Before { others, piece: Piece::Marble, door: None });
        }
    }

    /// Finds every board from which a roll ends on `end`, and leaves the player on one of `cells`.
    pub fn take_back<const W: usize>(
        &self,
        (map, shape): (&Map, &Shape),
        puller: &mut impl Puller<W>,
        others: &Cubes,
        end: Cell,
        cells: &Bits<W>,
    ) {
        for dir in Dir::ALL {
            // `brake` is the player's cell, if nothing but the player can have stopped it.
            let (fate, brake) = match map.push(end, dir).map(|push| push.to) {
                None | Some(Landing::Into(_)) => (Fate::Rests, None),
                Some(Landing::On(to)) if others.stands_on(to) => (Fate::Braked, None),
                // A door may be shut, and a piece that the table has left out may be in the way.
                Some(Landing::On(to)) if map.is_door(to) || !shape.cells.has(to) => {
                    (Fate::Rests, None)
                }
                Some(Landing::On(_)) if shape.has_unseen_brakes() => (Fate::Braked, None),
                Some(Landing::On(to)) if cells.has(to) => (Fate::Braked, Some(to)),
                Some(Landing::On(_)) => continue,
            };
            if !may_end(map, end, fate) {
                continue;
            }
            let (mut at, mut door) = (end, map.is_door(end).then_some(end));
            // A marble that comes round through a portal does not roll through the player.
            let mut starts = *cells;
            while let Some(push) =
                map.push_onto(at, dir).filter(|push| is_free(shape, map, others, push.from))
            {
                at = push.from;
                if brake.is_none() && cells.has(at) {
                    starts.remove(at);
                    if let Some(push) = allowed(map, push, Piece::Marble, false) {
                        puller.push(&push, Before { others, piece: Piece::Marble, door });
                    }
                }
                door = door.or(map.is_door(at).then_some(at));
            }
            let Some(exit) = map.id(Side { front: at, dir: dir.opposite() }) else { continue };
            // Only a marble that has come round through a portal can stop against the player.
            let starts = brake.map_or(starts, |player| Bits::NONE.with(player));
            let before = Before { others, piece: Piece::Marble, door };
            puller
                .senders(exit, before, starts)
                .for_each(|start| take_back_banks((map, shape), puller, start, exit, before));
        }
    }
}

/// Takes back each roll from `start` into a portal. The door in `before` is one that it met afterwards.
fn take_back_banks<const W: usize>(
    (map, shape): (&Map, &Shape),
    puller: &mut impl Puller<W>,
    start: Cell,
    exit: SideId,
    before: Before,
) {
    if !shape.layouts.is_place(start, Piece::Marble) {
        return;
    }
    let pushes = Dir::ALL.into_iter().filter_map(|dir| map.push(start, dir));
    for push in pushes.filter(|push| allowed(map, push, Piece::Marble, true).is_some()) {
        let mut door = before.door;
        for on in map.roll(push) {
            match on.to {
                Landing::On(to) if is_free(shape, map, before.others, to) => {
                    door = door.or(map.is_door(to).then_some(to))
                }
                Landing::Into(entry) => puller.send(push, entry, exit, Before { door, ..before }),
                Landing::On(_) => break,
            }
        }
    }
}

fn is_free(shape: &Shape, map: &Map, others: &Cubes, cell: Cell) -> bool {
    let is_filled =
        || map.is_pit(cell) && shape.stage.cells.has(cell) && !shape.stage.pits.has(cell);
    !others.stands_on(cell) && (map.terrain().is_ground(others, cell) || is_filled())
}

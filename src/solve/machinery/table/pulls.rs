//! Takes back the pushes of the [`Map`]: from the boards of one row to those a move before them.

use super::{
    allowed::{allowed, may_end},
    puller::{Before, Puller},
    rolls::Rolls,
    shape::Shape,
};
use crate::{
    rules::{
        Bits,
        kernel::{Cubes, Fate, Piece},
    },
    solve::machinery::map::{Landing, LonePush, Map, SideId},
};

/// Some pushes, and the cells on which they leave the player.
#[derive(Clone)]
struct Pushes<const W: usize> {
    cells: Bits<W>,
    list: Vec<LonePush>,
}

pub struct Pulls<const W: usize> {
    /// By cell: the pushes onto it, those from it to no place, and those from it into a portal.
    onto: Vec<Pushes<W>>,
    losses: Vec<Vec<LonePush>>,
    sends: Vec<Vec<(LonePush, SideId)>>,
    losers: Bits<W>,
    senders: Bits<W>,
    /// The sides out of which a cube comes onto no place.
    lost_exits: Vec<SideId>,
    rolls: Option<Rolls>,
}

impl<const W: usize> Pulls<W> {
    pub fn new(map: &Map, shape: &Shape) -> Self {
        let size = map.terrain().size();
        let is_lost = |cell| {
            map.terrain().tile(cell).holds_cubes() && !shape.layouts.is_place(cell, Piece::Cube)
        };
        let mut pulls = Pulls {
            onto: vec![Pushes { cells: Bits::NONE, list: Vec::new() }; size],
            losses: vec![Vec::new(); size],
            sends: vec![Vec::new(); size],
            rolls: (shape.counts[1] > 0).then(|| Rolls::new(map, shape)),
            lost_exits: (0..)
                .zip(map.fronts())
                .filter(|&(_, front)| is_lost(front))
                .map(|(side, _)| side)
                .collect(),
            losers: Bits::NONE,
            senders: Bits::NONE,
        };
        let pushes = map.pushes.iter().filter(|it| shape.layouts.is_place(it.from, Piece::Cube));
        let is_sent = |push: &LonePush| matches!(push.to, Landing::Into(_));
        for push in pushes.filter_map(|it| allowed(map, it, Piece::Cube, is_sent(it))) {
            match push.to {
                Landing::On(to) if shape.layouts.is_place(to, Piece::Cube) => {
                    pulls.onto[to as usize].cells.insert(push.from);
                    pulls.onto[to as usize].list.push(push);
                }
                Landing::On(_) => {
                    pulls.losers.insert(push.from);
                    pulls.losses[push.from as usize].push(push);
                }
                Landing::Into(entry) => {
                    pulls.senders.insert(push.from);
                    pulls.sends[push.from as usize].push((push, entry));
                }
            }
        }
        pulls
    }

    /// Finds every board from which a push leads to `cubes`, with the player on one of `cells`.
    #[inline]
    pub fn take_back(
        &self,
        (map, shape): (&Map, &Shape),
        puller: &mut impl Puller<W>,
        (layout, cubes): (usize, &Cubes),
        cells: &Bits<W>,
    ) {
        let senders = *cells & self.senders;
        for (index, (cell, piece)) in cubes.iter().enumerate() {
            if let (Piece::Marble, Some(rolls)) = (piece, &self.rolls) {
                rolls.take_back((map, shape), puller, &cubes.without(index), cell, cells);
                continue;
            }
            let is_sunk = piece == Piece::Sunk;
            let onto = &self.onto[cell as usize];
            let exits = if is_sunk || senders.is_empty() {
                &[][..]
            } else {
                &shape.sides_at[cell as usize]
            };
            // A pit was empty before it was filled.
            if (onto.cells & *cells).is_empty() && exits.is_empty()
                || is_sunk && cubes.stands_on(cell)
                || !may_end(map, cell, if is_sunk { Fate::Fills } else { Fate::Rests })
            {
                continue;
            }
            let (others, door) = (&cubes.without(index), map.is_door(cell).then_some(cell));
            let before = Before { others, piece: Piece::Cube, door };
            for push in onto.list.iter().filter(|push| cells.has(push.from)) {
                puller.push(push, before);
            }
            exits.iter().for_each(|&exit| self.take_back_sends(puller, exit, before, senders));
        }
        if (layout as u64) < shape.layouts.count_with_room() {
            let before = Before { others: cubes, piece: Piece::Cube, door: None };
            for push in (*cells & self.losers).iter().flat_map(|cell| &self.losses[cell as usize]) {
                puller.push(push, before);
            }
            for &exit in &self.lost_exits {
                self.take_back_sends(puller, exit, before, senders);
            }
            self.rolls.iter().for_each(|rolls| rolls.take_back_losses(puller, cubes, cells));
        }
    }

    #[inline]
    fn take_back_sends(
        &self,
        puller: &mut impl Puller<W>,
        exit: SideId,
        before: Before,
        cells: Bits<W>,
    ) {
        let senders = puller.senders(exit, before, cells);
        for (push, entry) in senders.iter().flat_map(|cell| &self.sends[cell as usize]) {
            puller.send(push, *entry, exit, before);
        }
    }
}

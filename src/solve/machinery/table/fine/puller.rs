//! Notes the boards that lie a push before others, with the side that the player needs there.

use hashbrown::HashMap;

use super::{
    distances::Table,
    groups::Needs,
    pairs::Pair,
    queue::{Found, Queue, Whereabouts},
};
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes, Piece},
    },
    solve::machinery::{
        graph::Distance,
        map::{LonePush, Map, SideId},
        table::{
            puller::{Before, Puller},
            shape::Shape,
        },
    },
};

/// How many of its two sides a send is asked to have open. Both give the better bound, and take
/// about twice the work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asks {
    One,
    Both,
}

/// By the layout of the other pieces and the piece that is sent, and then by column: the least
/// distance at which a send within one room has been taken back.
pub type Sent = HashMap<(usize, bool), Box<[Distance]>>;

/// One layout's part in the search.
pub struct LayoutPuller<'a> {
    pub map: &'a Map,
    pub shape: &'a Shape,
    pub table: &'a Table,
    /// By cell, what the player needs after the move.
    pub after: &'a [Needs],
    /// What else would do.
    pub pairs: &'a [Pair],
    pub asks: Asks,
    /// That of the boards before it.
    pub distance: Distance,
    pub queue: &'a mut Queue,
    pub sent: &'a mut Sent,
}

impl<const W: usize> Puller<W> for LayoutPuller<'_> {
    #[inline]
    fn push(&mut self, push: &LonePush, before: Before) {
        let (layout, door) = before.layout_and_door(self.shape, push);
        let (groups, then) = (&self.table.groups, self.after[push.from as usize]);
        for pair in pairs_on(self.pairs, push.from) {
            self.step(layout, push, door, |cell| Pair { cell, ..pair }.into());
        }
        if then == 0 {
            return;
        }
        self.step(layout, push, door, |cell| Whereabouts::On { cell, needs: then });
        let Some(exit) = push.shove.map(|exit| groups.of(exit)).filter(|&exit| exit != 0) else {
            return;
        };
        match door {
            None => self.note(layout, Whereabouts::AtEntry { exit: exit.ilog2() as u8, then }),
            Some((door, cubes)) => {
                let entries = groups.entries::<W>(self.shape, exit, then);
                self.shape.finding_open(self.map, (door, &cubes), entries).for_each(|cell| {
                    self.note(layout, Whereabouts::On { cell: cell as u16, needs: exit })
                });
            }
        }
    }

    #[inline]
    fn senders(&mut self, exit: SideId, before: Before, cells: Bits<W>) -> Bits<W> {
        let (shape, groups) = (self.shape, &self.table.groups);
        if groups.of(exit) == 0 || cells.is_empty() {
            return Bits::NONE;
        }
        let is_needed = |cell: Cell| {
            let open = groups.of(exit) | groups.in_line_with(cell);
            is_met(self.after, self.pairs, cell, open)
        };
        if self.asks == Asks::Both {
            return cells.iter().filter(|&cell| is_needed(cell)).collect();
        }
        let key = (shape.layouts.number(before.others), before.piece == Piece::Marble);
        let sent = self.sent.entry(key).or_insert_with(|| vec![Distance::MAX; shape.width].into());
        let mut senders = cells;
        cells.for_each(|cell| {
            let least = &mut sent[usize::from(shape.columns[cell as usize])];
            let (after, is_near) = (self.after[cell as usize], groups.is_near(exit, cell));
            if !is_needed(cell) || is_near && *least <= self.distance {
                senders.remove(cell);
            } else if is_near && before.door.is_none() && after & groups.of(exit) != 0 {
                *least = self.distance;
            }
        });
        senders
    }

    /// Within a room the entry is the harder side to see, since the piece itself hides it.
    #[inline]
    fn send(&mut self, push: &LonePush, entry: SideId, exit: SideId, before: Before) {
        let (groups, asks) = (&self.table.groups, self.asks);
        let (entries, exits) = (groups.of(entry), groups.of(exit));
        // With one side asked for, this exit stands for all others of the room.
        let is_one_side = entry == exit && asks == Asks::Both;
        if entries == 0
            || is_one_side
            || !is_met(self.after, self.pairs, push.from, entries | exits)
        {
            return;
        }
        let (layout, door) = before.layout_and_door(self.shape, push);
        let needs = if groups.is_near(exit, push.from) { entries } else { exits };
        self.step(layout, push, door, |cell| match asks {
            Asks::One => Whereabouts::On { cell, needs },
            Asks::Both => Pair { cell, entry: entries.ilog2() as u8, exits }.into(),
        });
    }
}

#[inline]
fn pairs_on(pairs: &[Pair], cell: Cell) -> impl Iterator<Item = Pair> {
    pairs.iter().copied().filter(move |pair| pair.cell() == cell)
}

#[inline]
fn is_met(needs: &[Needs], pairs: &[Pair], cell: Cell, open: Needs) -> bool {
    needs[cell as usize] & open != 0 || pairs_on(pairs, cell).any(|pair| pair.is_met(open))
}

impl LayoutPuller<'_> {
    #[inline]
    fn step(
        &mut self,
        layout: usize,
        push: &LonePush,
        door: Option<(Cell, Cubes)>,
        player_on: impl FnOnce(u16) -> Whereabouts,
    ) {
        let Some(stand) = push.stand.filter(|&cell| self.shape.cells.has(cell)) else { return };
        let is_open = |(door, cubes): (Cell, Cubes)| {
            let circuit = self.map.terrain().door(door).unwrap_or_default();
            door == stand || self.shape.finds_open(self.map, &cubes, circuit, stand)
        };
        if door.is_none_or(is_open) {
            self.note(layout, player_on(stand as u16));
        }
    }

    #[inline]
    fn note(&mut self, layout: usize, player: Whereabouts) {
        let found = Found { layout: layout as u32, player };
        self.queue.push(self.distance, self.table.pushes[layout], found);
    }
}

//! The sides of one table, in few enough groups for a set of them to be one word.

use crate::{
    grid::Circuit,
    rules::{
        Bits,
        kernel::{Cell, Cubes},
    },
    solve::machinery::{
        map::{Map, SideId},
        table::{allowed::shots_from, shape::Shape},
    },
};

/// A set of groups. A player meets it by having any side of any of them open.
pub type Needs = u64;

/// The lowest bit is no group of sides, and every player has it.
pub const ALWAYS: Needs = 1;

/// It has every bit, since whoever needs no side is served by any. No other need has [`ALWAYS`].
pub const NOTHING: Needs = Needs::MAX;

const GROUPS: usize = Needs::BITS as usize - 1;

/// Where the sides are too many to have a group each, those of earlier stages get at least so many.
const GROUPS_BEHIND: usize = 12;

pub struct Groups {
    /// By side, the bit of its group. One that lies past the end of the table has none.
    bits: Vec<Needs>,
    /// By group, the fronts of its sides.
    fronts: Vec<Vec<Cell>>,
    /// By cell, the groups that are in sight if nothing is in the way.
    sights: Vec<Needs>,
    /// By cell, the groups that are in sight from anywhere in its room.
    near: Vec<Needs>,
}

impl Groups {
    pub fn new(map: &Map, shape: &Shape) -> Groups {
        let (stage, size) = (&shape.stage, map.terrain().size());
        let mut sides: Vec<SideId> = shape.sides_at.concat();
        // Sides that lie next to each other in one wall share a group first.
        sides.sort_by_key(|&side| {
            let (dir, pos) = (map.sides[usize::from(side)].dir, map.terrain().pos(map.front(side)));
            (dir as u8, if dir.is_vertical() { (pos.row, pos.col) } else { (pos.col, pos.row) })
        });
        let (useful, useless): (Vec<_>, Vec<_>) =
            sides.into_iter().partition(|&side| stage.useful.has(map.front(side)));
        let (behind, own): (Vec<_>, Vec<_>) =
            useful.into_iter().partition(|&side| stage.behind.has(map.front(side)));
        let for_own = own.len().min(GROUPS - 1 - behind.len().min(GROUPS_BEHIND));
        let (mut bits, mut fronts) = (vec![0; map.sides.len() + 1], vec![Vec::new(); GROUPS + 1]);
        let mut first = 1;
        for (sides, groups) in [(own, for_own), (behind, GROUPS - 1 - for_own), (useless, 1)] {
            for (rank, &side) in sides.iter().enumerate() {
                let group = first + rank * groups / sides.len();
                bits[usize::from(side)] = 1 << group;
                fronts[group].push(map.front(side));
            }
            first += groups;
        }
        let in_sight = |cell| map.sights_from(cell).map(|sight| bits[usize::from(sight.side)]);
        let sights = (0..size as Cell).map(|cell| in_sight(cell).fold(0, |all, bit| all | bit));
        let sights: Vec<Needs> = sights.collect();
        Groups { near: in_rooms(map, &sights), sights, bits, fronts }
    }

    #[inline]
    pub fn of(&self, side: SideId) -> Needs {
        self.bits[usize::from(side)]
    }

    /// All that a player has who has these sides open.
    #[inline]
    pub fn of_open<const WORDS: usize>(&self, open: &Bits<WORDS>) -> Needs {
        let mut groups = ALWAYS;
        open.for_each(|side| groups |= self.bits[side as usize]);
        groups
    }

    /// Gives `visit` the front of each side in these groups.
    #[inline]
    pub fn each_front(&self, groups: Needs, mut visit: impl FnMut(Cell)) {
        Bits::from([groups])
            .for_each(|group| self.fronts[group as usize].iter().copied().for_each(&mut visit));
    }

    /// The cells from which a jump out of a side of `exit` leaves a side open that is needed `then`.
    pub fn entries<const W: usize>(&self, shape: &Shape, exit: Needs, then: Needs) -> Bits<W> {
        let mut entries = shape.entries[0].resized().kept_if(exit & then != 0);
        self.each_front(then, |cell| entries.insert(cell));
        entries
    }

    /// By group of `later`, the groups here that have a side in common with it.
    pub fn matched_to(&self, later: &Groups) -> [Needs; GROUPS + 1] {
        let mut matches = [0; GROUPS + 1];
        for (ours, theirs) in self.bits.iter().zip(&later.bits).filter(|&(_, &it)| it != 0) {
            matches[theirs.trailing_zeros() as usize] |= ours;
        }
        matches
    }

    /// Whether a player can see the side without leaving the room of this cell.
    #[inline]
    pub fn is_near(&self, side: SideId, cell: Cell) -> bool {
        self.near[cell as usize] & self.of(side) != 0
    }

    /// The groups that are in sight of a cell if nothing is in the way.
    #[inline]
    pub fn in_line_with(&self, cell: Cell) -> Needs {
        self.sights[cell as usize]
    }

    /// Whether the player on `cell` has a side in sight that is among those needed.
    #[inline]
    pub fn sees(
        &self,
        (map, shape): (&Map, &Shape),
        cubes: &Cubes,
        cell: Cell,
        needs: Needs,
    ) -> bool {
        let is_open = |gate: Circuit| shape.finds_open(map, cubes, gate, cell);
        self.sights[cell as usize] & needs != 0
            && shots_from(map, cell).any(|sight| {
                self.of(sight.side) & needs != 0
                    && !cubes.standing().any(|cube| map.hides(cube, cell, sight.side))
                    && shape.stage.gate(sight.doors).is_none_or(is_open)
            })
    }
}

/// By cell, all the `groups` of its room, which ends at doors, pits and grilles.
fn in_rooms(map: &Map, groups: &[Needs]) -> Vec<Needs> {
    let mut all = groups.to_vec();
    for room in map.rooms(|at| map.is_barrier(at)) {
        let together = room.iter().fold(0, |together, cell| together | groups[cell as usize]);
        room.for_each(|cell| all[cell as usize] = together);
    }
    all
}

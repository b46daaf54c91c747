//! What is left to do where a stage's table ends, which the next stage's table knows.
//!
//! A table with room for every piece that matters hands its own layout over. One with less room
//! holds the pieces that open the way out, and as many as fit of those that the next stage goes on
//! to use. So only a layout that is full can have left one of those out, and then all of its pieces
//! that are not at work on the way out are among them. The others may lie anywhere.

use hashbrown::HashMap;

use super::{
    distances::Table,
    groups::{Groups, NOTHING, Needs},
    stairs::{Stair, Stairs},
};
use crate::{
    rules::{
        Bits,
        kernel::{Cell, Cubes, Piece},
    },
    solve::machinery::{
        graph::{Distance, FAR},
        map::Map,
        table::shape::Shape,
    },
};

pub struct Handover {
    /// By group of the next table, the groups of this one that serve for it.
    matches: [Needs; Needs::BITS as usize],
    /// The groups of the next table that have such a match.
    in_reach: Needs,
    /// By some pieces of this stage, the next table's layouts that have those and more.
    with_more: HashMap<Cubes, Choice>,
    /// The least that those layouts have for each cell.
    at_best: HashMap<(Cubes, Cell), Stairs>,
    /// Whether the next table has pieces of this stage that this one has no place for.
    is_blind: bool,
    /// How many boards of the next table it has read.
    pub reads: usize,
    pub bytes: u64,
}

/// Some layouts of the next table, of which the best counts.
struct Choice {
    /// Those of the layouts that its search has reached.
    rows: Vec<u32>,
    /// No board of theirs that it has yet to find has a shorter distance.
    beyond: Distance,
}

impl Choice {
    const NONE: Choice = Choice { rows: Vec::new(), beyond: FAR };

    fn add(&mut self, next: &Table, layout: usize) {
        self.rows.extend(Some(next.row(layout) as u32).filter(|&row| row > 0));
        self.beyond = self.beyond.min(next.beyond(layout));
    }
}

impl Handover {
    pub fn new(shape: &Shape, groups: &Groups, (later, next): (&Shape, &Table)) -> Handover {
        let (stage, mut with_more, mut is_blind) = (&shape.stage, HashMap::new(), false);
        let all = if stage.loses_track() { later.layouts.all() } else { Vec::new() };
        for (layout, cubes) in all.iter().enumerate().filter(|(_, it)| stage.may_leave(it)) {
            let own: Cubes = cubes.iter().filter(|&(cell, _)| stage.cells.has(cell)).collect();
            is_blind |= own.iter().any(|(cell, piece)| !shape.layouts.is_place(cell, piece));
            for part in parts(own, shape.layouts.most()) {
                with_more.entry(part).or_insert(Choice::NONE).add(next, layout);
            }
        }
        let matches = groups.matched_to(&next.groups);
        let matched = (0..Needs::BITS).filter(|&group| matches[group as usize] != 0);
        Handover {
            matches,
            in_reach: matched.fold(0, |all, group| all | 1 << group),
            bytes: with_more.values().map(|it| 64 + 4 * it.rows.len() as u64).sum(),
            with_more,
            at_best: HashMap::new(),
            is_blind,
            reads: all.len(),
        }
    }

    /// Gives `visit` the stairs of each of these `cells`, in this table's groups.
    pub fn each_end<const W: usize>(
        &mut self,
        (map, shape): (&Map, &Shape),
        (later, next): (&Shape, &Table),
        (cubes, cells): (&Cubes, Bits<W>),
        mut visit: impl FnMut(Cell, Stair),
    ) {
        let mut own = Choice::NONE;
        if !self.is_blind {
            later.each_choice(&shape.stage.with_untouched(cubes), |layout| own.add(next, layout));
        }
        let carried = self.carried(map, shape, cubes);
        for cell in cells.iter() {
            let mut read = |choice: &Choice, mut stairs: Stairs| {
                self.reads += 1 + choice.rows.len();
                stairs.add(Stair { needs: NOTHING, distance: choice.beyond });
                for &row in &choice.rows {
                    next.read(later, (row as usize, cell), self.in_reach, &mut stairs);
                }
                stairs
            };
            let at_best = carried.and_then(|carried| {
                let choice = self.with_more.get(&carried)?;
                let best = self.at_best.entry((carried, cell));
                Some(best.or_insert_with(|| read(choice, Stairs::default())).clone())
            });
            for &Stair { needs, distance } in read(&own, at_best.unwrap_or_default()).all() {
                visit(cell, Stair { needs: self.matched(needs), distance });
            }
        }
    }

    /// The pieces that the next stage is sure to use if it uses one that was left out, and nothing
    /// if it cannot.
    fn carried(&self, map: &Map, shape: &Shape, cubes: &Cubes) -> Option<Cubes> {
        // A marble may be about to roll into the doorway.
        let is_idle = |&(cell, piece): &(Cell, Piece)| {
            piece == Piece::Cube && !shape.stage.works_exit(map, cell)
        };
        match self.is_blind {
            true => Some(Cubes::NONE),
            false => shape.is_full(cubes).then(|| cubes.iter().filter(is_idle).collect()),
        }
    }

    /// A side that lies past this table is not open yet, and serves for nothing.
    fn matched(&self, needs: Needs) -> Needs {
        match needs {
            NOTHING => NOTHING,
            _ => Bits::from([needs]).iter().fold(0, |all, it| all | self.matches[it as usize]),
        }
    }
}

/// The ways to take at most so many of these pieces, but not all. To take none is always a way.
fn parts(cubes: Cubes, most: usize) -> impl Iterator<Item = Cubes> {
    let all = (1u32 << cubes.iter().count()) - 1;
    (0..all.max(1)).filter(move |taken| taken.count_ones() as usize <= most).map(move |taken| {
        cubes.iter().zip(0..).filter(|(_, bit)| taken >> bit & 1 == 1).map(|it| it.0).collect()
    })
}

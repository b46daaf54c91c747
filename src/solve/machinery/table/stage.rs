//! Cuts a level of several circuits into stages, so that no table has to hold all of its cubes.
//!
//! A stage is all that the player can reach before one more door on the way to the goal. It lasts
//! until such a door is of use, and so long nothing beyond has been touched. So its table needs only
//! the cubes on this side, and ends in the table of the next stage.
//!
//! Mostly it needs fewer still. With the doors behind held open and the pits behind filled, a cube
//! is of use only for a job that lies ahead: a button or a pit. Take all others off the board, and
//! the route still wins, if a marble may stop wherever one of them could have braked it. So a table
//! of as many cubes as there are jobs is enough, and the bound is the least over those choices.

use crate::{
    grid::{Circuit, Circuits},
    rules::{
        Board, State,
        kernel::{Cell, Cells, Cubes},
    },
    solve::machinery::{graph::FAR, map::Map},
};

#[derive(Clone)]
pub struct Stage {
    /// It has every earlier stage in it, and the doors that lead on.
    pub cells: Cells,
    pub exit_doors: Cells,
    /// The circuits of those doors. The last stage has none.
    pub exits: Circuits,
    /// The pieces beyond, as the level begins.
    pub untouched: Cubes,
    /// The pits that are not taken to be filled.
    pub pits: Cells,
    pub kept: Kept,
}

/// Which of a stage's pieces its table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    All,
    /// Any so many, which are enough for all the jobs from here on.
    ForAllJobs(usize),
    /// Any so many, which are enough to get out. The rest may be anywhere by then.
    ForTheExit(usize),
}

impl Stage {
    /// The one stage of a level that is not cut.
    pub fn whole(map: &Map) -> Stage {
        Stage::within(map, map.cells.iter().copied().collect())
    }

    /// A level's stages, from the first to the goal's. A level with one circuit has none.
    pub fn all(map: &Map) -> Vec<Stage> {
        let doors_ahead = map.walks(|to| Some(map.is_door(to).into()), None).distances(map.goals());
        let (start, mut stages) = (map.cells[0], Vec::<Stage>::new());
        let circuits: Circuits =
            map.cells.iter().filter_map(|&at| map.terrain().door(at)).collect();
        if circuits.iter().count() < 2 || doors_ahead[start as usize] >= FAR {
            return stages;
        }
        for depth in (0..=doors_ahead[start as usize]).rev() {
            let stage = Stage::within(map, reach(map, |to| doors_ahead[to as usize] >= depth));
            // Doors that the last stage's buttons open are no new obstacle.
            let is_new = |last: &Stage| stage.exits.iter().any(|exit| !last.exits.has(exit));
            if depth == 0 || stages.last().is_none_or(is_new) {
                stages.push(stage);
            }
        }
        stages
    }

    fn within(map: &Map, inside: Cells) -> Stage {
        let onwards = map.steps.iter().filter(|&&(from, to)| inside.has(from) && !inside.has(to));
        let exit_doors: Cells = onwards.map(|&(_, to)| to).collect();
        let cells = inside | exit_doors;
        let pieces = Board::new(&map.level, &State::start(&map.level)).world.cubes;
        Stage {
            cells,
            exit_doors,
            exits: exit_doors.iter().filter_map(|door| map.terrain().door(door)).collect(),
            untouched: pieces.iter().filter(|&(cell, _)| !cells.has(cell)).collect(),
            pits: cells.iter().filter(|&cell| map.is_pit(cell)).collect(),
            kept: Kept::All,
        }
    }

    /// The ways to make its table smaller, from the best bound to the cheapest. The table after it
    /// holds `later` pieces at most.
    pub fn choices(&self, map: &Map, earlier: Option<&Stage>, later: usize) -> Vec<Stage> {
        let pieces = Board::new(&map.level, &State::start(&map.level)).world.cubes;
        let pieces = pieces.standing().filter(|&cell| self.cells.has(cell)).count();
        let is_here = |&&button: &&Cell| self.cells.has(button);
        let buttons = |exit| map.terrain().buttons(exit).iter().filter(is_here).count();
        let buttons = self.exits.iter().map(buttons).max().unwrap_or(0);
        let pits = self.pits - earlier.map_or(Cells::NONE, |earlier| earlier.cells);
        let jobs = buttons + pits.len() as usize + later;
        let best = match jobs < pieces {
            true => Stage { kept: Kept::ForAllJobs(jobs), pits, ..self.clone() },
            false => self.clone(),
        };
        let cheapest = Stage { kept: Kept::ForTheExit(buttons), pits: Cells::NONE, ..self.clone() };
        [best].into_iter().chain((buttons < pieces).then_some(cheapest)).collect()
    }

    /// Whether the table takes this circuit's doors to be open, whatever is on its buttons.
    #[inline]
    pub fn holds_open(&self, circuit: Circuit) -> bool {
        self.kept != Kept::All && !self.exits.has(circuit)
    }

    /// Of the doors in a line of sight, the one that the table asks to be open.
    pub fn gate(&self, doors: Circuits) -> Option<Circuit> {
        let exit = doors.iter().find(|&door| self.exits.has(door));
        exit.or(doors.iter().find(|&door| !self.holds_open(door)))
    }

    /// Whether the pieces beyond lie as they did at first.
    #[inline]
    pub fn is_intact(&self, cubes: &Cubes) -> bool {
        cubes.iter().filter(|&(cell, _)| !self.cells.has(cell)).eq(self.untouched.iter())
    }
}

/// The cells that the player reaches from the start by steps onto those that are allowed.
fn reach(map: &Map, is_allowed: impl Fn(Cell) -> bool) -> Cells {
    let mut cells = Cells::NONE.with(map.cells[0]);
    loop {
        let before = cells;
        for &(from, to) in &map.steps {
            if cells.has(from) && is_allowed(to) {
                cells.insert(to);
            }
        }
        if cells == before {
            return cells;
        }
    }
}

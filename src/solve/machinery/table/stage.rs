//! Cuts a level into stages at its doors, so that no table has to hold all of its cubes.
//!
//! A stage is all that the player can reach before one more door on the way to the goal. It lasts
//! until such a door is of use, and so long nothing beyond has been touched. So its table needs only
//! the cubes on this side, and ends in the table of the next stage.
//!
//! Mostly it needs fewer still. With the doors behind held open and the pits behind filled, a cube
//! is of use only for a job that lies ahead: a button or a pit. Take all others off the board, and
//! the route still wins, if a marble may stop wherever one of them could have braked it. So a table
//! of as many cubes as there are jobs is enough, and the bound is the least over those choices.
//! Neither a cube nor a portal gets past a grille, so one that has no job on its side is left out too.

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
    /// Those of the stage before.
    pub behind: Cells,
    /// Those that no grille parts from the work that is left. Only there is a piece or a side of use.
    pub useful: Cells,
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

    /// A level's stages, from the first to the goal's.
    pub fn all(map: &Map) -> Vec<Stage> {
        let doors_ahead = map.walks(|to| Some(map.is_door(to).into()), None).distances(map.goals());
        let (start, mut stages) = (map.cells[0], Vec::<Stage>::new());
        if doors_ahead[start as usize] >= FAR {
            return stages;
        }
        for depth in (0..=doors_ahead[start as usize]).rev() {
            let inside =
                reach(map, Cells::NONE.with(start), |to| doors_ahead[to as usize] >= depth);
            let stage = Stage::within(map, inside);
            // Doors that the last stage's buttons open are no new obstacle.
            let is_new = |last: &Stage| stage.exits.iter().any(|exit| !last.exits.has(exit));
            if depth == 0 || stages.last().is_none_or(is_new) {
                let behind = stages.last().map_or(Cells::NONE, |last| last.cells);
                stages.push(Stage { behind, ..stage });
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
            behind: Cells::NONE,
            useful: cells,
            exit_doors,
            exits: exit_doors.iter().filter_map(|door| map.terrain().door(door)).collect(),
            untouched: pieces.iter().filter(|&(cell, _)| !cells.has(cell)).collect(),
            pits: cells.iter().filter(|&cell| map.is_pit(cell)).collect(),
            kept: Kept::All,
        }
    }

    /// The ways to make its table smaller, from the best bound to the cheapest. `next` is the stage
    /// after it, and how many pieces the table of that holds.
    pub fn choices(&self, map: &Map, next: Option<(&Stage, usize)>) -> Vec<Stage> {
        let (terrain, pieces) =
            (map.terrain(), Board::new(&map.level, &State::start(&map.level)).world.cubes);
        let count = |cells: Cells| pieces.standing().filter(|&cell| cells.has(cell)).count();
        let buttons = |exit| terrain.buttons(exit).iter().copied().filter(|&at| self.cells.has(at));
        let for_the_exit = self.exits.iter().map(|exit| buttons(exit).count()).max().unwrap_or(0);
        let (pits, later) =
            (self.pits - self.behind, next.map_or(Cells::NONE, |(it, _)| it.useful));
        let doors = terrain
            .doors()
            .iter()
            .copied()
            .filter(|&at| terrain.door(at).is_some_and(|it| self.exits.has(it)));
        let work = pits
            | later
            | self.exits.iter().flat_map(buttons).chain(doors).chain(map.goals()).collect();
        let useful = reach(map, work, |to| !terrain.closes_portals(to)) & self.cells;
        let for_later = next.map_or(0, |(_, most)| most.min(count(later & self.cells)));
        let jobs = (for_the_exit + pits.len() as usize + for_later).min(count(useful));
        let keeping = |kept, pits| Stage { kept, pits, useful, ..self.clone() };
        let best = match jobs < count(self.cells) {
            true => keeping(Kept::ForAllJobs(jobs), pits),
            false => self.clone(),
        };
        let cheapest = keeping(Kept::ForTheExit(for_the_exit), Cells::NONE);
        [best].into_iter().chain((for_the_exit < jobs).then_some(cheapest)).collect()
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

    /// These pieces of the stage, and those beyond it.
    pub fn with_untouched(&self, cubes: &Cubes) -> Cubes {
        cubes.iter().chain(self.untouched.iter()).collect()
    }

    /// Whether the stage may end with some of the pieces lying like this, if they are any at all.
    pub fn may_leave(&self, cubes: &Cubes) -> bool {
        cubes.iter().all(|(cell, piece)| self.cells.has(cell) || self.untouched.has(cell, piece))
    }

    /// Whether its table leaves out pieces that later stages need, which may then be anywhere.
    pub fn loses_track(&self) -> bool {
        matches!(self.kept, Kept::ForTheExit(_))
    }

    /// Whether the pieces beyond lie as they did at first.
    #[inline]
    pub fn is_intact(&self, cubes: &Cubes) -> bool {
        cubes.iter().filter(|&(cell, _)| !self.cells.has(cell)).eq(self.untouched.iter())
    }
}

/// The cells that the player reaches from these by steps onto those that are allowed.
fn reach(map: &Map, mut cells: Cells, is_allowed: impl Fn(Cell) -> bool) -> Cells {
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

//! Cuts a level into stages at its doors, so that no table has to hold all of its cubes.
//!
//! A stage is all that the player can reach before one more door, which leads to the goal or to a
//! button that is needed. It lasts until such a door is of use, and so long nothing beyond has been
//! touched. So its table needs only the cubes on this side, and ends in the table of the next stage.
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
    solve::machinery::{
        locks::{shut, unlock},
        map::{Map, Sight},
    },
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
    /// Those that have a free button beyond, and so stay shut as long as the stage lasts.
    pub shut: Circuits,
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
    /// Any so many, which are enough to get out. Those of the rest that are needed later may be anywhere by then.
    ForTheExit(usize),
}

impl Stage {
    /// The one stage of a level that is not cut.
    pub fn whole(map: &Map) -> Stage {
        Stage::within(map, map.cells.iter().copied().collect())
    }

    /// A level's stages, from the first to the goal's. It has none if the doors can never open.
    pub fn all(map: &Map) -> Vec<Stage> {
        let doors_ahead = map.walks(|to| Some(map.is_door(to).into()), None).distances(map.goals());
        let (start, pieces) = (Cells::NONE.with(map.cells[0]), pieces(map));
        let is_needed = |&it: &Circuit| {
            !map.has_goal(&unlock(map, &pieces, start, |_, _, circuit| circuit != it))
        };
        let needed: Circuits = Circuit::ALL.into_iter().filter(is_needed).collect();
        let (mut stages, mut opened) = (Vec::<Stage>::new(), Circuits::default());
        loop {
            // A door that an earlier stage has opened is no new obstacle, and nor is one that leads
            // aside to nothing that is needed.
            let inside = unlock(map, &pieces, start, |inside, door, circuit| {
                let is_aside = || {
                    inside.iter().any(|at| doors_ahead[at as usize] <= doors_ahead[door as usize])
                };
                opened.has(circuit) || !needed.has(circuit) && is_aside()
            });
            let behind = stages.last().map_or(Cells::NONE, |last| last.cells);
            if map.has_goal(&inside) {
                stages.push(Stage { behind, ..Stage::whole(map) });
                return stages;
            }
            let stage = Stage { behind, ..Stage::within(map, inside) };
            if stage.exits.is_empty() {
                return Vec::new();
            }
            opened = opened.iter().chain(stage.exits.iter()).collect();
            stages.push(stage);
        }
    }

    fn within(map: &Map, inside: Cells) -> Stage {
        let (terrain, shut) = (map.terrain(), shut(map, &pieces(map), &inside));
        let onwards = map.steps.iter().filter(|&&(from, to)| inside.has(from) && !inside.has(to));
        let can_open = |&door: &Cell| terrain.door(door).is_some_and(|it| !shut.has(it));
        let exit_doors: Cells = onwards.map(|&(_, to)| to).filter(can_open).collect();
        let cells = inside | exit_doors;
        Stage {
            cells,
            behind: Cells::NONE,
            useful: cells,
            exit_doors,
            exits: exit_doors.iter().filter_map(|door| terrain.door(door)).collect(),
            shut,
            untouched: pieces(map).iter().filter(|&(cell, _)| !cells.has(cell)).collect(),
            pits: cells.iter().filter(|&cell| map.is_pit(cell)).collect(),
            kept: Kept::All,
        }
    }

    /// The ways to make its table smaller, from the best bound to the cheapest. `next` is the stage
    /// after it, and how many pieces the table of that holds.
    pub fn choices(&self, map: &Map, next: Option<(&Stage, usize)>) -> Vec<Stage> {
        let (terrain, count) = (map.terrain(), |cells| pieces_on(map, cells));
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
        let useful = map.walk_from(work, |to| !terrain.closes_portals(to)) & self.cells;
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

    /// How many pieces begin in it, and in no earlier stage.
    pub fn own_pieces(&self, map: &Map) -> usize {
        pieces_on(map, self.cells - self.behind)
    }

    /// Whether the table takes this circuit's doors to be open, whatever is on its buttons.
    #[inline]
    pub fn holds_open(&self, circuit: Circuit) -> bool {
        self.kept != Kept::All && !self.exits.has(circuit)
    }

    /// Whether the cell is a button or a door of a circuit that leads on.
    pub fn works_exit(&self, map: &Map, cell: Cell) -> bool {
        map.terrain().tile(cell).circuit().is_some_and(|circuit| self.exits.has(circuit))
    }

    /// Whether a line of sight can be clear while the stage lasts.
    pub fn may_see(&self, map: &Map, cell: Cell, sight: Sight) -> bool {
        sight.doors.iter().all(|door| !self.shut.has(door))
            && !self.untouched.standing().any(|piece| map.hides(piece, cell, sight.side))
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

/// As the level begins.
fn pieces(map: &Map) -> Cubes {
    Board::new(&map.level, &State::start(&map.level)).world.cubes
}

fn pieces_on(map: &Map, cells: Cells) -> usize {
    pieces(map).standing().filter(|&cell| cells.has(cell)).count()
}

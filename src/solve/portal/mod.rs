//! A shortest-path search over cells alone, not over (player, blue, yellow).
//!
//! The entry portal can always be fired at the last moment, so a jump is this: fire the exit at a
//! side in sight, *carry* that shot to the nearest side that takes a portal, and step in. It costs
//! the carry plus one. After a jump both portals face cells that the player has already been on,
//! so only the portals that stand at the outset add anything: each is one more exit from the first
//! cell. With fire, arriving earlier is never worse, so cells still suffice.
//!
//! A player who arrives along a row gains nothing by firing along that row: the same shot from the
//! cell before lands no later, since a step shortens the carry by one at most. Likewise for columns.

mod calendar;
mod carry;
mod sight;
mod spell;

use calendar::Calendar;
use carry::Carries;
use sight::Sights;

use super::{Answer, Cancel};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Action, Colour, Level, State},
};

/// How well the searching player uses the gun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gun {
    None,
    Uncarried,
    Full,
}

pub fn moves_left(
    level: &Level,
    state: &State,
    player: Pos,
    gun: Gun,
    cancel: &Cancel,
) -> Answer<u32> {
    Search::new(level, gun).run(state, player, cancel)
}

pub fn route(
    level: &Level,
    state: &State,
    player: Pos,
    loaded: Colour,
    cancel: &Cancel,
) -> Answer<Vec<Action>> {
    let mut search = Search::new(level, Gun::Full);
    let found = search.run(state, player, cancel)?;
    Ok(found.map(|_| spell::actions(level, state, player, loaded, &search.legs(), &search.carries)))
}

/// How a cell was first reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Came {
    Unreached,
    Start,
    Step(Dir),
    Jump,
}

/// A jump whose exit is fired from `origin` towards `dir`, or stands there already.
#[derive(Clone, Copy)]
struct Jump {
    origin: u32,
    landing: u32,
    dir: Dir,
}

enum Leg {
    Step(Dir),
    Jump(Jump),
}

/// The shots that are worth trying from a cell.
#[derive(Clone, Copy)]
enum Shots {
    All,
    Across(Dir),
}

struct Search<'a> {
    grid: &'a Grid,
    gun: Gun,
    cake: usize,
    ignition: Option<&'a [u32]>,
    sights: Sights<'a>,
    carries: Carries<'a>,
    came: Vec<Came>,
    /// The earliest booked landing of a carried shot on each cell, or 0.
    booked: Vec<u32>,
    calendar: Calendar<Jump>,
    /// The jumps that were first to their cells, in order of time.
    landed: Vec<Jump>,
}

impl<'a> Search<'a> {
    fn new(level: &'a Level, gun: Gun) -> Search<'a> {
        let grid = level.grid();
        let ignition = level.flames().is_lit().then(|| level.flames().ignition());
        Search {
            grid,
            gun,
            cake: grid.index(level.piece(Tile::Cake).unwrap_or_default()),
            ignition,
            sights: Sights::new(grid),
            carries: Carries::new(grid, ignition),
            came: vec![Came::Unreached; grid.tiles().len()],
            booked: vec![0; grid.tiles().len()],
            calendar: Calendar::new(),
            landed: Vec::new(),
        }
    }

    fn run(&mut self, state: &State, player: Pos, cancel: &Cancel) -> Answer<u32> {
        let start = self.grid.index(player);
        let mut now = state.moves;
        self.came[start] = Came::Start;
        for side in state.portals().sides() {
            self.book(start, self.grid.index(side.front), side.dir, now);
        }
        let mut front = vec![(start as u32, Shots::All)];
        let mut beyond = Vec::new();
        while !front.is_empty() || !self.calendar.is_empty() {
            cancel.check()?;
            for (cell, shots) in front.drain(..) {
                self.expand(cell as usize, shots, now, &mut beyond);
            }
            now += 1;
            // Jumps land after the steps, so that walking wins a tie.
            for jump in self.calendar.due(now) {
                if self.came[jump.landing as usize] == Came::Unreached {
                    self.came[jump.landing as usize] = Came::Jump;
                    self.landed.push(jump);
                    // A portal that stood at the outset may have been fired from anywhere.
                    let from_outset = jump.origin as usize == start;
                    beyond.push((
                        jump.landing,
                        if from_outset { Shots::All } else { Shots::Across(jump.dir) },
                    ));
                }
            }
            if self.came[self.cake] != Came::Unreached {
                return Ok(Some(now - state.moves));
            }
            std::mem::swap(&mut front, &mut beyond);
        }
        Ok(None)
    }

    fn expand(&mut self, cell: usize, shots: Shots, now: u32, beyond: &mut Vec<(u32, Shots)>) {
        let tiles = self.grid.tiles();
        for dir in Dir::ALL {
            let next = self.grid.next(cell, dir);
            if tiles[next].is_wall() {
                continue;
            }
            if tiles[next].is_ground()
                && self.came[next] == Came::Unreached
                && self.is_safe(next, now + 1)
            {
                self.came[next] = Came::Step(dir);
                beyond.push((next as u32, Shots::Across(dir)));
            }
            let worth_trying = match (self.gun, shots) {
                (Gun::None, _) => false,
                (Gun::Full, Shots::Across(came)) => came.is_vertical() != dir.is_vertical(),
                _ => true,
            };
            if worth_trying && let Some(landing) = self.sights.landing(next, dir) {
                self.book(cell, landing, dir, now);
            }
        }
    }

    fn book(&mut self, origin: usize, landing: usize, dir: Dir, now: u32) {
        if self.came[landing] != Came::Unreached {
            return;
        }
        let Some(carry) = self.carries.length(origin, now) else { return };
        let arrival = now + carry + 1;
        if !self.is_safe(landing, arrival) {
            return;
        }
        if carry > 0 {
            if self.gun != Gun::Full || (1..=arrival).contains(&self.booked[landing]) {
                return;
            }
            self.booked[landing] = arrival;
        }
        self.calendar.add(
            now,
            arrival,
            Jump { origin: origin as u32, landing: landing as u32, dir },
        );
    }

    fn is_safe(&self, cell: usize, moves: u32) -> bool {
        self.ignition.is_none_or(|ignition| moves < ignition[cell])
    }

    /// The way to the cake, once it is reached.
    fn legs(&self) -> Vec<Leg> {
        let mut earlier_jumps = self.landed.iter().rev();
        let mut legs = Vec::new();
        let mut cell = self.cake;
        loop {
            if let Came::Step(dir) = self.came[cell] {
                legs.push(Leg::Step(dir));
                cell = self.grid.next(cell, dir.opposite());
            } else if let Some(&jump) = earlier_jumps.find(|jump| jump.landing as usize == cell) {
                legs.push(Leg::Jump(jump));
                cell = jump.origin as usize;
            } else {
                legs.reverse();
                return legs;
            }
        }
    }
}

//! The search itself, one move at a time: all steps, then the shots, then the jumps that fall due.

use super::{Gun, Jump, Leg, calendar::Calendar, carry::Carries, front::Front, sight::Sights};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Level, State},
    solve::{Answer, Cancel},
};

/// Shorter carries are booked without a look for an earlier one, so a maze never touches that table.
const LONG_CARRY: u32 = 8;

/// What the search knows of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(u8);

impl Mark {
    const WALL: Mark = Mark(0);

    const UNREACHED: Mark = Mark(2);

    /// A pit is neither of the two.
    fn of(tile: Tile) -> Mark {
        Mark(u8::from(!tile.is_wall()) + u8::from(tile.is_ground()))
    }

    /// Neighbours are reached at most a move apart, so two bits of the move tell which came first.
    fn reached_on(moves: u32) -> Mark {
        Mark(4 + moves as u8 % 4)
    }
}

pub struct Search<'a> {
    pub carries: Carries<'a>,
    grid: &'a Grid,
    gun: Gun,
    cake: usize,
    ignition: Option<&'a [u32]>,
    sights: Sights,
    marks: Vec<Mark>,
    /// The earliest booked landing of a long carry on each cell, or 0.
    booked: Vec<u32>,
    calendar: Calendar<Jump>,
    /// The jumps that were first to their cells, in order of time. A count does without them.
    landed: Option<Vec<Jump>>,
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, gun: Gun) -> Search<'a> {
        let grid = level.grid();
        let ignition = level.flames().is_lit().then(|| level.flames().ignition());
        Search {
            carries: Carries::new(level, ignition),
            grid,
            gun,
            cake: grid.index(level.piece(Tile::Cake).unwrap_or_default()),
            ignition,
            sights: Sights::new(grid),
            marks: grid.tiles().iter().map(|&tile| Mark::of(tile)).collect(),
            booked: vec![0; grid.tiles().len()],
            calendar: Calendar::new(),
            landed: None,
        }
    }

    pub fn keeping_jumps(self) -> Search<'a> {
        Search { landed: Some(Vec::new()), ..self }
    }

    pub fn run(&mut self, state: &State, player: Pos, cancel: &Cancel) -> Answer<u32> {
        let (start, mut now) = (self.grid.index(player), state.moves);
        let [mut front, mut beyond, mut along_rows, mut along_columns] = <[Front; 4]>::default();
        self.marks[start] = Mark::reached_on(now);
        front.push(start);
        while !front.cells().is_empty() || !self.calendar.is_empty() {
            cancel.check()?;
            let shooters = [&mut along_rows, &mut along_columns];
            // Two calls, so that the compiler makes a loop with no test for fire in it.
            match self.ignition {
                None => self.step(&front, now, &mut beyond, shooters, |_| true),
                Some(ignition) => {
                    self.step(&front, now, &mut beyond, shooters, |cell| now + 1 < ignition[cell])
                }
            }
            if now == state.moves {
                for side in state.portals().sides() {
                    self.book(start, self.grid.index(side.front), side.dir, now, &mut beyond);
                }
            }
            if self.gun != Gun::None {
                self.shoot(&along_rows, false, now, &mut beyond);
                self.shoot(&along_columns, true, now, &mut beyond);
            }
            now += 1;
            while let Some(jump) = self.calendar.take_due(now) {
                self.land(jump, now, &mut beyond);
            }
            if self.marks[self.cake] != Mark::UNREACHED {
                return Ok(Some(now - state.moves));
            }
            std::mem::swap(&mut front, &mut beyond);
        }
        Ok(None)
    }

    /// Walks on from each cell of `front`, and lists those worth firing from along each axis.
    #[inline(always)]
    fn step(
        &mut self,
        front: &Front,
        now: u32,
        beyond: &mut Front,
        mut shooters: [&mut Front; 2],
        is_safe: impl Fn(usize) -> bool,
    ) {
        let (earlier, later) = (Mark::reached_on(now + 3), Mark::reached_on(now + 1));
        let (marks, stride) = (&mut self.marks[..], self.grid.stride());
        let carries_shots = self.gun == Gun::Full;
        beyond.reset(4 * front.cells().len());
        shooters.iter_mut().for_each(|shooters| shooters.reset(front.cells().len()));
        for &cell in front.cells() {
            let cell = cell as usize;
            for (gap, shooters) in [1, stride].into_iter().zip(&mut shooters) {
                let (mut has_room, mut is_late) = (false, false);
                for next in [cell - gap, cell + gap] {
                    let mark = marks[next];
                    let enters = (mark == Mark::UNREACHED) & is_safe(next);
                    marks[next] = std::hint::select_unpredictable(enters, later, mark);
                    beyond.push_if(next, enters);
                    has_room |= mark != Mark::WALL;
                    is_late |= mark == earlier;
                }
                shooters.push_if(cell, has_room & !(is_late & carries_shots));
            }
        }
    }

    #[inline(always)]
    fn shoot(&mut self, shooters: &Front, vertical: bool, now: u32, beyond: &mut Front) {
        for &cell in shooters.cells() {
            for (landing, dir) in self.sights.ends(cell as usize, vertical) {
                if self.marks[landing] == Mark::UNREACHED
                    && self.grid.tiles()[self.grid.next(landing, dir)] == Tile::Wall
                {
                    self.book(cell as usize, landing, dir, now, beyond);
                }
            }
        }
    }

    #[inline(always)]
    fn book(&mut self, origin: usize, landing: usize, dir: Dir, now: u32, beyond: &mut Front) {
        let Some(carry) = self.carries.length(origin, now) else { return };
        let jump = Jump { origin: origin as u32, landing: landing as u32, dir };
        let arrival = now + carry + 1;
        if self.ignition.is_some_and(|ignition| ignition[landing] <= arrival) {
            return;
        }
        if carry == 0 {
            self.land(jump, arrival, beyond);
        } else if self.gun == Gun::Full
            && (carry < LONG_CARRY || self.is_earliest(landing, arrival))
        {
            self.calendar.add(now, arrival, jump);
        }
    }

    fn is_earliest(&mut self, landing: usize, arrival: u32) -> bool {
        let booked = &mut self.booked[landing];
        let is_earliest = !(1..=arrival).contains(booked);
        if is_earliest {
            *booked = arrival;
        }
        is_earliest
    }

    #[inline(always)]
    fn land(&mut self, jump: Jump, moves: u32, beyond: &mut Front) {
        let mark = &mut self.marks[jump.landing as usize];
        if *mark == Mark::UNREACHED {
            *mark = Mark::reached_on(moves);
            beyond.push(jump.landing as usize);
            self.landed.iter_mut().for_each(|landed| landed.push(jump));
        }
    }

    /// The way to the cake, once it is reached. Walking wins a tie.
    pub fn legs(&self) -> Vec<Leg> {
        let mut earlier_jumps = self.landed.iter().flatten().rev();
        let (mut legs, mut cell, mut heading) = (Vec::new(), self.cake, Dir::Up);
        loop {
            let earlier = Mark::reached_on(u32::from(self.marks[cell].0) + 3);
            let came = |dir: &Dir| self.marks[self.grid.next(cell, dir.opposite())] == earlier;
            // Keeping the heading gives long straight stretches, which are easier to follow.
            if let Some(dir) = [heading].into_iter().chain(Dir::ALL).find(came) {
                legs.push(Leg::Step(dir));
                (cell, heading) = (self.grid.next(cell, dir.opposite()), dir);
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

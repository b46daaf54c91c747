//! The search itself, one move at a time: steps and shots, and then the jumps that fall due.

use std::collections::HashMap;

use super::{Gun, Jump, Leg, bucket_queue::BucketQueue, carry::Carries, sight::Sights};
use crate::{
    grid::{Dir, Grid, Pos, Tile},
    rules::{Level, State},
    solve::{Answer, Cancel, queue::Queue},
};

/// Shorter carries are booked with no look for an earlier one, so a maze never touches that map.
const LONG_CARRY: u32 = 8;

/// What the search knows of a cell. No two values share a bit, so two cells are tested at once.
type Mark = u8;
const WALL: Mark = 0;
/// A pit or a dull wall.
const BARREN: Mark = 1;
const UNREACHED: Mark = 2;

/// Neighbours are reached at most a move apart, so four marks in rotation tell which came first.
fn reached_on(moves: u32) -> Mark {
    16 << (moves % 4)
}

fn reached_before(moves: u32) -> Mark {
    reached_on(moves + 3)
}

/// The mark of the move before the one that `mark` stands for.
fn previous(mark: Mark) -> Mark {
    if mark == reached_on(0) { reached_on(3) } else { mark >> 1 }
}

pub struct Search<'a> {
    pub carries: Carries<'a>,
    grid: &'a Grid,
    gun: Gun,
    cake: usize,
    ignition: Option<&'a [u32]>,
    sights: Sights,
    /// The earliest booked landing of a long carry on each cell that has one.
    booked: HashMap<u32, u32>,
    pending: BucketQueue<Jump>,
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
            booked: HashMap::new(),
            pending: BucketQueue::new(),
            landed: None,
        }
    }

    pub fn keeping_jumps(self) -> Search<'a> {
        Search { landed: Some(Vec::new()), ..self }
    }

    /// The fewest moves to the cake, with the marks that [`Search::legs`] needs.
    pub fn run(&mut self, state: &State, player: Pos, cancel: &Cancel) -> Answer<(u32, Vec<Mark>)> {
        let unvisited = |tile: &Tile| {
            if tile.is_walkable() {
                UNREACHED
            } else if tile.takes_portals() {
                WALL
            } else {
                BARREN
            }
        };
        let mut marks: Vec<Mark> = self.grid.tiles().iter().map(unvisited).collect();
        // Two calls, so that the compiler makes one loop with no test for fire in it.
        let moves = match self.ignition {
            None => self.spread(&mut marks, state, player, cancel, |_, _| true),
            Some(ignition) => {
                self.spread(&mut marks, state, player, cancel, |cell, moves| moves < ignition[cell])
            }
        };
        Ok(moves?.map(|moves| (moves, marks)))
    }

    #[inline(never)]
    fn spread(
        &mut self,
        marks: &mut [Mark],
        state: &State,
        player: Pos,
        cancel: &Cancel,
        is_safe: impl Fn(usize, u32) -> bool,
    ) -> Answer<u32> {
        let (start, stride, mut now) = (self.grid.index(player), self.grid.stride(), state.moves);
        let mut queue = Queue::starting_at(start);
        let mut round = queue.next_round();
        marks[start] = reached_on(now);
        for side in state.portals().sides() {
            self.book(
                marks,
                &mut queue,
                Jump::new(start, self.grid.index(side.front), side.dir),
                now,
            );
        }
        while !round.is_empty() || !self.pending.is_empty() {
            cancel.check()?;
            let outdone_by = match self.gun {
                Gun::None => Mark::MAX,
                Gun::Uncarried => 0,
                Gun::Full => reached_before(now),
            };
            for place in round {
                let cell = queue.at(place);
                let mut step = |next: usize| {
                    let mark = marks[next];
                    if mark == UNREACHED && is_safe(next, now + 1) {
                        marks[next] = reached_on(now + 1);
                        queue.push(next);
                    }
                    mark
                };
                let in_row = step(cell - 1) | step(cell + 1);
                let in_column = step(cell - stride) | step(cell + stride);
                if in_row != WALL && in_row & outdone_by == 0 {
                    self.shoot(marks, &mut queue, cell, self.sights.along_row(cell), now);
                }
                if in_column != WALL && in_column & outdone_by == 0 {
                    self.shoot(marks, &mut queue, cell, self.sights.along_column(cell), now);
                }
            }
            now += 1;
            while let Some(jump) = self.pending.take_due(now) {
                self.land(marks, &mut queue, jump, now);
            }
            if marks[self.cake] != UNREACHED {
                return Ok(Some(now - state.moves));
            }
            round = queue.next_round();
        }
        Ok(None)
    }

    #[inline(always)]
    fn shoot(
        &mut self,
        marks: &mut [Mark],
        queue: &mut Queue,
        origin: usize,
        [back, forth]: [(usize, Dir); 2],
        now: u32,
    ) {
        self.shoot_at(marks, queue, Jump::new(origin, back.0, back.1), now);
        self.shoot_at(marks, queue, Jump::new(origin, forth.0, forth.1), now);
    }

    #[inline(always)]
    fn shoot_at(&mut self, marks: &mut [Mark], queue: &mut Queue, jump: Jump, now: u32) {
        let landing = jump.landing as usize;
        if marks[landing] == UNREACHED && marks[self.grid.next(landing, jump.dir)] == WALL {
            self.book(marks, queue, jump, now);
        }
    }

    #[inline(always)]
    fn book(&mut self, marks: &mut [Mark], queue: &mut Queue, jump: Jump, now: u32) {
        let origin = jump.origin as usize;
        // The marks are in the cache, and the tiles that the carries go by are not.
        let is_beside_wall = Dir::ALL
            .into_iter()
            .fold(false, |any, dir| any | (marks[self.grid.next(origin, dir)] == WALL));
        let carry = if is_beside_wall { Some(0) } else { self.carries.length(origin, now) };
        let Some(carry) = carry else { return };
        let (landing, arrival) = (jump.landing as usize, now + carry + 1);
        if self.ignition.is_some_and(|ignition| ignition[landing] <= arrival) {
            return;
        }
        if carry == 0 {
            self.land(marks, queue, jump, arrival);
        } else if self.gun == Gun::Full
            && (carry < LONG_CARRY || self.is_earliest(landing, arrival))
        {
            self.pending.add(now, arrival, jump);
        }
    }

    fn is_earliest(&mut self, landing: usize, arrival: u32) -> bool {
        let booked = self.booked.entry(landing as u32).or_insert(u32::MAX);
        let is_earliest = arrival < *booked;
        if is_earliest {
            *booked = arrival;
        }
        is_earliest
    }

    #[inline(always)]
    fn land(&mut self, marks: &mut [Mark], queue: &mut Queue, jump: Jump, moves: u32) {
        let mark = &mut marks[jump.landing as usize];
        if *mark == UNREACHED {
            *mark = reached_on(moves);
            queue.push(jump.landing as usize);
            if let Some(landed) = &mut self.landed {
                landed.push(jump);
            }
        }
    }

    /// The way to the cake, once it is reached. Walking wins a tie.
    pub fn legs(&self, marks: &[Mark]) -> Vec<Leg> {
        let mut earlier_jumps = self.landed.iter().flatten().rev();
        let (mut legs, mut cell, mut heading) = (Vec::new(), self.cake, Dir::Up);
        loop {
            let earlier = previous(marks[cell]);
            let came = |dir: &Dir| marks[self.grid.next(cell, dir.opposite())] == earlier;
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

//! Plays the kernel with a real pair of portals, and tells what happened by row and column.

use std::sync::Arc;

use super::{
    Board, Colour, Event, Loss, Machinery, Movement, Portals, Refusal, Side, Status,
    kernel::{Cell, Step, Terrain},
};
use crate::grid::{Circuit, Dir, Pos};

pub(super) struct Walker<'a> {
    pub board: Board<'a>,
    pub portals: Portals,
}

/// What there is after a move.
pub(super) struct Moved {
    pub player: Pos,
    pub portals: Portals,
    pub machinery: Option<Arc<Machinery>>,
    pub event: Event,
}

impl Walker<'_> {
    fn terrain(&self) -> &Terrain {
        self.board.level.terrain()
    }

    fn player(&self) -> Pos {
        self.terrain().pos(self.board.world.player)
    }

    fn side(&self, side: Side<Cell>) -> Side {
        side.map(|front| self.terrain().pos(front))
    }

    pub fn shoot(&self, colour: Colour, dir: Dir) -> Result<(Portals, Event), Refusal> {
        let ray = self.terrain().ray(&self.board.world, dir)?;
        let side = self.side(ray.side);
        if self.portals.colour_on(side).is_some() {
            return Err(Refusal::SideTaken);
        }
        let tricks = self.terrain().tricks_of_shot(self.board.world.player, ray.doors);
        let movement = Movement::Shot { from: self.player(), colour, side };
        Ok((self.portals.with(colour, side), Event { tricks, ..movement.into() }))
    }

    pub fn walk(&self, dir: Dir) -> Result<Moved, Refusal> {
        self.walk_with(self.portals, dir)
    }

    fn walk_with(&self, mut portals: Portals, dir: Dir) -> Result<Moved, Refusal> {
        let (board, terrain) = (&self.board, self.terrain());
        let step = terrain.walk(&board.world, dir, |entry| {
            let exit = portals.exit_for(self.side(entry)).transpose()?;
            Ok(exit.map(|exit| exit.map(|front| terrain.cell(front))))
        })?;
        let player = terrain.pos(step.after.player);
        let fire = board.fire.map(|fire| terrain.burn(&step.after, fire));
        match fire.map_or_else(|| board.burns_next(player), |fire| fire.has(step.after.player)) {
            true if board.burns(player) => return Err(Refusal::Burning),
            true => return Err(Refusal::Catching),
            false => {}
        }
        let mut event = self.event(dir, &step);
        if terrain.closes_portals(step.after.player) {
            event.closed = std::mem::take(&mut portals);
        }
        let machinery = fire.map(|fire| Arc::new(Machinery { cubes: step.after.cubes, fire }));
        Ok(Moved { player, portals, machinery, event })
    }

    fn event(&self, dir: Dir, step: &Step) -> Event {
        let (terrain, before, from) = (self.terrain(), &self.board.world, self.player());
        let movement = match step.exit {
            Some(exit) => {
                Movement::Jump { entry: Side { front: from, dir }, exit: self.side(exit) }
            }
            None => Movement::Step { from, to: terrain.pos(step.after.player) },
        };
        let push = step.push.map(|push| push.map(|cell| terrain.pos(cell)));
        let Some(fire) = self.board.fire else { return Event { push, ..movement.into() } };
        let open_only_in = |world, other| {
            let has_changed = |&circuit: &Circuit| {
                terrain.is_open(world, circuit) && !terrain.is_open(other, circuit)
            };
            Circuit::ALL.into_iter().filter(has_changed).collect()
        };
        Event {
            push,
            tricks: terrain.tricks_of_step(before, fire, step),
            opened: open_only_in(&step.after, before),
            released: open_only_in(before, &step.after),
            ..movement.into()
        }
    }

    pub fn judge(&self) -> Status {
        let (board, terrain) = (&self.board, self.terrain());
        if board.is_won() {
            Status::Won
        } else if terrain.goal().is_some_and(|cake| board.burns(terrain.pos(cake))) {
            Status::Lost(Loss::CakeBurnt)
        } else if self.can_move() {
            Status::Playing
        } else if self.player().neighbours().into_iter().any(|pos| board.burns_next(pos)) {
            Status::Lost(Loss::Caught)
        } else {
            Status::Lost(Loss::Stuck)
        }
    }

    /// Whether a move is possible after some shots. Any two different sides, standing or in sight,
    /// can be made the pair.
    fn can_move(&self) -> bool {
        let sides = || {
            let has_gun = self.board.level.mode().has_gun();
            let aims = Dir::ALL.into_iter().filter(move |_| has_gun);
            aims.filter_map(|dir| self.board.aim(dir).ok()).chain(self.portals.sides())
        };
        let pairs = sides().flat_map(move |blue| {
            let others = sides().filter(move |&yellow| yellow != blue);
            others.map(move |yellow| {
                Portals::default().with(Colour::Blue, blue).with(Colour::Yellow, yellow)
            })
        });
        let allows = |portals| Dir::ALL.into_iter().any(|dir| self.walk_with(portals, dir).is_ok());
        allows(self.portals) || { pairs }.any(allows)
    }
}

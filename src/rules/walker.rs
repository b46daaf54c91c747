//! The rules for a player on foot, with the gun or without: steps, jumps, pushes and shots.

use std::sync::Arc;

use super::{Board, Colour, Deed, Event, Loss, Machinery, Portals, Push, Refusal, Side, Status};
use crate::grid::{
    Dir, Pos, Tile,
    tile::{self, Cube, Part},
};

pub(super) struct Walker<'a> {
    pub board: Board<'a>,
    pub player: Pos,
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
    pub fn shoot(&self, colour: Colour, dir: Dir) -> Result<(Portals, Event), Refusal> {
        let side = self.board.aim(self.player, dir)?;
        if self.portals.colour_on(side).is_some() {
            return Err(Refusal::SideTaken);
        }
        Ok((self.portals.with(colour, side), Deed::Shot { from: self.player, colour, side }.into()))
    }

    pub fn walk(&self, dir: Dir) -> Result<Moved, Refusal> {
        self.walk_with(self.portals, dir)
    }

    fn walk_with(&self, portals: Portals, dir: Dir) -> Result<Moved, Refusal> {
        let (board, from) = (&self.board, self.player);
        let entry = Side { front: from, dir };
        let (to, heading, deed) = match portals.exit_for(entry).transpose()? {
            Some(exit) => (exit.front, exit.dir.opposite(), Deed::Jump { entry, exit }),
            None => (from.step(dir), dir, Deed::Step { from, to: from.step(dir) }),
        };
        let mut moved = Moved { player: to, portals, machinery: None, event: deed.into() };
        let is_leaving = board.level.mode().exits_at_edge() && !board.level.grid().contains(to);
        match board.tile(to).traits().walker {
            _ if is_leaving => {}
            tile::Walker::Bumps => return Err(Refusal::Wall),
            tile::Walker::Falls => return Err(Refusal::Pit),
            tile::Walker::Walks if board.is_shut(to) => return Err(Refusal::Door),
            tile::Walker::Walks => {}
        }
        if board.has_cube(to) {
            moved.event.push = Some(self.push(to, heading, portals)?);
        }
        if board.tile(to).is(Part::Grille) {
            moved.event.closed = std::mem::take(&mut moved.portals);
        }
        moved.machinery = self.work_machinery(to, &mut moved.event).map(Arc::new);
        let burns = match &moved.machinery {
            Some(machinery) => machinery.fire.has(to),
            None => board.burns_next(to),
        };
        match burns {
            true if board.burns(to) => Err(Refusal::Burning),
            true => Err(Refusal::Catching),
            false => Ok(moved),
        }
    }

    fn push(&self, from: Pos, dir: Dir, portals: Portals) -> Result<Push, Refusal> {
        let (board, entry) = (&self.board, Side { front: from, dir });
        let exit = portals.exit_for(entry).transpose()?;
        let to = exit.map_or(from.step(dir), |exit| exit.front);
        let tile = board.tile(to);
        match tile.traits().cube {
            _ if to == from => Err(Refusal::CubeOntoItself),
            _ if board.has_cube(to) => Err(Refusal::CubeAtCube),
            _ if board.is_shut(to) => Err(Refusal::CubeAtDoor),
            Cube::Stops if tile.is(Part::Grille) => Err(Refusal::CubeAtGrille),
            Cube::Stops if Some(tile) == board.level.mode().goal() => Err(Refusal::CubeAtCake),
            Cube::Stops
                if board.level.mode().exits_at_edge() && !board.level.grid().contains(to) =>
            {
                Err(Refusal::CubeAtEdge)
            }
            Cube::Stops => Err(Refusal::CubeAtWall),
            fate @ (Cube::Slides | Cube::Fills) => Ok(Push {
                from,
                to,
                dir,
                exit,
                fills_pit: fate == Cube::Fills,
                smothers: board.burns(to),
            }),
        }
    }

    /// Moves the cube, the doors and then the fire, and notes in `event` what the doors did.
    fn work_machinery(&self, player: Pos, event: &mut Event) -> Option<Machinery> {
        let (before, fixtures) = self.board.machinery.zip(self.board.level.fixtures())?;
        let mut after = before.clone();
        if let Some(push) = event.push {
            after.cubes.remove(push.from);
            if push.fills_pit { &mut after.filled } else { &mut after.cubes }.insert(push.to);
        }
        let were_open = fixtures.are_all_pressed(&before.cubes, self.player);
        let are_open = fixtures.are_all_pressed(&after.cubes, player);
        event.opens_doors = (were_open != are_open).then_some(are_open);
        after.burn(fixtures, player);
        Some(after)
    }

    pub fn judge(&self) -> Status {
        let (board, level) = (&self.board, self.board.level);
        let cake = level.piece(Tile::Cake);
        if cake == Some(self.player) || !level.grid().contains(self.player) {
            Status::Won
        } else if cake.is_some_and(|cake| board.burns(cake)) {
            Status::Lost(Loss::CakeBurnt)
        } else if self.moves().next().is_some() {
            Status::Playing
        } else if self.player.neighbours().into_iter().any(|pos| board.burns_next(pos)) {
            Status::Lost(Loss::Caught)
        } else {
            Status::Lost(Loss::Stuck)
        }
    }

    /// Every move that is possible after some shots, which may come more than once. Any two
    /// different sides, standing or in sight, can be made the pair.
    pub fn moves(&self) -> impl Iterator<Item = Moved> {
        let sides = || {
            let has_gun = self.board.level.mode().has_gun();
            let aims = Dir::ALL.into_iter().filter(move |_| has_gun);
            aims.filter_map(|dir| self.board.aim(self.player, dir).ok()).chain(self.portals.sides())
        };
        let pairs = sides().flat_map(move |blue| {
            let others = sides().filter(move |&yellow| yellow != blue);
            others.map(move |yellow| {
                Portals::default().with(Colour::Blue, blue).with(Colour::Yellow, yellow)
            })
        });
        let moves = move |portals| {
            Dir::ALL.into_iter().filter_map(move |dir| self.walk_with(portals, dir).ok())
        };
        std::iter::once(self.portals).chain(pairs).flat_map(moves)
    }
}

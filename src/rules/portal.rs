//! Portal: reach the cake, with a gun.

use super::{Colour, Event, Level, Loss, Pieces, Refusal, Status, cornered, enter};
use crate::grid::{Dir, Grid, Pos, Tile};

/// One side of a wall: the side that a step from `front` towards `dir` runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub front: Pos,
    pub dir: Dir,
}

impl Side {
    pub fn wall(self) -> Pos {
        self.front.step(self.dir)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Portals([Option<Side>; 2]);

impl Portals {
    pub fn get(self, colour: Colour) -> Option<Side> {
        self.0[colour as usize]
    }

    pub fn colour_on(self, side: Side) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.get(colour) == Some(side))
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        self.0.into_iter().flatten()
    }

    pub fn with(mut self, colour: Colour, side: Side) -> Portals {
        self.0[colour as usize] = Some(side);
        self
    }
}

/// The side that a shot hits, if that side can hold a portal.
pub fn aim(grid: &Grid, from: Pos, dir: Dir) -> Result<Side, Refusal> {
    let mut side = Side { front: from, dir };
    while !grid.get(side.wall()).stops_shots() {
        side.front = side.wall();
    }
    if !grid.get(side.wall()).takes_portals() {
        Err(Refusal::DullWall)
    } else if !grid.get(side.front).is_walkable() {
        Err(Refusal::PitInFront)
    } else {
        Ok(side)
    }
}

pub(super) fn shoot(
    level: &Level,
    player: Pos,
    portals: Portals,
    colour: Colour,
    dir: Dir,
) -> Result<(Pieces, Event), Refusal> {
    let side = aim(level.grid(), player, dir)?;
    if portals.colour_on(side).is_some() {
        return Err(Refusal::SideTaken);
    }
    let portals = portals.with(colour, side);
    Ok((Pieces::Portal { player, portals }, Event::Shot { from: player, colour, side }))
}

pub(super) fn walk(
    level: &Level,
    player: Pos,
    portals: Portals,
    dir: Dir,
    moves: u32,
) -> Result<(Pieces, Event), Refusal> {
    let entry = Side { front: player, dir };
    let (to, event) = match portals.colour_on(entry) {
        Some(colour) => {
            let exit = portals.get(colour.other()).ok_or(Refusal::LonePortal)?;
            (exit.front, Event::Jump { entry, exit })
        }
        None => (player.step(dir), Event::Step { from: player, to: player.step(dir) }),
    };
    enter(level, to, moves)?;
    Ok((Pieces::Portal { player: to, portals }, event))
}

pub(super) fn judge(level: &Level, player: Pos, portals: Portals, moves: u32) -> Status {
    let cake = level.piece(Tile::Cake);
    if cake == Some(player) {
        Status::Won
    } else if cake.is_some_and(|cake| level.flames().burns(cake, moves)) {
        Status::Lost(Loss::CakeBurnt)
    } else if can_move(level, player, portals, moves + 1) {
        Status::Playing
    } else {
        cornered(level, player, moves)
    }
}

/// Any two different sides can be made the pair, so a jump needs only one beside the player and
/// another, standing or in sight, that is safe to come out of.
fn can_move(level: &Level, player: Pos, portals: Portals, moves: u32) -> bool {
    let safe = |pos| enter(level, pos, moves).is_ok();
    if player.neighbours().into_iter().any(safe) {
        return true;
    }
    let in_sight = || Dir::ALL.into_iter().filter_map(|dir| aim(level.grid(), player, dir).ok());
    in_sight().filter(|entry| entry.front == player).any(|entry| {
        in_sight().chain(portals.sides()).any(|exit| exit != entry && safe(exit.front))
    })
}

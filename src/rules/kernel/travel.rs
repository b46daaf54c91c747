//! Moving: steps, jumps and pushes.

use super::{Cell, Piece, Terrain, World};
use crate::{
    grid::{
        Dir, Pos,
        tile::{Cube, Part, Walker},
    },
    rules::{Refusal, Side},
};

/// Says of a side whether a portal stands on it, and then where the other one is.
pub trait Exits: FnMut(Side<Cell>) -> Result<Option<Side<Cell>>, Refusal> {}

impl<F: FnMut(Side<Cell>) -> Result<Option<Side<Cell>>, Refusal>> Exits for F {}

/// What a move did. Whoever asks for only a part of it pays for no more.
#[derive(Clone, Copy)]
pub struct Step {
    pub after: World,
    /// The portal that the player came out of.
    pub exit: Option<Side<Cell>>,
    pub push: Option<Push<Cell>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push<Place = Pos> {
    pub from: Place,
    pub to: Place,
    /// The way that it set off.
    pub dir: Dir,
    pub is_marble: bool,
    /// The portals that it went into and came out of. A marble can pass only once, since a second
    /// time round would take it through the player.
    pub passage: Option<(Side<Place>, Side<Place>)>,
    pub fate: Fate,
}

/// What becomes of a cube or a marble on the cell that it is pushed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Rests,
    /// A marble rests, because a cube, another marble or the player is in its way.
    Braked,
    /// A cube fills a pit.
    Fills,
    /// A marble is gone down a pit.
    Falls,
}

impl<Place: Copy> Push<Place> {
    /// The same push, with its cells named in another way.
    pub fn map<Other>(self, name: impl Fn(Place) -> Other) -> Push<Other> {
        let Push { from, to, dir, is_marble, passage, fate } = self;
        let passage = passage.map(|(entry, exit)| (entry.map(&name), exit.map(&name)));
        Push { from: name(from), to: name(to), dir, is_marble, passage, fate }
    }

    /// The portal that it came out of.
    pub fn exit(self) -> Option<Side<Place>> {
        self.passage.map(|(_, exit)| exit)
    }

    /// Whether the piece has gone into a pit.
    pub fn is_lost(self) -> bool {
        matches!(self.fate, Fate::Fills | Fate::Falls)
    }

    /// What is on `to` afterwards.
    #[inline]
    pub fn leaves(self) -> Option<Piece> {
        match self.fate {
            Fate::Falls => None,
            Fate::Fills => Some(Piece::Sunk),
            Fate::Rests | Fate::Braked => {
                Some(if self.is_marble { Piece::Marble } else { Piece::Cube })
            }
        }
    }
}

/// Where something is after going one cell on.
struct Arrival {
    cell: Cell,
    heading: Dir,
    exit: Option<Side<Cell>>,
}

/// Why a marble cannot roll at all, from why a cube could not be pushed.
fn for_a_marble(refusal: Refusal) -> Refusal {
    match refusal {
        Refusal::LonePortal => Refusal::LonePortal,
        Refusal::CubeAtDoor => Refusal::MarbleAtDoor,
        Refusal::CubeAtGrille => Refusal::MarbleAtGrille,
        Refusal::CubeAtCake => Refusal::MarbleAtCake,
        Refusal::CubeAtCube => Refusal::MarbleAtCube,
        Refusal::CubeAtMarble => Refusal::MarbleAtMarble,
        _ => Refusal::MarbleBlocked,
    }
}

impl Terrain {
    /// One move, up to the point where the fire acts.
    #[inline(always)]
    pub fn walk(&self, world: &World, dir: Dir, mut exits: impl Exits) -> Result<Step, Refusal> {
        let Arrival { cell, heading, exit } = self.travel(world.player, dir, &mut exits)?;
        match self.tile(cell).traits().walker {
            Walker::Bumps if !self.is_goal(cell) => return Err(Refusal::Wall),
            Walker::Falls if !world.cubes.has_filled(cell) => return Err(Refusal::Pit),
            _ if self.is_shut(world, cell) => return Err(Refusal::Door),
            Walker::Walks | Walker::Bumps | Walker::Falls => {}
        }
        let mut step = Step { after: World { player: cell, ..*world }, exit, push: None };
        if world.cubes.stands_on(cell) {
            let push = match world.cubes.has(cell, Piece::Marble) {
                true => self.roll(world, cell, heading, exits)?,
                false => self.push(world, cell, heading, exits)?,
            };
            step.after.cubes = world.cubes.moved(cell, push.to, push.leaves());
            step.push = Some(push);
        }
        Ok(step)
    }

    /// Where the cube on `from` goes.
    #[inline(always)]
    pub fn push(
        &self,
        world: &World,
        from: Cell,
        dir: Dir,
        mut exits: impl Exits,
    ) -> Result<Push<Cell>, Refusal> {
        let Arrival { cell: to, exit, .. } = self.travel(from, dir, &mut exits)?;
        let tile = self.tile(to);
        match tile.traits().cube {
            _ if to == from && world.cubes.stands_on(from) => Err(Refusal::CubeOntoItself),
            _ if world.cubes.stands_on(to) => Err(match world.cubes.has(to, Piece::Marble) {
                true => Refusal::CubeAtMarble,
                false => Refusal::CubeAtCube,
            }),
            _ if self.is_shut(world, to) => Err(Refusal::CubeAtDoor),
            Cube::Stops if tile.is(Part::Grille) => Err(Refusal::CubeAtGrille),
            Cube::Stops if self.goal == Some(to) => Err(Refusal::CubeAtCake),
            Cube::Stops if self.is_goal(to) => Err(Refusal::CubeAtEdge),
            Cube::Stops => Err(Refusal::CubeAtWall),
            fate @ (Cube::Slides | Cube::Fills) => {
                let fills = fate == Cube::Fills && !world.cubes.has_filled(to);
                let passage = exit.map(|exit| (Side { front: from, dir }, exit));
                let fate = if fills { Fate::Fills } else { Fate::Rests };
                Ok(Push { from, to, dir, is_marble: false, passage, fate })
            }
        }
    }

    /// Where the marble on `from` goes. It is pushed on as a cube would be, for as long as one could.
    /// Its own cell still counts as taken, which is right, since the player is there by then.
    fn roll(
        &self,
        world: &World,
        from: Cell,
        dir: Dir,
        mut exits: impl Exits,
    ) -> Result<Push<Cell>, Refusal> {
        let mut roll =
            Push { from, to: from, dir, is_marble: true, passage: None, fate: Fate::Rests };
        let refusal = loop {
            let heading = roll.exit().map_or(dir, |exit| exit.dir.opposite());
            match self.push(world, roll.to, heading, &mut exits) {
                Ok(on) if on.fate == Fate::Fills => {
                    return Ok(Push {
                        to: on.to,
                        fate: Fate::Falls,
                        passage: roll.passage.or(on.passage),
                        ..roll
                    });
                }
                Ok(on) => (roll.to, roll.passage) = (on.to, roll.passage.or(on.passage)),
                Err(refusal) => break refusal,
            }
        };
        match refusal {
            _ if roll.to == from => Err(for_a_marble(refusal)),
            Refusal::CubeAtCube | Refusal::CubeAtMarble => Ok(Push { fate: Fate::Braked, ..roll }),
            _ => Ok(roll),
        }
    }

    /// Takes the player or a cube to the next cell, which may lie beyond a portal.
    #[inline(always)]
    fn travel(&self, from: Cell, dir: Dir, exits: &mut impl Exits) -> Result<Arrival, Refusal> {
        let ahead = self.next(from, dir);
        let exit = match self.tile(ahead).takes_portals() {
            true => exits(Side { front: from, dir })?,
            false => None,
        };
        Ok(match exit {
            Some(side) => Arrival { cell: side.front, heading: side.dir.opposite(), exit },
            None => Arrival { cell: ahead, heading: dir, exit },
        })
    }

    /// Whether both portals close as the player steps there.
    #[inline]
    pub fn closes_portals(&self, cell: Cell) -> bool {
        self.tile(cell).is(Part::Grille)
    }
}

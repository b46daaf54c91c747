//! Moving: steps, jumps and pushes.

use super::{Cell, Terrain, World};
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
    pub dir: Dir,
    /// The portal that it came out of, if it was sent.
    pub exit: Option<Side<Place>>,
    pub fills_pit: bool,
}

/// Where something is after going one cell on.
struct Arrival {
    cell: Cell,
    heading: Dir,
    exit: Option<Side<Cell>>,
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
            let push = self.push(world, cell, heading, exits)?;
            step.after.cubes = world.cubes.moved(cell, push.to, push.fills_pit);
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
            _ if to == from => Err(Refusal::CubeOntoItself),
            _ if world.cubes.stands_on(to) => Err(Refusal::CubeAtCube),
            _ if self.is_shut(world, to) => Err(Refusal::CubeAtDoor),
            Cube::Stops if tile.is(Part::Grille) => Err(Refusal::CubeAtGrille),
            Cube::Stops if self.goal == Some(to) => Err(Refusal::CubeAtCake),
            Cube::Stops if self.is_goal(to) => Err(Refusal::CubeAtEdge),
            Cube::Stops => Err(Refusal::CubeAtWall),
            fate @ (Cube::Slides | Cube::Fills) => {
                let fills_pit = fate == Cube::Fills && !world.cubes.has_filled(to);
                Ok(Push { from, to, dir, exit, fills_pit })
            }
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

//! Sight: what a shot meets.

use super::{Cell, Terrain, World};
use crate::{
    grid::{Dir, tile::Part},
    rules::{Refusal, Side},
};

/// A shot that can form a portal.
#[derive(Clone, Copy)]
pub struct Ray {
    pub side: Side<Cell>,
    /// Whether it flew into or through a doorway.
    pub passes_door: bool,
}

impl Terrain {
    /// Follows a shot from the player to the side that it hits, if that side can hold a portal.
    #[inline]
    pub fn ray(&self, world: &World, dir: Dir) -> Result<Ray, Refusal> {
        if self.closes_portals(world.player) {
            return Err(Refusal::ShotFromGrille);
        }
        let (mut front, mut passes_door) = (world.player, false);
        loop {
            let ahead = self.next(front, dir);
            let tile = self.tile(ahead);
            return if world.cubes.stands_on(ahead) {
                Err(Refusal::ShotAtCube)
            } else if self.is_shut(world, ahead) {
                Err(Refusal::ShotAtDoor)
            } else if !tile.stops_shots() {
                (front, passes_door) = (ahead, passes_door || tile.is(Part::Door));
                continue;
            } else if tile.is(Part::Grille) {
                Err(Refusal::ShotAtGrille)
            } else if !tile.takes_portals() {
                Err(Refusal::DullWall)
            } else if !self.is_ground(&world.cubes, front) {
                Err(Refusal::PitInFront)
            } else {
                Ok(Ray { side: Side { front, dir }, passes_door })
            };
        }
    }
}

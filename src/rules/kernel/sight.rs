//! Sight: what a shot meets.

use super::{Cell, Piece, Terrain, World};
use crate::{
    grid::{Circuits, Dir, tile::Part},
    rules::{Refusal, Side},
};

/// A shot that can form a portal.
#[derive(Clone, Copy)]
pub struct Ray {
    pub side: Side<Cell>,
    /// The circuits of the doorways that it flew into or through.
    pub doors: Circuits,
}

impl Terrain {
    /// Follows a shot from the player to the side that it hits, if that side can hold a portal.
    #[inline]
    pub fn ray(&self, world: &World, dir: Dir) -> Result<Ray, Refusal> {
        if self.closes_portals(world.player) {
            return Err(Refusal::ShotFromGrille);
        }
        let (mut front, mut doors) = (world.player, Circuits::default());
        loop {
            let ahead = self.next(front, dir);
            let tile = self.tile(ahead);
            return if world.cubes.stands_on(ahead) {
                let is_marble = world.cubes.has(ahead, Piece::Marble);
                Err(if is_marble { Refusal::ShotAtMarble } else { Refusal::ShotAtCube })
            } else if self.is_shut(world, ahead) {
                Err(Refusal::ShotAtDoor)
            } else if !tile.stops_shots() {
                (front, doors) = (ahead, self.door(ahead).map_or(doors, |door| doors.with(door)));
                continue;
            } else if tile.is(Part::Grille) {
                Err(Refusal::ShotAtGrille)
            } else if !tile.takes_portals() {
                Err(Refusal::DullWall)
            } else if !self.is_ground(&world.cubes, front) {
                Err(Refusal::PitInFront)
            } else {
                Ok(Ray { side: Side { front, dir }, doors })
            };
        }
    }
}

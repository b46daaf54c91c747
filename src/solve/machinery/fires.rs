//! The fires of one search. A fire is large and many boards share one, so they refer to it by number.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use crate::rules::kernel::{Cells, Terrain, World};

pub type FireId = u32;
pub const NO_FIRE: FireId = 0;

/// Looking up what becomes of a fire, and working that out, are about as dear as so many moves.
const LOOKUP_WORK: u64 = 1;
const SPREAD_WORK: u64 = 10;

#[derive(Default)]
pub struct Fires {
    /// From number 1.
    fires: Vec<Cells>,
    index: HashTable<FireId>,
    hasher: DefaultHashBuilder,
    /// What each fire has become in each world.
    spreads: HashMap<(World, FireId), FireId>,
    /// The entry that was last asked for. The moves from one position mostly ask for the same.
    last: Option<((World, FireId), FireId)>,
}

impl Fires {
    pub fn bytes(&self) -> u64 {
        (self.fires.len() * (size_of::<Cells>() + 12) + self.spreads.len() * 64) as u64
    }

    #[inline]
    pub fn get(&self, id: FireId) -> &Cells {
        id.checked_sub(1).map_or(&Cells::NONE, |index| &self.fires[index as usize])
    }

    pub fn number(&mut self, fire: Cells) -> FireId {
        if fire.is_empty() {
            return NO_FIRE;
        }
        let Fires { fires, index, hasher, .. } = self;
        let fire_of = |&id: &FireId| &fires[id as usize - 1];
        let entry = index.entry(
            hasher.hash_one(fire),
            |id| *fire_of(id) == fire,
            |id| hasher.hash_one(fire_of(id)),
        );
        let id = *entry.or_insert(fires.len() as FireId + 1).get();
        if id as usize > fires.len() {
            fires.push(fire);
        }
        id
    }

    /// The fire after the move that led to `world`, unless it then has the player or the cake.
    #[inline]
    pub fn burn(
        &mut self,
        terrain: &Terrain,
        world: &World,
        before: FireId,
        work: &mut u64,
    ) -> Option<FireId> {
        *work += LOOKUP_WORK;
        let key = (terrain.seen_by_fire(world), before);
        let after = match self.last {
            Some((last, after)) if last == key => after,
            _ => self.spread(terrain, key, work),
        };
        let fire = self.get(after);
        (!fire.has(world.player) && !terrain.goal().is_some_and(|cake| fire.has(cake)))
            .then_some(after)
    }

    fn spread(&mut self, terrain: &Terrain, key: (World, FireId), work: &mut u64) -> FireId {
        let after = self.spreads.get(&key).copied().unwrap_or_else(|| {
            *work += SPREAD_WORK;
            let after = self.number(terrain.burn(&key.0, self.get(key.1)));
            self.spreads.insert(key, after);
            after
        });
        self.last = Some((key, after));
        after
    }
}

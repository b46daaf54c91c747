//! Which sides can be open together with another, found by a walk back from the board that asks.
//!
//! Two sides are open together if one came into sight while the other was open, or a passage left
//! both, and only steps have been made since.

use super::boards::{Boards, NodeId, Step};
use crate::{
    rules::Bits,
    solve::machinery::{
        map::{Map, SideId},
        moves::can_stand,
    },
};

#[derive(Default)]
pub struct Partners<const WORDS: usize> {
    /// The boards of one walk, each with the moves in which to reach it and the sides to look for.
    walk: Vec<(NodeId, u32, Bits<WORDS>)>,
    /// By node, the sides that this walk has looked for there.
    asked: Vec<Bits<WORDS>>,
    /// Whether a walk might have found more with more moves.
    pub was_too_soon: bool,
    /// How many boards the walks have passed.
    pub work: u64,
}

impl<const WORDS: usize> Partners<WORDS> {
    /// Those of these open `sides` that can stay open when the portals are kept to them.
    #[inline]
    pub fn that_can_stand(
        &mut self,
        (map, boards): (&Map, &Boards<WORDS>),
        (id, moves): (NodeId, u32),
        sides: Bits<WORDS>,
    ) -> Bits<WORDS> {
        // A side in sight is a partner for each of the others.
        if !(sides & boards.node(id).in_sight).is_empty() {
            return sides.kept_if(can_stand(map, &sides));
        }
        let has_partner = |&side: &u32| {
            let alone = Bits::NONE.with(side);
            let partners = self.find(boards, (id, moves), side as SideId, sides - alone);
            can_stand(map, &(alone | partners))
        };
        sides.iter().filter(has_partner).collect()
    }

    /// Those of the `wanted` sides that some route of so many moves leaves open together with `side`.
    #[inline]
    pub fn find(
        &mut self,
        boards: &Boards<WORDS>,
        (id, moves): (NodeId, u32),
        side: SideId,
        wanted: Bits<WORDS>,
    ) -> Bits<WORDS> {
        self.asked.resize(boards.len(), Bits::NONE);
        self.walk.push((id, moves, wanted));
        let (mut missing, mut done) = (wanted, 0);
        while let Some(&(id, moves, asked)) = self.walk.get(done).filter(|_| !missing.is_empty()) {
            done += 1;
            let (node, asked) = (boards.node(id), asked & missing);
            let open = boards.open_within(id, moves).unwrap_or(Bits::NONE);
            self.was_too_soon |= moves == 0 || open != node.open;
            if !open.has(side) {
                continue;
            } else if node.in_sight.has(side) {
                missing = missing - (asked & open);
                continue;
            }
            missing = missing - (asked & node.in_sight);
            if node.has_hidden_pair {
                for passage in boards.passages(id).filter(|it| it.sides.has(side)) {
                    self.was_too_soon |= passage.moves > moves;
                    missing = missing - (asked & passage.sides).kept_if(passage.moves <= moves);
                }
            }
            let asked = asked & open & missing;
            if moves == 0 || asked.is_empty() {
                continue;
            }
            for &Step { from, stop, .. } in boards.steps(id).filter(|it| it.stop != Some(side)) {
                let new = asked - self.asked[from as usize] - stop.into_iter().collect();
                if !new.is_empty() {
                    self.asked[from as usize] |= new;
                    self.walk.push((from, moves - 1, new));
                }
            }
        }
        self.work += self.walk.len() as u64;
        self.walk.drain(..).for_each(|(id, ..)| self.asked[id as usize] = Bits::NONE);
        wanted - missing
    }
}

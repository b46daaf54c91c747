//! Reads a route back from a sweep's boards, with the sides that the rest of it needs.

use super::{
    boards::{Boards, NodeId, Step},
    partners::Partners,
};
use crate::{
    rules::Bits,
    solve::machinery::{
        map::{Map, SideId},
        moves::{Move, can_stand},
    },
};

/// A route of at most so many moves that reaches a board with these sides open, which are two at most.
/// There must be one.
pub fn route<const WORDS: usize>(
    (map, boards): (&Map, &Boards<WORDS>),
    (mut id, mut moves): (NodeId, u32),
    mut needs: Bits<WORDS>,
) -> Vec<Move> {
    let (mut partners, mut route) = (Partners::default(), Vec::new());
    loop {
        needs = needs - boards.node(id).in_sight;
        let passage = boards.passages(id).find(|it| it.moves <= moves && it.sides.has_all(&needs));
        let mv;
        (id, mv, needs) = match passage.map(|passage| (passage.from, passage.sides)) {
            Some((None, _)) => break,
            Some((Some((from, mv)), sides)) => (from, mv, sides),
            None => {
                let take_back = |step: &Step| {
                    let needs = before(&mut partners, (map, boards), (step, moves - 1), needs)?;
                    Some((step.from, Move::Plain(step.dir), needs))
                };
                boards.steps(id).find_map(take_back).expect("each open side came by some move")
            }
        };
        route.push(mv);
        moves = passage.map_or(moves, |passage| passage.moves) - 1;
    }
    route.reverse();
    route
}

/// Sides that can be open before a step, after so many moves, and that leave those needed after it.
fn before<const WORDS: usize>(
    partners: &mut Partners<WORDS>,
    (map, boards): (&Map, &Boards<WORDS>),
    (step, moves): (&Step, u32),
    needs: Bits<WORDS>,
) -> Option<Bits<WORDS>> {
    let open = boards.open_within(step.from, moves)? - step.stop.into_iter().collect();
    let mut are_open = |sides: &Bits<WORDS>| {
        let Some(one) = sides.iter().next() else { return true };
        let other = *sides - Bits::NONE.with(one);
        open.has_all(sides)
            && partners.find(boards, (step.from, moves), one as SideId, other) == other
    };
    if step.stop.is_none() {
        return Some(needs).filter(are_open);
    }
    let pairs =
        open.iter().flat_map(|one| open.iter().map(move |it| Bits::NONE.with(one).with(it)));
    pairs.filter(|it| it.has_all(&needs) && can_stand(map, it)).find(|it| are_open(it))
}

//! Works out the shots for a route that the search has found.

use super::{
    handicap::Handicap,
    idle::without_idle_actions,
    map::{AnySides, MOST_SIDE_WORDS, Map, SideId},
    moves::{Move, Moves, Position},
};
use crate::rules::{Action, Colour, Side, State};

/// The sides that must hold portals during a move.
struct Needed {
    sides: Vec<SideId>,
    /// Whether a portal on any other side must go, lest a marble roll into it.
    is_strict: bool,
}

/// Each side that a move needs, and that holds no portal by then, is fired at from the last cell
/// that had it in sight. `loaded` becomes the colour that is in the gun afterwards.
pub fn to_actions(map: &Map, start: &State, loaded: &mut Colour, moves: &[Move]) -> Vec<Action> {
    let (level, mut route, mut state) = (&map.level, Vec::new(), start.clone());
    let side = |id: SideId| map.sides[usize::from(id)].map(|front| map.terrain().pos(front));
    let mut play = |state: &mut State, loaded: &mut Colour, action| {
        let (next, event) = state.step(level, action).expect("the search keeps to the rules");
        *loaded = event.movement.leaves_loaded(state.portals(), *loaded);
        *state = next;
        route.push(action);
    };
    let needs = needs(map, start, moves);
    for (index, (mv, needed)) in moves.iter().zip(&needs).enumerate() {
        for target in needed.sides.iter().map(|&id| side(id)) {
            let portals = state.portals();
            if portals.colour_on(target).is_some() {
                continue;
            }
            let colour_on = |id: &SideId| portals.colour_on(side(*id));
            let next_pair = needs[index..].iter().find(|needed| needed.sides.len() == 2);
            let colour = match needed.sides.iter().find_map(colour_on) {
                Some(kept) => kept.other(),
                None if needed.is_strict => only_colour(&state).unwrap_or(*loaded),
                None => next_pair
                    .and_then(|pair| pair.sides.iter().find_map(colour_on))
                    .map_or(*loaded, Colour::other),
            };
            play(&mut state, loaded, Action::Shoot(colour, target.dir));
        }
        play(&mut state, loaded, Action::Move(mv.dir()));
    }
    without_idle_actions(level, start, route)
}

fn only_colour(state: &State) -> Option<Colour> {
    let standing: Vec<Side> = state.portals().sides().collect();
    state.portals().colour_on(*standing.first().filter(|_| standing.len() == 1)?)
}

/// Goes back from the end of the route, and carries each side along until it is in sight.
fn needs(map: &Map, start: &State, moves: &[Move]) -> Vec<Needed> {
    let mut rules = Moves::new(Handicap::None);
    let mut positions: Vec<Position<MOST_SIDE_WORDS>> = vec![rules.position(map, start)];
    for &mv in moves {
        let next = rules.follow(map, &positions[positions.len() - 1], mv);
        positions.push(next.expect("the search keeps to the rules"));
    }
    let (mut needs, mut sides) = (Vec::new(), Vec::new());
    for (&mv, Position { board, open }) in moves.iter().zip(&positions).rev() {
        let met = map.side_met(&board.world, mv.dir()).filter(|&side| open.has(side));
        let is_unpaired = map.no_portal.is_some_and(|none| open.has(none));
        match (mv, met) {
            (Move::Through(_, exit), Some(entry)) => sides = vec![exit, entry],
            (Move::BeforeLone(_), Some(side)) => sides = vec![side],
            // A marble stops before this side, so both portals have to be elsewhere.
            (Move::Plain(_), Some(side)) if !is_unpaired => {
                let others = *open - sides.iter().copied().collect::<AnySides>().with(side);
                sides.extend(others.iter().take(2 - sides.len()).map(|id| id as SideId));
            }
            _ => {}
        }
        needs.push(Needed { sides: sides.clone(), is_strict: is_unpaired });
        sides.retain(|&id| {
            let side = map.sides[usize::from(id)];
            !map.terrain().ray(&board.world, side.dir).is_ok_and(|ray| ray.side == side)
        });
    }
    needs.reverse();
    needs
}

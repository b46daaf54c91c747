//! Takes the plain waste out of a winning route, with no search for a better plan.

use std::collections::HashMap;

use super::walk::{MOST_POSITIONS, walk};
use crate::rules::{Action, Level, Solution, State, states};

/// Leaves a player's win with the level as a known route, tightened, and returns that route. The
/// level must be one in which things are pushed: in others, fire goes by the count of moves.
pub fn note_win(level: &Level, route: &[Action]) -> Vec<Action> {
    let tight = tightened(level, route);
    level.findings().note(&Solution::Undecided { at_least: 0, best: Some(tight.clone()) });
    tight
}

/// The same win with no part that leads back to where it began, and no walk longer than it need be.
fn tightened(level: &Level, route: &[Action]) -> Vec<Action> {
    // A shorter walk can pass a cell that the route comes back to, so this goes on while it gains.
    let (mut route, mut positions_left) = (route.to_vec(), MOST_POSITIONS);
    loop {
        let shorter = with_short_walks(level, &without_loops(level, &route), &mut positions_left);
        if shorter.len() == route.len() {
            return route;
        }
        route = shorter;
    }
}

fn without_loops(level: &Level, route: &[Action]) -> Vec<Action> {
    let mut states = states(level, route);
    states.iter_mut().for_each(|state| state.moves = 0);
    let last_visit: HashMap<&State, usize> = states.iter().zip(0..).collect();
    let onwards = |&index: &usize| Some(last_visit[states.get(index + 1)?]);
    let visits = std::iter::successors(Some(last_visit[&states[0]]), onwards);
    visits.map_while(|index| route.get(index).copied()).collect()
}

fn with_short_walks(level: &Level, route: &[Action], positions_left: &mut usize) -> Vec<Action> {
    let start = State::start(level);
    let steps: Vec<_> = start.trace(level, route).collect();
    let is_walk = |action: Action, has_pushed: bool| action.cost() > 0 && !has_pushed;
    let parts = steps.chunk_by(|(one, first, _), (other, second, _)| {
        is_walk(*one, first.push.is_some()) && is_walk(*other, second.push.is_some())
    });
    let (mut from, mut shorter) = (&start, Vec::new());
    for part in parts {
        let (_, _, to) = &part[part.len() - 1];
        let own = || part.iter().map(|&(action, ..)| action).collect();
        let arrives = |at: &State| at.is_like(to) && at.status == to.status;
        shorter
            .extend(walk(level, from, arrives, part.len() - 1, positions_left).unwrap_or_else(own));
        from = to;
    }
    shorter
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        format::level,
        grid::Dir,
        rules::{Colour, count_moves, notation},
        solve::{Solver, to_the_end},
        testing::{any_level, seeded},
    };

    #[test]
    fn loops_and_long_ways_round_go() {
        let yard = "#######/#     #/#@ $ .#/#     #/#######";
        for (text, route, tight) in [
            (yard, "UDUDRRR", "RRR"),
            (yard, "URDRULDRR", "RRR"),
            // The box is pushed back to where it began.
            (yard, "RRURRDLULLDRR", "RRR"),
            ("#....=/O.$.~X/=....=", "bU R yU U D R R R R", "bU R yU R R R R"),
        ] {
            let level = level(&text.replace('/', "\n"));
            let [route, tight] = [route, tight].map(|it| Action::parse_all(it).unwrap());
            assert!(State::start(&level).is_won_by(&level, &route), "{}", notation(&route));
            assert_eq!(notation(&tightened(&level, &route)), notation(&tight));
        }
    }

    #[test]
    fn a_route_that_is_offered_lowers_par_with_no_search() {
        let level = level("#######\n#     #\n#@ $ .#\n#######");
        Solver::new(&level).offer(&Action::parse_all("UDUDRRR").unwrap());
        assert_eq!(level.par_so_far().best(), Some(3));
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn a_tightened_win_still_wins_and_is_no_longer(
            level in any_level(),
            steps in prop::collection::vec((0..4usize, 0..8usize), 0..30),
        ) {
            let start = State::start(&level);
            let (mut state, mut route) = (start.clone(), Vec::new());
            for (dir, kind) in steps.into_iter().map(|(dir, kind)| (Dir::ALL[dir], kind)) {
                let shots = [Colour::Blue, Colour::Yellow].map(|it| Action::Shoot(it, dir));
                let action = shots.get(kind).copied().unwrap_or(Action::Move(dir));
                if let Ok((next, _)) = state.step(&level, action) {
                    state = next;
                    route.push(action);
                }
            }
            let rest = to_the_end(|cancel| Solver::new(&level).route(&state, Colour::Blue, cancel));
            if let Some(rest) = rest.best().filter(|_| level.has_pushing()) {
                route.extend(rest);
                let tight = tightened(&level, &route);
                prop_assert!(start.is_won_by(&level, &tight));
                prop_assert!(count_moves(&tight) <= count_moves(&route));
            }
        }
    }
}

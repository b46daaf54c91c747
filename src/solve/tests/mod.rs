//! Holds each solver against an exhaustive search over whole game states.

mod bounds;
mod causes;
mod earlier;
mod floods;
mod handicaps;
mod legs;
mod machinery;
mod rooms;
mod stages;
mod sweeps;

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;

use super::{weaker::Weaker, *};
use crate::{
    format::{level, level_text},
    grid::{Grid, Tile, Tile::*},
    rules::{
        Action, Colour, Draft, Event, Mode, NEVER, State, Status, Trick, count_moves, notation,
    },
    testing::{actions, every_action, levels, seeded},
};

/// Each state that can be reached by actions that are `allowed`, in order of moves. It is a 0-1
/// breadth-first search that knows only the step function.
pub fn every_state(
    level: &Level,
    from: &State,
    allowed: impl Fn(&State, &State, &Event) -> bool,
) -> impl Iterator<Item = State> {
    // Once the fire has stopped spreading, the time no longer matters. With machinery it never does.
    let times =
        level.flames().ignition().iter().filter(|&&time| time != NEVER && !level.has_machinery());
    let settled = times.max().copied().unwrap_or(0);
    let (mut queue, mut seen, actions) =
        (VecDeque::from([from.clone()]), HashSet::new(), every_action());
    std::iter::from_fn(move || {
        let mut states = std::iter::from_fn(|| queue.pop_front());
        let state =
            states.find(|it| seen.insert(State { moves: it.moves.min(settled), ..it.clone() }))?;
        let steps = actions.iter().filter_map(|&action| state.step(level, action).ok());
        for (next, _) in steps.filter(|(next, event)| allowed(&state, next, event)) {
            if next.moves == state.moves { queue.push_front(next) } else { queue.push_back(next) }
        }
        Some(state)
    })
}

pub fn exhaustive(level: &Level, from: &State, without: Option<Trick>) -> Option<u32> {
    every_state(level, from, |_, _, event| without.is_none_or(|trick| !event.tricks.has(trick)))
        .find(|state| state.status == Status::Won)
        .map(|won| won.moves - from.moves)
}

pub fn after(level: &Level, opening: &[Action]) -> State {
    let play = |state: State, &action| state.step(level, action).map_or(state, |(next, _)| next);
    opening.iter().fold(State::start(level), play)
}

pub fn check(level: &Level, opening: &[Action]) {
    let state = after(level, opening);
    let context = format!("{}from {state:?}", level_text(level.draft()));
    let expected = exhaustive(level, &state, None);
    let solver = Solver::new(level);
    assert_eq!(
        solver.moves_left(&state, TO_THE_END, &Cancel::default()),
        Ok(expected.into()),
        "{context}"
    );
    for loaded in Colour::ALL {
        let route = to_the_end(|cancel| solver.route(&state, loaded, cancel)).found();
        assert_eq!(route.as_deref().map(count_moves), expected, "{context}");
        let Some(route) = route else { return };
        let wins = |actions: &[Action]| {
            state.replay(level, actions).is_ok_and(|end| end.status == Status::Won)
        };
        assert!(wins(&route), "{} does not win\n{context}", notation(&route));
        for shot in (0..route.len()).filter(|&index| route[index].cost() == 0) {
            let without = [&route[..shot], &route[shot + 1..]].concat();
            assert!(!wins(&without), "{} does not need action {shot}\n{context}", notation(&route));
        }
    }
}

fn portal_levels(terrain: &[(Tile, usize)]) -> impl Strategy<Value = Level> + use<> {
    prop_oneof![levels(Mode::Portal, terrain, 7, 7), levels(Mode::Portal, terrain, 2, 20)]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn portal(level in portal_levels(&[(Floor, 7), (Wall, 3)]), opening in actions(8)) {
        check(&level, &opening);
    }

    #[test]
    fn chasm(level in portal_levels(&[(Floor, 10), (Wall, 1), (Dull, 3), (Pit, 3)]), opening in actions(8)) {
        check(&level, &opening);
    }

    #[test]
    fn inferno(level in portal_levels(&[(Floor, 24), (Wall, 2), (Dull, 5), (Pit, 5), (Fire, 1)]), opening in actions(5)) {
        check(&level, &opening);
    }

    #[test]
    fn fire(level in levels(Mode::Fire, &[(Floor, 30), (Wall, 8), (Pit, 2), (Fire, 1)], 12, 12), opening in actions(9)) {
        check(&walled_in(&level, Wall), &opening);
    }

    #[test]
    fn inferno_with_long_carries(level in levels(Mode::Portal, &[(Floor, 30), (Dull, 3), (Pit, 6), (Fire, 1)], 8, 8), opening in actions(5)) {
        check(&walled_in(&level, Dull), &opening);
    }

    #[test]
    fn marbles(level in levels(Mode::Marbles, &[(Floor, 7), (Wall, 2)], 8, 8), opening in actions(9)) {
        check(&level, &opening);
    }
}

/// The level inside a border of `wall` that has a gap or a bright wall here and there.
fn walled_in(level: &Level, wall: Tile) -> Level {
    let inner = level.grid();
    let mut grid = Grid::filled(inner.rows() + 2, inner.cols() + 2, wall);
    for (pos, number) in grid.positions().zip(0..) {
        let inside = crate::grid::Pos::new(pos.row - 1, pos.col - 1);
        if inner.contains(inside) {
            grid.set(pos, inner.get(inside));
        } else if number % 7 == 3 {
            grid.set(pos, if wall == Wall { Floor } else { Wall });
        }
    }
    Level::new(Draft::new(level.mode(), grid)).unwrap()
}

#[test]
fn a_carry_longer_than_the_ring_of_buckets_is_kept() {
    let (dull, floor) = ("=".repeat(52), ".".repeat(46));
    let level = level(&format!("{dull}\n#{floor}O~~X#\n{dull}"));
    assert_eq!(par(&level, &Cancel::default()), Ok(Solution::Found(47)));
    check(&level, &[]);
}

#[test]
fn long_shots_land_in_every_direction() {
    let line = format!("O{}X", "~".repeat(30));
    let column = |line: &str| line.chars().map(|c| format!("{c}\n")).collect::<String>();
    let back: String = line.chars().rev().collect();
    for text in [column(&line), column(&back), line, back] {
        assert_eq!(par(&level(&text), &Cancel::default()), Ok(Solution::Found(1)), "{text}");
    }
}

#[test]
fn the_route_fires_the_loaded_colour_first() {
    let level = level("O~~X");
    let written = |loaded| {
        notation(
            &to_the_end(|cancel| Solver::new(&level).route(&State::start(&level), loaded, cancel))
                .found()
                .unwrap(),
        )
    };
    assert_eq!(written(Colour::Blue), "bR yU U");
    assert_eq!(written(Colour::Yellow), "yR bU U");
}

#[test]
fn every_solver_stops_when_cancelled_in_the_middle_of_its_search() {
    let marbles = "limit: none\nR.####\n#..###\n##..##\n###..#\nB###.O";
    for text in ["=========\n=O.....X=\n=========", "########\n*@......\n########", marbles] {
        let level = level(text);
        assert_eq!(par(&level, &Cancel::after_checks(1)), Err(Cancelled), "{text}");
        assert_eq!(level.known_par(), None);
        assert!(
            matches!(par(&level, &Cancel::after_checks(100)), Ok(Solution::Found(_))),
            "{text}"
        );
    }
}

#[test]
fn weaker_players_miss_their_one_insight() {
    let pars = |weaker: Weaker, text| {
        (
            to_the_end(|cancel| par(&level(text), cancel)).found(),
            to_the_end(|cancel| weaker.par(&level(text), cancel)).found(),
        )
    };
    assert_eq!(pars(Weaker::OnFoot, "O....X"), (Some(1), Some(5)));
    assert_eq!(pars(Weaker::NoCarriedShots, "======\n=O~~X#\n=.====\n=#===="), (Some(2), None));
    assert_eq!(pars(Weaker::NoFire, "######\n*@....\n######"), (Some(5), Some(2)));
    assert_eq!(pars(Weaker::NoBlue, "RB..\n##O#"), (Some(2), None));
}

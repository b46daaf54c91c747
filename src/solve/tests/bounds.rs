//! What is known of an undecided par only grows.

use std::cell::Cell;

use super::rooms::{TWO_CUBES, from_start, with_work};
use crate::{
    format::level,
    rules::{Action, Colour, Level, Solution, State, count_moves},
    solve::{ANY_ROUTE, Cancel, Cancelled, Solver, listed_par, to_the_end},
};

/// A level of which nothing is known yet, and its shortest route.
fn fresh() -> (Level, Vec<Action>) {
    (level(TWO_CUBES), from_start(&Solver::new(&level(TWO_CUBES))).found().unwrap())
}

#[test]
fn a_search_that_is_under_way_takes_a_win_at_its_next_slice() {
    let ((level, route), calls) = (fresh(), Cell::new(0));
    let solver = Solver::new(&level);
    let until = |known| {
        if calls.replace(calls.get() + 1) == 0 {
            solver.offer(&route);
        }
        ANY_ROUTE(known)
    };
    let known = to_the_end(|cancel| solver.moves_left(&State::start(&level), &until, cancel));
    assert_eq!((known.best(), calls.get() <= 4), (Some(count_moves(&route)), true));
}

#[test]
fn a_search_that_is_left_hands_its_bounds_to_the_next() {
    let (level, route) = fresh();
    let (solver, start) = (Solver::new(&level), State::start(&level));
    solver.offer(&route);
    assert_eq!(solver.par(&Cancel::after_checks(1)), Err(Cancelled));
    let left = solver.progress(&start).unwrap().solution.moves();
    assert!(left.is_undecided() && left.best() == Some(count_moves(&route)));
    assert_eq!((level.par_so_far(), listed_par(&level)), (left, None));
    assert_eq!(from_start(&with_work(&level, 1)).moves(), left);
}

#[test]
fn a_search_that_is_begun_again_takes_the_course_of_one_that_was_never_left() {
    let course = |level: &Level| {
        let (solver, start) = (Solver::new(level), State::start(level));
        let slice = || solver.route(&start, Colour::Blue, &Cancel::after_checks(0));
        let slices = (0..1000).take_while(|_| slice() == Err(Cancelled)).count();
        (slices, *level.findings().work.get().unwrap())
    };
    let (left, route) = fresh();
    let best = Some([Action::parse_all("U D").unwrap(), route].concat());
    left.findings().note(&Solution::Undecided { at_least: 5, best });
    assert_eq!(course(&left), course(&level(TWO_CUBES)));
}

#[test]
fn a_shorter_route_that_comes_after_the_search_has_ended_narrows_par() {
    let (level, route) = fresh();
    level.findings().keep(&Solution::Undecided { at_least: 3, best: None }, 0);
    let solver = Solver::new(&level);
    solver.offer(&[Action::parse_all("U D U D").unwrap(), route.clone()].concat());
    let hinted = from_start(&solver).moves();
    assert_eq!((hinted.best(), level.known_par()), (Some(count_moves(&route)), Some(hinted)));
}

#[test]
fn two_answers_for_one_position_give_the_better_of_each_bound() {
    let open = |at_least, best| Solution::Undecided { at_least, best };
    for (one, other, both) in [
        (open(5, Some(9)), open(6, Some(12)), open(6, Some(9))),
        (open(5, Some(9)), open(9, None), Solution::Found(9)),
        (open(5, Some(9)), Solution::Found(7), Solution::Found(7)),
        (Solution::UNKNOWN, Solution::Impossible, Solution::Impossible),
    ] {
        assert_eq!((one.with(other), other.with(one)), (both, both));
    }
}

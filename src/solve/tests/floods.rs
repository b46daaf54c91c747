//! The search for any route, which small levels never get as far as.

use proptest::prelude::*;

use super::{after, exhaustive, rooms::Given};
use crate::{
    format::{level, level_text},
    rules::{Colour, Level, State, Status, Trick},
    solve::{
        Budget, Needs, Solver,
        machinery::{Bounds, Flood, Handicap, Reach, to_actions},
        to_the_end,
    },
    testing::{actions, machinery_level, rooms, seeded, suites, vaults},
};

/// Whether the flood finds a route, which has to win. Nothing, if it only reaches the goal.
fn finds_route(level: &Level, state: &State, without: Option<Trick>, table: Given) -> Option<bool> {
    let context = format!("{}{state:?} without {without:?}", level_text(level.draft()));
    let handicap = without.map_or(Handicap::None, Handicap::No);
    let mut bounds = Bounds::with_handicap(level, handicap, Budget::FULL);
    table.fill(&mut bounds);
    let map = &bounds.map;
    match Flood::<2>::new(map, state, handicap).advance(&bounds, Budget::FULL.work) {
        Reach::NoGoal => Some(false),
        Reach::Goal(Some(moves)) => {
            let route = to_actions(map, state, &mut Colour::default(), &moves);
            assert_eq!(state.replay(level, &route).unwrap().status, Status::Won, "{context}");
            Some(true)
        }
        Reach::Goal(None) if map.has_many_sides() => None,
        Reach::Goal(None) | Reach::Spreading => panic!("it has no answer: {context}"),
    }
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_flood_finds_a_route_just_where_there_is_one(
        level in prop_oneof![machinery_level(), vaults()],
        opening in actions(10),
        without in prop::option::of(prop::sample::select(Trick::ALL)),
        table in prop::sample::select(&[Given::None, Given::Coarse][..]),
    ) {
        let state = after(&level, &opening);
        if state.status == Status::Playing && let Some(finds) = finds_route(&level, &state, without, table) {
            let wins = exhaustive(&level, &state, without).is_some();
            prop_assert_eq!(finds, wins, "{}{:?}", level_text(level.draft()), state);
        }
    }

    #[test]
    fn its_routes_through_several_rooms_win(level in prop_oneof![suites(), rooms()], opening in actions(10)) {
        let state = after(&level, &opening);
        if state.status == Status::Playing {
            finds_route(&level, &state, None, Given::None);
        }
    }
}

#[test]
fn the_tricks_that_two_rooms_with_three_pieces_need_are_known_in_the_editors_time() {
    // It can be won with no send and with no shove, but only by ways that no beam finds.
    let level = level(
        "circuits: A B A B
         ==============
         =.....=...R..=
         =.....#......#
         =....O+_.....=
         =.$._.=.....~=
         =.....=.R....#
         =====#=+===##=
         =X...........=
         ===#==========",
    );
    let (solver, start) = (Solver::new(&level), State::start(&level));
    let needs = to_the_end(|cancel| solver.needs(&start, Budget::BRIEF, cancel));
    assert_eq!(needs, Needs { tricks: vec![Trick::Reuse], undecided: Vec::new() });
}

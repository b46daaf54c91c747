//! The tables for a player who may not use a trick.

use proptest::prelude::*;

use super::{
    after,
    rooms::{TABLES, first_bound},
};
use crate::{
    format::{level, level_text},
    rules::{Level, State, Status, Trick},
    solve::{
        Budget, Needs, Solver,
        machinery::{Bounds, Handicap, KnownRoutes, search},
        to_the_end,
    },
    testing::{actions, machinery_level, rooms, seeded, suites, vaults},
};

/// The moves of a route that is soon found with no such table.
fn some_route(level: &Level, state: &State, handicap: Handicap) -> Option<u32> {
    let mut bounds = Bounds::new(level, Budget::FULL);
    let mut search = search(&bounds, state, handicap, Budget { work: 100_000, ..Budget::FULL });
    while search.advance(&mut bounds, &KnownRoutes::default()) {}
    search.solution().best().map(|route| route.len() as u32)
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_table_asks_for_more_moves_than_a_route_without_the_trick_takes(
        level in prop_oneof![machinery_level(), vaults(), suites(), rooms()],
        opening in actions(10),
        trick in prop::sample::select(Trick::ALL),
        in_stages in any::<bool>(),
    ) {
        let (state, handicap) = (after(&level, &opening), Handicap::No(trick));
        let is_playing = state.status == Status::Playing;
        let Some(moves) = is_playing.then(|| some_route(&level, &state, handicap)).flatten() else {
            return Ok(());
        };
        for table in TABLES {
            let mut bounds = Bounds::with_handicap(&level, handicap, Budget::FULL);
            if in_stages {
                bounds.plan_stages(Budget { work: 3_000_000, ..Budget::FULL });
            }
            table.fill(&mut bounds);
            let at_least = first_bound(&bounds, &state);
            prop_assert!(at_least.is_some_and(|it| it <= moves), "{:?} {:?}\n{}{:?}", trick, table, level_text(level.draft()), state);
        }
    }
}

#[test]
fn the_tricks_that_an_open_room_needs_are_known_in_a_moment() {
    use Trick::*;
    for (rows, tricks) in [
        (
            "...........#===
             ..O....$...#===
             ...........#===
             ....#......+~X=
             .$.........#===
             ......_....#===
             ...........#===",
            vec![Bridge, Wedge],
        ),
        (
            "......~.....#===
             .O.$..~..._.#===
             ......~.....+.X=
             ..$...~._...#===
             ......~.....#===
             ......~.....#===",
            vec![Send, Shove],
        ),
        (
            "...........#====
             ..O....$...#====
             ...........#====
             .._........+..X#
             .$.........#====
             ......_.._.#====
             ...........#====",
            vec![Peek],
        ),
        (
            "..........#===
             ..O....R..#===
             ..........#===
             ...._.....+.X=
             .R........#===
             ......_...#===
             ..........#===",
            vec![Bank, Brake],
        ),
    ] {
        let level = level(rows);
        let (solver, start) = (Solver::new(&level), State::start(&level));
        let needs = to_the_end(|cancel| solver.needs(&start, Budget::MOMENT, cancel));
        assert_eq!(needs, Needs { tricks, undecided: Vec::new() }, "{rows}");
    }
}

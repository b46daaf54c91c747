//! What a search takes over from the proofs of earlier ones.

use proptest::prelude::*;

use super::{after, exhaustive};
use crate::{
    format::{level, level_text},
    rules::{Action, Colour, Level, State, Status, Trick},
    solve::{
        Budget,
        machinery::{Bounds, Handicap, KnownRoutes, Sweep, search, to_actions},
    },
    testing::{actions, machinery_level, seeded, suites, vaults},
};

const THREE_ROOMS: &str = "\
circuits: A C A B B C
O......#.......#........##
.......#.......#........##
....._.#.......#....._..##
.......#.......#........##
.......+...R._.+........+X
.R.....#.......#...R....##
.......#.......#........##";

/// A sweep that drops no board, and looks for no route of more moves than `limit`.
fn sweep(bounds: &Bounds, state: &State, handicap: Handicap, limit: u32) -> Sweep<2> {
    let mut sweep = Sweep::new(&bounds.map, &bounds.tables, state, handicap, u64::MAX);
    sweep.limit_to(limit);
    sweep
}

/// After a proof from `first`, a sweep from `later` finds par if its limit allows, and proves no more.
fn check(level: &Level, [first, later]: &[State; 2], without: Option<Trick>) {
    let Some(proven) = exhaustive(level, first, None) else { return };
    let Some(par) = exhaustive(level, later, without) else { return };
    let mut bounds = Bounds::new(level, Budget::FULL);
    let mut proof = sweep(&bounds, first, Handicap::None, proven + 2);
    proof.advance(&bounds, Budget::FULL.work).unwrap();
    bounds.proofs.add(proof.into_proven(proven), u64::MAX);
    for limit in par - 1..=par + 1 {
        let mut sweep = sweep(&bounds, later, without.map_or(Handicap::None, Handicap::No), limit);
        let outcome = sweep.advance(&bounds, Budget::FULL.work).unwrap();
        let moves = outcome.route.map(|route| route.len() as u32);
        let case = format!("{limit}\n{}{first:?}\n{later:?}", level_text(level.draft()));
        assert!(outcome.at_least == Some(par) && (limit < par || moves == Some(par)), "{case}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn an_earlier_proof_rules_out_no_shortest_route(
        level in prop_oneof![machinery_level(), vaults(), suites()],
        openings in [actions(6), actions(10)],
        without in prop::option::weighted(0.2, prop::sample::select(Trick::ALL)),
    ) {
        let states = openings.map(|opening| after(&level, &opening));
        if states.iter().all(|it| it.status == Status::Playing) && !level.flames().is_lit() {
            check(&level, &states, without);
        }
    }
}

/// The fewest moves after these, and the work that it took to prove that. Its route becomes known.
fn solve(bounds: &mut Bounds, known: &mut KnownRoutes, moves: &str) -> (usize, u64) {
    let state = after(&bounds.map.level, &Action::parse_all(moves).unwrap());
    let mut search = search(bounds, &state, Handicap::None, Budget::FULL);
    while search.advance(bounds, known) {}
    let route = search.solution().found().unwrap();
    known.add(&bounds.map, &state, &to_actions(&bounds.map, &state, &mut Colour::Blue, route));
    (route.len(), search.work())
}

#[test]
fn the_hint_after_a_stray_step_takes_a_small_part_of_the_work_of_par() {
    let (mut bounds, mut known) =
        (Bounds::new(&level(THREE_ROOMS), Budget::FULL), Default::default());
    let (par, work) = solve(&mut bounds, &mut known, "");
    assert_eq!(par, 58);
    for (stray, fewest) in [("R", 59), ("D", 58), ("D D", 57), ("R R R bU", 59)] {
        let (moves, later) = solve(&mut bounds, &mut known, stray);
        assert!(moves == fewest && later < work / 4, "{stray}: {moves}, with {later} of {work}");
    }
}

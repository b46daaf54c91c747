//! The sweep, which a search gets to only in levels that are too large for the exhaustive one.

use proptest::prelude::*;

use super::{after, exhaustive, rooms::Given};
use crate::{
    format::{level, level_text},
    rules::{Colour, Level, State, Status, Trick, count_moves},
    solve::{
        Budget,
        machinery::{Bounds, Handicap, Sweep, to_actions},
    },
    testing::{actions, machinery_level, seeded, suites, vaults},
};

const ANY_WIDTH: u64 = u64::MAX;

/// Its bound, and the moves of its route, which is played to see that it wins.
fn sweep(bounds: &Bounds, state: &State, without: Option<Trick>, width: u64) -> [Option<u32>; 2] {
    let (map, handicap) = (&bounds.map, without.map_or(Handicap::None, Handicap::No));
    let mut sweep = Sweep::<2>::new(map, &bounds.tables, state, handicap, width);
    let outcome = sweep.advance(bounds, Budget::FULL.work).unwrap();
    let route = outcome.route.map(|route| to_actions(map, state, &mut Colour::default(), &route));
    if let Some(route) = route.as_ref().filter(|_| without.is_none()) {
        assert_eq!(state.replay(&map.level, route).unwrap().status, Status::Won);
    }
    [outcome.at_least, route.as_deref().map(count_moves)]
}

fn check(level: &Level, state: &State, without: Option<Trick>) {
    let par = exhaustive(level, state, without);
    let case = format!("{without:?}\n{}{state:?}", level_text(level.draft()));
    for given in [Given::None, Given::Finer(600_000)] {
        let mut bounds = Bounds::new(level, Budget::FULL);
        given.fill(&mut bounds);
        assert_eq!(sweep(&bounds, state, without, ANY_WIDTH), [par; 2], "{given:?} {case}");
        for width in [1, 4] {
            let [at_least, route] = sweep(&bounds, state, without, width);
            let in_order = [at_least, par, route].map(|moves| moves.unwrap_or(u32::MAX));
            assert!(in_order.is_sorted(), "{in_order:?} {given:?} {width} {case}");
        }
    }
}

fn check_start(rows: &str) {
    let level = level(&rows.replace('/', "\n"));
    check(&level, &State::start(&level), None);
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn a_wide_sweep_is_exact_and_a_narrow_one_has_par_between_its_bounds(
        level in prop_oneof![machinery_level(), vaults(), suites()],
        opening in actions(10),
        without in prop::option::of(prop::sample::select(Trick::ALL)),
    ) {
        let state = after(&level, &opening);
        if state.status == Status::Playing {
            check(&level, &state, without);
        }
    }
}

/// Random levels seldom turn on which two sides are open together.
#[test]
fn two_sides_count_as_a_pair_only_if_one_route_leaves_both_open() {
    for text in [
        // A bank needs a pair that is open later than each of its sides.
        "########/#._RO+X=/#....###/########",
        // The pair comes only when nothing else is left to find.
        "####=###/#._..+X=/=..RO=#=/##=#####",
        // A passage leaves a pair of which neither side is in sight.
        "=######/=_.O=#=/#.R_+X=/#===###",
        // A marble that stops before a side ends the pairs that it is in.
        "########/#....###/#...R###/#._.O+X=/########",
        // It cannot stop there if only one side would be left, or two that were never open together.
        "=======/#.R.===/=O..+X=/=.$===#/#_..=#=/=#=====",
        "===#=====/#_..O.=##/=....R=##/=~.R..===/=.....+X#/=#=======",
        // No side is carried over a grille.
        "====#=#/#.RO+X=/#%._#=#/###====",
    ] {
        check_start(text);
    }
}

#[test]
fn a_piece_is_forgotten_only_when_it_can_never_matter_again() {
    for text in [
        // A portal still stands in its room.
        "circuits: AABB/#=#######==##/=.._.+....###/=.RO$=R$_.+X=/==###==######",
        // It holds a button.
        "circuits: ABBA/#=#####=###/#&..#&..+X=/#~O.+...###/#####=#####",
        // Its door has yet to be opened.
        "circuits: BBAA/==#====#==#/==O.#.._+X=/=.$_+.R.#==/====##==##=",
        // It can never move, and is in the way.
        "circuits: ABBA/#=####=#===/=._O=_..+X=/#$~.#.~.##=/#...+R.$=#=/===#==#=#=#",
    ] {
        check_start(text);
    }
}

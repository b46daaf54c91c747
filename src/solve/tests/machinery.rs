use proptest::prelude::*;

use super::{after, check, exhaustive};
use crate::{
    format::{level, level_text},
    grid::Tile::*,
    rules::{Colour, Mode, Solution, State, Trick},
    solve::{
        Cancel, Cancelled,
        machinery::{self, Budget, Handicap},
        needs, par, route, to_the_end,
    },
    testing::{actions, machinery_level, machinery_levels, seeded, vaults},
};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_parts(level in machinery_level(), opening in actions(10)) {
        check(&level, &opening);
    }

    /// These are the positions that the bound has something to say about.
    #[test]
    fn the_goal_behind_a_door(level in vaults(), opening in actions(10)) {
        check(&level, &opening);
    }

    #[test]
    fn a_player_who_lacks_a_trick(
        level in prop_oneof![machinery_level(), vaults()],
        opening in actions(4),
    ) {
        let (state, cancel) = (after(&level, &opening), Cancel::default());
        let best = route(&level, &state, Colour::Blue, &cancel).unwrap().found().unwrap_or_default();
        let is_used = |trick: &&Trick| state.trace(&level, &best).any(|(_, event, _)| trick.is_used_in(&event, &level));
        for &trick in Trick::ALL.iter().filter(is_used) {
            let found = machinery::moves_left(&level, &state, Handicap::No(trick), &cancel);
            let expected = exhaustive(&level, &state, Some(trick));
            prop_assert_eq!(found, Ok(expected.into()), "{:?}\n{}{:?}", trick, level_text(level.draft()), state);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn more_sides_than_a_word_has_bits(level in machinery_levels(Mode::Portal, &[(Floor, 1), (Wall, 2)], &[Grille], 20, 20)) {
        check(&level, &[]);
    }
}

#[test]
fn wide_sets_of_sides_find_the_same_route() {
    for rows in [3, 10] {
        let level = level(&format!(
            "=========\n=O$.~~X.#\n=#=======\n{}",
            ".#.#.#.#.\n#.#.#.#.#\n".repeat(rows)
        ));
        check(&level, &[]);
    }
}

#[test]
fn a_level_needs_the_tricks_that_no_route_does_without() {
    let needed = |text: &str| {
        let level = level(&text.replace('/', "\n"));
        let found = to_the_end(|cancel| needs(&level, &State::start(&level), cancel));
        (to_the_end(|cancel| par(&level, cancel)).found(), found.tricks)
    };
    assert_eq!(needed("======/=O$~X=/======"), (Some(3), vec![Trick::Bridge]));
    // The shortest way is over a bridge, but there is a way round.
    assert_eq!(needed("======/=O$~X=/=....=/======"), (Some(3), vec![]));
    assert_eq!(needed("=====/=O&+X/==..=/====="), (None, vec![]));
    assert_eq!(needed("#####/#@$*~/#####").1, [Trick::Bridge, Trick::Smother]);
    // Stepping into the portal behind is a swap too, and no way round it.
    let corridor = needed("=====#====/=X~...O..=/=~~~...$.=/=====#====");
    assert_eq!(corridor.1, [Trick::Bridge, Trick::Swap]);
}

#[test]
fn a_search_that_runs_out_is_undecided_and_one_can_be_cancelled_half_way() {
    let level = level(
        "=========\n=O......=\n=.$.$.$.=\n=.......=\n=.......=\n=====~~~=\n=====~~~=\n======X==",
    );
    let search = |budget, cancel: &Cancel| {
        machinery::route(&level, &State::start(&level), Colour::Blue, budget, cancel)
    };
    assert!(matches!(search(Budget::FULL, &Cancel::default()), Ok(Solution::Found(_))));
    for budget in [Budget { looks: 300, ..Budget::FULL }, Budget { bytes: 5000, ..Budget::FULL }] {
        assert_eq!(search(budget, &Cancel::default()), Ok(Solution::Undecided));
    }
    assert_eq!(search(Budget::FULL, &Cancel::after_checks(1)), Err(Cancelled));
}

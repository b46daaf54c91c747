use proptest::prelude::*;

use super::{after, check, exhaustive};
use crate::{
    format::{level, level_text},
    rules::{Action, Colour, State, Trick, count_moves},
    solve::{
        Budget, Cancel, Solver, TO_THE_END,
        machinery::{Handicap, without_idle_actions},
        to_the_end,
    },
    testing::{actions, machinery_level, seeded, vaults},
};

proptest! {
    #![proptest_config(seeded(2500))]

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
        let (state, solver, cancel) = (after(&level, &opening), Solver::new(&level), Cancel::default());
        let best = solver.route(&state, Colour::Blue, &cancel).unwrap().found().unwrap_or_default();
        let is_used = |trick: &&Trick| state.trace(&level, &best).any(|(_, event, _)| event.tricks.has(**trick));
        for &trick in Trick::ALL.iter().filter(is_used) {
            let found = solver.moves_with(Handicap::No(trick), &state, (Budget::FULL, TO_THE_END), &cancel);
            let expected = exhaustive(&level, &state, Some(trick));
            prop_assert_eq!(found, Ok(expected.into()), "{:?}\n{}{:?}", trick, level_text(level.draft()), state);
        }
    }
}

/// Sides are numbered from the start outwards, so those of the last room come after all others.
/// The grilles on the way keep the exhaustive search small.
#[test]
fn a_send_needs_sides_far_past_the_first_word_of_a_set() {
    for bends in [1, 2, 6] {
        let (corridor, wall) = (".%".repeat(15) + ".", "#".repeat(30));
        let bend = format!("{corridor}\n{wall}%\n{corridor}\n%{wall}\n");
        let room = ["....", "..$.#", ".", ".==#", "....~X"].map(|row| format!("{row:=<31}\n"));
        let level = level(&(bend.repeat(bends).replacen('.', "O", 1) + &room.concat()));
        let (solver, start) = (Solver::new(&level), State::start(&level));
        let route =
            to_the_end(|cancel| solver.route(&start, Colour::Blue, cancel)).found().unwrap();
        assert!(start.trace(&level, &route).any(|(_, event, _)| event.tricks.has(Trick::Send)));
        check(&level, &[]);
    }
}

#[test]
fn a_level_needs_the_tricks_that_no_route_does_without() {
    let needed = |text: &str| {
        let level = level(&text.replace('/', "\n"));
        let solver = Solver::new(&level);
        let found = to_the_end(|cancel| solver.needs(&State::start(&level), Budget::FULL, cancel));
        (to_the_end(|cancel| solver.par(cancel)).found(), found.tricks)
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
fn a_route_leaves_alone_a_piece_that_it_can_as_well_walk_round() {
    for (text, route, pushes) in [
        ("=======\n=O.$..=\n=....X=\n=======", "RRRDR", 0),
        ("=======\n=O.R.~=\n=....X=\n=======", "RRDRR", 0),
        // The first cube is needed.
        ("=========\n=O$~.$..=\n====...X=\n=========", "RRRRRDR", 1),
        // The way round is longer.
        ("======\n=O$..=\n=.=X==\n=...==\n======", "RRD", 2),
    ] {
        let (level, route) = (level(text), Action::parse_all(route).unwrap());
        let start = State::start(&level);
        assert!(start.is_won_by(&level, &route), "{text}");
        let tidy = without_idle_actions(&level, &start, route.clone());
        assert!(start.is_won_by(&level, &tidy) && count_moves(&tidy) == count_moves(&route));
        assert_eq!(start.trace(&level, &tidy).filter(|it| it.1.push.is_some()).count(), pushes);
    }
}

#[test]
fn a_route_leaves_alone_a_piece_that_it_pushed_only_on_its_way_to_a_needless_jump() {
    let level = level("...$.X.\n..O+...\nR_...$.\n..~..._");
    let start = State::start(&level);
    let route = to_the_end(|cancel| Solver::new(&level).route(&start, Colour::Blue, cancel));
    assert!(start.trace(&level, &route.found().unwrap()).all(|it| it.1.push.is_none()));
}

#[test]
fn a_route_walks_to_the_cake_where_that_is_as_short_as_a_jump() {
    let level = level("===#====\n=O.....=\n=.$.$_.#\n#.._...=\n====+===\n====X===");
    let pushes = Action::parse_all("D R U R D R").unwrap();
    let state = State::start(&level).replay(&level, &pushes).unwrap();
    let route = to_the_end(|cancel| Solver::new(&level).route(&state, Colour::Blue, cancel));
    assert_eq!(route.found().unwrap(), Action::parse_all("D D D").unwrap());
}

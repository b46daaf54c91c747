//! The table, the beam and the budget, which small levels never get as far as.

use proptest::prelude::*;

use super::{after, exhaustive};
use crate::{
    format::{level, level_text},
    rules::{Action, Colour, Level, Solution, State, Status, count_moves, notation},
    solve::{
        ANY_ROUTE, Budget, Cancel, Cancelled, Solver,
        machinery::{Bounds, Handicap, KnownRoutes, is_hopeless, search},
        to_the_end,
    },
    testing::{actions, machinery_level, rooms, seeded, suites, vaults},
};

pub const TWO_CUBES: &str = "\
.........#===
..O......#===
......$..#===
...#.....+~X=
._.#.$...#===
.........#===";

const SIX_CUBES: &str = "\
..............#..=
._...$....._..#..=
......O..$....#..=
..$....._.....+.X=
....._....$...#..=
.._....$....$.#..=
..........._..#..=
..............#..=";

/// The tables that a search has from its first move.
#[derive(Clone, Copy, Debug)]
pub enum Given {
    /// It has no room for any later, either.
    None,
    Coarse,
    /// The table is for the level's start, and is cut short after so much work.
    Fine(u64),
    /// The same for a later table, which asks for both sides of a send.
    Finer(u64),
}

pub const TABLES: [Given; 5] = [
    Given::Coarse,
    Given::Fine(600),
    Given::Finer(6000),
    Given::Fine(600_000),
    Given::Finer(600_000),
];

impl Given {
    pub fn fill(self, bounds: &mut Bounds) {
        match self {
            Given::None => {}
            Given::Coarse => {
                while bounds.price_of_coarse().is_some() {
                    bounds.fill_coarse();
                }
            }
            Given::Fine(work) | Given::Finer(work) => {
                let effort = if matches!(self, Given::Finer(_)) { 100_000 } else { 0 };
                let (focus, budget) =
                    (State::start(&bounds.map.level), Budget { work, ..Budget::FULL });
                let Some(mut fill) = bounds.fine_fill(&focus, effort, budget) else { return };
                while fill.advance(&bounds.map, &bounds.quick) {}
                bounds.offer(fill.finish().into());
            }
        }
    }
}

fn solve(level: &Level, state: &State, given: Given) -> Solution<u32> {
    match state.status {
        Status::Playing => {}
        status => return (status == Status::Won).then_some(0).into(),
    }
    let bytes = if matches!(given, Given::None) { 0 } else { Budget::FULL.bytes };
    let mut bounds = Bounds::new(level, Budget { bytes, ..Budget::FULL });
    given.fill(&mut bounds);
    let mut search = search(&bounds, state, Handicap::None, Budget::FULL);
    while search.advance(&mut bounds, &KnownRoutes::default()) {}
    search.solution().map(|route| route.len() as u32)
}

/// What a search knows before it has done any work.
pub fn first_bound(bounds: &Bounds, state: &State) -> Option<u32> {
    match search(bounds, state, Handicap::None, Budget::FULL).solution() {
        Solution::Undecided { at_least, .. } => Some(at_least),
        Solution::Found(_) | Solution::Impossible => None,
    }
}

fn wins(level: &Level, state: &State, route: &[Action]) -> bool {
    state.replay(level, route).is_ok_and(|end| end.status == Status::Won)
}

pub fn from_start(solver: &Solver) -> Solution<Vec<Action>> {
    to_the_end(|cancel| solver.route(&State::start(solver.level()), Colour::Blue, cancel))
}

pub fn with_work(level: &Level, work: u64) -> Solver {
    Solver::with_budget(level, Budget { work, ..Budget::FULL })
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_table_keeps_the_search_exact(level in prop_oneof![machinery_level(), vaults()], opening in actions(10)) {
        let state = after(&level, &opening);
        let expected: Solution<u32> = exhaustive(&level, &state, None).into();
        prop_assert_eq!(TABLES.map(|given| solve(&level, &state, given)), [expected; 5], "{}{:?}", level_text(level.draft()), state);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_hopeless_at_a_glance_cannot_be_won(level in prop_oneof![vaults(), suites()], opening in actions(20)) {
        let state = after(&level, &opening);
        if state.status == Status::Playing && is_hopeless(&level, &state, Handicap::None) {
            prop_assert_eq!(exhaustive(&level, &state, None), None, "{}{:?}", level_text(level.draft()), state);
        }
    }

    /// These are too large for the exhaustive search, so the bounds are held to each other.
    #[test]
    fn all_bounds_give_one_answer_in_rooms_of_three_cubes(level in rooms(), opening in actions(12)) {
        let state = after(&level, &opening);
        prop_assert_eq!(TABLES.map(|given| solve(&level, &state, given)), [solve(&level, &state, Given::None); 5], "{}{:?}", level_text(level.draft()), state);
    }
}

#[test]
fn whatever_the_budget_par_lies_between_the_bounds_and_the_route_wins() {
    let level = || level(TWO_CUBES);
    let par = from_start(&Solver::new(&level())).moves().found().unwrap();
    let mut unproven_routes = 0;
    for (work, bytes) in [
        (1, 1 << 30),
        (1000, 1 << 30),
        (500_000, 1 << 30),
        (9_000_000, 300_000),
        (9_000_000, 2_000_000),
    ] {
        let solution = from_start(&Solver::with_budget(&level(), Budget { work, bytes }));
        match solution.moves() {
            Solution::Undecided { at_least, best } => {
                assert!((1..=par).contains(&at_least) && best.unwrap_or(par) >= par, "{work}");
                unproven_routes += usize::from(best.is_some());
            }
            decided => assert_eq!(decided, Solution::Found(par)),
        }
        assert!(solution.best().is_none_or(|route| wins(
            &level(),
            &State::start(&level()),
            &route
        )));
    }
    assert!(unproven_routes > 0);
}

#[test]
fn a_room_that_is_too_much_for_the_proof_has_a_route_that_never_gets_longer_when_followed() {
    let level = level(SIX_CUBES);
    let (solver, mut state) = (with_work(&level, 6_000_000), State::start(&level));
    let mut route = from_start(&solver).best().unwrap();
    assert!(from_start(&solver).is_undecided() && level.known_par().is_none());
    while state.status == Status::Playing {
        state = state.step(&level, route[0]).unwrap().0;
        let next = to_the_end(|cancel| solver.route_until(&state, Colour::Blue, ANY_ROUTE, cancel));
        let next = next.best().unwrap();
        assert!(count_moves(&next) <= count_moves(&route[1..]) && wins(&level, &state, &next));
        route = next;
    }
}

#[test]
fn a_search_that_is_interrupted_at_every_slice_goes_on_to_the_same_route() {
    let (level, whole) = (level(TWO_CUBES), from_start(&Solver::new(&level(TWO_CUBES))));
    let (solver, start) = (Solver::new(&level), State::start(&level));
    let elsewhere = after(&level, &Action::parse_all("U L").unwrap());
    let attempt = |state| solver.route(state, Colour::Blue, &Cancel::after_checks(0));
    let interruptions = (0..1000).take_while(|_| attempt(&start) == Err(Cancelled)).count();
    assert!((2..1000).contains(&interruptions), "{interruptions}");
    assert!(solver.progress(&start).is_some_and(|progress| progress.solution.is_undecided()));
    assert!(to_the_end(|cancel| solver.route(&elsewhere, Colour::Blue, cancel)).found().is_some());
    assert_eq!(attempt(&start), Ok(whole));
}

#[test]
fn the_authors_route_and_the_players_count_and_one_that_meets_the_bound_decides() {
    let route = from_start(&Solver::new(&level(TWO_CUBES))).found().unwrap();
    let (par, written) =
        (count_moves(&route), format!("solution: U D {}\n{TWO_CUBES}", notation(&route)));
    let solver = with_work(&level(&written), 1);
    assert_eq!(from_start(&solver).moves().best(), Some(par));
    let solver = with_work(&level(TWO_CUBES), 1);
    assert_eq!(from_start(&solver).moves().best(), None);
    solver.offer(&route);
    assert_eq!(from_start(&solver).moves().best(), Some(par));
    let corridor = level("solution: RRRR\n=======\n=O$.~X=\n=======");
    assert_eq!(from_start(&with_work(&corridor, 0)).moves(), Solution::Found(4));
}

#[test]
fn plain_impossibilities_are_proven_in_the_first_slice() {
    let walled_off = SIX_CUBES.replace("#..=", "####").replace("+.X=", "+#X#");
    let too_few_cubes = SIX_CUBES.replacen("..O..", "__O._", 1);
    let too_many_pits = SIX_CUBES.replace("#..=", "#=========").replace("+.X=", "+~~~~~~~X=");
    let cornered =
        SIX_CUBES.replacen('$', ".", 2).replacen("..............#", "$............$#", 1);
    let side_by_side = SIX_CUBES.replacen('$', ".", 2).replacen(".......", ".....$$", 1);
    let locked_in = SIX_CUBES.replacen('_', ".", 1).replacen("#..=", "#._=", 1);
    for text in [locked_in, walled_off, too_few_cubes, too_many_pits, cornered, side_by_side] {
        assert_eq!(from_start(&with_work(&level(&text), 1)), Solution::Impossible, "{text}");
    }
}

/// The walls at the ends of a moat are seen only from a filled pit, and are no nearer the cake for that.
#[test]
fn filling_a_pit_does_not_count_as_seeing_past_the_door() {
    let level = level("...~.....\nO$.~.._..\n.$.~.._..\n...~..===\n...~..+.X");
    let mut bounds = Bounds::new(&level, Budget::FULL);
    Given::Fine(Budget::FULL.work).fill(&mut bounds);
    let start = State::start(&level);
    let par = solve(&level, &start, Given::None).found().unwrap();
    let at_least = first_bound(&bounds, &start).unwrap();
    assert!((par * 3 / 4..=par).contains(&at_least), "{at_least} of {par}");
}

/// The side that would take the cube out of the gully is hidden by the cube itself.
#[test]
fn a_cube_that_is_lost_only_for_want_of_a_line_of_sight_is_proven_lost() {
    let level = level(
        ".......#===
         ....$..#===
         .......#===
         ...#...#===
         .......~~X=
         ...O...#===
         $......#===
         .~=....#===
         .~=....#===",
    );
    assert_eq!(from_start(&with_work(&level, Budget::BRIEF.work)), Solution::Impossible);
}

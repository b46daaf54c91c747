//! The tables of a level that is cut into stages.

use proptest::{prelude::*, test_runner::TestRunner};

use super::{
    after, exhaustive,
    rooms::{Given, TABLES, first_bound, with_work},
};
use crate::{
    format::{level, level_text},
    grid::{Circuit, Pos, Tile, tile::Part},
    rules::{Action, Colour, Draft, Level, Solution, State, Status, count_moves},
    solve::{
        Budget, Cancel, Solver,
        machinery::{Bounds, Handicap, KnownRoutes, search},
        to_the_end,
    },
    testing::{actions, machinery_level, rooms, seeded, suites, vaults},
};

const CASES: u32 = 2500;

/// The player begins in the second room, whose buttons open the way back, and the first room's open the way on.
fn hubs() -> impl Strategy<Value = Level> {
    suites().prop_filter_map("the rooms cannot be wired so", |level| {
        let mut grid = level.grid().clone();
        let door = |col| (1..=3).find_map(|row| grid.get(Pos::new(row, col)).circuit());
        let [back, on]: [Circuit; 2] = [door(6)?, door(12)?];
        for pos in
            grid.positions().filter(|&pos| pos.col < 12 && level.grid().get(pos).has(Part::Button))
        {
            grid.set(pos, grid.get(pos).plain().on(if pos.col < 6 { on } else { back }));
        }
        grid.replace(Tile::Start, Tile::Dull);
        let start = grid.find(Tile::Floor).find(|pos| (8..12).contains(&pos.col))?;
        grid.set(start, Tile::Start);
        Level::new(Draft::new(level.mode(), grid)).ok()
    })
}

fn assert_no_table_asks_for_more(level: &Level, par: u32) {
    for table in TABLES {
        let mut bounds = Bounds::new(level, Budget::FULL);
        bounds.plan_stages(Budget { work: 3_000_000, ..Budget::FULL });
        table.fill(&mut bounds);
        let at_least = first_bound(&bounds, &State::start(level));
        assert!(at_least.is_some_and(|it| it <= par), "{table:?} {at_least:?} of {par}");
    }
}

#[test]
fn no_table_of_stages_asks_for_more_moves_than_a_route_takes() {
    let (mut runner, checked) = (TestRunner::new(seeded(CASES)), std::cell::Cell::new(0));
    let levels = prop_oneof![4 => suites(), 2 => hubs(), 1 => rooms(), 1 => vaults(), 1 => machinery_level()];
    let result = runner.run(&(levels, actions(6)), |(level, opening)| {
        let start = after(&level, &opening);
        let solver = with_work(&level, 100_000);
        let route = to_the_end(|cancel| solver.route(&start, Colour::Blue, cancel));
        let Some(route) = route.best() else { return Ok(()) };
        let states = start.trace(&level, &route).map(|(_, _, state)| state);
        let states: Vec<State> = states.filter(|state| state.status == Status::Playing).collect();
        let end = start.moves + count_moves(&route);
        // A small budget makes a table leave more pieces out.
        let tables = TABLES.map(|table| (table, 3_000_000)).into_iter();
        for (table, work) in tables.chain([(Given::Coarse, 60_000)]) {
            let mut bounds = Bounds::new(&level, Budget::FULL);
            bounds.plan_stages(Budget { work, ..Budget::FULL });
            table.fill(&mut bounds);
            checked.set(checked.get() + u32::from(!bounds.tables.is_empty()));
            for state in &states {
                prop_assert!(
                    first_bound(&bounds, state)
                        .is_some_and(|it| (1..=end - state.moves).contains(&it)),
                    "{table:?} {work}\n{}{state:?}",
                    level_text(level.draft())
                );
            }
        }
        Ok(())
    });
    result.unwrap();
    assert!(checked.get() > CASES / 2, "{checked:?}");
}

#[test]
fn two_open_rooms_of_two_cubes_are_decided_in_a_moment() {
    let level = level(
        "circuits: A B A B A B
         .......#.......#..=
         .._....#..$._..#..=
         O...$..+.......#..=
         ..$....#._..$..#..=
         ...._..#.......+.X=
         .......#.......#..=",
    );
    let par = with_work(&level, Budget::MOMENT.work).par(&Cancel::default());
    assert_eq!(par, Ok(Solution::Found(29)));
}

#[test]
fn four_open_rooms_of_two_cubes_are_decided_with_a_small_part_of_the_budget() {
    let level = level(
        "circuits: D B D A C D A C A B C B
         ....#..#....#..#......#....#.+X=
         ...$...#.._....#....$.#.#_...#==
         O_.....#...$.#.#...#..#.$.$..#==
         ...#...#.......#.._...#..#._.#==
         .......+.....$.#.$....+......#==
         ...$_#.#.......#......#......#==
         .......#....._.#..._..#......#==
         .......#.......+......#......#==",
    );
    let par = with_work(&level, Budget::FULL.work / 16).par(&Cancel::default());
    assert_eq!(par, Ok(Solution::Found(69)));
}

#[test]
fn four_open_rooms_of_a_marble_each_have_a_short_route_long_before_its_proof() {
    let level = level(
        "circuits: B A C D D B A C
         O...#.#...##.#.......#.......#==
         ..#...#......#.......#.......#==
         ......#......+.......#.......#==
         ._..R.#......#....#..#.....#.#==
         ...#..#..R...#..R_...#.._..R.+X=
         ......#..._..#.....#.#.......#==
         ......+......#.......+.......#==",
    );
    let mut bounds = Bounds::new(&level, Budget::FULL);
    let mut search = search(&bounds, &State::start(&level), Handicap::None, Budget::FULL);
    while search.work() < Budget::MOMENT.work {
        assert!(search.advance(&mut bounds, &KnownRoutes::default()));
    }
    let Solution::Undecided { at_least, best } = search.solution() else { panic!("decided") };
    assert_eq!(best.map(<[_]>::len), Some(64));
    // The scout's table asks for more than this, and must not count as a bound.
    assert!(at_least < 50, "{at_least}");
}

#[test]
fn three_open_rooms_of_a_marble_each_are_decided_in_a_moment() {
    let level = level(
        "circuits: A C B C A B
         .......#.........#...##.#..#==
         #_...#.#..#......#.........+X=
         .......#.........+.........#==
         .#.....##.#...R..#.._R.....#==
         .......#....#....#.........#==
         O......+.........#.........#==
         ..R....#...#.....#...#.....#==
         .......#......_..#.........#==",
    );
    let par = with_work(&level, Budget::MOMENT.work).par(&Cancel::default());
    assert_eq!(par, Ok(Solution::Found(40)));
}

#[test]
fn an_open_room_with_cubes_to_spare_is_decided_in_a_moment() {
    let level = level(
        ".............#..=
         .....$..$..$.#..=
         ...........$.#..=
         ...........$.#..=
         O......_.....+.X=
         ..._.........#..=
         .#...........#..=
         .............#..=
         .............#..=",
    );
    let par = with_work(&level, Budget::MOMENT.work).par(&Cancel::default());
    assert_eq!(par, Ok(Solution::Found(27)));
}

/// The door is seen through only once the cube in its line has gone, and the walls beside a cube
/// only from the right places. A table that misses either is several moves short.
#[test]
fn the_fine_table_is_within_two_moves_of_par_in_two_open_rooms() {
    let level = level(
        "circuits: A A B B
         ......#......#==
         .$....#......#==
         ..._..+..$...#==
         ......#......#==
         ......#.._...+X=
         O.....#......#==",
    );
    let par =
        with_work(&level, Budget::MOMENT.work).par(&Cancel::default()).unwrap().found().unwrap();
    let mut bounds = Bounds::new(&level, Budget::FULL);
    Given::Fine(Budget::FULL.work).fill(&mut bounds);
    let at_least = first_bound(&bounds, &State::start(&level)).unwrap();
    assert!((par - 2..=par).contains(&at_least), "{at_least} of {par}");
}

#[test]
fn a_hub_whose_side_rooms_open_each_other_is_decided_in_a_moment() {
    let level = level(
        "circuits: B A B C A C
         ._...#.......#.....
         .....#.$.....#...$.
         ...$.+....O..+.....
         .....#.......#.._..
         ######..._...######
         #########+#########
         #########X#########",
    );
    let par = with_work(&level, Budget::MOMENT.work).par(&Cancel::default());
    assert_eq!(par, Ok(Solution::Found(39)));
}

/// The marble stops on its button only against a cube that was pushed into the corner a stage before.
#[test]
fn a_cube_that_is_stuck_for_good_still_brakes_the_marble_of_a_later_room() {
    let level = level(
        "circuits: B A B A
         ==============
         =._...+..R.===
         =$=.===....+X=
         =O..$_=~~~====
         ===.$.========
         ==============",
    );
    assert_eq!(exhaustive(&level, &State::start(&level), None), Some(22));
    assert_no_table_asks_for_more(&level, 22);
}

/// Unless one marble brakes the other it takes a move more, so such rooms cannot be solved one by one.
#[test]
fn a_marble_from_another_room_can_save_a_move_as_a_brake() {
    let level = level(
        "circuits: B A B A
         O......#......##
         ....R..#.._...##
         .......#......##
         .......+......+X
         .......#..R...##
         ._.....#......##
         .......#......##",
    );
    assert_eq!(Solver::new(&level).par(&Cancel::default()), Ok(Solution::Found(40)));
}

/// With the wall over the doorway open, the last room's table needs no cube. With no side open it does.
#[test]
fn a_board_that_needs_no_side_is_handed_over_as_such_though_fewer_pieces_do_with_one() {
    let levels = [
        ("======#===/=...&.+~.=/=..$_.=..#/=....&=..=/=...O.=.X=/==========", 14),
        ("==========#==/=..+..=...+.=/=O.=.$#...=~=/=$&=$.~...=X=/=..=..=...+%=/=======#=====", 17),
    ];
    for (rows, par) in levels {
        let level = level(&rows.replace('/', "\n"));
        assert_eq!(exhaustive(&level, &State::start(&level), None), Some(par));
        assert_no_table_asks_for_more(&level, par);
    }
}

/// Each shortest route takes along a piece that the table of its room has no space for.
#[test]
fn a_piece_that_a_table_leaves_out_may_be_the_one_that_the_next_room_needs() {
    let levels = [
        (
            "circuits: C A A B B C B
             ################
             #RO.#...#....+X#
             #.&.+...+....###
             #.R.#&.~#._..###
             #...#.&.#....###
             ################",
            13,
        ),
        (
            "circuits: A A B C D A B B C D D
             ####################
             #_.$+...+....+...+X#
             #$O&#.&$#.$..#...###
             #..$#&..#._..#_._###
             ####################",
            35,
        ),
        (
            "circuits: B A A A C B B C C
             ###==#===#=#=##==
             #..O#.._.#....###
             #&_$+$..$=....+X=
             =...=_...+..__===
             =#======##===#===",
            48,
        ),
    ];
    for (text, par) in levels {
        let level = level(text);
        assert_eq!(Solver::new(&level).par(&Cancel::default()), Ok(Solution::Found(par)));
        assert_no_table_asks_for_more(&level, par);
    }
}

#[test]
fn four_open_rooms_of_two_cubes_are_decided_in_a_moment() {
    let level = level(
        "circuits: C A D A B D B C C A B D
         ......#......#......+......#..=
         .#$...+....#.#......#._#.#.#..=
         .._...#.._.$.#...$..#...$..+.X=
         O..#..#...._.#..__..#..$...#..=
         .$_...#....$.+..$...#..._..#..=
         ......#......#......#......#..=",
    );
    let par = with_work(&level, Budget::MOMENT.work).par(&Cancel::default());
    assert_eq!(par, Ok(Solution::Found(50)));
}

/// The marble has to hold the door while the cube is brought to the pit. Stages make that 22 moves.
#[test]
fn a_later_table_for_two_pieces_knows_that_a_door_shuts_behind_the_player() {
    let level = level(
        ".#.....#===
         _R#....#===
         .......#===
         .......#===
         .......+~X=
         ...$.O.#===",
    );
    let mut bounds = Bounds::new(&level, Budget::FULL);
    Given::Finer(Budget::FULL.work).fill(&mut bounds);
    assert_eq!(first_bound(&bounds, &State::start(&level)), Some(32));
    assert_eq!(Solver::new(&level).par(&Cancel::default()), Ok(Solution::Found(32)));
}

/// Its marbles may stop anywhere, so the fill folds its lists. These are the values without folding.
#[test]
fn a_coarse_table_for_several_marbles_has_the_distances_of_the_easier_game() {
    let level = level(
        "circuits: B B A A C C
         O....#.....#.....##
         .R...#..._.+.R...##
         ..._.+..R..#.._..+X
         .....#.....#.....##",
    );
    let mut bounds = Bounds::new(&level, Budget::FULL);
    bounds.plan_stages(Budget::FULL);
    Given::Coarse.fill(&mut bounds);
    let bound = |moves| first_bound(&bounds, &after(&level, &Action::parse_all(moves).unwrap()));
    assert_eq!(
        ["", "R D", "D R", "R R D L", "D D D R U"].map(bound),
        [11, 10, 11, 9, 10].map(Some)
    );
}

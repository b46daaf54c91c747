//! The tables of a level that is cut into stages.

use proptest::{prelude::*, test_runner::TestRunner};

use super::{
    after,
    rooms::{Given, TABLES, first_bound, with_work},
};
use crate::{
    format::{level, level_text},
    grid::{Circuit, Pos, Tile, tile::Part},
    rules::{Colour, Draft, Level, Solution, State, Status, count_moves},
    solve::{Budget, Cancel, machinery::Bounds, to_the_end},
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

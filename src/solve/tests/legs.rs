//! Levels that are cut at their grilles.

use proptest::prelude::*;

use super::{after, check, exhaustive, rooms::with_work};
use crate::{
    format::{level, level_text},
    grid::{Pos, Tile},
    rules::{Action, Colour, Draft, Level, Solution, State, Status, count_moves, notation},
    solve::{Budget, Cancel, Solver, machinery::Leg, to_the_end},
    testing::{actions, seeded, suites},
};

const TWO_LEGS: &str = "\
circuits: A B A B
=====#========
=O$._==.$._===
=....+%....+X=
==========#===";

/// Each of the rooms begins with a grille.
fn chambers() -> impl Strategy<Value = Level> {
    suites().prop_filter_map("it cannot be cut", |level| {
        let mut grid = level.grid().clone();
        let doors = level.terrain().doors().iter().map(|&door| level.terrain().pos(door));
        for way_in in doors.filter(|door| door.col % 6 == 0).map(|at| Pos::new(at.row, at.col + 1))
        {
            grid.set(way_in, Tile::Grille);
        }
        Level::new(Draft::new(level.mode(), grid)).ok().filter(|level| Leg::all(level).len() > 1)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn legs_one_by_one_give_the_shortest_route(level in chambers(), opening in actions(6), part in 0..100usize, detour in actions(6)) {
        let route = to_the_end(|cancel| Solver::new(&level).route(&State::start(&level), Colour::Blue, cancel));
        let route = route.found().unwrap_or(opening);
        check(&level, &[]);
        check(&level, &[&route[..route.len() * part / 100], &detour].concat());
    }
}

#[test]
fn a_circuit_a_fire_or_a_way_round_keeps_a_grille_from_cutting_the_level() {
    let legs = |text: &str| Leg::all(&level(text)).len();
    assert_eq!(legs(TWO_LEGS), 2);
    assert_eq!(legs(&TWO_LEGS.replace("A B A B", "A B B A")), 1);
    assert_eq!(legs(&TWO_LEGS.replace("=....+%", "=*...+%")), 1);
    assert_eq!(legs(&TWO_LEGS.replace("_==.", "_~~.")), 1);
}

#[test]
fn a_leg_that_the_player_has_been_in_is_solved_as_they_left_it() {
    let (level, cancel) = (level(TWO_LEGS), Cancel::default());
    let solver = Solver::new(&level);
    assert_eq!(solver.par(&cancel), Ok(Solution::Found(14)));
    for opening in ["", "RRDRRRRURDLLL", "RRDRRRRURRRDLLLLL", "RRDRRRRURRDRULDLLLL"] {
        let state = after(&level, &Action::parse_all(opening).unwrap());
        let route = solver.route(&state, Colour::Blue, &cancel).unwrap();
        assert_eq!(route.moves(), exhaustive(&level, &state, None).into(), "{opening}");
    }
}

#[test]
fn an_authors_route_that_goes_back_over_a_grille_is_known_without_that_trip() {
    let level = level(&format!("solution: RRDRRRRURD LLLRRR URDRRR\n{TWO_LEGS}"));
    let start = State::start(&level);
    let route = to_the_end(|cancel| with_work(&level, 1).route(&start, Colour::Blue, cancel));
    let route = route.best().unwrap();
    assert_eq!(start.replay(&level, &route).unwrap().status, Status::Won);
    assert_eq!(count_moves(&route), 20, "{}", notation(&route));
}

#[test]
fn rooms_behind_grilles_take_no_more_work_than_one_by_one() {
    let rooms = [
        ["......=", ".R..$.=", "..._..+", "._....=", "......="],
        ["......=", "..$._.=", "......+", "._.R..=", "......="],
        ["......=", ".._.$.=", "......+", ".R.._.=", "......="],
    ];
    let work = |rooms: &[[&str; 5]]| {
        let row = |row: usize| {
            let (start, gap, cake) = if row == 2 { ("O", "%", "X") } else { ("=", "=", "=") };
            let middle: String = rooms.iter().map(|room| format!("{gap}{}", room[row])).collect();
            format!("{start}{middle}{gap}{cake}\n")
        };
        let wired = |row: usize| {
            let parts = rooms.iter().zip(["A", "B", "C"]);
            parts.map(move |(room, letter)| letter.repeat(room[row].matches(['_', '+']).count()))
        };
        let circuits: String = (0..5).flat_map(wired).collect();
        let level = level(&format!("circuits: {circuits}\n{}", String::from_iter((0..5).map(row))));
        let par = Solver::with_budget(&level, Budget::FULL).par(&Cancel::default());
        assert!(matches!(par, Ok(Solution::Found(_))), "{}", level_text(level.draft()));
        *level.findings().work.get().unwrap()
    };
    let one_by_one: u64 = rooms.chunks(1).map(work).sum();
    assert!(work(&rooms) <= one_by_one * 5 / 4, "{} against {one_by_one}", work(&rooms));
}

#[test]
fn a_known_route_keeps_its_last_step_off_the_edge_of_the_grid() {
    let level = level("mode: fire\nsolution: RRR\n####\n#@..\n#$.#\n####");
    assert_eq!(with_work(&level, 0).par(&Cancel::default()), Ok(Solution::Found(3)));
}

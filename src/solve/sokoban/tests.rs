use proptest::prelude::*;

use super::{
    deadlock,
    floor::{FAR, Floor, Place},
    groups::Groups,
    weights::{Pushes, Weights},
};
use crate::{
    format::{level, level_text},
    rules::{Action, Colour, Level, Solution, State, Status, count_moves},
    solve::{
        ANY_ROUTE, Budget, Cancel, Solver,
        tests::{after, check, exhaustive},
        to_the_end,
    },
    testing::{actions, seeded, yards},
};

fn yard(rows: &str) -> Level {
    level(&format!("mode: sokoban\n{}", rows.replace('/', "\n")))
}

/// The fewest pushes of any way to give each box a goal of its own.
fn cheapest_matching(floor: &Floor, boxes: &[Place], goals: &[Place]) -> Option<u32> {
    let Some((&first, rest)) = boxes.split_first() else { return Some(0) };
    let with = |&goal: &Place| {
        let others: Vec<Place> = goals.iter().copied().filter(|&other| other != goal).collect();
        let pushes = Some(floor.pushes_to(&[goal])[usize::from(first)]).filter(|&it| it < FAR)?;
        Some(u32::from(pushes) + cheapest_matching(floor, rest, &others)?)
    };
    goals.iter().filter_map(with).min()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_search_agrees_with_an_exhaustive_one(level in yards(), opening in actions(12)) {
        check(&level, &opening);
    }

    /// Small levels are solved before any table is made, so the tables are tried by themselves.
    #[test]
    fn only_lost_positions_are_dead_and_a_table_of_all_the_boxes_knows_each(level in yards(), opening in actions(30)) {
        let (state, floor) = (after(&level, &opening), Floor::new(&level));
        let (at, is_lost) = (floor.position(&level, &state), exhaustive(&level, &state, None).is_none());
        let context = format!("{}{opening:?}", level_text(level.draft()));
        if deadlock(&level, &state).is_some() {
            prop_assert!(is_lost, "{context}");
        } else if matches!(state.status, Status::Playing) && at.boxes.iter().any(|&at| !floor.is_goal(at)) {
            for size in 1..=at.boxes.len() {
                let mut groups = Groups::new(&floor, size);
                groups.fill(&floor, u64::MAX);
                let is_dead = groups.is_dead(&at.boxes, None, at.player, &mut 0);
                prop_assert!(is_dead == is_lost || is_lost && size < at.boxes.len(), "{size}\n{context}");
                let by_box = |&moved| groups.is_dead(&at.boxes, Some(moved), at.player, &mut 0);
                prop_assert_eq!(at.boxes.iter().any(by_box), is_dead);
            }
        }
    }

    #[test]
    fn the_weights_come_to_the_cheapest_matching(level in yards(), opening in actions(30)) {
        let floor = Floor::new(&level);
        let boxes = floor.position(&level, &after(&level, &opening)).boxes;
        if boxes.iter().all(|&at| floor.is_live(at)) {
            let weights = Weights::new(&floor, &Pushes::new(&floor), &boxes);
            let pushes = weights.map(|weights| weights.sums(&boxes).pushes_left());
            prop_assert_eq!(pushes, cheapest_matching(&floor, &boxes, &floor.goals));
        }
    }
}

#[test]
fn each_kind_of_dead_box_is_named() {
    for (rows, column, words) in [
        ("#####/#$ @#/#  .#/#####", 1, "can never leave the corner"),
        ("######/# $ @#/#    #/#  . #/######", 2, "can never leave the wall"),
        ("#######/# $$..#/#  @  #/#######", 2, "is jammed against another for good"),
        ("########/#    #.#/# $ @  #/#    ###/######", 2, "can never reach a goal"),
    ] {
        let level = yard(rows);
        let dead = deadlock(&level, &State::start(&level)).unwrap();
        assert_eq!((dead.at.col, dead.to_string().as_str()), (column, words), "{rows}");
    }
}

#[test]
fn a_level_that_begins_with_every_box_on_a_goal_takes_a_move() {
    let par = |rows| Solver::new(&yard(rows)).par(&Cancel::default()).unwrap();
    assert_eq!(par("#####/#@ *#/#####"), Solution::Found(1));
    assert_eq!(par("#####/#@* #/#####"), Solution::Impossible);
    assert_eq!(par("######/##   #/#@*  #/##   #/######"), Solution::Found(6));
}

/// Each of its boxes stands below its goal, and the route goes along the rows and pushes each up.
fn warehouse(rows: usize) -> Level {
    let (wall, aisle) = ("#".repeat(43), format!("#{}#", " ".repeat(41)));
    let shelf = format!("#{} #/#{} #/{aisle}/", " .".repeat(20), " $".repeat(20));
    let grid = format!("{wall}/{}/{}{wall}", aisle.replacen(' ', "@", 1), shelf.repeat(rows));
    yard(&format!("solution: {}(3d20(rUdr)40l)3d19(rUdr)rU/{grid}", rows - 1))
}

#[test]
fn a_level_of_hundreds_of_boxes_is_undecided_and_the_hint_rejoins_its_authors_route() {
    let level = warehouse(20);
    let (solver, author) = (Solver::with_budget(&level, Budget::MOMENT), level.author_route());
    let moves = count_moves(&author.unwrap().unwrap());
    let par = solver.par(&Cancel::default()).unwrap();
    assert!(
        matches!(par, Solution::Undecided { at_least: 400.., best: Some(best) } if best <= moves)
    );
    let astray = after(&level, &Action::parse_all("DDDRUDRRR LLLLU").unwrap());
    let route = to_the_end(|cancel| solver.route_until(&astray, Colour::Blue, ANY_ROUTE, cancel));
    assert_eq!(astray.replay(&level, &route.best().unwrap()).unwrap().status, Status::Won);
}

#[test]
fn a_wide_hall_of_many_boxes_that_is_plain_to_see_has_a_route() {
    let (wall, aisle) = ("#".repeat(64), format!("#{}#/", " ".repeat(62)));
    let shelf = format!("#{:62}#/{aisle}{aisle}", " $.".repeat(8));
    let level = yard(&format!("{wall}/{}{}{wall}", aisle.replacen(' ', "@", 1), shelf.repeat(20)));
    let (solver, start) = (Solver::new(&level), State::start(&level));
    let route = to_the_end(|cancel| solver.route_until(&start, Colour::Blue, ANY_ROUTE, cancel));
    assert_eq!(start.replay(&level, &route.best().unwrap()).unwrap().status, Status::Won);
}

use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::*;
use crate::{
    format::Pack,
    grid::Circuit,
    play::{Page, Plan, Story},
    testing::{actions, any_level, seeded},
};

/// The marble goes into the right wall, and comes out of the top one, down to the button.
const BANK: (&str, &str) =
    ("===#===\n=.....=\n=OR...#\n=.._+X=\n=======", "U R R bU R D yR U L L L D R");

const TWO_CIRCUITS: &str = "circuits: A B A B\nO_.+\n+..X\n_...";

fn level(text: &str) -> Level {
    Pack::read(text.as_bytes()).unwrap().entries.pop().unwrap().level.unwrap()
}

/// The state before the last of the moves, that move, and the state after it.
fn last_move(level: &Level, moves: &str) -> (State, Action, Event, State) {
    let mut actions = Action::parse_all(moves).unwrap();
    let last = actions.pop().unwrap();
    let before = State::start(level).replay(level, &actions).unwrap();
    let (after, event) = before.step(level, last).unwrap();
    (before, last, event, after)
}

/// What `look` sees in each hundredth of a second of the last move.
fn frames<T>(text: &str, moves: &str, look: impl Fn(&Scene) -> T) -> Vec<T> {
    let (level, began) = (level(text), Instant::now());
    let (.., event, after) = last_move(&level, moves);
    let motion = Motion::new(event, &level, &after, began);
    let times = (0..=motion.length().as_millis() as u64).step_by(10).map(Duration::from_millis);
    let scene = |time| Scene::of_game(&level, &after).in_motion(Some(&motion), began + time);
    times.map(|time| look(&scene(time))).collect()
}

fn marble<'a>(scene: &'a Scene) -> Option<&'a Figure> {
    scene.figures.iter().find(|figure| matches!(figure.thing, Thing::Red | Thing::RedOnButton))
}

#[test]
fn a_marble_is_seen_on_every_cell_of_its_way_and_only_then_opens_the_door() {
    let mut seen = frames(BANK.0, BANK.1, |scene| {
        let (row, col) = marble(scene).unwrap().place;
        (row.round() as i32, col.round() as i32)
    });
    seen.retain(|&(row, col)| row > 0 && col < 6);
    seen.dedup();
    assert_eq!(seen, [(2, 2), (2, 3), (2, 4), (2, 5), (1, 3), (2, 3), (3, 3)]);
    let mut stages = frames(BANK.0, BANK.1, |scene| {
        let is_pressed = scene.cell(Pos::new(3, 3)).ground == Ground::Button { is_pressed: true };
        let is_open = scene.cell(Pos::new(3, 4)).ground != Ground::Door { open: 0.0 };
        (marble(scene).unwrap().thing, is_pressed, is_open)
    });
    stages.dedup();
    assert_eq!(stages[0], (Thing::Red, false, false));
    assert!(
        stages[1..].iter().all(|&(thing, is_pressed, _)| thing == Thing::RedOnButton && is_pressed)
    );
    assert_eq!(stages.last(), Some(&(Thing::RedOnButton, true, true)));
}

#[test]
fn a_fire_burns_until_the_marble_that_puts_it_out_has_come() {
    let fire = Pos::new(0, 5);
    let mut stages = frames("OR...*\nX=====", "R", |scene| {
        (marble(scene).unwrap().place == place(fire), scene.cell(fire).heat == Heat::Burning)
    });
    stages.dedup();
    assert_eq!(stages, [(false, true), (true, false)]);
}

#[test]
fn a_marble_shrinks_away_down_a_pit() {
    let sizes = frames("OR.~\nX...", "R", |scene| marble(scene).map_or(0.0, |marble| marble.size));
    assert!(
        sizes.is_sorted_by(|a, b| a >= b) && sizes.iter().any(|size| (0.3..0.7).contains(size))
    );
    assert_eq!((sizes.first(), sizes.last()), (Some(&1.0), Some(&0.0)));
}

#[test]
fn the_hint_shows_both_runs_of_a_marble_and_where_it_stops() {
    let level = level(BANK.0);
    let (before, last, ..) = last_move(&level, BANK.1);
    let scene =
        Scene::of_game(&level, &before).with_plan(&Plan::new(&level, &before, None, &[last]));
    let cells = scene.marks.iter().flat_map(|mark| match *mark {
        Mark::Trail { run, .. } => run.passed().collect(),
        Mark::Ghost { at, pen: Pen { of: Thing::Red, .. } } => vec![at],
        _ => Vec::new(),
    });
    let cells: Vec<_> = cells.map(|pos| (pos.row, pos.col)).collect();
    assert_eq!(cells, [(2, 3), (2, 4), (2, 5), (1, 3), (2, 3), (3, 3)]);
}

#[test]
fn the_hint_draws_nothing_past_the_first_roll_but_a_whole_plan_does() {
    let level = level("OR..\n....\n.R.X");
    let (start, route) = (State::start(&level), Action::parse_all("R D L D R").unwrap());
    let plan = Plan::new(&level, &start, None, &route);
    let ghosts =
        |scene: Scene| scene.marks.iter().filter(|mark| matches!(mark, Mark::Ghost { .. })).count();
    assert_eq!(ghosts(Scene::of_game(&level, &start).with_plan(&plan)), 1);
    assert_eq!(ghosts(Scene::of_game(&level, &start).with_whole_plan(&plan)), 2);
}

#[test]
fn the_first_view_has_every_roll_with_each_number_once_and_a_page_has_its_own() {
    let level = level("OR..\n....\n.R.X");
    let (start, route) = (State::start(&level), Action::parse_all("R D L D R").unwrap());
    let plan = Plan::new(&level, &start, None, &route);
    let (mut ways, mut stops) = (Vec::new(), Vec::new());
    for mark in Scene::of_page(&level, &start, &plan, Page::Whole).marks {
        match mark {
            Mark::Line(line) => ways.push((line.cells[0], line.cells.len())),
            Mark::Numbers { at, numbers, .. } => stops.push((at, numbers)),
            _ => {}
        }
    }
    assert_eq!(ways, [(Pos::new(2, 1), 2), (Pos::new(0, 1), 3)]);
    assert_eq!(stops, [(Pos::new(0, 3), vec![1]), (Pos::new(2, 2), vec![2])]);
    let second = Scene::of_page(&level, &start, &plan, Page::Stretch(1));
    assert!(second.is_occupied(Pos::new(0, 3)) && second.focus == Pos::new(0, 1));
    assert!(
        second
            .marks
            .iter()
            .any(|mark| matches!(mark, Mark::Ghost { at, .. } if *at == Pos::new(2, 2)))
    );
}

#[test]
fn a_cubes_push_is_drawn_over_the_way_of_a_marble() {
    let level = level("OR...\n..$..\n....X");
    let (start, route) = (State::start(&level), Action::parse_all("R D D R U L U R").unwrap());
    let plan = Plan::new(&level, &start, None, &route);
    let marks = Scene::of_page(&level, &start, &plan, Page::Whole).marks;
    let pen = |mark| if let Mark::Line(line) = mark { Some(line.pen.of) } else { None };
    let pens: Vec<_> = marks.into_iter().filter_map(pen).collect();
    assert_eq!(pens, [Thing::Red, Thing::Cube, Thing::Cube]);
}

#[test]
fn each_button_is_wired_to_its_own_door_however_near_another_is() {
    let level = level(TWO_CIRCUITS);
    let ends = |wire: wires::Wire| (wire.circuit, wire.cells[0], wire.cells[wire.cells.len() - 1]);
    let wires: Vec<_> = Scene::of_draft(level.draft()).wires().into_iter().map(ends).collect();
    let a = (Some(Circuit::A), Pos::new(0, 1), Pos::new(1, 0));
    assert_eq!(wires, [a, (Some(Circuit::B), Pos::new(2, 0), Pos::new(0, 3))]);
}

#[test]
fn only_a_level_with_several_circuits_names_them() {
    let named = |text| Scene::of_draft(level(text).draft()).cell(Pos::new(0, 1)).circuit;
    assert_eq!([TWO_CIRCUITS, "O_+X"].map(named), [Some(Circuit::A), None]);
    assert_eq!(Cell::of(Tile::DoorC).circuit, Some(Circuit::C));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_page_of_any_route_is_its_own_position_and_no_number_comes_twice(level in any_level(), tried in actions(60)) {
        let mut attempt = crate::play::Attempt::new(level.clone());
        tried.into_iter().for_each(|action| _ = attempt.act(action));
        let (start, route) = (State::start(&level), attempt.run());
        let (plan, mut played) = (Plan::new(&level, &start, None, &route), 0);
        prop_assert_eq!(Story::new(&level, &plan).purposes.len(), plan.stretches.len());
        for (index, stretch) in plan.stretches.iter().enumerate() {
            let then = start.replay(&level, &route[..played]).unwrap();
            let places = |scene: Scene| scene.figures.iter().map(|figure| figure.place).collect::<Vec<_>>();
            let page = Scene::of_page(&level, &start, &plan, Page::Stretch(index));
            prop_assert_eq!(places(page), places(Scene::of_game(&level, &then)));
            played += stretch.events.len();
        }
        let mut seen = std::collections::HashSet::new();
        for mark in Scene::of_page(&level, &start, &plan, Page::Whole).marks {
            if let Mark::Numbers { numbers, .. } = mark {
                prop_assert!(numbers.into_iter().all(|number| seen.insert(number)));
            }
        }
    }
}

#[test]
fn the_margin_of_a_sokoban_level_takes_room_only_in_the_editor() {
    let level = level("mode: sokoban\n________\n__#####_\n__#@$.#_\n__#####_");
    let scene = Scene::of_draft(level.draft());
    assert_eq!((scene.extent().rows, scene.extent().cols), (1..4, 2..7));
    assert_eq!(scene.with_cursor(Pos::default()).extent().cols, -1..9);
}

#[test]
fn a_goal_shows_under_a_player_who_rests_on_it() {
    let store = "######\n#+ $ #\n#    #\n######";
    let level = level(store);
    let start = Scene::of_draft(level.draft()).cell(Pos::new(1, 1));
    assert_eq!(start.thing, Some(Thing::PlayerOnGoal));
    let player = |moves| frames(store, moves, |scene| scene.figures.last().unwrap().thing);
    assert!(player("R").iter().all(|&thing| thing == Thing::Player));
    assert_eq!(player("R L")[0], Thing::Player);
    let end = last_move(&level, "R L").3;
    assert_eq!(Scene::of_game(&level, &end).figures.last().unwrap().thing, Thing::PlayerOnGoal);
}

#[test]
fn a_whole_plan_shows_where_its_last_jump_lands() {
    let (level, route) = (level("O.~.\n~~~.\n~~~X"), Action::parse_all("bR yU U yD R").unwrap());
    let start = State::start(&level);
    let plan = Plan::whole(&level, &start, None, &route);
    let ends_at_cake = |mark: &Mark| matches!(mark, Mark::Line(line) if line.cells.last() == Some(&Pos::new(2, 3)));
    assert!(Scene::of_game(&level, &start).with_whole_plan(&plan).marks.iter().any(ends_at_cake));
}

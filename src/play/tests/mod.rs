mod clues;
mod stories;

use proptest::prelude::*;

use super::*;
use crate::{
    format::level,
    grid::{Dir, Pos, Tile},
    rules::{Action, Board, Colour, Loss, Side, State, count_moves},
    solve::{self, Cause, Number, Obstacle, Solver, to_the_end},
    testing::{actions, any_level, seeded},
};

const SWITCHBACK: &str = "O.......\n#######.\nX.......";
const CUBE_ROOM: &str = "=======\n=...===\n=O$.~X=\n=...===\n=======";
const TWO_MARBLES: &str =
    "circuits: AABAB\n=#====#==\n=.R.=...=\n#.O_+.R.=\n==+===+==\n=.X.=._.=\n=...=...=";

fn played(text: &str, moves: &str) -> Attempt {
    let mut attempt = Attempt::new(level(text));
    for action in Action::parse_all(moves).unwrap() {
        attempt.act(action).unwrap();
    }
    attempt
}

fn advice(attempt: &Attempt) -> Advice {
    to_the_end(|cancel| {
        advise(attempt, &Solver::new(attempt.level()), Depth::ShortestRoute, cancel)
    })
}

#[test]
fn undo_brings_back_the_colour_that_was_loaded() {
    let mut attempt = played(SWITCHBACK, "bR");
    assert_eq!(attempt.loaded(), Colour::Yellow);
    attempt.load(Colour::Blue);
    attempt.act(Action::Shoot(attempt.loaded(), Dir::Up)).unwrap();
    attempt.undo();
    assert_eq!(attempt.loaded(), Colour::Blue);
    attempt.redo();
    assert_eq!(attempt.loaded(), Colour::Yellow);
    assert!(attempt.act(Action::Shoot(attempt.loaded(), Dir::Up)).is_err());
    assert_eq!(attempt.loaded(), Colour::Yellow);
}

#[test]
fn a_jump_loads_the_colour_that_was_entered() {
    let mut attempt = played(SWITCHBACK, "bR yU U");
    assert_eq!(attempt.loaded(), Colour::Yellow);
    attempt.undo();
    assert_eq!(attempt.loaded(), Colour::Blue);
    attempt.redo();
    assert_eq!(attempt.loaded(), Colour::Yellow);
    assert_eq!(played(SWITCHBACK, "bR yU U R").loaded(), Colour::Blue);
}

#[test]
fn a_restart_can_be_undone_and_a_new_action_ends_redo() {
    let mut attempt = played(SWITCHBACK, "R R");
    assert!(attempt.restart() && !attempt.restart());
    assert_eq!(attempt.state().moves, 0);
    assert_eq!(attempt.undo(), Some(Turn::Restart));
    assert_eq!(attempt.state().moves, 2);
    attempt.act(Action::Move(Dir::Left)).unwrap();
    assert_eq!(attempt.redo(), None);
}

#[test]
fn help_counts_until_a_restart_and_again_when_that_is_undone() {
    let mut attempt = played(SWITCHBACK, "R");
    attempt.note_help();
    attempt.undo();
    assert!(attempt.was_helped());
    assert!(attempt.restart() && !attempt.was_helped());
    attempt.undo();
    assert!(attempt.was_helped());
}

#[test]
fn stars_follow_par_and_help() {
    assert_eq!([10, 11, 13, 14].map(|moves| stars(moves, 10, false)), [3, 2, 2, 1]);
    assert_eq!(stars(10, 10, true), 2);
}

#[test]
fn a_lost_position_says_how_many_undos_help_in_every_mode() {
    let advice = |text, moves| advice(&played(text, moves));
    assert_eq!(
        advice("=======\n=O.X..*\n=======", "R L R"),
        Advice::Undo(2, Cause::Blocked(Obstacle::Fire, Number::One))
    );
    assert_eq!(
        advice("#######\n#..@...\n#####.#\n#####.#\n#####.#\n#####*#", "L L"),
        Advice::Undo(2, Cause::Blocked(Obstacle::Fire, Number::One))
    );
    let out_of_tilts = Cause::Lost(Loss::OutOfTilts);
    assert_eq!(advice("limit: 3\nR.#B\n#O##", "R L R"), Advice::Undo(2, out_of_tilts));
    assert_eq!(advice("O.#X", "R"), Advice::Hopeless(Cause::WalledOff(Some(Tile::Cake))));
    assert_eq!(
        advice(CUBE_ROOM, "U R D L"),
        Advice::Undo(2, Cause::Blocked(Obstacle::Pits, Number::One))
    );
}

fn legs(text: &str, moves: &str) -> Vec<Vec<(Verb, Dir, usize)>> {
    let (level, route) = (level(text), Action::parse_all(moves).unwrap());
    let plan = Plan::new(&level, &State::start(&level), Some(Colour::Blue), &route);
    let legs =
        |stretch: &Stretch| stretch.legs.iter().map(|leg| (leg.verb, leg.dir, leg.count)).collect();
    plan.stretches.iter().map(legs).collect()
}

#[test]
fn a_stretch_runs_to_a_jump_the_end_of_a_push_or_a_crossing() {
    use {Dir::*, Verb::*};
    let fire = |colour, dir, switch| (Fire { colour, switch }, dir, 1);
    let shots = [fire(Colour::Yellow, Right, true), fire(Colour::Blue, Up, false)];
    assert_eq!(
        legs(SWITCHBACK, "R R L yR bU U D"),
        [
            [&[(Walk, Right, 2), (Walk, Left, 1)][..], &shots, &[(Jump, Up, 1)]].concat(),
            vec![(Walk, Down, 1)]
        ]
    );
    assert_eq!(
        legs("O.$...\n.....X", "R R R D"),
        [vec![(Walk, Right, 1), (Push, Right, 2)], vec![(Walk, Down, 1)]]
    );
    assert_eq!(
        legs("O....\n.....\n....X", "R R R D L U U").iter().map(Vec::len).collect::<Vec<_>>(),
        [3, 1]
    );
}

#[test]
fn every_roll_ends_its_stretch() {
    use {Dir::*, Verb::*};
    assert_eq!(
        legs("O.R..\n....X", "R R D"),
        [vec![(Walk, Right, 1), (Roll, Right, 1)], vec![(Walk, Down, 1)]]
    );
    let last = |moves| legs("O...\n.R..\n...X", moves).concat().pop();
    assert_eq!(last("D D R U"), Some((Roll, Up, 1)));
    assert_eq!(last("bL R R D yR U L L D R"), Some((Bank, Right, 1)));
    assert_eq!(last("D bL U R R D L U yU U"), Some((Launch, Up, 1)));
}

#[test]
fn a_review_marks_the_actions_that_lost_moves() {
    let attempt = played(SWITCHBACK, "R bR yU U D bD yR R bL yD D");
    let slips =
        to_the_end(|cancel| review(&Solver::new(attempt.level()), &attempt.run(), cancel)).unwrap();
    let found: Vec<_> = slips
        .iter()
        .map(|slip| (slip.index(), slip.cost(), count_moves(&slip.missteps[0].better)))
        .collect();
    assert_eq!(found, [(0, 1, 3), (4, 1, 2)]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_journal_that_is_kept_up_turn_by_turn_resumes_the_same_attempt(
        level in any_level(),
        turns in prop::collection::vec((0..6, actions(1)), 0..40),
    ) {
        let (mut attempt, mut journal) = (Attempt::new(level.clone()), Journal::default());
        for (kind, actions) in turns {
            match kind {
                0 => _ = attempt.undo(),
                1 => _ = attempt.restart(),
                2 => attempt.update_journal(&mut journal),
                _ => actions.into_iter().for_each(|action| _ = attempt.act(action)),
            }
        }
        attempt.update_journal(&mut journal);
        let mut whole = Journal::default();
        attempt.update_journal(&mut whole);
        prop_assert_eq!(&journal, &whole);
        prop_assert_eq!(Attempt::resume(level, &journal).run(), attempt.run());
    }

    #[test]
    fn a_new_clue_is_never_outdated(level in any_level(), opening in actions(6)) {
        let mut attempt = Attempt::new(level.clone());
        opening.into_iter().for_each(|action| _ = attempt.act(action));
        if let Advice::Route(route) = advice(&attempt)
            && let Some(clue) = to_the_end(|cancel| insight(&Solver::new(&level), attempt.state(), &route, cancel))
        {
            let standing = clue.standing(&level, attempt.state(), &route);
            let board = Board::new(&level, attempt.state());
            prop_assert!(standing.is_some_and(|it| it.piece.is_none_or(|(at, _)| board.has_cube(at))));
        }
    }

    #[test]
    fn slips_add_up_to_the_moves_over_par(level in any_level(), opening in actions(12)) {
        let mut attempt = Attempt::new(level.clone());
        opening.into_iter().for_each(|action| _ = attempt.act(action));
        if let Advice::Route(route) = advice(&attempt) {
            let run = [attempt.run(), route].concat();
            let lost: u32 = to_the_end(|cancel| review(&Solver::new(&level), &run, cancel)).unwrap().iter().map(Slip::cost).sum();
            prop_assert_eq!(Some(count_moves(&run) - lost), to_the_end(|cancel| solve::par(&level, cancel)).found());
        }
    }
}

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

fn story(text: &str, moves: &str) -> (Vec<String>, String) {
    let (level, route) = (level(text), Action::parse_all(moves).unwrap());
    let story = Story::new(&level, &Plan::new(&level, &State::start(&level), None, &route));
    (story.purposes.iter().map(|purpose| purpose.full()).collect(), story.idea)
}

#[test]
fn each_stretch_is_told_by_what_it_is_for() {
    let peek = "=======\n=O_.+X#\n=.=====\n=#=====";
    let wired = "circuits: A A B B\n=======\n=OR.._=\n=+=====\n=X==_+=\n=======";
    let banked = "#.._=\n=+.R=\n=X.O=\n===#=";
    for (text, moves, index, purpose) in [
        (CUBE_ROOM, "R R R R", 0, "push the cube into the pit as a bridge"),
        ("O$~\n=X=", "R D", 0, "push the cube into the pit to be rid of it"),
        (CUBE_ROOM, "R R R R", 1, "reach the cake"),
        ("######\n#@$*~.\n######", "R R R R R", 1, "get out"),
        (peek, "R yR L D bD", 0, "shoot through the door while you hold its button down"),
        (peek, "R yR L D bD D", 0, "shoot through the door from its button and reach the cake"),
        (wired, "R", 0, "roll the marble onto button A to open its door"),
        ("OR._\n+X==", "R D", 0, "roll the marble onto the button"),
        ("OR._\n=+==\n=X==", "R D D", 0, "roll the marble onto the button to open the door"),
        // The door is open already, since the player pushes from the button.
        (banked, "yD L U U bL R D", 0, "send the marble onto the button to open the door"),
        // The player holds the other button, and goes through the door only in the first.
        ("O$_\n=++\n=X=", "R D D", 0, "push the cube onto the button to open the doors"),
        ("O&_\n=+=\n=X=", "R D D", 0, "push the cube onto a button to open the door"),
        ("O&_\n=+=\n=X=", "R L R D D", 0, "push the cube onto a button"),
        ("OR.$.\n....X", "R", 0, "roll the marble against a cube"),
        ("O$..\n=.=X", "R", 0, "push the cube out of the way"),
        ("O$_..\n=+X==", "R R", 0, "push the cube out of the way"),
        ("O$._+...\n====X=..", "R R R R R", 0, "push the cube through the doorway to keep it open"),
        // The fire comes up to the cube in both, but only in the first would it get the player.
        (
            "*..==\n==$==\n..O.X",
            "U D L L R R R R",
            0,
            "push the cube into place to hold the fire back",
        ),
        ("*..==\n==$==\n..O.X", "U D R R", 0, "push the cube out of the way"),
        ("O.~..~X", "bL R yU U", 0, "jump"),
        ("O.~...\n==X===", "bR yU U", 0, "jump to the top right"),
        ("R.#......\nB#######O", "R", 0, "roll red right"),
        (".........\nO$.......\n........X", "R U R D", 0, "push the cube right"),
        ("R..B\n##O#", "R D", 0, "stop red against blue"),
        ("R..B\n##O#", "R D", 1, "sink red"),
    ] {
        assert_eq!(story(text, moves).0[index], purpose, "{text}");
    }
}

#[test]
fn the_idea_tells_each_trick_and_what_it_is_for() {
    let room = "====#=#===\n#.*~...=.#\n=..~.$$+X=\n#._~..O=.=\n====#=====";
    let route = "L L bU yD D R R bU U yU R R U U L D R D L L bD D D R D L L R U R R R R";
    let idea = "Send the 1st cube by portal to the top. \
        Push the 2nd cube into the pit as a bridge (fire will cross it). \
        Come out of a portal behind the 1st cube to knock it off the wall, \
        push it onto the coming fire, then push it onto the button.";
    assert_eq!(story(room, route).1, idea);
    assert_eq!(story(SWITCHBACK, "R").1, "");
    let posted = "===#=====\n=....O~X=\n===+#%===\n=.......=\n=.$_....=\n====#====";
    let route = "D D L L D bU R yD D R bD D L U L L D R R U R D L bU R D R R R R";
    let (purposes, idea) = story(posted, route);
    assert!(idea.starts_with("Stand on the button to shoot through its door. Send the cube"));
    assert!(purposes[1].starts_with("shoot the cube's exit portal and jump"));
    let level = level(posted);
    assert_eq!(places::Places::new(&level).name(Pos::new(1, 1), Pos::new(3, 4)), "bottom room");
    let braked = "Push the cube into place as a brake. \
        Roll the marble onto the button to open the door, stopping against the cube.";
    assert_eq!(story(".R_..\n...$.\n+X.O.", "U L L L U R").1, braked);
}

#[test]
fn the_idea_tells_of_a_push_that_only_makes_way_for_another_piece() {
    let room = "O......\n.R.._$.\n.....=.\n.....=_\n+======\nX======";
    let route = "R R R R R R D L U L D L L D L L U R R R R R U R D L L L D D R U L L L L D D D";
    let idea = story(room, route).1;
    assert!(idea.starts_with("Push the cube to the middle. Roll the marble onto a"), "{idea}");
}

#[test]
fn the_idea_of_boxes_tells_the_order_of_the_goals() {
    let yard = "#########\n#  .    #\n#  $    #\n# @$.   #\n#       #\n#       #\n#########";
    assert_eq!(story(yard, "RU").1, "Fill the goals in the middle, then at the top.");
}

#[test]
fn the_idea_names_each_brake_and_tells_nothing_twice() {
    let room = "===##====\n=.OR.=...\n=.._.~...\n=.R..=...\n=..._+..X\n====##===";
    let (_, idea) = story(room, "D R R bU L L U R D R yD U U U U L L L D R");
    let expected = "Send the 1st marble by portal to where you stood, then do so again. \
        Roll the 2nd marble against the 1st marble.";
    assert_eq!(idea, expected);
}

#[test]
fn a_piece_is_not_sent_back_before_it_has_left_nor_pushed_towards_where_it_stops() {
    let rooms = "circuits: BABA\n====#=======\n=....+$..+X=\n=_...=...===\n=....=...#==\n\
        =R.R.=_=.===\n#O...=...===\n============";
    let route =
        "U D R R R U bU L L D L U D yL L R R D R R D yR U U L L L L D L L U R D R U U L U L D";
    assert!(story(rooms, route).1.contains("Push the cube through doorway B, send it back"));
    let (_, idea) = story("#..X===\n.$.====\nO$.~..#", "R R bR U U L yL D L D R R R R R");
    assert!(idea.contains("Send the 2nd cube by portal to the"), "{idea}");
    let (purposes, _) = story("......\n.O$_..\n......\n......\n+X====", "R U R D L D D R U");
    assert_eq!(purposes[0], "push the cube onto the button for now");
    let (purposes, _) = story(".....\n..$O.\n.....\n.._..\n.....\n+X===", "L U L D D L D R");
    assert!(!purposes[0].contains("towards"), "{purposes:?}");
}

#[test]
fn a_shove_into_a_pit_is_told_and_a_wedged_door_is_not_opened() {
    let stairs = "=#===#=\n#O~X~.#\n=.~.~.=\n=+===%=\n=.$...=\n#_....=\n=====#=";
    let (purposes, idea) =
        story(stairs, "bR yU U D D D D yL bD D bU R R U L D L U D L bR D D D R D L L L L");
    assert!(idea.ends_with("come out of a portal behind it to knock it into the pit as a bridge."));
    assert_eq!(purposes[5], "push the cube to a portal");
    assert_eq!(purposes[7], "jump out behind the cube to knock it into the pit as a bridge");
}

#[test]
fn no_two_stretches_of_a_round_trip_have_one_name() {
    let (mut purposes, idea) = story(
        "====#===#=\n#..~.*.=.#\n#..%.&.+X=\n=..~.O.=.=\n===#======",
        "U L U bL yU U D bL L D R R U L D L U bL U R D D L U R U L L U R D R R U R R D R R",
    );
    assert!(idea.contains("send it by portal to the left room, send it back, come out"));
    purposes.sort();
    purposes.dedup();
    assert_eq!(purposes.len(), 12);
}

#[test]
fn a_place_in_the_same_room_is_a_part_of_that_room_where_there_are_several() {
    let name =
        |text: &str, col| places::Places::new(&level(text)).name(Pos::new(0, 0), Pos::new(0, col));
    let rooms = "O..+...+...\n_..=...=..X";
    assert_eq!([name(rooms, 2), name(rooms, 5)], ["top right of the room", "middle room"]);
    assert_eq!(name("O..........\n..........X", 2), "top left");
    assert_eq!(name("O..~...+...\n_..~...=..X", 2), "top left");
}

#[test]
fn a_room_is_named_by_where_the_others_lie() {
    let names = |text: &str, cols: &[i32]| {
        let level = level(text);
        let name = |&col| places::Places::new(&level).name(Pos::new(0, 0), Pos::new(1, col));
        cols.iter().map(name).collect::<Vec<_>>()
    };
    assert_eq!(
        names("O.#..#..........#.\n..#..#..........~X", &[3, 8]),
        ["middle room", "right room"]
    );
    assert_eq!(names("O.#..##\n..#..~X", &[3, 6]), ["right room", "cake's room"]);
    assert_eq!(names("O.#..#..\n..#..#.X", &[3]), ["middle room"]);
}

#[test]
fn a_circuit_is_named_wherever_its_button_or_door_is() {
    let wired = "circuits: A B B A\n========\n=O$_====\n=_.+..X#\n=+======\n=#======";
    let (purposes, idea) = story(wired, "R L D yR");
    assert!(purposes[1].starts_with("shoot through door B"), "{purposes:?}");
    assert!(idea.ends_with("Stand on button B to shoot through its door."), "{idea}");
}

#[test]
fn a_piece_keeps_its_name_while_the_route_is_followed() {
    let (text, route) = ("O$.\n.$.\n.$.\nX..", "R L D R L D R L D");
    let attempt = played(text, "R L");
    let rest = &Action::parse_all(route).unwrap()[2..];
    let plan = Plan::new(attempt.level(), attempt.state(), None, rest);
    let later = Story::going_on(attempt.level(), &plan, &attempt.pushes(2));
    assert!(later.idea.starts_with("Push the 2nd cube"), "{}", later.idea);
    assert!(story(text, route).1.ends_with(&later.idea));
    let attempt = played(text, "R L D R L");
    let plan = Plan::new(attempt.level(), attempt.state(), None, &rest[3..]);
    let last = Story::going_on(attempt.level(), &plan, &attempt.pushes(5));
    assert!(last.idea.starts_with("Push the 3rd cube"), "{}", last.idea);
}

#[test]
fn a_walk_is_told_by_its_shot_and_a_marble_in_line_is_not_rolled_into_line() {
    let room = "=====#===\n=O......=\n=..R....#\n=.......=\n=...._..=\n=+=======\n=X=======";
    let (purposes, _) = story(room, "R R R D bR U L L D R R R yU R R");
    assert_eq!(purposes[0], "shoot the marble's entry portal and walk to the middle");
    assert_eq!(purposes[1], "roll the marble towards a portal");
}

#[test]
fn a_marble_is_not_followed_that_lies_in_the_room_and_came_by_other_portals() {
    let rooms = "circuits: ABAB\n=======#=====\n=====O..=====\n=...#._R#...=\n=_..+...+..X=";
    let (purposes, _) = story(rooms, "R R bU L D yL D R U bR R D L yU R U R D L L");
    assert!(purposes.iter().any(|it| it.starts_with("get round the marble")), "{purposes:?}");
    assert!(!purposes.iter().any(|it| it.starts_with("follow")), "{purposes:?}");
}

#[test]
fn the_idea_tells_of_a_roll_through_a_door() {
    let redial = "circuits: AABB\n======#==\n=...=...=\n=.X.=._.=\n==+==#+==\n=..ROR_.=\n=.......=";
    let (_, idea) = story(redial, "R R bU L L D L L U R R R D R U L yU U U L L L U U");
    assert!(idea.contains("roll it through doorway B, then come out of a portal"), "{idea}");
}

#[test]
fn a_walk_away_from_a_piece_is_not_said_to_get_at_it() {
    let rooms = "=.=====\n=$=====\n.O.+..#\n&.===.X";
    assert_eq!(story(rooms, "R R R R bR L L L L U").0[0], "walk to the cake's room for a shot");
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
fn a_clue_tells_the_idea_and_marks_its_place_in_every_mode() {
    let clue = |text: &str| {
        let attempt = played(text, "");
        let Advice::Route(route) = advice(&attempt) else { panic!("{text}") };
        let found = to_the_end(|cancel| {
            insight(&Solver::new(attempt.level()), attempt.state(), &route, cancel)
        });
        found.map(|found| (found.idea, found.place)).unwrap()
    };
    let cell = |row, col| Spot::Cell(Pos::new(row, col));
    let far_wall = Spot::Side(Side { front: Pos::new(1, 4), dir: Dir::Right });
    for (text, words, place) in [
        (CUBE_ROOM, "fill a pit", cell(2, 4)),
        (&format!("clue: Mind the gap.\n{CUBE_ROOM}"), "Mind the gap.", cell(2, 4)),
        ("======\n=O~~X#\n=.====\n=#====", "and then walk", far_wall),
        ("circuits: ABAB\n==========\n=O$_=.$_==\n=...+...+X", "hold button A down", cell(1, 3)),
        ("=====\n=O$.=\n==.==\n==X==", "need not stay where it is", cell(1, 3)),
        ("=======\n=OR.~==\n===.===\n===X===", "A pit takes a marble", cell(1, 4)),
        // The player holds the other button of A.
        (
            "circuits: AAABB\n===========\n=_$.O.=...=\n=...._+.$_=\n=.....=+===\n=======X===",
            "hold button A down",
            cell(1, 1),
        ),
        // The cube opens door A only for itself, on its way to B.
        (
            "circuits: AABB\n=========\n=O$_+.._=\n======+==\n======X==",
            "need not stay there",
            cell(1, 3),
        ),
        // One shortest route slides the cube over the button and back.
        (
            "=========\n=O$_..R_=\n=.......=\n====+====\n====+====\n====X====\n=========",
            "can hold a button down",
            cell(1, 3),
        ),
        // A shortest route rolls the marble aside, and another goes round it.
        (
            "=#======\n=.%O.=X=\n=..$.=.=\n=.R..+.=\n=_...=.=\n#====#==",
            "A cube can hold the button down",
            cell(4, 1),
        ),
        ("=========\n=O.R..~.=\n=....._.=\n======+==\n======X==", "Walking is", cell(3, 6)),
        // The cube is only in the way, and happens to land on a button.
        ("======\n=O$_==\n==.+.=\n==X===", "need not stay where it is", cell(1, 3)),
        // The cube passes over the button of a door that is never used.
        ("circuits: ABAB\n=+====+==\n=O$_.~.X_\n======.==\n=========", "fill a pit", cell(1, 5)),
        // The cube crosses the button that the marble is to hold.
        (
            "circuits: BABAB\n==#=#====\n=..._====\n=._R.====\n=...$====\n=....====\n=R.O+++X=\n===#=====",
            "Jump out behind a cube",
            Spot::Side(Side { front: Pos::new(1, 2), dir: Dir::Up }),
        ),
        // The door is open for good when the cube passes.
        ("=======\n=O$+~X=\n=&=====", "fill a pit", cell(1, 4)),
        // Either cube will do, which makes neither of them idle.
        ("=======\n=.$_$.=\n=..O..=\n===+===\n===X===", "hold the button", cell(1, 3)),
        // The button happens to burn.
        ("#########\n#@.R..._#\n#.#####*#\n#.....###\n#####+###", "hold the button", cell(1, 7)),
        ("OR._$\n+====\nX====", "the brake for another", cell(0, 3)),
        ("R..B\n##O#", "Blue is a brake", cell(0, 2)),
        ("##.####\n#*.@...\n#######", "is right", cell(1, 6)),
    ] {
        let (idea, found) = clue(text);
        assert!(idea.contains(words) && found == place, "{text}: {idea} {found:?}");
    }
}

#[test]
fn a_clue_asks_for_nothing_that_is_done_already_or_cannot_be_done_yet() {
    let corridor = "==========\n#.X.....O#\n==========";
    let own = "clue: Mind the gap.\n====#=====\n=O$~....X#\n==========";
    let reused = "circuits: AABB\n=========\n=O$_+.._=\n======+==\n======X==";
    for (text, moves, words) in [
        (corridor, "bL", "fire only the other"),
        (corridor, "bR", "can stay as your entry"),
        (corridor, "bR yL", "stand where you need them"),
        (reused, "", "goes onto the marked button"),
        (reused, "R", "Take a cube off"),
        (own, "", "Mind the gap."),
        (own, "R R", "Come out of"),
    ] {
        let attempt = played(text, moves);
        let Advice::Route(route) = advice(&attempt) else { panic!("{text}") };
        let solver = Solver::new(attempt.level());
        let found = to_the_end(|cancel| insight(&solver, attempt.state(), &route, cancel)).unwrap();
        let told = format!("{} {}", found.idea, found.there);
        assert!(
            told.contains(words) && told.contains("gap") == words.contains("gap"),
            "{text}: {told}"
        );
    }
}

#[test]
fn a_review_marks_the_actions_that_lost_moves() {
    let attempt = played(SWITCHBACK, "R bR yU U D bD yR R bL yD D");
    let slips =
        to_the_end(|cancel| review(&Solver::new(attempt.level()), &attempt.run(), cancel)).unwrap();
    let found: Vec<_> =
        slips.iter().map(|slip| (slip.index, slip.cost, count_moves(&slip.better))).collect();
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
            let lost: u32 = to_the_end(|cancel| review(&Solver::new(&level), &run, cancel)).unwrap().iter().map(|slip| slip.cost).sum();
            prop_assert_eq!(Some(count_moves(&run) - lost), to_the_end(|cancel| solve::par(&level, cancel)).found());
        }
    }
}

//! Which clue is given, and how long it holds.

use super::*;

const RICOCHET: &str = "=X======\n=+==#===\n=......#\n=..=R_.#\n=....===\n===.O..=";

fn clue_of(attempt: &Attempt) -> Insight {
    let Advice::Route(route) = advice(attempt) else { panic!("{:?}", attempt.level().grid()) };
    let solver = Solver::new(attempt.level());
    to_the_end(|cancel| insight(&solver, attempt.state(), &route, cancel)).unwrap()
}

#[test]
fn a_clue_tells_the_idea_and_marks_its_place_in_every_mode() {
    let cell = |row, col| Spot::Cell(Pos::new(row, col));
    let far_wall = Spot::Side(Side { front: Pos::new(1, 4), dir: Dir::Right });
    for (text, words, place) in [
        (CUBE_ROOM, "fill a pit", cell(2, 4)),
        (&format!("clue: Mind the gap.\n{CUBE_ROOM}"), "Mind the gap.", cell(2, 4)),
        ("======\n=O~~X#\n=.====\n=#====", "and then walk", far_wall),
        ("circuits: ABAB\n==========\n=O$_=.$_==\n=...+...+X", "hold button A down", cell(1, 3)),
        ("=====\n=O$.=\n==.==\n==X==", "is only in the way", cell(1, 3)),
        ("=======\n=OR.~==\n===.===\n===X===", "A pit takes a marble", cell(1, 4)),
        // The player holds the other button of A.
        (
            "circuits: AAABB\n===========\n=_$.O.=...=\n=...._+.$_=\n=.....=+===\n=======X===",
            "hold an A button down",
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
        ("======\n=O$_==\n==.+.=\n==X===", "is only in the way", cell(1, 3)),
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
        // The last push only clears the way to the door that an earlier one has opened.
        ("OR.._\n.====\n.R...\n==+==\n==X==", "A marble can hold the button", cell(0, 4)),
        ("O$_..\n.====\n.$...\n==+==\n==X==", "A cube can hold the button", cell(0, 2)),
        // The marble happens to stop in a doorway that nobody passes.
        ("======\n=+R_O=\n==.===\n==X===", "is only in the way", cell(1, 1)),
        // The button happens to burn.
        ("#########\n#@.R..._#\n#.#####*#\n#.....###\n#####+###", "hold the button", cell(1, 7)),
        ("#########\n#*.+.....\n######.##\n#.&@...##\n#########", "shuts the fire out", cell(3, 2)),
        ("#+#####\n#....*#\n#.#$&.#\n#...@.#\n#######", "can hold the fire back", cell(1, 3)),
        ("OR._$\n+====\nX====", "the brake for another", cell(0, 3)),
        // The marble might as well roll on, were the cube not there.
        ("=======\n=OR..$=\n==.====\n==X====", "A marble is only in the way", cell(1, 4)),
        // With no trick to mark, the author's clue is taken to be about the first room too.
        ("clue: Push.\ncircuits: ABAB\n==========\n=O$_=.$_==\n=...+...+X", "Push.", cell(1, 3)),
        ("R..B\n##O#", "Blue is a brake", cell(0, 2)),
        ("##.####\n#*.@...\n#######", "is right", cell(1, 6)),
    ] {
        let Insight { idea, place: found, .. } = clue_of(&played(text, ""));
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
        let found = clue_of(&played(text, moves));
        let told = format!("{} {}", found.idea, found.there);
        assert!(
            told.contains(words) && told.contains("gap") == words.contains("gap"),
            "{text}: {told}"
        );
    }
}

#[test]
fn a_cube_that_holds_a_door_on_its_way_is_not_said_to_be_only_in_the_way() {
    let idea = clue_of(&played("========\n=.....==\n=O$_.+X=\n=.....==\n========", "")).idea;
    assert!(!idea.contains("in the way"), "{idea}");
}

#[test]
fn a_clue_says_how_a_marble_is_stopped() {
    for (text, there) in [
        ("OR._$\n+====\nX====", "Stop a marble on the mark, with a cube on its right."),
        ("O+X\nR==\n.==\n_==\nR==", "Stop a marble on the mark, with another marble below it."),
        (RICOCHET, "Send a marble by portal to stop on the mark, with you on its left."),
        (
            TWO_MARBLES,
            "Jump from the mark to come out behind a marble, so that it stops where you stood.",
        ),
    ] {
        assert_eq!(clue_of(&played(text, "")).there, there, "{text}");
    }
}

#[test]
fn a_clue_does_not_hold_for_a_route_that_brakes_on_its_mark_from_another_side() {
    let attempt = played("....===\n.==R===\n.==.===\nOR._$==\n+==$===\nX======", "");
    let clue = clue_of(&attempt);
    assert!(clue.there.ends_with("a cube on its right."), "{}", clue.there);
    let holds = |route| {
        let route = Action::parse_all(route).unwrap();
        clue.standing(attempt.level(), attempt.state(), &route).is_some()
    };
    assert_eq!(["R L D D", "U U U R R R D U L L L D D D D D"].map(holds), [true, false]);
}

#[test]
fn a_piece_that_only_crosses_the_mark_is_not_taken_for_the_one_that_a_clue_means() {
    let room = "=#====#====\n=....=....#\n=...R=$O..=\n=._._.....#\n===+=======\n===X=======";
    let attempt = played(room, "");
    let (clue, Advice::Route(route)) = (clue_of(&attempt), advice(&attempt)) else { panic!() };
    assert_eq!(clue.there, "Get a marble onto the mark.");
    let standing = clue.standing(attempt.level(), attempt.state(), &route).unwrap();
    assert_eq!(standing.other.as_deref(), Some("the cube"));

    // The box in the row crosses the cell on which the other is left for now.
    let attempt = played("########\n#@$  . #\n# #$## #\n#      #\n#.######\n########", "");
    let route = Action::parse_all("R R R L L L D D R R U").unwrap();
    let solver = Solver::new(attempt.level());
    let clue = to_the_end(|cancel| insight(&solver, attempt.state(), &route, cancel)).unwrap();
    assert_eq!(clue.place, Spot::Cell(Pos::new(1, 3)));
    let standing = clue.standing(attempt.level(), attempt.state(), &route).unwrap();
    assert_eq!(standing.piece, Some((Pos::new(2, 3), "box".into())));
}

#[test]
fn a_clue_about_a_plain_push_asks_for_a_taken_mark_to_be_cleared() {
    let mut attempt = played("O$_\n=+=\n=X=", "");
    let clue = clue_of(&attempt);
    let push = attempt.act(Action::Move(Dir::Right)).unwrap().push.unwrap();
    let now = Board::new(attempt.level(), attempt.state());
    let there = trick_clues::for_taken_place(clue, push, now).there;
    assert_eq!(there, "Clear the mark, and later get a cube onto it again.");
}

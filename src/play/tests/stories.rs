//! The words in which a plan is told.

use super::*;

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
        ("O~X", "bR yU", 0, "shoot"),
        ("R.B.O", "R", 0, "drop both marbles"),
        ("R.#.\nB..O", "R", 0, "drop blue"),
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
        // It might as well roll on.
        ("OR.$.\n=X===", "R D", 0, "roll the marble out of the way"),
        (
            "#*.+...\n#####.#\n#.&@..#",
            "L R R R U U R R",
            0,
            "push the cube off its button to shut the fire out",
        ),
        (
            "O_$+...\n=====X=",
            "R R L R R R R D",
            0,
            "push the cube into the doorway to hold it open",
        ),
        // The other cube holds that door open.
        ("O$+.\n&.=X", "R", 0, "push the cube into the doorway"),
        ("O$..\n=.=X", "R", 0, "push the cube out of the way"),
        ("O$_..\n=+X==", "R R", 0, "push the cube out of the way"),
        (
            "O$._+...\n====X=..",
            "R R R R R",
            0,
            "push the cube through the doorway to slip in behind it",
        ),
        // The fire comes up to the cube in both, but only in the first would it get the player.
        (
            "*..==\n==$==\n..O.X",
            "U D L L R R R R",
            0,
            "push the cube into place to hold the fire back",
        ),
        ("*..==\n==$==\n..O.X", "U D R R", 0, "push the cube out of the way"),
        ("O.~..~X", "bL R yU U", 0, "jump"),
        ("O.~...\n==X===", "bR yU U", 0, "jump to the right room"),
        ("R.#......\nB#######O", "R", 0, "roll red right"),
        (".........\nO$.......\n........X", "R U R D", 0, "push the cube right"),
        ("R..B\n##O#", "R D", 0, "stop red against blue"),
        ("R..B\n##O#", "R D", 1, "sink red"),
    ] {
        assert_eq!(story(text, moves).0[index], purpose, "{text}");
    }
}

#[test]
fn a_door_that_only_the_players_weight_opens_is_told_of() {
    let (purposes, idea) = story("O$_=\n._+X", "R D R R");
    assert_eq!(purposes[1], "step from a button into its door and reach the cake");
    assert!(idea.ends_with(". Step from a button into its door."), "{idea}");
    // The cube holds the door, so the button is only on the way.
    assert!(!story("O$_+..\n====X=", "R R R R D").1.contains("Step from"));
}

#[test]
fn the_idea_tells_each_trick_and_what_it_is_for() {
    let room = "====#=#===\n#.*~...=.#\n=..~.$$+X=\n#._~..O=.=\n====#=====";
    let route = "L L bU yD D R R bU U yU R R U U L D R D L L bD D D R D L L R U R R R R";
    let idea = "Send the 1st cube by portal a little to the left. \
        Push the 2nd cube into the pit as a bridge (fire will cross it). \
        Come out of a portal behind the 1st cube to knock it off the wall, \
        push it onto the coming fire, then push it through the fire onto the button.";
    assert_eq!(story(room, route).1, idea);
    // A stretch is shown on its own board, and there the cell burns already.
    let smothers = "push the 1st cube onto the fire to put it out".to_string();
    assert!(story(room, route).0.contains(&smothers), "{:?}", story(room, route).0);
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
fn the_idea_tells_of_a_piece_that_leaves_its_button_and_comes_back() {
    let (_, idea) = story(".....\nO&...\n+====\nX====", "R U R R D L U L L D D D");
    let expected =
        "Push the cube off its button, then push it back onto its button to open the door.";
    assert_eq!(idea, expected);
}

#[test]
fn the_idea_tells_the_tricks_on_the_way_to_a_pit() {
    let idea = story("O$.*~.X", "R R R").1;
    assert_eq!(idea, "Push the cube through the fire into the pit as a bridge.");
    let idea = story("O&.~X\n+====", "R R R R").1;
    assert_eq!(idea, "Push the cube off its button and into the pit as a bridge.");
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
    assert_eq!(purposes[0], "shoot the marble's entry portal");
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
    let room = "=#====#=\n=...=..=\n=...=X.=\n=...~..=\n=...=..=\n=O$.=..=\n===#====";
    assert_eq!(
        story(room, "U R R bD L L D R U U U U L yU U").0[0],
        "walk to the middle for a shot"
    );
}

#[test]
fn a_visit_to_another_room_is_told_if_the_same_push_could_be_made_without_it() {
    let (purposes, idea) = story(TWO_MARBLES, "L bU R R U L D L yL L R D R R R U R bU U");
    let detour = "go to the top right room and ";
    assert!(purposes[2].starts_with(&format!("{detour}jump out behind")), "{purposes:?}");
    assert_eq!((purposes.concat().matches(detour).count(), idea.matches(detour).count()), (1, 1));
}

#[test]
fn a_grille_is_told_of_where_a_marble_would_else_roll_into_a_portal() {
    let room = "==#====\n=%O.R_#\n==....#\n==+====\n==X====";
    let (purposes, idea) = story(room, "bU D R R R U yR D L L L U L R R R");
    assert_eq!(
        idea,
        "Close the portals on the grille. Roll the marble onto the button to open the door."
    );
    assert_eq!(purposes.concat().matches("close the portals on the grille").count(), 1);
    // The marble stops before a wall that had no portal.
    let (purposes, idea) = story(room, "bU D yR U L R R R");
    assert!(!(purposes.concat() + &idea).contains("grille"), "{purposes:?} {idea}");
}

#[test]
fn a_push_is_told_with_the_shot_before_it_and_the_fire_that_it_puts_out() {
    let hall = "circuits: B B A A\n=X==#_..\n#+..+._.\n=====$..\n=====O..";
    let (purposes, _) = story(hall, "U R U U bL D D L U R yL U L L R U");
    // The player holds that door open, until the jump that knocks the cube out of it.
    let sent = "shoot through door A from its button and send the cube into doorway B";
    assert_eq!(purposes[3], sent);
    let larder =
        "circuits: B A A B\n===#=====\n_...=X===\n.._.+.+.*\n.R..=====\nO$..=====\n#========";
    let (purposes, _) = story(larder, "bD R U R R D yU L L U L D D U U U U R R D R U D R R U");
    assert_eq!(purposes[..2], ["push the cube right", "roll the marble to the top left"]);
    assert_eq!(purposes[9], "push the cube into doorway B to put the fire out");
}

#[test]
fn a_room_between_another_and_the_nook_of_the_start_is_the_middle_one() {
    let level = level(".~...~O\n.~...~~\n.%...~X");
    assert_eq!(places::Places::new(&level).name(Pos::new(0, 6), Pos::new(2, 2)), "middle room");
}

#[test]
fn a_walk_that_ends_in_a_shot_is_for_that_shot() {
    let level = "==#========\n=OR.....*==\n=.=======.=\n=.=======.=\n=.........X\n===========";
    let (purposes, _) = story(level, "R L D D D bR U U U R yU U");
    assert_eq!(purposes[1], "walk to the bottom left for a shot");
}

#[test]
fn the_same_part_of_another_room_is_not_gone_to_again() {
    let rooms = "circuits: ABABCCDD/===#======#==========/=O.....=......=.....=/=.R....#..R...#..$..=/\
        =......+%.....+%....=/=.._...=.._...=.._.+=/================_+X==";
    let moves = "R R D bR U yU L L D R R U U D R R U R U R D yR U bU U D R R R D D R R";
    let (purposes, _) = story(&rooms.replace('/', "\n"), moves);
    assert!(purposes[2].starts_with(&purposes[4]), "{purposes:?}");
}

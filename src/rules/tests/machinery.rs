use super::{check, used};
use crate::{
    format::level,
    grid::Pos,
    rules::{Action, Board, State},
};

#[test]
fn a_move_onto_a_cube_pushes_it_one_cell() {
    check("O$../...X", "R", ".O$./...X");
    check("O$../...X", "R R R", "CubeAtWall at 3");
    check("O$=/..X", "R", "CubeAtWall at 1");
    check("O$$./...X", "R", "CubeAtCube at 1");
    check("O$X.", "R", "CubeAtCake at 1");
    check("O$%./...X", "R", "CubeAtGrille at 1");
    check("O$+./_..X", "R", "CubeAtDoor at 1");
    check("mode: fire/@$", "R", "CubeAtEdge at 1");
}

#[test]
fn a_cube_goes_through_portals() {
    let board = "======/#....=/=.O$.#/=X====";
    check(board, "U bL R R D yR U L L D R R", "======/b$...=/=...Oy/=X====");
    check(board, "U R R D yR U L L D R R", "LonePortal at 11");
}

#[test]
fn a_cube_may_come_out_where_the_player_was_but_not_where_it_is() {
    check("====#=/=O$..#/=....=/=X====", "D R R U yR R bU D L L L U R R R", "CubeOntoItself at 15");
    check(
        "===#==/=O$..#/=....=/=X====",
        "D R R U bU yR D L L U R R R",
        "===b==/=..$Oy/=....=/=X====",
    );
}

#[test]
fn a_jump_onto_a_cube_shoves_it_away_from_the_wall() {
    let board = "==#===/=....=/=.$..=/=.O..#/=X====";
    check(board, "R U U L bU R D D L U D yR R R R", "==b===/=.O..=/=.$..=/=....y/=X====");
    // A shove that would drive the cube into a wall is refused.
    check("===#==/#.$.O=/=..=.X/=....=", "L bU R D D L L L U U yL R L L", "CubeAtWall at 14");
}

#[test]
fn a_cube_fills_a_pit_for_walking_for_fire_and_for_portals() {
    check("O$~X", "R", ".O.X");
    check("O$~X", "R R R", "Won in 3");
    check("====/O$~#/X===", "R bR", "====/.O.b/X===");
    check("#####/@$~*#/#####", "R", "#####/.@**#/#####");
}

#[test]
fn doors_are_open_while_every_button_is_held() {
    check("O_.+X", "R", ".O.-X");
    check("O_.+X", "R R", "._O+X");
    check("O_.+X", "R R R", "Door at 3");
    check("O$_/_+X", "R", ".O&/_+X");
    check("O$_/_+X", "R L D", "..&/O-X");
    check("O&.+X", "R R", "._O$X");
}

#[test]
fn an_action_sees_the_doors_as_they_were_and_a_door_shuts_on_nobody() {
    check("O_++X", "R R", "._O+X");
    check("O_++X", "R R R", "Door at 3");
    check("O_$+./....X", "R R D", "._.$./..O.X");
}

#[test]
fn a_shut_door_stops_shots_and_an_open_one_does_not() {
    check("O_+.#/====X", "bR", "ShotAtDoor at 1");
    check("O_+.#/====X", "R bR", ".O-.b/====X");
    check("#_O+#/====X", "L bR yL L", "y_.Ob/====X");
    check("#._+#/==O=X", "U bR yL L L", "Door at 5");
}

#[test]
fn a_grille_closes_portals_and_stops_shots_but_not_fire() {
    check("#O%X/####", "bL yD R", "#.OX/####");
    check("O%X", "bR", "ShotAtGrille at 1");
    check("O%X", "R bU", "ShotFromGrille at 2");
    check("*%...O./######X", "R L", "***..O./######X");
}

#[test]
fn cubes_and_shut_doors_hold_fire_back_and_put_it_out() {
    check("######/*$.@../######", "R L", "######/*$.@../######");
    check("######/#@$*../######", "R", "######/#.@$../######");
    check("######/#@$**./######", "R", "######/#.@$**/######");
    check("########/*+.._@../########", "L", "########/**..@.../########");
    check("########/*+.._@../########", "L R", "########/*+.._@../########");
}

#[test]
fn a_move_is_refused_if_the_players_cell_then_burns() {
    check("##*##/#@$../#####", "R", "Catching at 1");
    check("O*$./===X", "R", "Burning at 1");
}

#[test]
fn the_game_is_lost_when_the_cake_burns_or_no_move_is_left() {
    check("O.=X*/.$===", "R", "Lost(CakeBurnt) in 1");
    check("=====/=O$=X/=====", "", "Lost(Stuck) in 0");
    check("======/=O$.=X/======", "", "======/=O$.=X/======");
    check("=====/#O$=X/=#===", "", "=====/#O$=X/=#===");
}

#[test]
fn an_event_tells_which_tricks_it_used() {
    assert_eq!(used("O$~X", "R"), ["bridge"]);
    assert_eq!(used("O&+X/....", "R"), ["wedge", "reuse"]);
    assert_eq!(used("O_+.#/====X", "R bR"), ["peek"]);
    assert_eq!(used("#@$*.", "R"), ["smother"]);
    assert_eq!(
        used("===#==/=O$..#/=....=/=X====", "D R R U bU yR D L L U R R R"),
        ["send", "swap"]
    );
    assert_eq!(
        used("==#===/=....=/=.$..=/=.O..#/=X====", "R U U L bU R D D L U D yR R R R"),
        ["shove"]
    );
}

#[test]
fn a_door_that_only_the_player_holds_lets_no_fire_on() {
    let burns_next = |rows: &str, moves, (row, col)| {
        let level = level(&rows.replace('/', "\n"));
        let state =
            State::start(&level).replay(&level, &Action::parse_all(moves).unwrap()).unwrap();
        Board::new(&level, &state).burns_next(Pos::new(row, col))
    };
    assert!(!burns_next("#*+.../###_##/###@##", "U", (0, 3)));
    assert!(!burns_next("#*.+../#####./#._@..", "L", (0, 3)));
    assert!(burns_next("#*.+../#####./#.&@..", "R", (0, 3)));
    // A step into this one would hold it open.
    assert!(burns_next("#*.+../###_@.", "L", (0, 3)));
}

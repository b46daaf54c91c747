//! The rules, as board + moves = board. A portal shows as `b` or `y` on its wall, and an
//! open door as `-`.

mod circuits;
mod machinery;
mod rolling;

use super::*;
use crate::format::{level, symbol};

/// Rows are parted by `/`. The wall around the grid is drawn once it holds a portal.
#[track_caller]
fn check(board: &str, moves: &str, expected: &str) {
    let level = level(&board.replace('/', "\n"));
    let actions = Action::parse_all(moves).unwrap();
    let found = match State::start(&level).replay(&level, &actions) {
        Ok(state) if state.status == Status::Playing => draw(&level, &state),
        Ok(state) => format!("{:?} in {}", state.status, state.moves),
        Err((index, refusal)) => format!("{refusal:?} at {}", index + 1),
    };
    assert_eq!(found, expected);
}

/// The tricks of the last action.
fn used(board: &str, moves: &str) -> Vec<&'static str> {
    let (level, actions) = (level(&board.replace('/', "\n")), Action::parse_all(moves).unwrap());
    let (_, event, _) =
        State::start(&level).trace(&level, &actions).nth(actions.len() - 1).unwrap();
    Trick::ALL.iter().filter(|trick| event.tricks.has(**trick)).map(|trick| trick.name()).collect()
}

fn draw(level: &Level, state: &State) -> String {
    let grid = level.grid();
    let cell = |pos: Pos| {
        let portal = Colour::ALL
            .into_iter()
            .find(|&colour| state.portals().get(colour).is_some_and(|side| side.wall() == pos));
        let board = Board::new(level, state);
        let tile = match state.pieces {
            Pieces::Walker { player, .. } if player == pos => Tile::Start,
            Pieces::Marbles(marbles) if marbles.red == Some(pos) => Tile::Red,
            Pieces::Marbles(marbles) if marbles.blue == Some(pos) => Tile::Blue,
            _ if board.has_marble(pos) => Tile::Marble,
            _ if board.has_cube(pos) && board.tile(pos).plain() == Tile::Button => {
                Tile::CubeOnButton
            }
            _ if board.has_cube(pos) => Tile::Cube,
            _ if board.burns(pos) => Tile::Fire,
            _ if board.tile(pos).plain() == Tile::Door && !board.is_shut(pos) => return '-',
            _ => board.tile(pos),
        };
        portal.map_or(symbol(level.mode(), tile), |colour| colour.name().as_bytes()[0].into())
    };
    let rim = i32::from(state.portals().sides().any(|side| !grid.contains(side.wall())));
    let row = |row| {
        (-rim..grid.cols() as i32 + rim).map(|col| cell(Pos::new(row, col))).collect::<String>()
    };
    (-rim..grid.rows() as i32 + rim).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn steps_go_over_floor_and_end_at_the_cake() {
    check("O../.#X", "R R", "..O/.#X");
    check("O../.#X", "R D", "Wall at 2");
    check("O../.#X", "U", "Wall at 1");
    check("O../.#X", "RRD", "Won in 3");
    check("O../.#X", "RRDU", "GameOver at 4");
    check("O~X", "R", "Pit at 1");
}

#[test]
fn shots_are_free_and_jumps_cost_one() {
    check("O......./#######./X.......", "bR yU U bD yU U bL yD D", "Won in 3");
    check("#O.X.#", "bL yR", "bO.X.y");
    check("#O.X.#", "bL yR L", "b..XOy");
    check("O~~X", "bR yL L", "Won in 1");
}

#[test]
fn a_shot_replaces_only_its_own_colour() {
    check("#O.X#", "bL yR bU", "##b####/##O.Xy#/#######");
}

#[test]
fn a_shot_needs_a_free_bright_side_with_ground_in_front() {
    check("O.X", "bR yR", "SideTaken at 2");
    check("O.X", "bR bR", "SideTaken at 2");
    check("O.X=", "bR", "DullWall at 1");
    check("OX~#", "bR", "PitInFront at 1");
    check("XO.*#", "bR", "XO.*b");
}

#[test]
fn a_portal_opens_on_one_side_and_only_as_a_pair() {
    check("O#X/...", "bR R", "LonePortal at 2");
    check("O#X/...", "bR yL D R U", "Wall at 5");
    check("O#X/...", "bR D R yU U", "ObX/...");
}

#[test]
fn a_jump_in_a_corner_is_a_move() {
    check("O.X", "bU yL L R R", "Won in 3");
    check("O..*/####/X...", "bU yL L", "#b####/yO.**#/######/#X...#/######");
    check("O*./###/X..", "", "Lost(Caught) in 0");
}

#[test]
fn fire_crosses_neither_pits_nor_portals_and_burns_the_cake() {
    check("*.~O../###..X", "R L R", "**~.O./###..X");
    check("#*.~O..#/####..X#", "bL yR R L", "b**~O..y/####..X#");
    check("O...X.*", "R R", "Lost(CakeBurnt) in 2");
    check("O...X.*", "R R L bL", "Lost(CakeBurnt) in 3");
    check("X.O..*", "bR R yU U", "Burning at 4");
}

#[test]
fn a_player_is_lost_only_when_no_shot_would_open_a_jump() {
    check("=#=/=O=/===/X..", "", "Lost(Stuck) in 0");
    check("=#=/#O=/===/X..", "", "=#=/#O=/===/X..");
    check("#O*..~X#/========", "", "#O*..~X#/========");
    check("#O*..~X=/========", "", "Lost(Caught) in 0");
}

#[test]
fn fire_spreads_with_each_move() {
    check("#####/*..@./#####", "R", "#####/**..@/#####");
    check("#####/*..@./#####", "R R", "Won in 2");
    check("#####/*.@../#####", "L", "Catching at 1");
    check("#####/.*@../#####", "L", "Burning at 1");
    check("#####/.*@../#####", "R", "#####/***@./#####");
    check("#####/*.@.#/#####", "R", "Lost(Caught) in 1");
    check("*.@", "bL", "NoGun at 1");
}

#[test]
fn marbles_roll_together() {
    check("RB../##O#", "R", "..RB/##O#");
    check("R.../B#.O", "R", "...R/B#.O");
    check("RB../##O#", "L", "NothingRolls at 1");
    check("R.O./B###", "R", "Won in 1");
}

#[test]
fn blue_in_the_hole_loses_even_behind_red() {
    check("BRO.", "R", "Lost(BlueFell) in 1");
    check("RBO.", "R", "Lost(BlueFell) in 1");
}

#[test]
fn the_last_allowed_tilt_can_win() {
    check("limit: 2/R./BO/..", "R", "Lost(BlueFell) in 1");
    check("limit: 2/R.#B/#O##", "R D", "Won in 2");
    check("limit: 2/R.#B/#O##", "R L", "Lost(OutOfTilts) in 2");
    check("R.#B/#O##", "RLRLRLRLRL", "Lost(OutOfTilts) in 10");
    check("limit: none/R.#B/#O##", "RLRLRLRLRLRD", "Won in 12");
}

#[test]
fn notation_needs_no_spaces_and_names_its_faults() {
    assert_eq!(notation(&Action::parse_all("bRyU U,l").unwrap()), "bR yU U L");
    assert!(Action::parse_all("Ux").unwrap_err().to_string().starts_with("'x' at character 2"));
    assert!(Action::parse_all("U b").unwrap_err().to_string().contains("has no direction"));
}

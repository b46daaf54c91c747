//! What a piece or a shut door does for a route, learnt by playing the route without it.

use crate::{
    grid::{Circuit, Pos},
    rules::{Action, Board, Level, Machinery, State, kernel::Piece},
    solve::{Eased, Obstacle},
};

/// Whether `route` would be refused, or lose, but for the piece on `place`.
pub fn is_of_use(level: &Level, state: &State, place: Pos, route: &[Action]) -> bool {
    without_piece(level, state, place).is_some_and(|state| !state.survives(level, route))
}

/// The same, if the fire alone would be to blame.
pub fn holds_fire_back(level: &Level, state: &State, place: Pos, route: &[Action]) -> bool {
    Board::new(level, state).is_lit()
        && without_piece(level, state, place)
            .is_some_and(|state| is_spoilt_by_fire(&Eased::new(level, &state), route))
}

/// Whether a door that is left to shut between `before` and `after` keeps the fire from the `route` that follows.
pub fn shuts_fire_out(level: &Level, [before, after]: [&State; 2], route: &[Action]) -> bool {
    let [then, now] = [before, after].map(|state| Board::new(level, state));
    let is_needed_shut = |circuit| {
        is_spoilt_by_fire(&Eased::new(level, after).without(Obstacle::Doors(Some(circuit))), route)
    };
    let is_released = |&it: &Circuit| then.is_weighed_down(it) && !now.is_weighed_down(it);
    now.is_lit() && Circuit::ALL.into_iter().filter(is_released).any(is_needed_shut)
}

/// Whether the buttons let go of this door while the piece that it has in the first of the `states` stays there.
pub fn is_wedged<'a>(level: &Level, door: Pos, states: impl Iterator<Item = &'a State>) -> bool {
    let (boards, circuit) =
        (states.map(|it| Board::new(level, it)), level.grid().get(door).circuit());
    boards
        .take_while(|it| it.has_cube(door))
        .any(|board| circuit.is_some_and(|it| !board.is_open(it)))
}

fn without_piece(level: &Level, state: &State, place: Pos) -> Option<State> {
    let (machinery, cell) = (state.machinery.as_deref()?, level.terrain().cell(place));
    let cubes = machinery.cubes.iter().filter(|&it| it.0 != cell || it.1 == Piece::Sunk).collect();
    Some(State { machinery: Some(Machinery { cubes, ..*machinery }.into()), ..state.clone() })
}

fn is_spoilt_by_fire(game: &Eased, route: &[Action]) -> bool {
    !game.allows(route) && game.without(Obstacle::Fire).allows(route)
}

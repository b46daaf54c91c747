//! What more there is to say of doors that are in the way: of their buttons, or of what they compete with.

use super::{
    Budget, Cancel, Cancelled, Cause, Wave,
    barrier::{is_walled_off, joined_to},
    cause::{Buttons, Number},
    eased::{Eased, Obstacle},
};
use crate::{
    grid::{Circuit, Grid, Pos, Tile, tile::Part},
    rules::{Board, Level, State, Status},
};

pub fn only_circuit(level: &Level) -> Option<Circuit> {
    level.tiles().circuits().iter().next().filter(|_| !level.has_several_circuits())
}

/// Whether every way to the goal leads through these doors, or over pits that are not filled.
pub fn is_in_the_way(level: &Level, state: &State, obstacle: Obstacle) -> bool {
    let (board, mut sealed) = (Board::new(level, state), Grid::clone(level.grid()));
    let cells = level.grid().positions().filter(|&pos| obstacle.is(board.tile(pos)));
    cells.for_each(|pos| sealed.set(pos, Tile::Wall));
    footholds(state).all(|from| is_walled_off(level, &sealed, from))
}

/// Where the player is, and where the portals lead.
fn footholds(state: &State) -> impl Iterator<Item = Pos> {
    state.portals().sides().map(|side| side.front).chain(state.player())
}

/// Tells of doors and of other doors or pits that are both in the way, if the level is won as soon as either is gone.
pub fn rivals(
    level: &Level,
    state: &State,
    named: Option<Circuit>,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let (doors, whole) = (Obstacle::Doors(named), Eased::new(level, state));
    let decides = |it| {
        Ok(is_in_the_way(level, state, it)
            && whole.without(it).wins(Budget::MOMENT, cancel)? == Some(true))
    };
    let circuits = level.tiles().circuits();
    let other_doors = circuits.iter().filter(|&it| named.is_some_and(|own| own != it));
    for other in other_doors.map(|it| Obstacle::Doors(Some(it))).chain([Obstacle::Pits]) {
        if decides(other)? {
            let pair = [doors.min(other), doors.max(other)].map(|it| (it, Number::of(it, level)));
            return Ok(decides(doors)?.then_some(Cause::Rivals(pair)));
        }
    }
    Ok(None)
}

/// Tells of the buttons of the doors that are in the way, if no pushes can hold them all down.
pub fn of_buttons(
    level: &Level,
    state: &State,
    wave: &Wave,
    named: Option<Circuit>,
    cancel: &Cancel,
) -> Result<Option<Cause>, Cancelled> {
    let tiles = level.tiles();
    let Some(circuit) = named.or(only_circuit(level)) else { return Ok(None) };
    if let Some(cause) = apart(level, state, circuit, named) {
        return Ok(Some(cause));
    }
    let is_never_held = |wave: &Wave| wave.is_whole && !wave.held.on_all.has(circuit);
    let has_pieces = tiles.iter().any(|tile| tile.has(Part::Cube) || tile.is(Part::Marble));
    if !has_pieces || state.status != Status::Playing || !is_never_held(wave) {
        return Ok(None);
    }
    let at_first = match state.moves {
        0 => None,
        _ => Wave::new(level, &State::start(level), Budget::MOMENT, cancel)?,
    };
    let buttons = match at_first.filter(is_never_held) {
        None if level.terrain().buttons(circuit).len() == 1 => Buttons::Only,
        None => Buttons::All,
        // If pieces never could hold them all, the player is meant to stand on one.
        Some(then) if then.held.on_any.has(circuit) && !wave.held.on_any.has(circuit) => {
            Buttons::Any
        }
        Some(_) => return Ok(None),
    };
    let doors = Number::of(Obstacle::Doors(named), level);
    Ok(Some(Cause::Unheld { circuit: named, doors, tiles, buttons }))
}

/// Tells of a bare button that walls and its own shut doors part from the player and from the portals.
/// No step, shot or piece gets past those, so this needs no search.
fn apart(level: &Level, state: &State, circuit: Circuit, named: Option<Circuit>) -> Option<Cause> {
    let (board, grid) = (Board::new(level, state), level.grid());
    let is_cut_off = |grid: &Grid, button: Pos| !footholds(state).any(joined_to(grid, button));
    let mut sealed = Grid::clone(grid);
    let doors = grid.find(Tile::Door.on(circuit)).filter(|&door| board.is_shut(door));
    doors.for_each(|door| sealed.set(door, Tile::Wall));
    let buttons = level.terrain().buttons(circuit);
    let mut places = buttons.iter().map(|&cell| level.terrain().pos(cell));
    let button = places.find(|&it| !board.has_cube(it) && is_cut_off(&sealed, it))?;
    Some(Cause::ButtonApart {
        circuit: named,
        doors: Number::of(Obstacle::Doors(named), level),
        at: (buttons.len() > 1).then_some(button),
        is_walled_off: is_cut_off(grid, button),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        solve::tests::{after, every_state},
        testing::{actions, machinery_level, seeded, suites},
    };

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn doors_whose_button_is_apart_never_open(
            level in prop_oneof![machinery_level(), suites()],
            opening in actions(12),
        ) {
            let state = after(&level, &opening);
            for circuit in level.tiles().circuits().iter() {
                if apart(&level, &state, circuit, None).is_some() {
                    for later in every_state(&level, &state, |_, _, _| true).take(2000) {
                        prop_assert!(!Board::new(&level, &later).is_open(circuit));
                    }
                }
            }
        }
    }
}

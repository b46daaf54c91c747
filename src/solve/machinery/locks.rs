//! Which doors can ever open, going only by whether the player can get to their buttons.

use super::map::Map;
use crate::{
    grid::{Circuit, Circuits},
    rules::kernel::{Cell, Cells, Cubes},
};

/// The circuits that a player who keeps to these cells cannot open.
pub fn shut(map: &Map, cubes: &Cubes, inside: &Cells) -> Circuits {
    let is_shut = |&it: &Circuit| map.buttons_without_pieces(cubes, it).any(|at| !inside.has(at));
    Circuit::ALL.into_iter().filter(is_shut).collect()
}

/// The cells that the player gets to from these, through doors that a piece holds or whose buttons
/// are in reach. `passes` may still refuse such a door, and is told the cells so far and its circuit.
pub fn unlock(
    map: &Map,
    cubes: &Cubes,
    from: Cells,
    passes: impl Fn(&Cells, Cell, Circuit) -> bool,
) -> Cells {
    let mut cells = map.walk_from(from, |to| !map.is_door(to));
    loop {
        let shut = shut(map, cubes, &cells);
        let is_open = |door, circuit| {
            (!shut.has(circuit) || cubes.stands_on(door)) && passes(&cells, door, circuit)
        };
        let grown =
            map.walk_from(cells, |to| map.terrain().door(to).is_none_or(|it| is_open(to, it)));
        if std::mem::replace(&mut cells, grown) == grown {
            return cells;
        }
    }
}

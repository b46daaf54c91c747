//! When a table takes a door to be open.

use super::{layers::Layer, shape::Shape};
use crate::{
    grid::Circuit,
    rules::{
        Bits,
        kernel::{Cell, Cubes},
    },
    solve::machinery::map::Map,
};

impl Shape {
    /// A button that the table does not reach counts as held, since a cube that it has left out may lie there.
    #[inline]
    pub fn free_buttons(
        &self,
        map: &Map,
        cubes: &Cubes,
        circuit: Circuit,
    ) -> impl Iterator<Item = Cell> {
        map.buttons_without_pieces(cubes, circuit).filter(|&button| self.cells.has(button))
    }

    /// The cells on which the player finds a circuit's doors open.
    #[inline]
    pub fn doormen<const W: usize>(&self, map: &Map, cubes: &Cubes, circuit: Circuit) -> Bits<W> {
        let mut free = self.free_buttons(map, cubes, circuit);
        match (free.next(), free.next()) {
            _ if self.stage.holds_open(circuit) => self.cells.resized(),
            (None, _) => self.cells.resized(),
            (Some(last), None) => Bits::NONE.with(last),
            (Some(_), Some(_)) => Bits::NONE,
        }
    }

    /// Those of `cells` that are lookouts of this layer, with the doors as the cubes leave them.
    #[inline]
    pub fn lookouts<const W: usize>(
        &self,
        map: &Map,
        cubes: &Cubes,
        layer: Layer,
        cells: Bits<W>,
    ) -> Bits<W> {
        let lookouts = &self.lookouts[usize::from(layer)];
        let (cells, mut found) =
            (cells & lookouts.all.resized(), cells & lookouts.always.resized());
        if cells != found {
            for (circuit, behind) in Circuit::ALL.into_iter().zip(&lookouts.by_door) {
                if !(cells & behind.resized()).is_empty() {
                    found |= cells & behind.resized() & self.doormen(map, cubes, circuit);
                }
            }
        }
        found
    }

    /// Whether `player` is one of the [`Shape::doormen`].
    #[inline]
    pub fn finds_open(&self, map: &Map, cubes: &Cubes, circuit: Circuit, player: Cell) -> bool {
        self.stage.holds_open(circuit)
            || self.free_buttons(map, cubes, circuit).all(|it| it == player)
    }

    /// Those of `cells` on which the player finds one door open.
    #[inline]
    pub fn finding_open<const W: usize>(
        &self,
        map: &Map,
        (door, cubes): (Cell, &Cubes),
        cells: Bits<W>,
    ) -> Bits<W> {
        let circuit = map.terrain().door(door).unwrap_or_default();
        let doormen = self.doormen(map, cubes, circuit);
        cells & if self.cells.has(door) { doormen.with(door) } else { doormen }
    }
}

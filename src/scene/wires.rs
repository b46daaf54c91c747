//! The wires that show which buttons work which doors.

use std::collections::HashSet;

use super::{Ground, Scene};
use crate::grid::{Circuit, Grid, Pos, Tile, tile::Part};

/// With more buttons and doors than this, wires would only be clutter.
const MOST_ENDS: usize = 16;

pub struct Wire {
    /// From a button, or a door that it is wired to, on to a door. Each is beside the one before.
    pub cells: Vec<Pos>,
    pub is_live: bool,
    /// As its button shows it.
    pub circuit: Option<Circuit>,
}

impl Scene<'_> {
    /// In each circuit, every button is wired to its nearest door, and every door to its nearest button.
    pub fn wires(&self) -> Vec<Wire> {
        let Some(grid) = self.machinery_grid() else { return Vec::new() };
        let ends: Vec<Pos> =
            grid.positions().filter(|&pos| grid.get(pos).circuit().is_some()).collect();
        let mut wires: Vec<Wire> = Vec::new();
        for circuit in Circuit::ALL.into_iter().filter(|_| ends.len() <= MOST_ENDS) {
            let (own, others): (Vec<Pos>, Vec<Pos>) =
                ends.iter().partition(|&&pos| grid.get(pos).circuit() == Some(circuit));
            let laid = wires.iter().flat_map(|wire| &wire.cells);
            let foreign: HashSet<Pos> = others.iter().chain(laid).copied().collect();
            let pairs = pairs(grid, &own);
            for (index, &(button, door)) in pairs.iter().enumerate() {
                // One wire runs on from door to door, since one to each would enclose the room.
                let wired = pairs[..index].iter().filter(|it| it.0 == button).map(|it| it.1);
                let from = wired.chain([button]).min_by_key(|pos| pos.distance(door));
                let shown = self.cell(button);
                wires.push(Wire {
                    cells: path(grid, from.unwrap_or(button), door, &foreign),
                    is_live: shown.ground == Ground::Button { is_pressed: true },
                    circuit: shown.circuit,
                });
            }
        }
        wires
    }
}

/// Which button is wired to which door, among the `ends` of one circuit. The nearest come first.
fn pairs(grid: &Grid, ends: &[Pos]) -> Vec<(Pos, Pos)> {
    let (buttons, doors): (Vec<Pos>, Vec<Pos>) =
        ends.iter().partition(|&&pos| grid.get(pos).has(Part::Button));
    let nearest = |to: Pos, of: &[Pos]| of.iter().copied().min_by_key(|pos| pos.distance(to));
    let mut pairs: Vec<(Pos, Pos)> = (buttons.iter())
        .filter_map(|&button| Some((button, nearest(button, &doors)?)))
        .chain(doors.iter().filter_map(|&door| Some((nearest(door, &buttons)?, door))))
        .collect();
    pairs.sort_by_key(|&(button, door)| (button.distance(door), button, door));
    pairs.dedup();
    pairs
}

/// Of the two ways with one bend, the one that keeps more to the floor and off the `foreign` cells,
/// which other circuits use. A wire seems to join any of their buttons and doors that it meets, or the
/// cake, and in characters a bright wall hides it. To miss those it may bend twice.
fn path(grid: &Grid, from: Pos, to: Pos, foreign: &HashSet<Pos>) -> Vec<Pos> {
    let by_way_of = |[first, second]: [Pos; 2]| -> Vec<Pos> {
        let towards = |pos: Pos, end: Pos| {
            Pos::new(pos.row + (end.row - pos.row).signum(), pos.col + (end.col - pos.col).signum())
        };
        let mut cells = vec![from];
        for end in [first, second, to] {
            while let Some(&last) = cells.last().filter(|&&last| last != end) {
                cells.push(towards(last, end));
            }
        }
        cells
    };
    let cost = |cells: &Vec<Pos>| {
        let off_floor = cells.iter().filter(|&&pos| !grid.get(pos).is_walkable()).count();
        let crossed = cells.iter().filter(|pos| foreign.contains(pos));
        let ends = crossed.clone().filter(|&&pos| grid.get(pos).circuit().is_some());
        let over = |tile| cells.iter().filter(|&&pos| grid.get(pos) == tile).count();
        ([ends.count(), over(Tile::Cake)], over(Tile::Wall), off_floor + crossed.count())
    };
    let once = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)].map(|bend| [bend; 2]);
    let plain = once.into_iter().map(by_way_of).min_by_key(cost).unwrap_or_default();
    if let ([0, 0], 0, _) = cost(&plain) {
        return plain;
    }
    // Two ends that are in line can only be joined by a way beside that line.
    let near = |one: i32, other: i32| one.min(other) - 1..=one.max(other) + 1;
    let along_row = |row| [from.col, to.col].map(|col| Pos::new(row, col));
    let along_col = |col| [from.row, to.row].map(|row| Pos::new(row, col));
    let (rows, cols) = (near(from.row, to.row), near(from.col, to.col));
    let bends = rows.map(along_row).chain(cols.map(along_col));
    let detours = bends.filter(|bends| grid.contains(bends[0])).map(by_way_of);
    let rank = |cells: &Vec<Pos>| {
        let (ends, hidden, clutter) = cost(cells);
        // A bend next to another circuit's door would look like a wire that starts there.
        let beside =
            cells.iter().flat_map(|pos| pos.neighbours()).filter(|it| foreign.contains(it));
        ((ends, cells.len(), hidden), clutter, beside.count())
    };
    detours.min_by_key(rank).filter(|cells| rank(cells).0 < rank(&plain).0).unwrap_or(plain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Pack;

    #[test]
    fn a_wire_goes_through_walls_rather_than_through_another_circuits_door() {
        let text = "circuits: B A A B\n_=======O\n...._+..+\n========X";
        let level = Pack::read(text.as_bytes()).unwrap().entries.pop().unwrap().level.unwrap();
        let wires = Scene::of_draft(level.draft()).wires();
        assert_eq!(wires[1].circuit, Some(Circuit::B));
        assert!(wires[1].cells.contains(&Pos::new(0, 8)));
    }

    #[test]
    fn a_wire_bends_twice_where_either_single_bend_is_on_another_circuit() {
        let level = crate::format::level("circuits: A B B A\n_.O._\n.....\n+.X.+");
        for wire in Scene::of_draft(level.draft()).wires() {
            let ends = wire.cells.iter().filter(|&&pos| level.grid().get(pos).circuit().is_some());
            assert_eq!((ends.count(), wire.cells.len()), (2, 7));
        }
    }

    #[test]
    fn a_wire_bends_twice_to_miss_a_bright_wall_but_gets_no_longer_for_that() {
        let walls_met = |text| {
            let level = crate::format::level(text);
            let cells = Scene::of_draft(level.draft()).wires().remove(0).cells;
            (cells.len(), cells.iter().filter(|&&it| level.grid().get(it) == Tile::Wall).count())
        };
        assert_eq!(walls_met("_.#O\n#.+X"), (4, 0));
        assert_eq!(walls_met("_#+X\n...O"), (3, 1));
    }

    #[test]
    fn a_wire_does_not_bend_next_to_another_circuits_door() {
        let level = crate::format::level("circuits: A B A B\n_.=====.\n_.#...#.\nO.+...+X");
        let cells = &Scene::of_draft(level.draft()).wires()[1].cells;
        assert!(cells.contains(&Pos::new(2, 5)) && !cells.contains(&Pos::new(2, 3)), "{cells:?}");
    }

    #[test]
    fn a_wire_goes_round_the_cake() {
        let level = crate::format::level("_.X+\nO...");
        assert!(!Scene::of_draft(level.draft()).wires()[0].cells.contains(&Pos::new(0, 2)));
    }

    #[test]
    fn a_buttons_wire_runs_on_from_door_to_door() {
        let level = crate::format::level("..+.+\nO...X\n_....");
        let wires = Scene::of_draft(level.draft()).wires();
        assert_eq!(wires[1].cells, [2, 3, 4].map(|col| Pos::new(0, col)));
    }

    #[test]
    fn a_wire_steps_aside_for_another_circuit_between_its_ends() {
        let level = crate::format::level("circuits: A B A B\n_._.+\nO...X\n..+..");
        let cells = &Scene::of_draft(level.draft()).wires()[0].cells;
        assert!(
            !cells.contains(&Pos::new(0, 2)) && cells.iter().all(|&it| level.grid().contains(it))
        );
    }
}

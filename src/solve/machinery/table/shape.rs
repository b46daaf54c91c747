//! Which boards a level's table holds, and what it costs.

use super::layouts::Layouts;
use crate::{
    grid::{Circuit, tile::Part},
    rules::{
        Bits,
        kernel::{Cell, Cells, Cubes, NOWHERE, Piece, World},
    },
    solve::machinery::{
        bound::suits_the_player,
        graph::FAR,
        map::{AnySides, Map, SideId},
    },
};

/// With more cubes than this, one that can be of no more use is taken off the board.
const FEW_CUBES: usize = 2;

/// Filling in a row takes about the time of so many moves, and twice that with shoves and sends.
const ROW_WORK: u64 = 24;

pub struct Shape {
    pub layouts: Layouts,
    /// The sides that cannot be seen until the player has got past a door, a pit or a grille.
    pub hidden: AnySides,
    /// The cells from which one of those is in sight, and from which it is while a circuit's doors are open.
    pub lookouts: Cells,
    pub lookouts_by_door: [Cells; Circuit::COUNT],
    /// How many cubes there are, and how many marbles.
    pub counts: [usize; 2],
    /// With 2, the second is for after a hidden side has been seen. With 1, the table ends there.
    pub layers: usize,
    pub cells: Cells,
    /// By layer, the fronts of the sides that can be come out of. All sides can be gone into.
    pub exits: [Cells; 2],
    /// For each of `cells`, its place in a row.
    pub columns: Vec<u16>,
    pub width: usize,
    /// How many words a set of cells takes.
    pub words: usize,
}

impl Shape {
    /// The best shape that takes no more than `bytes` to fill, if any does.
    pub fn within(map: &Map, bytes: u64) -> Option<Shape> {
        let short = Shape::new(map, 1);
        let is_clear = |to| (!map.is_door(to) && !map.is_pit(to)).then_some(1);
        let on_foot = map.walks(is_clear, None).distances(map.goals());
        // A second layer doubles the cost, and adds nothing where a plain walk is all that is left.
        let goes_on = short.lookouts.iter().any(|cell| on_foot[cell as usize] >= FAR);
        let long = goes_on.then(|| Shape::new(map, 2));
        long.into_iter().chain([short]).find(|shape| shape.bytes_to_fill() <= bytes)
    }

    fn new(map: &Map, layers: usize) -> Shape {
        let (terrain, hidden) = (map.terrain(), hidden_sides(map));
        let lookouts = |door: Option<Circuit>| -> Cells {
            let sees = |&cell: &Cell| {
                map.sights_from(cell).any(|to| hidden.has(to.side) && to.door == door)
            };
            map.cells.iter().copied().filter(sees).collect()
        };
        let cells = match layers {
            1 => cells_up_to(map, &lookouts(None), &hidden),
            _ => map.cells.iter().copied().collect(),
        };
        let mut columns = vec![0; terrain.size()];
        for (column, cell) in (0..).zip(cells.iter()) {
            columns[cell as usize] = column;
        }
        let count = |part| map.cells.iter().filter(|&&cell| terrain.tile(cell).is(part)).count();
        let counts = [count(Part::Cube), count(Part::Marble)];
        let words = cells.iter().last().map_or(1, |last| last as usize / 64 + 1);
        let exits = [false, true].map(|has_hidden| {
            let sides =
                (0u16..).zip(map.fronts()).filter(|&(side, _)| has_hidden || !hidden.has(side));
            sides.map(|(_, front)| front).collect::<Cells>() & cells
        });
        Shape {
            exits,
            layouts: layouts(map, &cells, counts),
            lookouts: lookouts(None) & cells,
            lookouts_by_door: Circuit::ALL.map(|circuit| lookouts(Some(circuit)) & cells),
            counts,
            hidden,
            layers,
            width: cells.len() as usize,
            cells,
            columns,
            words: WORDS.into_iter().find(|&size| size >= words).unwrap_or(words),
        }
    }

    #[inline]
    pub fn row(&self, layout: usize, layer: usize) -> usize {
        layout * self.layers + layer
    }

    #[inline]
    pub fn layout_and_layer(&self, row: usize) -> (usize, usize) {
        if self.layers == 1 { (row, 0) } else { (row / 2, row % 2) }
    }

    #[inline]
    pub fn is_usable(&self, side: SideId, layer: usize) -> bool {
        layer > 0 || !self.hidden.has(side)
    }

    /// The cells on which the player finds a circuit's doors open. A button that the table does not reach
    /// counts as held, since a cube that it has left out may lie there.
    #[inline]
    pub fn doormen<const W: usize>(&self, map: &Map, cubes: &Cubes, circuit: Circuit) -> Bits<W> {
        let deserted = World { player: NOWHERE, cubes: *cubes };
        let mut free =
            map.terrain().free_buttons(&deserted, circuit).filter(|&cell| self.cells.has(cell));
        match (free.next(), free.next()) {
            (None, _) => self.cells.resized(),
            (Some(last), None) => Bits::NONE.with(last),
            (Some(_), Some(_)) => Bits::NONE,
        }
    }

    /// The cells from which a hidden side may be in sight.
    #[inline]
    pub fn lookouts<const W: usize>(&self, map: &Map, cubes: &Cubes) -> Bits<W> {
        let by_door = |circuit: Circuit| match self.lookouts_by_door[circuit as usize].resized() {
            cells if cells.is_empty() => cells,
            cells => cells & self.doormen(map, cubes, circuit),
        };
        Circuit::ALL
            .into_iter()
            .fold(self.lookouts.resized(), |all, circuit| all | by_door(circuit))
    }

    /// The cells that are free to stand on, or none if the level's pieces cannot lie like this.
    pub fn free_cells<const W: usize>(&self, cubes: &Cubes, ground: Bits<W>) -> Bits<W> {
        let (mut free, mut left) = (cubes.sunk().fold(ground, Bits::with), self.counts);
        for (cell, piece) in cubes.iter() {
            let left = &mut left[usize::from(piece == Piece::Marble)];
            if *left == 0 || piece != Piece::Sunk && !free.has(cell) {
                return Bits::NONE;
            } else if piece != Piece::Sunk {
                free.remove(cell);
            }
            *left -= 1;
        }
        free
    }

    pub fn rows(&self) -> u64 {
        self.layouts.count().saturating_mul(self.layers as u64)
    }

    /// A byte a board.
    pub fn bytes(&self) -> u64 {
        self.rows().saturating_mul(self.width as u64)
    }

    fn bytes_to_fill(&self) -> u64 {
        self.rows().saturating_mul((self.width + 16 * self.words + 32) as u64)
    }

    pub fn work(&self) -> u64 {
        self.rows().saturating_mul(if self.exits[1].is_empty() { ROW_WORK } else { 2 * ROW_WORK })
    }
}

/// The sizes of set for which the filling is compiled.
pub const WORDS: [usize; 4] = [2, 4, 6, size_of::<Cells>() / 8];

fn hidden_sides(map: &Map) -> AnySides {
    let is_barrier =
        |cell| map.is_door(cell) || map.is_pit(cell) || map.terrain().closes_portals(cell);
    let (mut reached, mut seen) = (Cells::NONE, AnySides::NONE);
    let on_foot = map.walks(|to| (!is_barrier(to)).then_some(1), None);
    let mut starts = vec![map.cells[0]];
    while let Some(start) = starts.pop() {
        if reached.has(start) || is_barrier(start) {
            continue;
        }
        let steps = on_foot.distances([start]);
        for &cell in map.cells.iter().filter(|&&c| steps[c as usize] < FAR && !is_barrier(c)) {
            reached.insert(cell);
            for sight in map.sights_from(cell).filter(|sight| sight.door.is_none()) {
                seen.insert(sight.side);
                starts.push(map.front(sight.side));
            }
        }
    }
    (0..map.sides.len() as u16).filter(|&side| !seen.has(side)).collect()
}

/// The cells that the player can stand on up to the move that brings a hidden side into sight.
fn cells_up_to(map: &Map, lookouts: &Cells, hidden: &AnySides) -> Cells {
    let fronts = (0u16..).zip(map.fronts()).filter(|&(side, _)| !hidden.has(side));
    let mut cells: Cells = fronts.map(|(_, front)| front).chain([map.cells[0]]).collect();
    loop {
        let onwards = map.steps.iter().filter(|&&(from, _)| cells.has(from) && !lookouts.has(from));
        let grown = cells | onwards.map(|&(_, to)| to).collect();
        if std::mem::replace(&mut cells, grown) == grown {
            return cells;
        }
    }
}

fn layouts(map: &Map, cells: &Cells, [cubes, marbles]: [usize; 2]) -> Layouts {
    let terrain = map.terrain();
    // A cube gets into a doorway only if it can be spared, or is pushed there straight off a button.
    let can_wedge = |circuit| {
        let buttons = terrain.buttons(circuit).iter().filter(|button| map.cells.contains(button));
        cubes > buttons.clone().count() || buttons.copied().any(|at| suits_the_player(map, at))
    };
    let is_of_use = |&cell: &Cell| {
        terrain.door(cell).is_some_and(can_wedge)
            || map.is_pit(cell)
            || terrain.tile(cell).has(Part::Button)
    };
    let pushes = map.ways(Piece::Cube).distances(map.cells.iter().copied().filter(is_of_use));
    let is_place = |&(cell, piece): &(Cell, Piece)| match piece {
        _ if !terrain.tile(cell).holds_cubes() => false,
        // Wherever a cube is, it may brake a marble.
        Piece::Cube => {
            cubes > 0 && (cubes <= FEW_CUBES || marbles > 0 || pushes[cell as usize] < FAR)
        }
        Piece::Marble => marbles > 0,
        Piece::Sunk => cubes > 0 && map.is_pit(cell),
    };
    let places =
        Piece::ALL.into_iter().flat_map(|piece| cells.iter().map(move |cell| (cell, piece)));
    Layouts::new(places.filter(is_place).collect(), cubes + marbles, terrain.size())
}

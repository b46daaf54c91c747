//! Which boards a level's table holds, and what it costs.

use super::{
    layers::{Layer, Lookouts, MOST_LAYERS, assign, hidden_sides},
    layouts::Layouts,
    stage::{Kept, Stage},
};
use crate::{
    grid::{Circuit, tile::Part},
    rules::{
        Bits,
        kernel::{Cell, Cells, Cubes, NOWHERE, Piece, World},
    },
    solve::{
        Budget,
        machinery::{
            bound::suits_the_player,
            graph::FAR,
            map::{AnySides, Map, SideId},
        },
    },
};

/// With more cubes than this, one that can be of no more use is taken off the board.
const FEW_CUBES: usize = 2;

/// Filling in a row takes about the time of so many moves, and twice that with shoves and sends.
const ROW_WORK: u64 = 24;

/// A table that tells fewer groups of sides apart than this is hardly better than the first.
const FEWEST_FINE_LAYERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Coarse,
    /// The player has to see every exit.
    Fine,
}

pub struct Shape {
    pub stage: Stage,
    pub layouts: Layouts,
    /// How many cubes there are, and how many marbles.
    pub counts: [usize; 2],
    /// It is a power of two.
    pub layers: usize,
    /// By side. The table ends where a side with none comes into sight.
    pub layer_of: Vec<Option<Layer>>,
    /// The sides that are not of layer 0.
    pub to_be_seen: AnySides,
    /// By layer, where its sides are in sight. Those of layer 0 are where the table ends.
    pub lookouts: Vec<Lookouts>,
    /// By layer, the fronts of its sides.
    pub exits: Vec<Cells>,
    /// The same, but for layer 0, which has the fronts of all sides.
    pub entries: Vec<Cells>,
    /// By cell, the sides that it is the front of.
    pub sides_at: Vec<Vec<SideId>>,
    pub cells: Cells,
    /// For each of `cells`, its place in a row.
    pub columns: Vec<u16>,
    pub width: usize,
    /// How many words a set of cells takes.
    pub words: usize,
}

impl Shape {
    /// The best shape for the whole level that is within the budget, if any is.
    pub fn whole(map: &Map, budget: Budget, detail: Detail) -> Option<Shape> {
        let (stage, hidden) = (Stage::whole(map), hidden_sides(map));
        let is_clear = |to| (!map.is_door(to) && !map.is_pit(to)).then_some(1);
        let on_foot = map.walks(is_clear, None).distances(map.goals());
        let lookouts = Lookouts::new(map, &stage, |side| hidden.has(side));
        // Past the hidden sides there is nothing to gain where a plain walk is all that is left.
        let can_end = lookouts.always.iter().all(|cell| on_foot[cell as usize] < FAR);
        let plans = match detail {
            Detail::Coarse if can_end => vec![(1, true)],
            Detail::Coarse => vec![(2, false), (1, true)],
            Detail::Fine => fine_layers(map.sides.len()).map(|layers| (layers, can_end)).collect(),
        };
        let shape = |(layers, ends_at_hidden)| {
            let cells = match ends_at_hidden {
                true => cells_up_to(map, &lookouts.always, &hidden),
                false => stage.cells,
            };
            Shape::new(
                map,
                &stage,
                cells,
                layers,
                assign(map, &hidden, &stage.useful, layers, ends_at_hidden),
            )
        };
        plans.into_iter().map(shape).find(|shape| shape.fits(budget))
    }

    /// The same for one stage, whose table ends at the sides beyond it.
    pub fn of_stage(map: &Map, stage: &Stage, budget: Budget, detail: Detail) -> Option<Shape> {
        let inside = stage.cells - stage.exit_doors;
        let beyond = (0u16..).zip(map.fronts()).filter(|&(_, front)| !inside.has(front));
        let hidden: AnySides = beyond.map(|(side, _)| side).collect();
        let plans = match detail {
            Detail::Coarse => vec![1],
            Detail::Fine if map.sides.is_empty() => vec![],
            Detail::Fine => {
                let own = map.fronts().filter(|&front| (inside & stage.useful).has(front)).count();
                fine_layers(own.max(1)).collect()
            }
        };
        let shape = |layers| {
            Shape::new(
                map,
                stage,
                stage.cells,
                layers,
                assign(map, &hidden, &stage.useful, layers, true),
            )
        };
        plans.into_iter().map(shape).find(|shape| shape.fits(budget))
    }

    fn fits(&self, budget: Budget) -> bool {
        self.bytes_to_fill() <= budget.bytes && self.work() <= budget.work
    }

    fn new(
        map: &Map,
        stage: &Stage,
        cells: Cells,
        layers: usize,
        layer_of: Vec<Option<Layer>>,
    ) -> Shape {
        let terrain = map.terrain();
        let sides = || (0..).zip(&layer_of).map(|(side, &layer): (SideId, _)| (side, layer));
        let lookouts =
            |layer| Lookouts::new(map, stage, |side| layer_of[usize::from(side)] == layer);
        let lookouts: Vec<_> =
            (0..layers as Layer).map(|layer| lookouts(Some(layer).filter(|_| layer > 0))).collect();
        let (mut columns, mut sides_at) =
            (vec![0; terrain.size()], vec![Vec::new(); terrain.size()]);
        for (column, cell) in (0..).zip(cells.iter()) {
            columns[cell as usize] = column;
        }
        let mut exits = vec![Cells::NONE; layers];
        for (side, layer) in sides().filter_map(|(side, layer)| Some((side, layer?))) {
            exits[usize::from(layer)].insert(map.front(side));
            sides_at[map.front(side) as usize].push(side);
        }
        let mut entries = exits.clone();
        entries[0] = map.fronts().collect::<Cells>() & cells;
        let count = |part| stage.useful.iter().filter(|&cell| terrain.tile(cell).is(part)).count();
        let counts = [count(Part::Cube), count(Part::Marble)];
        let words = cells.iter().last().map_or(1, |last| last as usize / 64 + 1);
        Shape {
            stage: stage.clone(),
            layouts: layouts(map, stage, &cells, counts),
            to_be_seen: sides()
                .filter(|&(_, layer)| layer != Some(0))
                .map(|(side, _)| side)
                .collect(),
            width: cells.len() as usize,
            words: WORDS.into_iter().find(|&size| size >= words).unwrap_or(words),
            counts,
            layers,
            layer_of,
            lookouts,
            exits,
            entries,
            sides_at,
            cells,
            columns,
        }
    }

    #[inline]
    pub fn row(&self, layout: usize, layer: Layer) -> usize {
        layout * self.layers + usize::from(layer)
    }

    #[inline]
    pub fn layout_and_layer(&self, row: usize) -> (usize, Layer) {
        (row >> self.layers.trailing_zeros(), (row & (self.layers - 1)) as Layer)
    }

    /// The cells on which the player finds a circuit's doors open. A button that the table does not reach
    /// counts as held, since a cube that it has left out may lie there.
    #[inline]
    pub fn doormen<const W: usize>(&self, map: &Map, cubes: &Cubes, circuit: Circuit) -> Bits<W> {
        let deserted = World { player: NOWHERE, cubes: *cubes };
        let mut free =
            map.terrain().free_buttons(&deserted, circuit).filter(|&cell| self.cells.has(cell));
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

    /// Gives `visit` the number of each layout that can be chosen from these pieces.
    #[inline]
    pub fn each_choice(&self, cubes: &Cubes, mut visit: impl FnMut(usize)) {
        match self.stage.kept {
            Kept::All => visit(self.layouts.number(cubes)),
            Kept::ForAllJobs(_) | Kept::ForTheExit(_) => self.layouts.each_subset(cubes, visit),
        }
    }

    /// Whether a piece that is left out could be in the way of one that is not.
    #[inline]
    pub fn leaves_brakes_out(&self) -> bool {
        self.layouts.most() < self.counts[0] + self.counts[1]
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

    /// The rows of the other layers are filled in only where they do better than layer 0.
    pub fn work(&self) -> u64 {
        let row = if self.entries[0].is_empty() { ROW_WORK } else { 2 * ROW_WORK };
        self.layouts.count().saturating_mul(row + row * (self.layers as u64 - 1) / 2)
    }
}

/// How many layers a fine table may have for so many sides, from the most to the fewest.
fn fine_layers(sides: usize) -> impl Iterator<Item = usize> {
    let most = (sides / 2 + 2).next_power_of_two().clamp(4, MOST_LAYERS);
    let halved = |&layers: &usize| Some(layers / 2).filter(|&half| half >= FEWEST_FINE_LAYERS);
    std::iter::successors((sides > 0).then_some(most), halved)
}

/// The sizes of set for which the filling is compiled.
pub const WORDS: [usize; 4] = [2, 4, 6, size_of::<Cells>() / 8];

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

fn layouts(map: &Map, stage: &Stage, cells: &Cells, [cubes, marbles]: [usize; 2]) -> Layouts {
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
        _ if !terrain.tile(cell).holds_cubes() || !stage.useful.has(cell) => false,
        // Wherever a cube is, it may brake a marble.
        Piece::Cube => {
            cubes > 0 && (cubes <= FEW_CUBES || marbles > 0 || pushes[cell as usize] < FAR)
        }
        Piece::Marble => marbles > 0,
        Piece::Sunk => cubes > 0 && stage.pits.has(cell),
    };
    let places =
        Piece::ALL.into_iter().flat_map(|piece| cells.iter().map(move |cell| (cell, piece)));
    let most = match stage.kept {
        Kept::All => cubes + marbles,
        Kept::ForAllJobs(most) | Kept::ForTheExit(most) => most,
    };
    Layouts::new(places.filter(is_place).collect(), most, terrain.size())
}

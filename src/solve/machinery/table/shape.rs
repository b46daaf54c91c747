//! Which boards a level's table holds, and what it costs.

use super::{
    layers::{Layer, Lookouts, hidden_sides},
    layouts::Layouts,
    stage::{Kept, Stage},
};
use crate::{
    grid::tile::Part,
    rules::{
        Bits,
        kernel::{Cell, Cells, Cubes, Piece, World},
    },
    solve::{
        Budget,
        machinery::{
            bound::suits_the_player,
            graph::{Distance, FAR},
            map::{AnySides, Map, SideId},
            moves::Position,
        },
    },
};

/// With more cubes than this, one that can be of no more use is taken off the board.
const FEW_CUBES: usize = 2;

/// Filling in a row takes about the time of so many moves, and twice that with shoves and sends.
const ROW_WORK: u64 = 24;

pub struct Shape {
    pub stage: Stage,
    pub layouts: Layouts,
    /// How many cubes there are, and how many marbles.
    pub counts: [usize; 2],
    /// Whether it takes no piece that it leaves out to brake a marble, which makes it no bound.
    pub ignores_unseen_brakes: bool,
    /// One or two.
    pub layers: usize,
    /// By side. The table ends where a side with none comes into sight.
    pub layer_of: Vec<Option<Layer>>,
    /// The sides of layer 1, and those with none.
    pub to_be_seen: AnySides,
    beyond: AnySides,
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
    /// The best shape for the whole level that fits, if any does.
    pub fn whole(map: &Map, fits: impl Fn(&Shape) -> bool) -> Option<Shape> {
        let (stage, hidden) = (Stage::whole(map), hidden_sides(map));
        let is_clear = |to| (!map.is_door(to) && !map.is_pit(to)).then_some(1);
        let on_foot = map.walks(is_clear, None).distances(map.goals());
        let lookouts = Lookouts::new(map, &stage, |side| hidden.has(side));
        // Past the hidden sides there is nothing to gain where a plain walk is all that is left.
        let can_end = lookouts.always.iter().all(|cell| on_foot[cell as usize] < FAR);
        let going_on = || Shape::new(map, &stage, stage.cells, &hidden, Some(1));
        let ending =
            || Shape::new(map, &stage, cells_up_to(map, &lookouts.always, &hidden), &hidden, None);
        (!can_end).then(going_on).filter(&fits).or_else(|| Some(ending()).filter(fits))
    }

    /// The same for one stage, whose table ends at the sides beyond it.
    pub fn of_stage(map: &Map, stage: &Stage) -> Shape {
        let inside = stage.cells - stage.exit_doors;
        let beyond = (0u16..).zip(map.fronts()).filter(|&(_, front)| !inside.has(front));
        let hidden: AnySides = beyond.map(|(side, _)| side).collect();
        Shape::new(map, stage, stage.cells, &hidden, None)
    }

    /// Whether its coarse table can be filled.
    pub fn fits(&self, budget: Budget) -> bool {
        self.bytes_to_fill() <= budget.bytes && self.work() <= budget.work
    }

    /// The `hidden` sides are of `hidden_layer`, and all others of layer 0.
    fn new(
        map: &Map,
        stage: &Stage,
        cells: Cells,
        hidden: &AnySides,
        hidden_layer: Option<Layer>,
    ) -> Shape {
        let (terrain, layers) = (map.terrain(), 1 + usize::from(hidden_layer.is_some()));
        let layer = |side| if hidden.has(side) { hidden_layer } else { Some(0) };
        let layer_of: Vec<_> = (0..map.sides.len() as SideId).map(layer).collect();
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
            ignores_unseen_brakes: false,
            to_be_seen: hidden.kept_if(hidden_layer.is_some()),
            beyond: hidden.kept_if(hidden_layer.is_none()),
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

    /// The cells that are free to stand on, or none if the level's pieces cannot lie like this.
    pub fn free_cells<const W: usize>(&self, cubes: &Cubes) -> Bits<W> {
        let ground = self.cells.resized() - self.stage.pits.resized();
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

    /// The least that `distance` gives for any of those layouts, or `floor` if that is more. So the
    /// reading ends at the first that is down to the floor. `lookups` counts those that are read.
    #[inline]
    pub fn least(
        &self,
        cubes: &Cubes,
        floor: Distance,
        lookups: &mut u64,
        distance: impl Fn(usize) -> Distance,
    ) -> Distance {
        let mut least = FAR;
        self.each_choice(cubes, |layout| {
            if least > floor {
                least = least.min(distance(layout));
                *lookups += 1;
            }
        });
        least.max(floor)
    }

    /// Whether a position is one of the table's, and not past its end.
    #[inline]
    pub fn holds<const WORDS: usize>(&self, at: &Position<WORDS>) -> bool {
        let World { player, cubes } = &at.board.world;
        self.cells.has(*player)
            && (at.open & self.beyond.resized()).is_empty()
            && !self.stage.exit_doors.has(*player)
            && self.stage.is_intact(cubes)
    }

    /// Whether there is a piece that the table leaves out, and that could get to where its own are.
    #[inline]
    pub fn leaves_pieces_out(&self) -> bool {
        self.layouts.most() < self.counts[0] + self.counts[1]
    }

    /// Whether a marble may stop anywhere, since a piece that is left out may lie in its way.
    #[inline]
    pub fn has_unseen_brakes(&self) -> bool {
        let holds_marbles = self.counts[1] > 0 && self.layouts.most() > 0;
        holds_marbles && self.leaves_pieces_out() && !self.ignores_unseen_brakes
    }

    /// Whether the table has no room for a piece more than these.
    pub fn is_full(&self, cubes: &Cubes) -> bool {
        cubes.iter().count() == self.layouts.most()
    }

    pub fn rows(&self) -> u64 {
        self.layouts.count().saturating_mul(self.layers as u64)
    }

    /// Those of its coarse table, which has one for each board.
    pub fn bytes(&self) -> u64 {
        self.rows().saturating_mul(self.width as u64)
    }

    fn bytes_to_fill(&self) -> u64 {
        self.rows().saturating_mul((self.width + 16 * self.words + 32) as u64)
    }

    /// That of its coarse table. The rows of layer 1 are filled in only where they do better than layer 0.
    pub fn work(&self) -> u64 {
        let row = if self.entries[0].is_empty() { ROW_WORK } else { 2 * ROW_WORK };
        self.layouts.count().saturating_mul(row + row * (self.layers as u64 - 1) / 2)
    }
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
    // What a cube is good for goes by the whole level, since later stages start from this one's layouts.
    let all_cubes = map.cells.iter().filter(|&&cell| terrain.tile(cell).is(Part::Cube)).count();
    // A cube gets into a doorway only if it can be spared, or is pushed there straight off a button.
    let can_wedge = |circuit| {
        let buttons = terrain.buttons(circuit).iter().filter(|button| map.cells.contains(button));
        all_cubes > buttons.clone().count() || buttons.copied().any(|at| suits_the_player(map, at))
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
            cubes > 0 && (cubes <= FEW_CUBES || map.has_marbles() || pushes[cell as usize] < FAR)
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

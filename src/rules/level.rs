//! Drafts, which may be incomplete, and levels, which are valid by construction.

use std::sync::{Arc, OnceLock};

use super::{
    Findings, Flaw, Limit, Mode, Solution,
    flames::Flames,
    kernel::{MAX_BOXES, MAX_CUBES, MAX_YARD_SIDE, Terrain, Yard},
};
use crate::grid::{Circuits, Grid, Pos, Tile, TileSet, tile::Part};

/// A level as written or drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub title: String,
    pub note: String,
    /// The idea of the level, for a player who asks.
    pub clue: String,
    /// The name of the chapter that begins with this level, if one does.
    pub chapter: String,
    /// The author's route, as it was written. [`Level::author_route`] says whether it wins.
    pub solution: String,
    pub mode: Mode,
    /// Only marbles levels have a use for it.
    pub limit: Limit,
    pub grid: Arc<Grid>,
}

impl Draft {
    pub fn new(mode: Mode, grid: Grid) -> Draft {
        Draft {
            title: String::new(),
            note: String::new(),
            clue: String::new(),
            chapter: String::new(),
            solution: String::new(),
            mode,
            limit: Limit::default(),
            grid: Arc::new(grid),
        }
    }

    /// Everything that keeps it from being a level.
    pub fn flaws(&self) -> Vec<Flaw> {
        self.inspect(self.grid.census(), self.yard().as_ref()).0
    }

    /// What is played on, in a Sokoban level that has a start and is not too large.
    pub fn yard(&self) -> Option<Yard> {
        let grid = &self.grid;
        if !self.mode.has_boxes() || grid.rows().max(grid.cols()) > MAX_YARD_SIDE {
            return None;
        }
        Some(Yard::new(grid, grid.find(Tile::Start).chain(grid.find(Tile::StartOnGoal)).next()?))
    }

    /// The flaws, and where the pieces stand.
    fn inspect(&self, present: TileSet, yard: Option<&Yard>) -> (Vec<Flaw>, Vec<(Tile, Pos)>) {
        let (grid, mode) = (&self.grid, self.mode);
        let (mut flaws, mut pieces) = (Vec::new(), Vec::new());
        let (max, what) = mode.max_side(present);
        if grid.rows().max(grid.cols()) > max {
            flaws.push(Flaw::TooLarge { max, what });
        }
        for &piece in mode.pieces() {
            let on_goal = Some(piece.on_goal()).filter(|&tile| tile != piece && present.has(tile));
            let mut found =
                grid.find(piece).chain(on_goal.into_iter().flat_map(|it| grid.find(it)));
            match (found.next(), found.next()) {
                (None, _) => flaws.push(Flaw::Missing(piece)),
                (_, Some(second)) => flaws.push(Flaw::Second(piece, second)),
                (Some(pos), None) => pieces.push((piece, pos)),
            }
        }
        for tile in present.iter() {
            if !mode.tile_set().has(tile) {
                flaws.extend(grid.find(tile).next().map(|pos| Flaw::Foreign(tile, pos, mode)));
            }
        }
        if present.has_machinery()
            && flaws.iter().all(|flaw| !matches!(flaw, Flaw::TooLarge { .. }))
        {
            flaws.extend(self.machinery_flaws(present.circuits()));
        }
        if let Some(yard) = yard.filter(|_| flaws.is_empty()) {
            flaws.extend(self.box_flaw(yard));
        }
        (flaws, pieces)
    }

    fn box_flaw(&self, yard: &Yard) -> Option<Flaw> {
        match (yard.boxes.len(), yard.goals.len()) {
            (0, 0) => Some(Flaw::Missing(Tile::Box)),
            (boxes, goals) if boxes != goals => Some(Flaw::Unmatched { boxes, goals }),
            _ => yard
                .boxes
                .iter()
                .nth(MAX_BOXES)
                .map(|at| Flaw::SurplusBox(self.grid.pos(at as usize))),
        }
    }

    fn machinery_flaws(&self, circuits: Circuits) -> impl Iterator<Item = Flaw> {
        let (grid, has_several) = (&self.grid, circuits.are_several());
        let unpaired = circuits.iter().filter_map(move |circuit| {
            let is_its =
                |pos, part| grid.get(pos).has(part) && grid.get(pos).circuit() == Some(circuit);
            let first = |part| grid.positions().find(|&pos| is_its(pos, part));
            let (at, has, lacks) = match (first(Part::Button), first(Part::Door)) {
                (Some(button), None) => (button, Tile::Button, Tile::Door),
                (None, Some(door)) => (door, Tile::Door, Tile::Button),
                (Some(_), Some(_)) | (None, None) => return None,
            };
            Some(Flaw::Unpaired { at, has, lacks, circuit: has_several.then_some(circuit) })
        });
        let is_pushed = |&pos: &Pos| grid.get(pos).is(Part::Cube) || grid.get(pos).is(Part::Marble);
        unpaired.chain(grid.positions().filter(is_pushed).nth(MAX_CUBES).map(Flaw::SurplusCube))
    }
}

fn has_a_bright_side(grid: &Grid, tiles: TileSet) -> bool {
    let is_in_front = |pos: Pos| {
        !grid.get(pos).is_wall() && pos.neighbours().iter().any(|&it| grid.get(it).takes_portals())
    };
    !tiles.has(Tile::Dull) || grid.positions().any(is_in_front)
}

/// A complete level, which may still be impossible to win. Clones share their data.
#[derive(Clone, Debug)]
pub struct Level(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    draft: Draft,
    tiles: TileSet,
    /// Where each of the mode's pieces stands.
    pieces: Vec<(Tile, Pos)>,
    flames: Flames,
    terrain: Terrain,
    has_machinery: bool,
    /// Only the screens ask, so neither the generator nor `solve` looks through the grid for it.
    takes_portals: OnceLock<bool>,
    findings: Findings,
}

impl Level {
    /// The title, which may be empty. It holds no control characters.
    pub fn title(&self) -> &str {
        &self.0.draft.title
    }

    /// The rules that it is played by.
    pub fn mode(&self) -> Mode {
        self.0.draft.mode
    }

    /// Fails with the first of the draft's flaws.
    pub(crate) fn new(draft: Draft) -> Result<Level, Flaw> {
        let (tiles, yard) = (draft.grid.census(), draft.yard());
        let (flaws, pieces) = draft.inspect(tiles, yard.as_ref());
        if let Some(&flaw) = flaws.first() {
            return Err(flaw);
        }

        let flames = Flames::new(draft.grid.clone(), tiles.iter().any(Tile::starts_burning));
        let goal = pieces.iter().find(|&&(tile, _)| Some(tile) == draft.mode.goal());
        let mut terrain = Terrain::bare(draft.grid.clone(), goal.map(|&(_, pos)| pos));
        let has_machinery = tiles.has_machinery();
        if has_machinery {
            terrain = terrain.with_machinery(flames.is_lit());
        }
        if let Some(yard) = yard {
            terrain = terrain.with_yard(yard);
        }
        let findings = Findings::default();
        Ok(Level(Arc::new(Checked {
            draft,
            tiles,
            pieces,
            flames,
            terrain,
            has_machinery,
            takes_portals: OnceLock::new(),
            findings,
        })))
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.0.draft
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.0.draft.grid
    }

    pub(crate) fn tiles(&self) -> TileSet {
        self.0.tiles
    }

    pub(crate) fn has_machinery(&self) -> bool {
        self.0.has_machinery
    }

    /// Whether it has a gun, and any side of a wall to use it on.
    pub(crate) fn takes_portals(&self) -> bool {
        let has_a_side = || has_a_bright_side(self.grid(), self.tiles());
        self.mode().has_gun() && *self.0.takes_portals.get_or_init(has_a_side)
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.0.terrain
    }

    /// What is played on, in a Sokoban level.
    pub(crate) fn yard(&self) -> Option<&Yard> {
        self.0.terrain.yard()
    }

    /// Whether a move can change the board. The search then has a budget, and may take much memory.
    pub(crate) fn has_pushing(&self) -> bool {
        self.has_machinery() || self.mode().has_boxes()
    }

    /// With machinery, this is how the fire would go if it met no cube or door.
    pub(crate) fn flames(&self) -> &Flames {
        &self.0.flames
    }

    /// The most moves allowed, where there is a most.
    pub(crate) fn move_limit(&self) -> Option<u32> {
        self.0.draft.limit.tilts().filter(|_| self.mode().has_limit())
    }

    /// Where one of the mode's pieces stands at the start.
    pub(crate) fn piece(&self, piece: Tile) -> Option<Pos> {
        self.0.pieces.iter().find(|(tile, _)| *tile == piece).map(|&(_, pos)| pos)
    }

    /// Par, once a search for it has ended.
    pub(crate) fn known_par(&self) -> Option<Solution<u32>> {
        Some(self.0.findings.narrowed(*self.0.findings.par.get()?))
    }

    /// All that is known of par, which at first is nothing.
    pub(crate) fn par_so_far(&self) -> Solution<u32> {
        self.0.findings.narrowed(self.rough_par().unwrap_or(Solution::UNKNOWN))
    }

    pub(crate) fn has_several_circuits(&self) -> bool {
        self.tiles().circuits().are_several()
    }

    /// Par, or else the bounds that a brief search has left.
    pub(crate) fn rough_par(&self) -> Option<Solution<u32>> {
        self.known_par().or(self.0.findings.brief_par.get().copied())
    }

    pub(crate) fn findings(&self) -> &Findings {
        &self.0.findings
    }
}

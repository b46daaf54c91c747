//! Drafts, which may be incomplete, and levels, which are valid by construction.

use std::{fmt, sync::Arc};

use super::{
    Findings, Limit, Mode, Solution,
    flames::Flames,
    kernel::{MAX_CUBES, Terrain},
};
use crate::grid::{Circuit, Circuits, Grid, Pos, Tile, TileSet, tile::Part};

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
        self.inspect(self.grid.census()).0
    }

    /// The flaws, and where the pieces stand.
    fn inspect(&self, present: TileSet) -> (Vec<Flaw>, Vec<(Tile, Pos)>) {
        let (grid, mode) = (&self.grid, self.mode);
        let (mut flaws, mut pieces) = (Vec::new(), Vec::new());
        let (max, what) = mode.max_side(present);
        if grid.rows().max(grid.cols()) > max {
            flaws.push(Flaw::TooLarge { max, what });
        }
        for &piece in mode.pieces() {
            let mut found = grid.find(piece);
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
        (flaws, pieces)
    }

    fn machinery_flaws(&self, circuits: Circuits) -> impl Iterator<Item = Flaw> {
        let (grid, has_several) = (&self.grid, circuits.iter().count() > 1);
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

/// Why a draft is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing(Tile),
    Second(Tile, Pos),
    Foreign(Tile, Pos, Mode),
    TooLarge {
        max: usize,
        what: &'static str,
    },
    /// With the circuit, in a level that has several.
    Unpaired {
        at: Pos,
        has: Tile,
        lacks: Tile,
        circuit: Option<Circuit>,
    },
    SurplusCube(Pos),
}

impl Flaw {
    pub fn pos(self) -> Option<Pos> {
        match self {
            Flaw::Second(_, pos)
            | Flaw::Foreign(_, pos, _)
            | Flaw::Unpaired { at: pos, .. }
            | Flaw::SurplusCube(pos) => Some(pos),
            Flaw::Missing(_) | Flaw::TooLarge { .. } => None,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Flaw::Missing(tile) => write!(f, "the level has no {}", tile.name()),
            Flaw::Second(tile, _) => write!(f, "the level has a second {}", tile.name()),
            Flaw::Foreign(tile, _, mode) => write!(f, "a {mode} level can have no {}", tile.name()),
            Flaw::Unpaired { has, lacks, circuit, .. } => {
                let whole =
                    circuit.map_or("the level".into(), |it| format!("circuit {}", it.letter()));
                write!(f, "{whole} has a {} and no {}", has.name(), lacks.name())
            }
            Flaw::SurplusCube(_) => {
                write!(f, "the limit for a level is {MAX_CUBES} cubes and marbles")
            }
            Flaw::TooLarge { max, what } => {
                write!(f, "the limit for {what} is {max} rows and {max} columns")
            }
        }
    }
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
        let tiles = draft.grid.census();
        let (flaws, pieces) = draft.inspect(tiles);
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
        let findings = Findings::default();
        Ok(Level(Arc::new(Checked {
            draft,
            tiles,
            pieces,
            flames,
            terrain,
            has_machinery,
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

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.0.terrain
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

    /// Par, if it has been found.
    pub(crate) fn known_par(&self) -> Option<Solution<u32>> {
        self.0.findings.par.get().copied()
    }

    pub(crate) fn findings(&self) -> &Findings {
        &self.0.findings
    }
}

//! Cuts a level at each grille that every route has to cross, into legs that are solved one by one.
//!
//! No cube, shot or portal gets past a grille. So unless a circuit or a fire does, nothing that is
//! done before it matters after it, and a shortest route is the shortest way over each leg in turn.
//!
//! A leg is a level of its own, with all other floor walled up. Its start lies just before the grille
//! that it begins on, and its cake just after the one that it ends on.

use std::sync::Arc;

use crate::{
    grid::{Circuits, Dir, Pos, Tile, tile::Part},
    rules::{
        Action, Draft, Level, Machinery, Pieces, Portals, State, Status,
        kernel::{Cell, Cells},
    },
};

pub struct Leg {
    pub level: Level,
    /// Those on which the player is in this leg. Its first grille is one of them, and its last is not.
    cells: Cells,
    entry: Option<Cut>,
    exit: Option<Cut>,
}

/// A grille that lies between the start and the cake.
#[derive(Clone, Copy)]
struct Cut {
    grille: Pos,
    /// The floor on the start's side of it.
    before: Cells,
    /// A step from it towards the start, and one away from there.
    back: Dir,
    on: Dir,
}

impl Leg {
    /// From the start to the cake. A level that cannot be cut is its own only leg.
    pub fn all(level: &Level) -> Vec<Leg> {
        let floor: Cells = level.terrain().cells_where(|tile| !tile.is_wall()).collect();
        let whole = || vec![Leg { level: level.clone(), cells: floor, entry: None, exit: None }];
        let grilles = level.grid().find(Tile::Grille).filter(|_| !level.flames().is_lit());
        let mut cuts: Vec<Cut> = grilles.filter_map(|at| Cut::new(level, &floor, at)).collect();
        cuts.sort_by_key(|cut| cut.before.len());
        // A stretch with nothing to push is not worth a search of its own.
        cuts.dedup_by_key(|cut| pieces(level, &cut.before));
        cuts.retain(|cut| (1..pieces(level, &floor)).contains(&pieces(level, &cut.before)));
        if cuts.is_empty() {
            return whole();
        }
        let ends = || cuts.iter().copied().map(Some);
        let ends = [None].into_iter().chain(ends()).zip(ends().chain([None]));
        let legs = ends.map(|(entry, exit)| Leg::between(level, &floor, entry, exit));
        legs.collect::<Option<_>>().unwrap_or_else(whole)
    }

    fn between(level: &Level, floor: &Cells, entry: Option<Cut>, exit: Option<Cut>) -> Option<Leg> {
        let cells = exit.map_or(*floor, |it| it.before) - entry.map_or(Cells::NONE, |it| it.before);
        let mut grid = level.grid().clone();
        (*floor - cells).for_each(|cell| grid.set(level.terrain().pos(cell), Tile::Dull));
        if let Some(Cut { grille, back, .. }) = entry {
            grid.set(grille.step(back), Tile::Start);
        }
        if let Some(Cut { grille, on, .. }) = exit {
            grid.set(grille, Tile::Grille);
            grid.set(grille.step(on), Tile::Cake);
        }
        let level = Level::new(Draft::new(level.mode(), grid)).ok()?;
        Some(Leg { level, cells, entry, exit })
    }

    pub fn pieces(&self) -> usize {
        pieces(&self.level, &self.cells)
    }

    pub fn has_player(&self, state: &State) -> bool {
        state.player().is_some_and(|player| self.cells.has(self.level.terrain().cell(player)))
    }

    /// The leg's own part of a state. A player who has yet to come is put on its first grille.
    pub fn state(&self, whole: &State) -> State {
        let mut state = whole.clone();
        if let Some(entry) = self.entry.filter(|_| !self.has_player(whole)) {
            state.pieces = Pieces::Walker { player: entry.grille, portals: Portals::default() };
        }
        if let Some(Machinery { cubes, .. }) = state.machinery.as_mut().map(Arc::make_mut) {
            *cubes = cubes.iter().filter(|&(cell, _)| self.cells.has(cell)).collect();
        }
        state
    }

    /// The step onto the leg's own cake, which is no part of the level's route.
    pub fn last_step(&self) -> Option<Action> {
        self.exit.map(|exit| Action::Move(exit.on))
    }

    /// The part of a route that wins this leg, and its start. Any trip back to an earlier leg is left out.
    pub fn part(
        &self,
        level: &Level,
        start: &State,
        route: &[Action],
    ) -> Option<(State, Vec<Action>)> {
        let (mut before, mut part) = (start.clone(), None);
        for (action, _, after) in start.trace(level, route) {
            let has_left = match self.exit {
                Some(exit) => after.player() == Some(exit.grille),
                None => after.status == Status::Won,
            };
            if self.has_player(&before) && (has_left || self.has_player(&after)) {
                let (_, actions) = part.get_or_insert_with(|| (self.state(&before), Vec::new()));
                actions.push(action);
                if has_left {
                    actions.extend(self.last_step());
                    break;
                }
            }
            before = after;
        }
        part
    }
}

impl Cut {
    fn new(level: &Level, floor: &Cells, grille: Pos) -> Option<Cut> {
        let terrain = level.terrain();
        let others = *floor - Cells::NONE.with(terrain.cell(grille));
        let mut before = Cells::NONE.with(terrain.cell(level.piece(Tile::Start)?));
        while let grown = before.spread(terrain.stride()) & others
            && grown != before
        {
            before = grown;
        }
        let circuits = |cells: Cells| -> Circuits {
            cells.iter().filter_map(|cell| terrain.tile(cell).circuit()).collect()
        };
        let (after, early) = (others - before, circuits(before));
        let towards = |cells: Cells| {
            Dir::ALL.into_iter().find(|&dir| cells.has(terrain.cell(grille.step(dir))))
        };
        let is_cut = after.has(terrain.goal()?) && circuits(after).iter().all(|it| !early.has(it));
        is_cut.then_some(Cut { grille, before, back: towards(before)?, on: towards(after)? })
    }
}

/// How many cubes and marbles begin on these cells.
fn pieces(level: &Level, cells: &Cells) -> usize {
    let is_piece = |cell: &Cell| {
        let tile = level.terrain().tile(*cell);
        tile.is(Part::Cube) || tile.is(Part::Marble)
    };
    cells.iter().filter(is_piece).count()
}

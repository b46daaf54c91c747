//! What the solver makes of a draft.

use std::sync::{Arc, OnceLock};

use super::difficulty::difficulty;
use crate::{
    generate::Difficulty,
    grid::{Grid, Pos, Tile, tile::Part},
    rules::{Action, Colour, Draft, Flaw, Level, RouteFault, Solution, State, Trick},
    solve::{self, Budget, Cancel, Cancelled, Cause, Needs, Solver, weaker::Weaker},
};

/// With more parts than this, none is tried by itself: each try is a search.
const MOST_PARTS_TO_TRY: usize = 40;

#[derive(Debug)]
pub enum Appraisal {
    Incomplete(Flaw),
    Hopeless(Cause),
    /// With a route, unless it is undecided and none is known.
    Open {
        level: Level,
        solution: Solution<Vec<Action>>,
        /// What is wrong with its `solution:`.
        fault: Option<RouteFault>,
    },
}

/// What an author may want to know of a level that can be won. It takes many searches.
#[derive(Debug)]
pub struct Critique {
    pub needs: Needs,
    /// The tricks of the best route, needed or not.
    pub uses: Vec<Trick>,
    pub difficulty: Difficulty,
    pub remarks: Vec<Remark>,
}

/// It tells of a weaker player who does as well, or of parts that do not change par.
#[derive(Debug)]
pub struct Remark {
    pub text: String,
    /// Where those parts are.
    pub cells: Vec<Pos>,
}

impl Remark {
    fn new(text: impl Into<String>, cells: impl IntoIterator<Item = Pos>) -> Remark {
        Remark { text: text.into(), cells: cells.into_iter().collect() }
    }
}

impl Critique {
    /// All the remarks as one short clause, for beside a board on which their cells are marked.
    pub fn summary(&self) -> String {
        let is_of_one_part = |remark: &Remark| remark.cells.len() == 1;
        let runs = self.remarks.chunk_by(|one, next| is_of_one_part(one) && is_of_one_part(next));
        let marked: usize = self.remarks.iter().map(|remark| remark.cells.len()).sum();
        let clause = |run: &[Remark]| match run {
            [only] => only.text.clone(),
            _ => {
                let more = if run.len() < marked { " more" } else { "" };
                format!("{}{more} marked parts do not change par, each taken alone", run.len())
            }
        };
        runs.map(clause).collect::<Vec<_>>().join("; ")
    }

    /// The tricks that the level needs, and the others that its best route uses, as one clause.
    /// `?` marks one for which the search ran out.
    pub fn tricks(&self) -> String {
        let Needs { tricks, undecided } = &self.needs;
        let is_spare = |trick: &&Trick| !tricks.contains(trick) && !undecided.contains(trick);
        let spare: Vec<_> = self.uses.iter().filter(is_spare).map(|trick| trick.name()).collect();
        let needed: Vec<String> = (tricks.iter().map(|trick| trick.name().into()))
            .chain(undecided.iter().map(|trick| format!("{}?", trick.name())))
            .collect();
        match (needed.join(", "), spare.join(", ")) {
            (needed, spare) if needed.is_empty() && spare.is_empty() => "uses no trick".into(),
            (needed, spare) if needed.is_empty() => format!("needs no trick; uses {spare}"),
            (needed, spare) if spare.is_empty() => format!("needs {needed}"),
            (needed, spare) => format!("needs {needed}; also uses {spare}"),
        }
    }
}

/// The level's solver is left in `solver`, where the work that it has done outlasts an interruption.
pub fn appraise(
    draft: &Draft,
    solver: &OnceLock<Solver>,
    cancel: &Cancel,
) -> Result<Appraisal, Cancelled> {
    let solver = match solver
        .get()
        .cloned()
        .map_or_else(|| Level::new(draft.clone()).map(|level| Solver::new(&level)), Ok)
    {
        Ok(new) => solver.get_or_init(|| new),
        Err(flaw) => return Ok(Appraisal::Incomplete(flaw)),
    };
    let (level, start) = (solver.level().clone(), State::start(solver.level()));
    Ok(match solver.route(&start, Colour::default(), cancel)? {
        Solution::Impossible => Appraisal::Hopeless(solve::why(&level, &start, cancel)?),
        solution => Appraisal::Open { fault: level.author_route().err(), level, solution },
    })
}

/// Nothing, where no route is known. Without an exact par, there is no telling what changes it.
pub fn criticise(solver: &Solver, cancel: &Cancel) -> Result<Option<Critique>, Cancelled> {
    let (level, start) = (solver.level(), State::start(solver.level()));
    let solution = solver.route(&start, Colour::default(), cancel)?;
    let par = solution.moves().found();
    let Some(route) = solution.best() else { return Ok(None) };
    let needs = solver.needs(&start, Budget::BRIEF, cancel)?;
    let is_used = |&trick: &Trick| {
        level.has_machinery()
            && start.trace(level, &route).any(|(_, event, _)| event.tricks.has(trick))
    };
    Ok(Some(Critique {
        uses: Trick::ALL.iter().copied().filter(is_used).collect(),
        difficulty: difficulty(level, &route, needs.tricks.len()),
        needs,
        remarks: par.map(|par| remarks(level, par, cancel)).transpose()?.unwrap_or_default(),
    }))
}

fn remarks(level: &Level, par: u32, cancel: &Cancel) -> Result<Vec<Remark>, Cancelled> {
    let mut remarks = Vec::new();
    let does_as_well = |weaker: Weaker| {
        Ok(weaker.applies_to(level) && weaker.par(level, cancel)? == Solution::Found(par))
    };
    let has_gun = level.takes_portals();
    if has_gun && does_as_well(Weaker::OnFoot)? {
        remarks.push(Remark::new("portals save no moves", []));
    } else if has_gun && does_as_well(Weaker::NoCarriedShots)? {
        remarks.push(Remark::new("needs no carried shot", []));
    }
    if does_as_well(Weaker::NoFire)? {
        remarks.push(Remark::new("the fire does not change par", []));
    }
    if does_as_well(Weaker::NoBlue)? {
        remarks.push(Remark::new("the blue marble does not change par", []));
    }
    if level.has_machinery() {
        find_idle_parts(level, par, &mut remarks, cancel)?;
    }
    Ok(remarks)
}

/// A part is idle if par is the same without it. It may still force a trick.
fn find_idle_parts(
    level: &Level,
    par: u32,
    remarks: &mut Vec<Remark>,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let grid = level.grid();
    let has = |pos: Pos, part| grid.get(pos).has(part);
    let all =
        |part| grid.positions().filter(move |&pos| has(pos, part)).map(move |pos| (part, pos));
    let are_idle = |parts: &[(Part, Pos)]| {
        let mut bare = Grid::clone(grid);
        for &(part, pos) in parts {
            bare.set(pos, bare.get(pos).without(part));
        }
        // The only door, or the only button, cannot go by itself.
        let Ok(bare) = Level::new(Draft { grid: Arc::new(bare), ..level.draft().clone() }) else {
            return Ok(false);
        };
        let differs = |known| matches!(known, Solution::Undecided { at_least, best } if at_least > par || best.is_some_and(|best| best < par));
        let solver = Solver::with_budget(&bare, Budget::BRIEF);
        Ok(solver.moves_left(&State::start(&bare), &differs, cancel)? == Solution::Found(par))
    };
    let mut wired: Vec<_> = all(Part::Button).chain(all(Part::Door)).collect();
    let circuits = level.tiles().circuits();
    if !wired.is_empty() && are_idle(&wired)? {
        let text = match all(Part::Door).count() {
            1 => "the door costs no moves",
            _ => "the doors cost no moves",
        };
        remarks.push(Remark::new(text, wired.drain(..).map(|(_, pos)| pos)));
    } else if circuits.are_several() {
        for circuit in circuits.iter() {
            let (own, others): (Vec<_>, _) =
                wired.iter().partition(|&&(_, pos)| grid.get(pos).circuit() == Some(circuit));
            if are_idle(&own)? {
                let text = format!("circuit {} costs no moves", circuit.letter());
                remarks.push(Remark::new(text, own.iter().map(|&(_, pos)| pos)));
                wired = others;
            }
        }
    }
    let loose = [Part::Cube, Part::Marble, Part::Grille].into_iter().flat_map(all);
    let parts: Vec<_> = loose.chain(wired).collect();
    if parts.len() > MOST_PARTS_TO_TRY {
        remarks.push(Remark::new("there are too many parts to try each", []));
        return Ok(());
    }
    let mut idle = Vec::new();
    for (part, pos) in parts {
        if are_idle(&[(part, pos)])? {
            idle.push((part, pos));
            let (name, place) = (name_of(part), pos.in_words());
            remarks.push(Remark::new(format!("the {name} in {place} does not change par"), [pos]));
        }
    }
    // Of two cubes for one button, either can go.
    if idle.len() > 1 && !are_idle(&idle)? {
        remarks.push(Remark::new("perhaps not all of those can go together", []));
    }
    Ok(())
}

fn name_of(part: Part) -> &'static str {
    let tile = match part {
        Part::Cube => Tile::Cube,
        Part::Marble => Tile::Marble,
        Part::Button => Tile::Button,
        Part::Door => Tile::Door,
        Part::Grille => Tile::Grille,
    };
    tile.name()
}

//! What the solver makes of a draft.

use std::sync::{Arc, OnceLock};

use crate::{
    grid::{Grid, Pos, Tile, tile::Part},
    rules::{Action, Colour, Draft, Flaw, Level, RouteFault, Solution, State},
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
#[derive(Debug, Default)]
pub struct Critique {
    pub needs: Needs,
    /// The weaker players who do as well, and the parts that change nothing.
    pub remarks: Vec<String>,
    /// Where those parts are.
    pub idle: Vec<Pos>,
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

/// Without an exact par, there is no telling what changes nothing.
pub fn criticise(
    solver: &Solver,
    par: Option<u32>,
    cancel: &Cancel,
) -> Result<Critique, Cancelled> {
    let needs = solver.needs(&State::start(solver.level()), Budget::BRIEF, cancel)?;
    let faults = par.map(|par| find_faults(solver.level(), par, cancel)).transpose()?;
    Ok(Critique { needs, ..faults.unwrap_or_default() })
}

pub fn remarks(level: &Level, par: u32, cancel: &Cancel) -> Result<Vec<String>, Cancelled> {
    Ok(find_faults(level, par, cancel)?.remarks)
}

fn find_faults(level: &Level, par: u32, cancel: &Cancel) -> Result<Critique, Cancelled> {
    let mut critique = Critique::default();
    let does_as_well = |weaker: Weaker| {
        Ok(weaker.applies_to(level) && weaker.par(level, cancel)? == Solution::Found(par))
    };
    if does_as_well(Weaker::OnFoot)? {
        critique.remarks.push("can be walked in the same number of moves".into());
    } else if does_as_well(Weaker::NoCarriedShots)? {
        critique.remarks.push("needs no carried shot".into());
    }
    if does_as_well(Weaker::NoFire)? {
        critique.remarks.push("the fire changes nothing".into());
    }
    if does_as_well(Weaker::NoBlue)? {
        critique.remarks.push("the blue marble changes nothing".into());
    }
    if level.has_machinery() {
        find_idle_parts(level, par, &mut critique, cancel)?;
    }
    Ok(critique)
}

/// A part changes nothing if par is the same without it.
fn find_idle_parts(
    level: &Level,
    par: u32,
    critique: &mut Critique,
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
        critique.remarks.push("the doors change nothing".into());
        critique.idle.extend(wired.drain(..).map(|(_, pos)| pos));
    } else if circuits.iter().count() > 1 {
        for circuit in circuits.iter() {
            let (own, others): (Vec<_>, _) =
                wired.iter().partition(|&&(_, pos)| grid.get(pos).circuit() == Some(circuit));
            if are_idle(&own)? {
                critique.remarks.push(format!("circuit {} changes nothing", circuit.letter()));
                critique.idle.extend(own.iter().map(|&(_, pos)| pos));
                wired = others;
            }
        }
    }
    let loose = [Part::Cube, Part::Marble, Part::Grille].into_iter().flat_map(all);
    let parts: Vec<_> = loose.chain(wired).collect();
    if parts.len() > MOST_PARTS_TO_TRY {
        critique.remarks.push("there are too many parts to try each".into());
        return Ok(());
    }
    for kind in parts.chunk_by(|one, next| one.0 == next.0) {
        let (before, name) = (critique.idle.len(), name_of(kind[0].0));
        for &(part, pos) in kind {
            if are_idle(&[(part, pos)])? {
                critique.idle.push(pos);
            }
        }
        match critique.idle.len() - before {
            0 => {}
            1 => critique.remarks.push(format!("a {name} changes nothing")),
            count => critique.remarks.push(format!("{count} {name}s each change nothing")),
        }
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

//! The search for machinery, as the solver runs it: one for each leg that lies ahead.

use super::{
    estimate::Bounds,
    handicap::Handicap,
    known::KnownRoutes,
    leg::Leg,
    search::{Search, search},
    to_actions::to_actions,
};
use crate::{
    rules::{Action, Colour, Level, Solution, State},
    solve::{Budget, method::Method},
};

pub struct Machinery {
    level: Level,
    legs: Vec<Studied>,
    budget: Budget,
}

/// A leg, and all that has been worked out for it.
struct Studied {
    leg: Leg,
    bounds: Bounds,
    known: KnownRoutes,
    /// The last state in which it lay ahead of the player, and the moves that no route beats from there.
    proven: Option<(State, u32)>,
}

/// The searches from one position.
pub struct Searches {
    /// Those of the last legs, from the player's on.
    parts: Vec<Part>,
    handicap: Handicap,
    most_work: u64,
    /// A bound on them all together, which was proven elsewhere.
    at_least: u32,
}

struct Part {
    state: State,
    search: Box<dyn Search>,
    /// How many of its moves are no part of the level's route.
    extra: u32,
    goes_on: bool,
}

impl Machinery {
    /// Its tables serve only searches that have the same handicap.
    pub fn with_handicap(level: &Level, handicap: Handicap, budget: Budget) -> Machinery {
        let legs = Leg::all(level);
        // A leg with one piece takes next to no memory, and the others share what there is.
        let sharers = legs.iter().filter(|leg| leg.pieces() > 1).count().max(1);
        let share = Budget { bytes: budget.bytes / sharers as u64, ..budget };
        let study = |leg: Leg| {
            let bounds = Bounds::with_handicap(&leg.level, handicap, share);
            Studied { leg, bounds, known: KnownRoutes::default(), proven: None }
        };
        Machinery { level: level.clone(), legs: legs.into_iter().map(study).collect(), budget }
    }

    pub fn search_with(&self, state: &State, handicap: Handicap, budget: Budget) -> Searches {
        let ahead = self.legs.iter().skip_while(|it| !it.leg.has_player(state));
        let part = |Studied { leg, bounds, .. }: &Studied| {
            let (state, extra) = (leg.state(state), leg.last_step().is_some().into());
            let budget = Budget { bytes: budget.bytes.min(bounds.budget.bytes), ..budget };
            Part { search: search(bounds, &state, handicap, budget), state, extra, goes_on: true }
        };
        Searches { parts: ahead.map(part).collect(), handicap, most_work: budget.work, at_least: 0 }
    }

    /// Does a slice of [`Bounds::prepare`], and says whether there is more to do.
    pub fn prepare(&mut self, work: u64) -> bool {
        self.legs.iter_mut().any(|it| it.bounds.prepare(work))
    }

    fn ahead<'a>(&'a self, searches: &Searches) -> &'a [Studied] {
        &self.legs[self.legs.len() - searches.parts.len()..]
    }
}

impl Method for Machinery {
    type Search = Searches;

    fn new(level: &Level, budget: Budget) -> Machinery {
        Machinery::with_handicap(level, Handicap::None, budget)
    }

    fn add_route(&mut self, state: &State, route: &[Action]) {
        for Studied { leg, bounds, known, .. } in &mut self.legs {
            if let Some((start, part)) = leg.part(&self.level, state, route) {
                known.add(&bounds.map, &start, &part);
            }
        }
    }

    fn search(&self, state: &State) -> Searches {
        self.search_with(state, Handicap::None, self.budget)
    }

    fn learn(&self, searches: &mut Searches, at_least: u32) {
        let legs = self.ahead(searches);
        for (Studied { bounds, known, proven, .. }, part) in legs.iter().zip(&mut searches.parts) {
            let proven = proven.as_ref().filter(|(at, _)| at.is_like(&part.state));
            part.search.learn(bounds, known);
            part.search.raise(proven.map_or(0, |&(_, moves)| moves));
        }
        searches.at_least = searches.at_least.max(at_least);
    }

    fn advance(&mut self, searches: &mut Searches) -> bool {
        let first = self.legs.len() - searches.parts.len();
        let parts = searches.parts.iter_mut().enumerate().filter(|(_, part)| part.goes_on);
        // A leg with no route comes first, since the level has none until each has one.
        let next =
            parts.min_by_key(|(_, it)| (it.search.solution().best().is_some(), it.search.work()));
        let Some((index, part)) = next else { return false };
        let Studied { bounds, known, proven, .. } = &mut self.legs[first + index];
        part.goes_on = part.search.advance(bounds, known);
        if let Some(route) = part.search.solution().found()
            && index > 0
            && searches.handicap == Handicap::None
        {
            *proven = Some((part.state.clone(), route.len() as u32));
        }
        let is_over =
            !Self::moves(searches).is_undecided() || Self::work(searches) >= searches.most_work;
        for part in searches.parts.iter_mut().filter(|_| is_over) {
            part.goes_on = false;
            part.search.stop();
        }
        searches.parts.iter().any(|part| part.goes_on)
    }

    fn moves(searches: &Searches) -> Solution<u32> {
        let (mut at_least, mut best) = (0, Some(0));
        for Part { search, extra, .. } in &searches.parts {
            let moves = search.solution().map(|route| route.len() as u32);
            at_least += match moves {
                Solution::Impossible => return Solution::Impossible,
                moves => moves.at_least(),
            };
            at_least = at_least.saturating_sub(*extra);
            best = best.zip(moves.best()).map(|(before, moves)| before + moves - extra);
        }
        Solution::Undecided { at_least: at_least.max(searches.at_least), best: None }.with_win(best)
    }

    fn route(&self, searches: &Searches, _: &State, mut loaded: Colour) -> Vec<Action> {
        let mut route = Vec::new();
        for (Studied { bounds, .. }, part) in self.ahead(searches).iter().zip(&searches.parts) {
            let moves = part.search.solution().best().unwrap_or_default();
            route.extend(to_actions(&bounds.map, &part.state, &mut loaded, moves));
            route.truncate(route.len().saturating_sub(part.extra as usize));
        }
        route
    }

    fn work(searches: &Searches) -> u64 {
        searches.parts.iter().map(|part| part.search.work()).sum()
    }
}
